package coach

import (
	"strings"

	"github.com/descent/descent/engine"
	"github.com/descent/descent/engine/data"
	"github.com/descent/descent/tui/text"
)

// atTheLimit allows for rounding: with one scaled feature the limit is exactly 2, which is on the ladder.
const atTheLimit = 1 + 1e-9

// limitRules are for a run on data whose α is so large that J blows up.
var limitRules = only(func(o observed) bool {
	return o.Status == engine.Diverging ||
		o.Status != engine.Converged && o.StepRate()*atTheLimit >= o.Limit() && o.Stride > 0
}, []Rule{
	{
		"the ridge overshoots",
		func(o observed) bool { return (o.Loss.Bounded() || o.DecaysWeights()) && o.StepRate() > o.RidgeLimit() },
		func(o observed) Advice {
			return Say("%s is %s the ridge's own limit of %s. Its pull grows with θ, so J blows up.", o.alpha(),
				times(o.StepRate()/o.RidgeLimit()), text.Brief(o.RidgeLimit())).then(o.safe())
		},
	},
	{
		"rows overshoot",
		func(o observed) bool { return o.Batches != nil },
		func(o observed) Advice {
			return Say("%s is too large: steps on %s overshoot by more than they mend, and J blows up.",
				o.alpha(), text.Plural(o.Batches.Size, "row")).then(o.safe())
		},
	},
	{
		"runs away",
		func(o observed) bool { return o.Solver.NoAlpha },
		func(o observed) Advice {
			return Say("The steps have run away: J is now %s.", cost(o.Cost())).then(o.orExactly(Fix{}))
		},
	},
	{
		"too large to hold",
		func(o observed) bool { return o.OnlyBounces() || !(o.StepRate()*atTheLimit >= o.LimitHere()) },
		func(o observed) Advice {
			return Say("The next step makes J too large to hold, so the run halts here.").then(o.safe())
		},
	},
	{
		"overflows at once",
		func(o observed) bool { return o.Ending() == engine.Overflow && o.Step() == 0 },
		func(o observed) Advice { return o.over("J overflows at the first step") },
	},
	{"overflowed", endedBy(engine.Overflow), func(o observed) Advice { return o.over("J grew until it overflowed") }},
	{
		"past the limit by luck", // a warm-up through α = 1/λmax leaves no error for the steepest direction to magnify
		func(o observed) bool {
			return o.Warmup > 0 && !o.Varies() && len(o.Coming()) == 0 &&
				o.CostOnward(o.Rate())-o.Least() < o.Gap()/100
		},
		func(o observed) Advice {
			return Say("%s is %s the limit of %s, yet from where the warm-up left θ, J still falls.", o.alpha(),
				times(o.StepRate()/o.LimitHere()), text.Brief(o.LimitHere()))
		},
	},
	{
		"at the limit",
		func(o observed) bool {
			return o.StepRate() < o.Limit()*atTheLimit && len(o.Coming()) == 0 && !o.Varies()
		},
		func(o observed) Advice {
			return Say("%s is right at the limit, so θ bounces from wall to wall and never settles.", o.alpha()).
				then(o.firstToHelp(o.best(), o.lower(), o.scaled()))
		},
	},
	{
		"over the limit for now",
		func(o observed) bool { return len(o.Coming()) > 0 },
		func(o observed) Advice {
			next := o.Coming()[0]
			return Say("%s is %s the limit of %s, so steps overshoot. It changes to %s at step %s.",
				o.alpha(), times(o.StepRate()/o.LimitHere()), text.Brief(o.LimitHere()),
				text.Brief(next.Alpha), text.Count(next.Step))
		},
	},
	{
		"over the limit with decay",
		func(o observed) bool { return o.Decays() },
		func(o observed) Advice {
			return o.over("steps overshoot until the schedule shrinks α").then(o.firstToHelp(o.best(), o.likely()))
		},
	},
	{"diverging", has(engine.Diverging), func(o observed) Advice {
		return o.over("each step overshoots more than the last")
	}},
	{
		"will diverge",
		always,
		func(o observed) Advice {
			a := o.over("this run will diverge")
			if o.Step() == 0 && o.scalingLifts() {
				a.Keys = text.Keys("Press [space] to watch, or [s] to scale ") + o.features() + "."
			} else if o.Step() == 0 {
				a.Keys = text.Keys("Press [space] to watch, or ") + strings.TrimPrefix(a.Keys, "Press ")
			}
			return a
		},
	},
})

func (o observed) over(effect string) Advice {
	return Say("%s is %s the limit of %s, so %s.", o.alpha(), times(o.StepRate()/o.LimitHere()),
		text.Brief(o.LimitHere()), effect).
		then(o.underTheLimit())
}

func (o observed) scalingLifts() bool {
	return o.Scaling == data.None && o.Rate()*1.01 < o.StandardisedLimit()
}

func (o observed) underTheLimit() Fix {
	if !o.scalingLifts() {
		return o.safe()
	}
	return o.unscheduled(restart("Press [s] to scale %s and lift the limit to %s.",
		"Use --scale std to scale %s and lift the limit to %s.",
		func(s *engine.Settings) { s.Scaling = data.Std }, o.features(), text.Short(o.StandardisedLimit(), 2)))
}
