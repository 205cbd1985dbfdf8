package figure

import (
	"math"

	"github.com/descent/descent/engine"
	"github.com/descent/descent/tui/chart"
	"github.com/descent/descent/tui/text"
	"github.com/descent/descent/tui/theme"
)

// A Sweep is one solver tried across the range of α.
type Sweep struct {
	Solver   string
	Trials   []engine.Trial
	Patience int
}

// AlphaSweep shows the steps to the race's finish against α: a valley, and then a cliff. The line
// joins only the trials that finished. Those that ran out of steps are crosses, at the steps they had.
func (s *Race) AlphaSweep() chart.Figure {
	if s.Sweep == nil || s.Field == nil {
		return working("Sweep")
	}
	const finish = "steps to a millionth of the gap"
	sweep := s.Sweep
	f := chart.Figure{Title: "Sweep", X: chart.Over("α"), Y: chart.Over(finish)}
	f.Notes = []string{sweep.Solver + ": " + finish + ", by α", sweep.Solver + ": steps to finish, by α",
		"steps to finish"}
	f.X.Scale, f.Y.Scale, f.Y.Whole = chart.Log, chart.Log, true
	unfinished := symbol(chart.Minimum, theme.Muted, "over "+text.Count(sweep.Patience))
	best, cliff, joined := chart.Point{Y: math.Inf(1)}, math.NaN(), false
	for _, t := range sweep.Trials {
		p := chart.Point{X: t.Alpha, Y: float64(max(t.Steps, 1))}
		switch {
		case t.Diverged && math.IsNaN(cliff):
			cliff = t.Alpha
		case t.Diverged:
		case t.Steps < 0:
			unfinished.Points = append(unfinished.Points, chart.Point{X: t.Alpha, Y: float64(sweep.Patience)})
		case joined:
			line := &f.Marks[len(f.Marks)-1]
			line.Points = append(line.Points, p)
		default:
			f.Add(chart.Mark{Role: theme.Run}, p)
		}
		joined = t.Steps >= 0
		if joined && p.Y < best.Y {
			best = p
		}
	}
	switch {
	case sweep.Trials == nil:
		return chart.Figure{Title: "Sweep", Empty: sweep.Solver + " has no α to sweep."}
	case best.X == 0:
		return chart.Figure{Title: "Sweep", Empty: "No α that was tried takes " + sweep.Solver + " to the finish in " +
			text.Plural(sweep.Patience, "step") + "."}
	}
	if unfinished.Points != nil {
		f.Add(unfinished)
	}
	for _, m := range f.Marks {
		for _, p := range m.Points {
			f.X, f.Y = f.X.Holding(p.X), f.Y.Holding(p.Y)
		}
	}
	f.X, f.Y = f.X.Holding(cliff).Padded(0.08), f.Y.Padded(0.1)
	if cliff > 0 {
		f.Add(chart.Mark{Kind: chart.Moment, Role: theme.Danger, Label: "diverges"}, chart.Point{X: cliff})
	}
	f.Add(symbol(chart.Query, theme.Exact, "best "+text.Short(best.X, 2)), best)
	for i, run := range s.Field.Runs {
		if steps, ok := run.Reached(); ok && run.Solver.Name == sweep.Solver {
			f.Add(symbol(Tag(i), theme.Series(i), ""), chart.Point{X: run.Rate(), Y: float64(steps)})
		}
	}
	return f
}
