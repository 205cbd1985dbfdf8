package coach

import (
	"fmt"
	"strings"

	"github.com/descent/descent/engine"
	"github.com/descent/descent/engine/leastsq"
	"github.com/descent/descent/engine/solver"
	"github.com/descent/descent/tui/text"
	"github.com/descent/descent/tui/theme"
)

// arrivalRules are for a run on data that is at the minimum.
var arrivalRules = only(has(engine.Converged), []Rule{
	{
		"held-out rows fare worse",
		func(o observed) bool { return faresWorse(o.Bowl, o.Position()) },
		func(o observed) Advice { return heldOut(o.Bowl, o.Position()) },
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
		func(o observed) bool { return hasManyMinima(o.Bowl) },
		func(o observed) Advice {
			return Say("θ is at a minimum after %s. %s, so other θ fit just as well.", o.steps(), redundancy(o.Bowl))
		},
	},
	{
		"constant target",
		func(o observed) bool { return o.Bowl.Target.Min == o.Bowl.Target.Max && !o.NoIntercept },
		func(o observed) Advice {
			return Say("%s never varies, so the best line is level and J is zero. θ is there after %s.",
				name(o.Bowl.Train.Target), o.steps())
		},
	},
	{
		"solved",
		func(o observed) bool { return o.Solver == solver.Normal },
		func(observed) Advice {
			return Say("The normal equation gives the exact θ at once, with no descent.").
				then(pointer("Press [n] to see its numbers."))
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

func faresWorse(bowl *leastsq.Objective, theta []float64) bool {
	test := bowl.TestCost(theta)
	return test > 3*bowl.TrainCost(theta) && test > 1e-12*bowl.Target.Deviation*bowl.Target.Deviation
}

// heldOut blames the degree only if a lower one does better, and one row only if the rest do well.
func heldOut(bowl *leastsq.Objective, theta []float64) Advice {
	train, test := bowl.TrainCost(theta), bowl.TestCost(theta)
	a := Say("J is %s on the training rows but %s on the held-out ones", cost(train), cost(test))
	a.Tone = theme.Test
	if simpler := bowl.Simpler(); simpler != nil && simpler.TestCost(simpler.Solution()) < test/2 {
		if bowl.Train.Rows() > len(bowl.Terms) {
			a.Finding += ": the curve fits noise."
		} else {
			a.Finding += ": too few rows fix the curve."
		}
		return a.then(restart("Degree %d has %s there: press [{].", "With --degree %d it is %s there.",
			func(s *engine.Settings) { s.Degree, s.Start = simpler.Degree, nil },
			simpler.Degree, cost(simpler.TestCost(simpler.Solution()))))
	}
	if row, rest := bowl.WorstTestRow(theta); rest <= min(3*train, test/3) {
		a.Finding += fmt.Sprintf(". One of those, with %s %s, is far off: without it they have %s.",
			name(bowl.Train.Target), text.Brief(bowl.TestSketch.Y[row]), cost(rest))
		return a
	}
	a.Finding += "."
	return a
}

func hasManyMinima(bowl *leastsq.Objective) bool {
	return bowl.Rank() < len(bowl.Terms) && bowl.Lambda == 0
}

// redundancy says why the rank is short.
func redundancy(bowl *leastsq.Objective) string {
	rows, dependent := bowl.Train.Rows(), bowl.Dependent()
	if rows < len(bowl.Terms) {
		return text.Plural(rows, "row") + " cannot fix " + text.Plural(len(bowl.Terms), "parameter")
	}
	switch {
	case tooFewValues(bowl) != "":
		return tooFewValues(bowl)
	case len(dependent) == 1:
		return name(dependent...) + " is always zero"
	case len(dependent) > 2:
		return name(dependent...) + " are combinations of each other"
	}
	return name(dependent...) + " carry the same information"
}

func tooFewValues(bowl *leastsq.Objective) string {
	for j, feature := range bowl.Train.Features {
		values := bowl.Values(j)
		if bowl.Degree > 1 && (values < bowl.Degree || values == bowl.Degree && !bowl.NoIntercept) {
			return fmt.Sprintf("%s has only %s, too few for degree %d", name(feature), text.Plural(values, "value"),
				bowl.Degree)
		}
	}
	return ""
}

// Rank returns a note on dependent columns, which names them all, or "" at full rank.
func Rank(bowl *leastsq.Objective) string {
	if bowl == nil || bowl.Rank() == len(bowl.Terms) {
		return ""
	}
	note := redundancy(bowl)
	if bowl.Train.Rows() >= len(bowl.Terms) && tooFewValues(bowl) == "" {
		note = "dependent columns: " + strings.Join(bowl.Dependent(), ", ")
	}
	if bowl.Lambda > 0 {
		return note + "; the ridge penalty picks one θ of the many that fit equally well"
	}
	return note + "; many θ fit equally well, and the exact one shown is " + which(bowl)
}

func which(bowl *leastsq.Objective) string {
	if bowl.Exact.Shortest {
		return "the shortest"
	}
	return "one of them"
}

// shownDigits is how many digits of θ the explorer shows.
const shownDigits = 6

// Normal advises on the normal equation's answer.
func Normal(run *engine.Run) (a Advice) {
	bowl, exact := run.Bowl, run.Bowl.Solution()
	if faresWorse(bowl, exact) {
		return heldOut(bowl, exact)
	}
	switch written := bowl.Write(exact, shownDigits); {
	case bowl.Test != nil:
		a = Say("The exact θ has J %s on the training rows and %s on the held-out ones. [}] and [{] change the degree.",
			cost(bowl.TrainCost(exact)), cost(bowl.TestCost(exact)))
	case !written.Faithful:
		a = Say("The fit is exact, but its terms cancel: θ as shown would miss it by %s. descent fit gives a centred "+
			"form to copy.",
			text.Short(written.Miss, 2))
	case hasManyMinima(bowl):
		a = Say("%s, so XᵀX has no inverse and many θ fit equally well. This is %s.", redundancy(bowl), which(bowl))
	default:
		a = Say("At the minimum the gradient is zero. That is a linear equation for θ, solved here with no α " +
			"and no steps.")
	}
	a.Tone = theme.Exact
	return a.then(pointer("[n] goes back."))
}
