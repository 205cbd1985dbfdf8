package coach

import (
	"math"
	"strings"

	"github.com/descent/descent/engine"
	"github.com/descent/descent/engine/linear"
	"github.com/descent/descent/engine/solver"
	"github.com/descent/descent/tui/text"
	"github.com/descent/descent/tui/theme"
)

// atTheLimit allows for rounding: with one scaled feature the limit is exactly 2, which is on the ladder.
const atTheLimit = 1 + 1e-9

var begin = fix("Press [space] to run, or [→] for one step.", "")

func (o observed) ready() Advice {
	model := o.Model
	switch {
	case model.Rank() < len(model.Terms) && o.Lambda == 0:
		return Say("%s, so many θ fit equally well.", redundancy(model)).then(begin)
	case o.StepsToGo > 1e6:
		return Say("This run would take about %s steps.", text.Rough(o.StepsToGo)).then(o.remedy())
	}
	return Say("J is %s here and %s at its least. Each step moves θ downhill to close that gap.",
		text.Short(o.Cost(), 3), text.Short(o.Least(), 3)).then(begin)
}

// redundancy says why the rank is short.
func redundancy(model *linear.Model) string {
	rows, dependent := model.Train.Rows(), model.Dependent()
	switch {
	case rows < len(model.Terms):
		return text.Plural(rows, "row") + " cannot fix " + text.Plural(len(model.Terms), "parameter")
	case len(dependent) == 1:
		return name(dependent...) + " is always zero"
	case len(dependent) > 2:
		return name(dependent...) + " are combinations of each other"
	}
	return name(dependent...) + " carry the same information"
}

// Rank returns a note on dependent columns, which names them all, or "" at full rank.
func Rank(model *linear.Model) string {
	if model.Rank() == len(model.Terms) {
		return ""
	}
	note := redundancy(model)
	if dependent := model.Dependent(); model.Train.Rows() >= len(model.Terms) {
		note = "dependent columns: " + strings.Join(dependent, ", ")
	}
	if model.Lambda > 0 {
		return note + "; the ridge penalty picks one θ of the many that fit equally well"
	}
	return note + "; many θ fit equally well, and the exact one shown is the shortest"
}

func (o observed) overTheLimit() Advice {
	limit := o.Limit()
	if math.IsNaN(limit) {
		if o.Batches != nil {
			return Say("%s is too large: a step on %s overshoots by more than it mends, and J grows.",
				o.alpha(), text.Plural(o.Batches.Size, "row")).then(takeBest)
		}
		return Say("The next step makes J too large to hold, so the run halts here.").then(takeBest)
	}
	remedy, scalingMends := takeBest, o.Scaling == linear.None && o.StepRate() < o.StandardisedLimit()
	if scalingMends {
		remedy = fix("Press [s] to scale %s and lift the limit to %s.", "Use --scale std to scale %s and lift the limit to %s.",
			o.features(), text.Short(o.StandardisedLimit(), 2))
	}
	effect := "each step overshoots more than the last"
	switch {
	case o.Ending() == engine.Overflow && o.Step() == 0:
		effect = "J overflows at the first step"
	case o.Ending() == engine.Overflow:
		effect = "J grew until it overflowed"
	case o.StepRate() < limit*atTheLimit:
		return Say("%s is right at the limit, so θ bounces from wall to wall and never settles.", o.alpha()).then(remedy)
	case o.Decay > 0:
		effect = "steps overshoot until decay shrinks α"
	case o.Status != engine.Diverging:
		effect = "this run will diverge"
	}
	if o.Status == engine.Ready && o.Step() == 0 {
		remedy.Keys = text.Keys("Press [space] to watch, or [b] for the best α.")
		if scalingMends {
			remedy.Keys = text.Keys("Press [space] to watch, or [s] to scale ") + o.features() + "."
		}
	}
	return Say("%s is %s the limit of %s, so %s.", o.alpha(), times(o.StepRate()/limit), text.Brief(limit), effect).then(remedy)
}

