package coach

import (
	"math"

	"github.com/descent/descent/engine"
	"github.com/descent/descent/engine/solver"
	"github.com/descent/descent/tui/text"
)

// progressRules are for a run on data that is under way.
var progressRules = []Rule{
	{
		"will cross the limit",
		func(o observed) bool { return math.IsInf(o.StepsToGo, 0) && len(o.Coming()) > 0 },
		func(o observed) Advice {
			last := o.Changes[len(o.Changes)-1]
			return Say("At step %s α becomes %s, and the limit is %s, so any error left across the valley will grow.",
				text.Count(last.Step), text.Brief(last.Alpha), text.Brief(o.Limit()))
		},
	},
	{
		"ready, with many minima",
		func(o observed) bool { return o.Status == engine.Ready && o.manyMinima() != "" },
		func(o observed) Advice {
			return Say("%s, so many θ fit equally well.", o.manyMinima()).then(begin)
		},
	},
	{
		"ready, for a long wait",
		func(o observed) bool { return o.Status == engine.Ready && o.StepsToGo > 1e6 },
		func(o observed) Advice {
			return Say("This run would take about %s steps to reach 8 digits.", text.Rough(o.StepsToGo)).
				then(o.orExactly(o.quicker()))
		},
	},
	{
		"ready, beside least squares",
		func(o observed) bool { return o.Status == engine.Ready && o.LeastSquares != nil },
		func(o observed) Advice {
			return Say("Far rows pull this loss less. %s", o.besideLeastSquares(o.Exact(), "its exact fit")).
				then(pointer("Press [space] to run."))
		},
	},
	{
		"ready",
		has(engine.Ready),
		func(o observed) Advice {
			return Say("J is %s here and %s at its least. Descent moves θ downhill to close that gap.", cost(o.Cost()),
				cost(o.Least())).then(begin)
		},
	},
	{
		"rows throw J up",
		func(o observed) bool { return o.Batches != nil && o.Gap() > o.StartGap() },
		func(o observed) Advice {
			return Say("J is above where it began: a step downhill for %s can be uphill for the rest.",
				text.Plural(o.Batches.Size, "row")).
				then(o.calmer())
		},
	},
	{
		"noisy",
		func(o observed) bool { return o.Batches != nil && o.Status == engine.Oscillating },
		func(o observed) Advice {
			return Say("J has set no new low lately. Each step sees only %s, so it is noisy.",
				text.Plural(o.Batches.Size, "row")).then(o.calmer())
		},
	},
	{
		"batches",
		func(o observed) bool { return o.Batches != nil },
		func(o observed) Advice {
			return Say("Each step uses %s of %s, so it is cheap but only roughly downhill. This is pass %s; %s.",
				text.Plural(o.Batches.Size,
					"row"), text.Count(o.Data.Train.Rows()), text.Count(o.Step()/o.StepsPerPass()+1), o.off())
		},
	},
	{
		"the last steps",
		func(o observed) bool { return o.LookedBack },
		func(o observed) Advice {
			if o.Growth >= 1 {
				return Say("The last steps did not lower J, and %s.", o.off())
			}
			return Say("Lately a step has closed %s of the gap to the least J, and %s.",
				text.Percent(1-o.Growth), o.off())
		},
	},
	{
		"lost in rounding",
		func(o observed) bool { return o.Stride == 0 },
		func(o observed) Advice {
			return Say("The step is lost in rounding, so θ does not move: %s.", o.off()).then(o.orExactly(o.quicker()))
		},
	},
	{
		"zigzag",
		func(o observed) bool { return o.Reverses && o.StepRate() > o.ZigzagRate() },
		func(o observed) Advice {
			a := Say("Each step overshoots the valley and lands on the far wall: α is %s of the limit.",
				text.Percent(o.StepRate()/o.Limit()))
			a.Fix = o.firstToHelp(o.scaled(), o.lower(), o.best())
			if engine.LadderUp(o.Rate()) > o.Limit()*atTheLimit && !o.Varies() {
				a.Keys = o.crossing(a.Fix)
			}
			return a
		},
	},
	{
		"momentum swings",
		func(o observed) bool {
			return o.Status == engine.Oscillating && o.Solver.UsesBeta && !o.Solver.Adaptive
		},
		func(o observed) Advice {
			return Say("θ has gone past the low ground and swings back. It keeps %s of its speed at each step.",
				text.Percent(o.Beta)).
				then(o.firstToHelp(o.damped(), o.scaled(), o.lower()))
		},
	},
	{
		"adaptive swings",
		func(o observed) bool { return o.Status == engine.Oscillating && o.Solver.Adaptive },
		func(o observed) Advice {
			return Say("θ swings to and fro, now by %s a step; %s.", text.Short(o.Stride, 2), o.off()).then(o.calmer())
		},
	},
	{
		"conjugate",
		func(o observed) bool { return o.Solver == solver.CG && o.Bowl != nil && o.Step() < len(o.Position()) },
		func(o observed) Advice {
			return Say("Each direction is chosen not to undo the others, so but for rounding %d steps are enough; %s.",
				len(o.Position()), o.off())
		},
	},
	{
		"line search",
		func(o observed) bool {
			return o.Solver == solver.LineSearch && o.Status == engine.Descending && o.RightAngle
		},
		func(o observed) Advice {
			return Say("Each step goes to the lowest point along the gradient, so the next turns at a right angle; %s.",
				o.off())
		},
	},
	{
		"no longer falls",
		func(o observed) bool { return o.Growth >= 1 },
		func(o observed) Advice {
			return Say("The next steps do not lower J, and %s.", o.off()).then(o.quicker())
		},
	},
	{
		"hardly falls",
		func(o observed) bool { return o.Status == engine.Crawling && o.Gap() < 0.05*o.StartGap() },
		func(o observed) Advice { return Say("J hardly falls any more, but %s.", o.off()).then(o.quicker()) },
	},
	{
		"crawls",
		has(engine.Crawling),
		func(o observed) Advice {
			return Say("A step closes only %s of the gap to the least J.", text.Percent(1-o.Growth)).then(o.quicker())
		},
	},
	{
		"adaptive",
		func(o observed) bool { return o.Solver.Adaptive },
		func(o observed) Advice {
			return Say("%s divides each gradient by its own size so far. The next step moves θ by %s; %s.",
				o.Solver.Title, text.Short(o.Stride, 2), o.off())
		},
	},
	{
		"descends",
		always,
		func(o observed) Advice {
			a := Say("A step now closes %s of the gap to the least J, and %s.", text.Percent(1-o.Growth), o.off())
			if !text.Finite(o.StepsToGo) {
				return a
			}
			a.Finding += " About " + text.Rough(o.StepsToGo) + " more reach 8 digits."
			if faster := o.firstToHelp(o.best()); faster.Edit != nil {
				faster.Keys = text.Keys("[b] is faster.")
				return a.then(faster)
			}
			return a
		},
	},
}

// crossing adds the dare of the next α up to a fix's keys.
func (o observed) crossing(f Fix) string {
	switch {
	case f.Edit == nil:
		return text.Keys("Press [+] to cross the limit.")
	case f.Restarts:
		return text.Keys("Press [s] to widen the valley by scaling, or [+] to cross the limit.")
	}
	return f.Keys + text.Keys(" [+] crosses the limit.")
}
