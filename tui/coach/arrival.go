package coach

import (
	"fmt"
	"strings"

	"github.com/descent/descent/engine"
	"github.com/descent/descent/engine/linear"
	"github.com/descent/descent/engine/solver"
	"github.com/descent/descent/tui/text"
	"github.com/descent/descent/tui/theme"
)

// arrivalRules are for a run on data that is at the minimum.
var arrivalRules = only(has(engine.Converged), []Rule{
	{
		"held-out rows fare worse",
		func(o observed) bool { return faresWorse(o.Model, o.Position()) },
		func(o observed) Advice { return heldOut(o.Model, o.Position()) },
	},
	{
		"starts at the minimum",
		func(o observed) bool { return o.Step() == 0 },
		func(observed) Advice {
			return Say("θ starts at the minimum, where the gradient is zero, so there is nowhere to go.")
		},
	},
	{
		"one of many minima",
		func(o observed) bool { return hasManyMinima(o.Model) },
		func(o observed) Advice {
			return Say("θ is at a minimum after %s. %s, so other θ fit just as well.", o.steps(), redundancy(o.Model))
		},
	},
	{
		"constant target",
		func(o observed) bool { return o.Model.Target.Min == o.Model.Target.Max && !o.NoIntercept },
		func(o observed) Advice {
			return Say("%s never varies, so the best line is level and J is zero. θ is there after %s.", name(o.Model.Train.Target), o.steps())
		},
	},
	{
		"solved",
		func(o observed) bool { return o.Solver == solver.Normal },
		func(observed) Advice {
			return Say("The normal equation gives the exact θ at once, with no descent.").then(pointer("Press [n] to see its numbers."))
		},
	},
	{
		"as close as rounding allows",
		func(o observed) bool { return o.Share > 1e-8 },
		func(o observed) Advice {
			return Say("θ is as close to the exact answer as rounding allows, after %s.", o.steps()).then(directly)
		},
	},
	{
		"eight digits",
		always,
		func(o observed) Advice {
			return Say("θ agrees with the exact answer to 8 digits, after %s.", o.steps()).then(directly)
		},
	},
})

var directly = pointer("Press [n] to see the normal equation give it directly.")

func faresWorse(model *linear.Model, theta []float64) bool {
	test := model.TestCost(theta)
	return test > 3*model.TrainCost(theta) && test > 1e-12*model.Target.Deviation*model.Target.Deviation
}

// heldOut blames the degree only if a lower one does better, and one row only if the rest do well.
func heldOut(model *linear.Model, theta []float64) Advice {
	train, test := model.TrainCost(theta), model.TestCost(theta)
	a := Say("J is %s on the training rows but %s on the held-out ones", cost(train), cost(test))
	a.Tone = theme.Test
	if simpler := model.Simpler(); simpler != nil && simpler.TestCost(simpler.Solution()) < test/2 {
		if model.Train.Rows() > len(model.Terms) {
			a.Finding += ": the curve fits noise."
		} else {
			a.Finding += ": too few rows fix the curve."
		}
		return a.then(restart("Degree %d has %s there: press [{].", "With --degree %d it is %s there.",
			func(s *engine.Settings) { s.Degree, s.Start = simpler.Degree, nil },
			simpler.Degree, cost(simpler.TestCost(simpler.Solution()))))
	}
	if row, rest := model.WorstTestRow(theta); rest <= min(3*train, test/3) {
		a.Finding += fmt.Sprintf(". One of those, with %s %s, is far off: without it they have %s.",
			name(model.Train.Target), text.Brief(model.TestSketch.Y[row]), cost(rest))
		return a
	}
	a.Finding += "."
	return a
}

func hasManyMinima(model *linear.Model) bool {
	return model.Rank() < len(model.Terms) && model.Lambda == 0
}

// redundancy says why the rank is short.
func redundancy(model *linear.Model) string {
	rows, dependent := model.Train.Rows(), model.Dependent()
	if rows < len(model.Terms) {
		return text.Plural(rows, "row") + " cannot fix " + text.Plural(len(model.Terms), "parameter")
	}
	switch {
	case tooFewValues(model) != "":
		return tooFewValues(model)
	case len(dependent) == 1:
		return name(dependent...) + " is always zero"
	case len(dependent) > 2:
		return name(dependent...) + " are combinations of each other"
	}
	return name(dependent...) + " carry the same information"
}

func tooFewValues(model *linear.Model) string {
	for j, feature := range model.Train.Features {
		values := model.Values(j)
		if model.Degree > 1 && (values < model.Degree || values == model.Degree && !model.NoIntercept) {
			return fmt.Sprintf("%s has only %s, too few for degree %d", name(feature), text.Plural(values, "value"), model.Degree)
		}
	}
	return ""
}

// Rank returns a note on dependent columns, which names them all, or "" at full rank.
func Rank(model *linear.Model) string {
	if model.Rank() == len(model.Terms) {
		return ""
	}
	note := redundancy(model)
	if model.Train.Rows() >= len(model.Terms) && tooFewValues(model) == "" {
		note = "dependent columns: " + strings.Join(model.Dependent(), ", ")
	}
	if model.Lambda > 0 {
		return note + "; the ridge penalty picks one θ of the many that fit equally well"
	}
	return note + "; many θ fit equally well, and the exact one shown is " + which(model)
}

func which(model *linear.Model) string {
	if model.Exact.Shortest {
		return "the shortest"
	}
	return "one of them"
}

// shownDigits is how many digits of θ the explorer shows.
const shownDigits = 6

// Normal advises on the normal equation's answer.
func Normal(run *engine.Run) (a Advice) {
	model, exact := run.Model, run.Model.Solution()
	if faresWorse(model, exact) {
		return heldOut(model, exact)
	}
	switch written := model.Write(model.Exact.Hypothesis, model.Exact.Theta, shownDigits); {
	case model.Test != nil:
		a = Say("The exact θ has J %s on the training rows and %s on the held-out ones. [}] and [{] change the degree.",
			cost(model.TrainCost(exact)), cost(model.TestCost(exact)))
	case !written.Faithful:
		a = Say("The fit is exact, but its terms cancel: θ as shown would miss it by %s. descent fit gives a centred form to copy.",
			text.Short(written.Miss, 2))
	case hasManyMinima(model):
		a = Say("%s, so XᵀX has no inverse and many θ fit equally well. This is %s.", redundancy(model), which(model))
	default:
		a = Say("At the minimum the gradient is zero. That is a linear equation for θ, solved here with no α and no steps.")
	}
	a.Tone = theme.Exact
	return a.then(pointer("[n] goes back."))
}
