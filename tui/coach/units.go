package coach

import (
	"math"
	"slices"

	"github.com/descent/descent/engine"
	"github.com/descent/descent/engine/data"
	"github.com/descent/descent/engine/network"
	"github.com/descent/descent/tui/text"
)

// unitRules are for a network whose units cannot all do their work. A fix is offered if the run, begun again
// with it, starts without the fault.
var unitRules = []Rule{
	{"twin units", func(o observed) bool { return o.beganWith(twins) && o.hasNow(twins) }, func(o observed) Advice {
		layer := o.Network.Net.Twins(o.Position())
		return Say("%sThe %d units of hidden layer %d are identical, and act as one.%s", o.stopped(), o.Hidden[layer],
			layer+1, o.unlessEnded(" They get the same gradient, so they never part.")).
			then(o.curing(twins, o.randomStart()))
	}},
	{"penalised away", observed.weightless, func(o observed) Advice {
		return Say("%sUnder the %s's λ of %s, every weight is below 0.001, so the inputs count for nothing.",
			o.stopped(), o.Penalty.Name, text.Brief(o.Lambda)).then(o.lighter())
	}},
	{"a network is unscaled", observed.suffersUnscaled, func(o observed) Advice {
		column, size := o.oddestSize()
		return Say("%sIt fits poorly, and %s is about %s in size, where first weights suit 1.", o.stopped(),
			name(column), text.Brief(engine.Rounded(size, 2))).then(o.standardisedAfresh())
	}},
	{"linear layers", observed.isHeldStraight, func(o observed) Advice {
		shape := "can only draw a line"
		if o.Degree > 1 || len(o.Data.Train.X) > 2 || len(o.Data.Train.X) > 1 && !o.Data.Classify {
			shape = "fit no more than a single neuron does"
		}
		return Say("%sLinear layers add up to one, so they %s.%s", o.stopped(), shape,
			o.unlessEnded(" J is "+cost(o.Cost())+".")).then(o.bent())
	}},
	{"a dead layer", func(o observed) bool { return o.isReLU() && health(o.Run).Severed >= 0 },
		func(o observed) Advice {
			return Say("%sEvery ReLU of hidden layer %d gives 0 for all %s, so no gradient gets through.", o.stopped(),
				health(o.Run).Severed+1, o.rows()).then(o.revived(""))
		}},
	{"dead units", func(o observed) bool { return o.isReLU() && o.fitsPoorly() && manyDead(o.Run) },
		func(o observed) Advice {
			h := health(o.Run)
			return Say("%sDead ReLUs: %d of %d give 0 for all %s, and so pass no gradient back.", o.stopped(),
				h.Dead, h.Units, o.rows()).then(o.revived(", which cannot die"))
		}},
	{"saturated units", observed.suffersSaturation,
		func(o observed) Advice {
			share := text.Percent(health(o.Run).Saturated)
			if !o.beganWith(saturated) && o.isRash() {
				return Say("%sSaturated: %s of outputs were thrown onto %s's flat ends by %s.", o.stopped(), share,
					o.Activation.Name, o.alpha()).then(o.gentler())
			}
			return Say("%sSaturated: %s of outputs lie on %s's flat ends, which pass little gradient.", o.stopped(),
				share, o.Activation.Name).then(o.curing(saturated, o.randomStart(), o.standardised()))
		}},
	{"rows are switched off", observed.losesRows, func(o observed) Advice {
		h := health(o.Run)
		return Say("%sEvery ReLU of layer %d gives 0 for %s of %s, so those send no gradient back.", o.stopped(),
			h.SilentLayer+1, text.Count(h.Silent), o.rows()).then(o.revived(""))
	}},
	{"fading gradients", func(o observed) bool { return o.fitsPoorly() && o.hasNow(fades) && !o.isRash() },
		func(o observed) Advice {
			h := health(o.Run)
			return Say("%sThe gradient fades on its way back, from a δ of %s at the output to %s in layer 1.",
				o.stopped(), text.Short(h.LastDelta, 2), text.Short(h.FirstDelta, 2)).
				then(o.curing(fades, o.randomStart(), toTanh("")))
		}},
}

// weightless blames the penalty only if the weights did not begin near zero.
func (o observed) weightless() bool {
	if o.Init == network.Zeros || o.Init == network.Small {
		return false
	}
	for j, theta := range o.Position() {
		if o.Lambda == 0 || o.Step() == 0 || math.Abs(theta) >= 0.001 && o.Data.Strength(j) > 0 {
			return false
		}
	}
	return true
}

func (o observed) isReLU() bool { return o.Activation == network.ReLU }

// unlearned is the mean loss, with no penalty and no passing spike, as a share of that of a constant guess.
func (o observed) unlearned() float64 {
	return min(o.LowestGap(), o.CostWithoutPenalty()) / o.Network.Ignorance()
}

// fitsPoorly says that there is much left to learn. Late in a good run, units that are off or saturated are no fault.
func (o observed) fitsPoorly() bool { return o.unlearned() > 0.3 }

// lighter offers a λ that is small beside the number of rows. In a deep network, even that can hold the weights
// at zero.
func (o observed) lighter() Fix {
	lambda := engine.OnLadder(min(o.Lambda/10, o.Data.M()/200))
	if len(o.Hidden.Units()) > 2 {
		lambda = 0
	}
	return restart("In [m], set λ to %s.", "Use --lambda %s.", func(s *engine.Settings) { s.Lambda = lambda },
		text.Exact(lambda))
}

func (o observed) unlessEnded(words string) string {
	if o.Ended() {
		return ""
	}
	return words
}

func health(run *engine.Run) network.Health { return run.Network.Health(run.Position()) }

// A fault is something wrong with a run's units at a θ.
type fault func(run *engine.Run, theta []float64) bool

