package coach

import (
	"fmt"
	"slices"

	"github.com/descent/descent/engine"
	"github.com/descent/descent/engine/data"
	"github.com/descent/descent/tui/text"
)

// cannotBlowUp is not said of a run whose α is still to rise past the ridge's limit.
func (o observed) cannotBlowUp() string {
	tooLarge := func(c engine.Change) bool { return c.Alpha > o.RidgeLimit() }
	if o.WarmsUp() && o.Rate() > o.RidgeLimit() || slices.ContainsFunc(o.Coming(), tooLarge) {
		return ""
	}
	return " The slope is bounded, so J may bounce but cannot blow up."
}

// bounceRules are for an α that is far too large, on a loss whose slope is bounded.
var bounceRules = only(observed.OnlyBounces, []Rule{
	{
		"cannot settle",
		func(o observed) bool {
			return !o.sampled() && !o.Varies() && len(o.Coming()) == 0 &&
				(o.Status == engine.Oscillating || o.overTheLimitHere()) && o.StepRate() > o.LimitAtMinimum()*atTheLimit
		},
		func(o observed) Advice {
			limit := o.LimitAtMinimum()
			return Say("%s is %s the limit at the minimum, %s: J cannot blow up, but it bounces for ever.",
				o.alpha(), times(o.StepRate()/limit), text.Short(limit, 3)).then(o.settling())
		},
	},
	{
		"thrown up",
		func(o observed) bool { return o.Gap() > o.StartGap() && o.Batches == nil },
		func(o observed) Advice {
			a := Say("Steps overshot, and threw J from %s up to %s.%s", cost(o.Least()+o.StartGap()),
				cost(o.Cost()), o.cannotBlowUp())
			if o.Decays() { // α falls by itself, and a smaller one would run out sooner
				return a
			}
			return a.then(o.firstToHelp(o.tenth(), o.likely()))
		},
	},
})

// settling needs no trial for the best α, which is under the limit at the minimum. On unscaled features it can be
// slower than bouncing.
func (o observed) settling() Fix {
	if o.Scaling == data.None {
		return o.firstToHelp(o.scaledAndTuned(), o.likely())
	}
	return o.safe()
}

// overshootRules are for steps that overshoot where J is no bowl, so that the limit of α moves or there is none.
var overshootRules = only(func(o observed) bool {
	return o.Convex != nil && o.Batches == nil && !o.Solver.NoAlpha && !o.Solver.Adaptive
}, []Rule{
	{
		"hops about a corner",
		func(o observed) bool {
			settled := o.Ending() == engine.Settled
			// A J above its lowest shows a hop, unless that was momentum's doing or another α's.
			hops := o.Reverses || len(o.Changes) == 0 && (settled || !o.Solver.UsesBeta)
			return o.Cornered() && !o.Varies() && hops && (settled || !o.Ended() && o.Status == engine.Oscillating)
		},
		func(o observed) Advice {
			a := Say("This loss keeps its slope right up to its corner, so with a constant α θ hops about: %s.",
				o.off())
			if o.Ended() {
				return a.then(o.dwindling())
			}
			return a.then(o.calmer())
		},
	},
	{
		"over the limit here",
		func(o observed) bool { return !o.Ended() && o.overTheLimitHere() },
		func(o observed) Advice {
			a := Say("%s is %s %s.", o.alpha(), times(o.StepRate()/o.LimitHere()), o.limitHere())
			if !o.OnlyBounces() {
				a.Finding += " Steps can overshoot by more than they mend."
				return a.then(o.firstToHelp(o.third(), o.tenth(), o.likely()))
			}
			a.Finding += " That limit moves with θ." + o.cannotBlowUp()
			return a
		},
	},
	{
		"zigzag here",
		func(o observed) bool {
			return !o.Ended() && o.Status == engine.Oscillating && o.Reverses && !o.Solver.UsesBeta &&
				o.StepRate() > o.LimitHere()/2
		},
		func(o observed) Advice {
			return Say("Each step overshoots the valley and lands on the far wall: α is %s of %s.",
				text.Percent(o.StepRate()/o.LimitHere()), o.limitHere()).then(o.firstToHelp(o.scaled(), o.lower()))
		},
	},
})

func (o observed) overTheLimitHere() bool { return o.StepRate() > o.LimitHere()*atTheLimit }

func (o observed) limitHere() string {
	if o.sampled() {
		return fmt.Sprintf("a sample's limit here, %s", text.Short(o.LimitHere(), 2))
	}
	return fmt.Sprintf("the limit here, %s", text.Short(o.LimitHere(), 3))
}

// dwindling is the decay for a run that has settled into hops. It needs no trial: steps of α/(1 + D·k) shrink to
// nothing, yet add up to any distance. This D leaves α large for as long as the way down took.
func (o observed) dwindling() Fix {
	return o.unscheduled(decay(engine.OnLadder(10 / float64(o.Step()))))
}
