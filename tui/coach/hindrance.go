package coach

import (
	"github.com/descent/descent/engine"
	"github.com/descent/descent/tui/text"
)

// networkStartRules come before any look at the units, which such a run has made meaningless.
var networkStartRules = []Rule{
	{"large first weights", observed.startsFarOut, func(o observed) Advice {
		return Say("%sThe large first weights start J at %s, where a constant guess has %s.", o.stopped(),
			cost(o.StartGap()), text.Short(o.Network.Ignorance(), 2)).then(o.randomStart())
	}},
	{"a network blows up", has(engine.Diverging), func(o observed) Advice {
		return Say("J has grown from %s to %s: with %s, each step overshoots further.", cost(o.StartGap()),
			cost(o.Cost()), o.alpha()).then(o.gentler())
	}},
}

// networkHindranceRules are for a network that α, the penalty or too long a run keeps from its best.
var networkHindranceRules = []Rule{
	{"a network is thrown up", observed.isThrownUp, func(o observed) Advice {
		return Say("%sJ has grown from %s to %s, as %s is %s what suits it.", o.stopped(), cost(o.StartGap()),
			cost(o.Cost()), o.alpha(), times(o.Rate()/o.LikelyRate())).then(o.gentler())
	}},
	{"a network overfits", observed.overfits, func(o observed) Advice {
		step, least := o.LeastTest()
		a := Say("It overfits: the test cost was least at step %s (%s) and is %s now, while J fell.",
			text.Count(step), cost(least), cost(o.TestCost()))
		return a.then(o.stopAt(step))
	}},
	{"a network memorises", observed.memorises, func(o observed) Advice {
		return Say("It overfits. %s", o.score()).then(penalties)
	}},
	{"a network crawls", observed.isTimid, func(o observed) Advice {
		return Say("%sJ has hardly moved from %s, as %s is far below the %s that usually suits.", o.stopped(),
			cost(o.StartGap()), o.alpha(), text.Brief(o.LikelyRate())).then(o.restartAt(o.LikelyRate()))
	}},
	{"α holds a network back", observed.isHeldUp, func(o observed) Advice {
		alpha := easedRate(o.Run)
		return Say("%sWith %s at its limit, J is %s. From here, α %s soon takes it to %s.", o.stopped(), o.alpha(),
			cost(o.Cost()), text.Exact(alpha), cost(o.eased())).then(o.restartAt(alpha))
	}},
	{"λ holds a network back", observed.isHeldDown, func(o observed) Advice {
		return Say("%sIt fits poorly under the %s's λ of %s, which is large for %s.", o.stopped(), o.Penalty.Name,
			text.Brief(o.Lambda), text.Plural(o.Data.Train.Rows(), "row")).then(o.lighter())
	}},
}

// isHeldUp is for a long run that has ended at the limit of α, where shorter steps would do better by a fifth.
func (o observed) isHeldUp() bool {
	if !o.Ended() || o.Step() < 500 || o.Varies() || o.unlearned < 0.1 || !(o.Rate() > 0.9*o.LimitHere()) {
		return false
	}
	return o.eased() < 0.8*o.Cost() && o.eased() < 0.8*o.CostOnward(o.Rate())
}

func easedRate(run *engine.Run) float64 { return engine.OnLadder(run.Rate() / 3) }

func (o observed) isHeldDown() bool {
	return o.Ending() == engine.Levelled && o.Lambda > o.Data.M()/30 && o.unlearned > 0.5
}

// overfits asks that the test cost has risen by a real share of all that there was to learn.
func (o observed) overfits() bool {
	if !o.HoldsOut() {
		return false
	}
	step, least := o.LeastTest()
	spike := 2 * (o.Cost() - o.LowestGap()) // what overshooting may have added to it
	return step > 0 && o.TestCost()-spike > 1.3*least+0.03*o.Network.Ignorance() && o.Cost() < 0.8*o.spanAt(step).Gap
}

// spanAt is the one that ends at a saved step.
func (o observed) spanAt(step int) (span engine.Span) {
	o.Spans(func(s *engine.Span) {
		if s.Step == step {
			span = *s
		}
	})
	return span
}

// hadLearned says that a θ takes a fifth off the test rows' errors, from those of a model that looks at no input.
func (o observed) hadLearned(theta []float64) bool {
	m := o.Data.Measure(theta, o.Data.TestSketch)
	if o.Data.Classify {
		return 1-m.Accuracy < 0.8*(1-m.Baseline)
	}
	return m.R2 > 0.2
}

// memorises says that it fits the training rows well, and the test rows hardly better than a constant guess does.
func (o observed) memorises() bool {
	return o.HoldsOut() && !o.sampled() && o.unlearned < 0.2 && o.TestCost() > 0.8*o.Network.Ignorance() &&
		o.Cost() < 2*o.LowestGap()+0.05*o.Network.Ignorance() && !o.hadLearned(o.Position())
}

var penalties = Fix{Keys: text.Keys("Screen [8] tries each penalty λ."),
	Flags: "The validation chart of plot tries each penalty, for --lambda."}

// stopAt offers to end the run at the step of its least test cost, if it had learned something by then, and if a
// restart would take the same path.
func (o observed) stopAt(step int) Fix {
	if len(o.Changes) > 0 || o.Varies() || !o.hadLearned(o.spanAt(step).Position) {
		return penalties
	}
	return restart("In [m], set steps to %d; or [8] tries each penalty λ.",
		"Use --iters %d; or the validation chart of plot tries each penalty λ.",
		func(s *engine.Settings) { s.Iters = step }, step)
}

func (o observed) isTimid() bool {
	return o.Step() > 0 && o.hardlyMoved() && o.fitsPoorly() && !o.Varies() && len(o.Coming()) == 0 &&
		o.Rate() < o.LikelyRate()/30
}

// rateIsRash says that α is far above what suits the start, and isRash that steps have been taken with it.
func (o observed) rateIsRash() bool { return o.Rate() > 5*o.LikelyRate() }
func (o observed) isRash() bool     { return o.Step() > 0 && o.rateIsRash() }

func (o observed) isThrownUp() bool { return o.isRash() && o.Cost() > 2*o.StartGap() }