func (o observed) converged() Advice {
	model := o.Model
	if a, ok := overfit(model, o.Position()); ok {
		return a
	}
	after := "after " + text.Plural(o.Step(), "step")
	switch {
	case o.Step() == 0:
		return Say("θ starts at the minimum, where the gradient is zero, so there is nowhere to go.")
	case model.Rank() < len(model.Terms) && o.Lambda == 0:
		return Say("θ is at a minimum %s. %s, so other θ fit just as well.", after, redundancy(model)).then(fix("[n] shows the shortest.", ""))
	case model.Target.Min == model.Target.Max && !model.NoIntercept:
		return Say("%s never varies, so the best line is level and J is zero. θ is there %s.", name(model.Train.Target), after)
	}
	a := Say("θ agrees with the exact answer to 8 digits, %s.", after)
	if o.Share > 1e-8 {
		a = Say("θ is as close to the exact answer as rounding allows, %s.", after)
	}
	if o.Solver == solver.Normal {
		return Say("The normal equation gives the exact θ at once, with no descent.").then(fix("Press [n] to see its numbers.", ""))
	} else if o.StepRate() < 0.5*o.BestRate() && o.Step() > 10 {
		return a.then(fix("Press [n] to get it with no steps at all, or [b] for a faster α.", ""))
	}
	return a.then(fix("Press [n] to see the normal equation give it directly.", ""))
}

// overfit speaks up where held-out rows fare much worse than the rest.
func overfit(model *linear.Model, theta []float64) (Advice, bool) {
	train, test := model.TrainCost(theta), model.TestCost(theta)
	if !(test > 3*train && test > 1e-12*model.Target.Deviation*model.Target.Deviation) {
		return Advice{}, false
	}
	a := Say("J is %s on the training rows but %s on the held-out ones", text.Short(train, 3), text.Short(test, 3))
	if a.Tone = theme.Test; model.Degree == 1 {
		a.Finding += ": this fit carries over badly to new rows."
		return a, true
	}
	a.Finding += ": the curve fits noise."
	return a.then(fix("Press [)] to add a penalty, or [{] for a lower degree.", "Try --lambda, or a lower --degree.")), true
}

func (o observed) stopped() Advice {
	steps := text.Plural(o.Step(), "step")
	switch {
	case o.Ending() == engine.TolMet:
		return Say("Stopped after %s, as J changed by less than %s. A flat cost is not arrival: %s.", steps, text.Brief(o.Tol), o.off())
	case o.Ending() == engine.ItersDone && o.StepsToGo < 1e6:
		return Say("Stopped after the %s asked for: %s, with about %s more to go.", steps, o.off(), text.Rough(o.StepsToGo))
	case o.Ending() == engine.ItersDone:
		return Say("Stopped after the %s asked for: %s.", steps, o.off())
	case o.Ending() == engine.Spent:
		return Say("Gave up after %s steps: %s.", text.Rough(float64(o.Step())), o.off()).then(o.remedy())
	case o.overshootsRows():
		return o.underWay()
	case o.Still:
		return Say("Stopped, as a step no longer moves θ: %s.", o.off()).then(takeBest)
	}
	return Say("Stopped, as J had long ceased to fall: %s.", o.off()).then(o.calm())
}

func (o observed) overshootsRows() bool { return o.Batches != nil && o.Gap() > o.StartGap() }

// calm is what would quiet a run that jitters about the minimum.
func (o observed) calm() Fix {
	switch {
	case o.Solver.NoAlpha:
		return takeExact
	case o.Batches != nil:
		return fix("The noise comes from the batch size, %d: [-] calms it.", "The noise comes from the batch size, %d: try --decay.", o.Batches.Size)
	}
	return fix("Its steps stay about α long: press [-] to shorten them.", "Its steps stay about α long: try --decay.")
}

