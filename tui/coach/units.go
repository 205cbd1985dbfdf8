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
	{"a dead layer", observed.isSevered,
		func(o observed) Advice {
			return Say("%sEvery ReLU of hidden layer %d gives 0 for all %s, so no gradient gets through.", o.stopped(),
				health(o.Run).SilentLayer+1, o.rows()).then(o.revived(""))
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

// fitsPoorly says that there is much left to learn. Late in a good run, units that are off or saturated are no fault.
func (o observed) fitsPoorly() bool { return o.unlearned > 0.3 }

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

func (o observed) isSevered() bool {
	return o.isReLU() && health(o.Run).Silent == o.Data.TrainSketch.Rows()
}

// losesRows says that the gradient fades where one layer is off for a tenth of the rows.
func (o observed) losesRows() bool {
	return o.isReLU() && o.fitsPoorly() && o.hasNow(fades) && 10*health(o.Run).Silent >= o.Data.TrainSketch.Rows()
}

// isHeldStraight leaves a run that α has thrown up to the rule for that, as no layer is to blame.
func (o observed) isHeldStraight() bool { return o.Activation == network.Linear && !o.isThrownUp() }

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
