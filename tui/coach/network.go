package coach

import (
	"math"
	"slices"

	"github.com/descent/descent/engine"
	"github.com/descent/descent/engine/network"
	"github.com/descent/descent/tui/text"
)

// networkRules know no least J, so none of them says how far there is to go.
var networkRules = only(func(o observed) bool { return o.Network != nil }, slices.Concat(
	networkStartRules, unitRules, networkHindranceRules, networkProgressRules))

var networkProgressRules = []Rule{
	{"a network is ready", has(engine.Ready), func(o observed) Advice {
		a := Say("%s in %s start from %s, and J is %s.", text.Plural(o.hiddenUnits(), "hidden unit"),
			text.Plural(len(o.Hidden.Units()), "layer"), o.startedFrom(), cost(o.Cost()))
		if o.hiddenUnits() == 1 {
			a = Say("One hidden unit starts from %s, and J is %s.", o.startedFrom(), cost(o.Cost()))
		}
		return a.then(pointer("Press [space] to let them learn; screen [7] shows each one."))
	}},
	{"a network fits exactly", observed.fitsExactly, func(o observed) Advice {
		return Say("%sThe %s are fitted exactly, with J at %s. That says nothing of other rows.", o.stopped(),
			text.Plural(o.Data.Train.Rows(), "training row"), cost(o.Cost()))
	}},
	{"a network has learned", observed.hasLearned, func(o observed) Advice {
		return Say("Stopped after %s, with J down from %s to %s: little is left to learn. %s", o.steps(),
			cost(o.StartGap()), cost(o.Cost()), o.score())
	}},
	{"the edge of stability", func(o observed) bool { return o.Edge() != nil }, func(o observed) Advice {
		e := o.Edge()
		return Say("%sThe edge of stability: the limit went from %s to meet %s, and each check since step %s found "+
			"it within %.0f%%.", o.stopped(), text.Short(e.First, 2), o.alpha(), text.Count(e.Since),
			math.Ceil(100*e.Within))
	}},
	{"a network has levelled", endedBy(engine.Levelled), func(o observed) Advice {
		return Say("Stopped after %s, as J had levelled at %s. It may not be the least J. %s", o.steps(),
			cost(o.Cost()), o.score())
	}},
	{"a network is out of time", endedBy(engine.Spent), func(o observed) Advice {
		a := Say("Stopped after %s, the most without --iters, with J at %s. %s", o.steps(), cost(o.Cost()), o.score())
		if o.Batches == nil && o.Step() < 1000 {
			a.Flags = "Each read every row; with --solver adam --batch 256, steps are far cheaper."
		}
		return a
	}},
	{"a network has stopped", observed.Ended, func(o observed) Advice {
		return Say("Stopped after %s, with J at %s. No least J is known. %s", o.steps(), cost(o.Cost()), o.score())
	}},
	{"a network is over its limit", observed.spikes, func(o observed) Advice {
		return Say("%s is %s the limit here, %s, so steps overshoot: J is %s, and has been %s. The limit "+
			"moves with θ, "+
			"so this may pass.", o.alpha(), times(o.StepRate()/o.LimitHere()), text.Short(o.LimitHere(), 3),
			cost(o.Cost()), cost(o.LowestGap()))
	}},
	{"a network found flatter ground", func(o observed) bool { return o.lastSpike() > 0 }, func(o observed) Advice {
		return Say("J spiked near step %s, with α over the limit. The run found flatter ground, where the "+
			"limit is %s. %s",
			text.Count(o.lastSpike()), text.Short(o.LimitHere(), 2), o.score())
	}},
	{"a network is on a plateau", func(o observed) bool { return o.Step() >= 50 && o.hardlyMoved() },
		func(o observed) Advice {
			return Say("After %s J is %s, about where it began. Networks often start on a plateau. %s", o.steps(),
				cost(o.Cost()), o.score())
		}},
	{"a network learns", always, func(o observed) Advice {
		return Say("J has gone from %s to %s. %s", cost(o.StartGap()), cost(o.Cost()), o.score())
	}},
}

// Backpropagation is the advice beside a network's worked step.
var Backpropagation = Say("A row goes forwards to its loss. Going back, the chain rule gives each unit its share δ " +
	"of the error. [↑] [↓] pick a row; [f] follows the next weight.")

// Layers is the advice on the Network screen. Where nothing is amiss, it says how to read the pictures.
func Layers(run *engine.Run, d engine.Diagnosis, playing bool) Advice {
	if run.Network == nil && d.Status != engine.Diverging {
		return oneNeuron(run)
	}
	a := Run(run, d, playing)
	switch {
	case a.Rule == "a network is ready":
		return Say("Each picture is what one unit gives over the inputs, and each wire is a weight.").
			then(pointer("Press [space] to let them learn."))
	case a.Rule == "a network learns" && run.Degree == 1 && run.Activation.Squashes() &&
		run.Cost() < 0.95*run.Network.Ignorance():
		return a.then(pointer("Each first-layer unit draws a soft edge; the rest join them."))
	}
	return a
}

func oneNeuron(run *engine.Run) Advice {
	what := "a single neuron: a weighted sum of its inputs"
	if run.Data.Outputs() > 1 {
		what = "one neuron a class, each a weighted sum of the inputs"
	}
	return Say("With no hidden layer, the model is %s.", what).
		then(pointer("Press [y] to add a layer of units that bend."))
}

func (o observed) hiddenUnits() (count int) {
	for _, units := range o.Hidden.Units() {
		count += units
	}
	return count
}

func (o observed) startedFrom() string {
	switch {
	case o.Start != nil:
		return "the weights given"
	case o.Init == network.Zeros:
		return "zero"
	}
	return "random weights"
}

// stopped begins a sentence about a run that has ended.
func (o observed) stopped() string {
	if !o.Ended() {
		return ""
	}
	return "Stopped after " + o.steps() + ". "
}

// fitsExactly asks that the errors are under about a millionth of the target's spread.
func (o observed) fitsExactly() bool {
	return !o.Loss.Classifies() && o.Cost() < 1e-12*o.Network.Ignorance()
}

func (o observed) hasLearned() bool {
	return o.Ending() == engine.Levelled && o.Cost() < 0.01*o.Network.Ignorance()
}

func (o observed) hardlyMoved() bool { return math.Abs(o.Cost()/o.StartGap()-1) < 0.03 }

func (o observed) spikes() bool {
	return !o.LookedBack && o.StepRate() > 1.05*o.LimitHere() && o.Cost() > 1.01*o.LowestGap()
}

// lastSpike is the last step, past the first third of the run, at which J had leapt and α was over the limit. It is 0
// if there is none, or if the run is not yet well under the limit again. It looks only at limits that are known.
func (o observed) lastSpike() (step int) {
	lowest := math.Inf(1)
	o.Spans(func(s *engine.Span) {
		if s.HighGap() > 1.2*lowest && o.RateAt(s.Step) > o.LimitAt(s) {
			step = s.Step
		}
		lowest = min(lowest, s.LowGap())
	})
	if 3*step < o.Step() || o.Varies() || len(o.Changes) > 0 || !(o.LimitHere() > 1.2*o.Rate()) {
		return 0
	}
	return step
}