func (o observed) underWay() Advice {
	switch {
	case o.Still && o.Batches == nil:
		return Say("The step is lost in rounding, so θ does not move: %s.", o.off()).then(o.remedy())
	case o.overshootsRows():
		return Say("J is above where it began: %s is so large that a step on %s overshoots.", o.alpha(), text.Plural(o.Batches.Size, "row")).then(takeBest)
	case o.Batches != nil && o.Status == engine.Oscillating:
		return Say("J has set no new low lately, as each step follows other rows.").then(o.calm())
	case o.Batches != nil:
		return Say("Each step uses %s of %s, so it is cheap but only roughly downhill. This is pass %s; %s.",
			text.Plural(o.Batches.Size, "row"), text.Count(o.Model.Train.Rows()), text.Count(o.Step()/o.StepsPerPass()+1), o.off())
	case o.Status == engine.Oscillating:
		return o.oscillating()
	case o.Solver == solver.CG && o.Step() < len(o.Position()):
		return Say("Each direction is chosen not to undo the others, so about %d steps are enough; %s.", len(o.Position()), o.off())
	case o.Solver == solver.LineSearch && o.Status != engine.Crawling:
		return Say("Each step goes to the lowest point along the gradient, so the next turns at a right angle; %s.", o.off())
	case o.Status == engine.Crawling && o.Gap() < 0.05*o.StartGap():
		return Say("J hardly falls any more, but %s.", o.off()).then(o.remedy())
	case o.Status == engine.Crawling && o.Growth >= 1:
		return Say("A step is too short to change J at all.").then(o.remedy())
	case o.Status == engine.Crawling:
		return Say("A step closes only %s of the gap to the least J.", text.Percent(1-o.Growth)).then(o.remedy())
	}
	if o.Solver.Adaptive {
		return Say("%s divides each gradient by its own size so far, so steep and gentle parameters move alike; %s.", o.Solver.Title, o.off())
	}
	a := Say("A step now closes %s of the gap to the least J, and %s.", text.Percent(1-o.Growth), o.off())
	if text.Finite(o.StepsToGo) {
		a.Finding += " About " + text.Rough(o.StepsToGo) + " more reach 8 digits."
	}
	if o.StepRate() < 0.5*o.BestRate() {
		return a.then(fix("[+] is faster.", ""))
	}
	return a
}

func (o observed) oscillating() Advice {
	switch {
	case o.StepRate() > o.ZigzagRate():
		a := Say("Each step overshoots the valley and lands on the far wall: α is %s of the limit.", text.Percent(o.StepRate()/o.Limit()))
		calmer := "Press [-] for a smoother path"
		if o.scalingHelps() && o.StepRate() < o.StandardisedLimit()/2 {
			calmer = "Press [s] to widen the valley by scaling"
		}
		if engine.LadderUp(o.Rate()) > o.Limit()*atTheLimit {
			return a.then(fix(calmer+", or [+] to cross the limit.", ""))
		}
		return a.then(fix(calmer+".", ""))
	case o.Solver.UsesBeta:
		return Say("Momentum keeps %s of its speed at each step, so θ rolls past the bottom and swings back.", text.Percent(o.Beta)).
			then(fix("Press [o] to lower β and damp it.", ""))
	case o.Solver.Adaptive:
		return Say("%s divides by the gradient's size, so θ overshoots near the bottom.", o.Solver.Title).then(o.calm())
	}
	return Say("The steps turn back and forth by rounding alone: %s.", o.off()).then(takeExact)
}

// Normal advises on the normal equation's answer.
func Normal(run *engine.Run) Advice {
	model := run.Model
	a, found := overfit(model, model.Solution())
	switch {
	case found:
		return a
	case model.Rank() < len(model.Terms) && run.Lambda == 0:
		a = Say("%s, so XᵀX has no inverse and many θ fit equally well. This is the shortest.", redundancy(model))
	case model.Test != nil:
		a = Say("The exact θ has J %s on the training rows and %s on the held-out ones. [}] and [{] change the degree.",
			text.Short(model.TrainCost(model.Solution()), 3), text.Short(model.TestCost(model.Solution()), 3))
	default:
		a = Say("At the minimum the gradient is zero. That is a linear equation for θ, solved here with no α and no steps.")
	}
	a.Tone = theme.Exact
	return a.then(fix("[n] goes back.", ""))
}