func (o observed) hasNow(f fault) bool    { return f(o.Run, o.Position()) }
func (o observed) beganWith(f fault) bool { return f(o.Run, o.Origin()) }

func twins(run *engine.Run, theta []float64) bool { return run.Network.Net.Twins(theta) >= 0 }

func saturated(run *engine.Run, theta []float64) bool {
	return run.Activation.Squashes() && run.Network.Health(theta).Saturated > 0.5
}

func fades(run *engine.Run, theta []float64) bool {
	h := run.Network.Health(theta)
	return h.FirstDelta < h.LastDelta/100
}

func manyDead(run *engine.Run) bool { return 4*health(run).Dead >= health(run).Units }

// startsFarOut is for units that do not squash, whose outputs grow by layer with the size of the weights.
func (o observed) startsFarOut() bool {
	return o.Init == network.Large && o.Start == nil && !o.Activation.Squashes() && !o.isOddlySized() &&
		o.StartGap() > 100*o.Network.Ignorance() && o.fitsPoorly()
}

// suffersSaturation leaves out units that have grown sharp by themselves, as long as the gradient gets through.
func (o observed) suffersSaturation() bool {
	return o.fitsPoorly() && o.hasNow(saturated) && (o.beganWith(saturated) || o.isRash() || o.hasNow(fades))
}

// losesRows says that the gradient fades where one layer is off for a tenth of the rows.
func (o observed) losesRows() bool {
	return o.isReLU() && o.fitsPoorly() && o.hasNow(fades) && 10*health(o.Run).Silent >= o.Data.TrainSketch.Rows()
}

// isHeldStraight leaves a run that α has thrown up to the rule for that, as no layer is to blame.
func (o observed) isHeldStraight() bool { return o.Activation == network.Linear && !o.isThrownUp() }

// bent offers tanh only where there is something left to learn, and its units would not be saturated, by the inputs
// or by α.
func (o observed) bent() Fix {
	if o.unlearned() < 0.1 || o.isOddlySized() || o.Rate() > 5*o.LikelyRate() {
		return Fix{}
	}
	return o.without(saturated, o.tanh(" to let them bend"))
}

// revived blames α if that killed units that began alive.
func (o observed) revived(why string) Fix {
	if o.Network.Health(o.Origin()).Dead == 0 && o.isRash() {
		return o.gentler()
	}
	return o.tanh(why)
}

// curing offers no fix for a fault that came on the way, as a new start would say nothing of its return.
func (o observed) curing(f fault, fixes ...Fix) Fix {
	if !o.beganWith(f) {
		return Fix{}
	}
	return o.without(f, fixes...)
}

// without returns the first of the fixes with which the run would begin free of a fault.
func (o observed) without(f fault, fixes ...Fix) Fix {
	for _, fix := range fixes {
		if fix.Edit == nil {
			continue
		}
		if other := o.Tried(fix.Tweak); other != nil && !f(other, other.Origin()) {
			return fix
		}
	}
	return Fix{}
}

func (o observed) randomStart() Fix {
	if o.Start != nil || o.Init == network.Auto {
		return Fix{}
	}
	return restart("In [m], set first weights to auto.", "Use --init auto.",
		func(s *engine.Settings) { s.Init = network.Auto })
}

func (o observed) standardised() Fix {
	if o.Start != nil || o.Scaling != data.None {
		return Fix{}
	}
	return restart("Press [s] to scale the inputs.", "Use --scale std.", func(s *engine.Settings) {
		s.Scaling = data.Std
	})
}

// standardisedAfresh drops an α that was for the old units.
func (o observed) standardisedAfresh() Fix {
	keys, flags := "Press [s] to scale the data.", "Use --scale std."
	if o.Alpha != engine.Auto && !o.Solver.NoAlpha {
		keys, flags = "Press [s] to scale, then [a] and type auto.", "Use --scale std --alpha auto."
	}
	return o.unscheduled(restart(keys, flags, func(s *engine.Settings) { s.Scaling, s.Alpha = data.Std, engine.Auto }))
}

// suffersUnscaled gives a run some steps in which to fit, before it blames the sizes of the columns.
func (o observed) suffersUnscaled() bool {
	return o.isOddlySized() && (o.Step() >= 50 || o.Ended()) && o.fitsPoorly()
}

func (o observed) isOddlySized() bool {
	if o.Scaling != data.None || o.Start != nil {
		return false
	}
	_, size := o.oddestSize()
	return size > 30 || size < 1.0/30
}

// oddestSize finds the input, or the target of numbers, whose root mean square is furthest from 1 as a ratio.
func (o observed) oddestSize() (column string, size float64) {
	terms := slices.Clone(o.Data.Terms)
	if !o.Data.Classify {
		terms = append(terms, data.Term{Name: o.Data.Train.Target, Spread: o.Data.Target})
	}
	size = 1
	for _, term := range terms {
		own := math.Hypot(term.Mean, term.Deviation)
		if term.Deviation > 0 && math.Abs(math.Log(own)) > math.Abs(math.Log(size)) {
			column, size = term.Name, own
		}
	}
	return column, size
}

// tanh also mends first weights with which that would be level, or as good as straight.
func (o observed) tanh(why string) Fix {
	if o.Init == network.Auto || o.Start != nil {
		return toTanh(why)
	}
	return restart("In [m], choose tanh, and auto weights.", "Use --activation tanh --init auto.",
		func(s *engine.Settings) { s.Activation, s.Init = network.Tanh, network.Auto })
}

func toTanh(why string) Fix {
	return restart("In [m], choose tanh%s.", "Use --activation tanh%s.",
		func(s *engine.Settings) { s.Activation = network.Tanh }, why)
}
