package figure

import (
	"math"
	"slices"

	"github.com/descent/descent/engine"
	"github.com/descent/descent/engine/data"
	"github.com/descent/descent/tui/chart"
	"github.com/descent/descent/tui/text"
	"github.com/descent/descent/tui/theme"
)

// A reading takes one value from a stretch of a run, with its extremes.
type reading func(*engine.Span) (value, low, high float64)

func costPlus(least float64) reading {
	return func(s *engine.Span) (float64, float64, float64) {
		last := len(s.Low) - 1
		return least + s.Gap, least + s.Low[last], least + s.High[last]
	}
}

// series reads a run's history into a mark. Stretches too narrow to see on the axis are merged,
// so the mark's size does not grow with the run.
func series(run *engine.Run, read reading, x chart.Axis, perUnit int) chart.Mark {
	const detail = 320
	m := chart.Mark{Kind: chart.Series, Points: make([]chart.Point, 0, detail), Low: make([]float64, 0, detail), High: make([]float64, 0, detail)}
	edge, width, growth := -1.0, x.Max/detail, 1.0
	if x.Scale != chart.Linear {
		width, growth = 0, math.Pow(x.Max, 2.0/detail)
	}
	run.Spans(func(span *engine.Span) {
		value, low, high := read(span)
		at := chart.Point{X: float64(span.Step) / float64(perUnit), Y: value}
		if last := len(m.Points) - 1; at.X < edge && last > 0 {
			m.Points[last], m.Low[last], m.High[last] = at, min(m.Low[last], low), max(m.High[last], high)
			return
		}
		m.Points, m.Low, m.High = append(m.Points, at), append(m.Low, low), append(m.High, high)
		if edge = at.X*growth + width; at.X > x.Max {
			edge = math.Inf(1)
		}
	})
	return m
}

// stepAxis grows in jumps, so that the curve is drawn from left to right instead of sliding.
func stepAxis(run *engine.Run) chart.Axis {
	axis := chart.Axis{Label: "step", Max: float64(max(run.Furthest(), 10)), Whole: true}
	if !run.Ended() {
		unit := math.Pow10(int(math.Log10(axis.Max)))
		for _, multiple := range []float64{1, 2, 3, 4, 6, 8, 10} {
			if multiple*unit >= axis.Max {
				axis.Max = multiple * unit
				break
			}
		}
	}
	return axis
}

// Cost shows J by step.
func (s *Subject) Cost() chart.Figure {
	run := s.Run
	f := chart.Figure{Title: "Cost J", X: stepAxis(run), Notes: []string{"by step, log scale", "log scale", "log"}}
	now := series(run, costPlus(run.Least()), f.X, 1)
	now.Role, now.Label = RunRole(run), "J"

	f.Y = chart.Over("J").Holding(now.Low...).Holding(now.High...)
	if run.KnowsLeast() {
		f.Y = f.Y.Holding(run.Least())
	}
	switch size := math.Abs(run.Least() + run.StartGap()); {
	case s.LinearCost || (f.Y.Max <= 0 || f.Y.Min < 0) && max(-f.Y.Min, f.Y.Max) <= 100*size:
		f.Notes = []string{"by step, linear scale", "linear scale", "linear"}
	case f.Y.Min < 0:
		f.Y.Scale, f.Y.Unit = chart.SignedLog, max(size, 1e-3)
	default:
		f.Y = chart.Axis{Label: "J", Scale: chart.Log, Min: f.Y.Max, Max: f.Y.Max}.Holding(now.Low...).Holding(run.Least())
		if run.Least() == 0 { // there is no floor to show, so leave room below
			f.Y.Min = max(min(f.Y.Min, size/100), size*1e-20)
		}
	}

	if run.KnowsLeast() {
		f.Add(chart.Mark{Kind: chart.Level, Role: theme.Exact, Label: "least"}, chart.Point{Y: run.Least()})
	}
	for _, change := range run.Changes {
		if change.Step <= run.Step() {
			f.Add(chart.Mark{Kind: chart.Moment, Role: theme.Muted, Tag: "α " + text.Brief(change.Alpha)}, chart.Point{X: float64(change.Step)})
		}
	}
	if s.Ghost != nil {
		ghost := series(s.Ghost, costPlus(s.Ghost.Least()), f.X, 1)
		ghost.Role, ghost.Label, ghost.Fine = theme.Ghost, s.ghostLabel(), true
		if f.Y.Scale == chart.Log && run.Mistake == nil { // show a ghost take off, but do not follow it
			f.Y = f.Y.Holding(min(slices.Max(ghost.High), 10*(s.Ghost.Least()+s.Ghost.StartGap())))
		}
		f.Add(ghost)
	}
	if run.HoldsOut() {
		test := series(run, func(s *engine.Span) (float64, float64, float64) { return s.TestCost, s.TestCost, s.TestCost }, f.X, 1)
		test.Role, test.Label, test.Tag, now.Label = theme.Test, "test", "test", "training"
		f.Y = f.Y.Holding(test.Low...).Holding(test.High...)
		f.Add(test)
	}
	f.Add(now)
	f.Add(chart.Mark{Kind: chart.Symbol, Glyph: chart.Here, Role: now.Role}, chart.Point{X: float64(run.Step()), Y: max(run.Cost(), f.Y.Min)})
	f.Y = f.Y.Padded(0.03)
	return f
}

// Parameters shows θ by step, in the solver's units. Of many parameters, it shows the map's two.
func (s *Subject) Parameters() chart.Figure {
	run := s.Run
	f := chart.Figure{Title: "Parameters", X: stepAxis(run), Y: chart.Over("θ"), Notes: []string{"θ by step", "θ"}}
	shown := []int{0, 1, 2, 3}[:min(len(run.Position()), 4)]
	if a, b := s.Pair(); len(run.Position()) > len(shown) {
		shown = []int{a, b}
	}
	if run.Data == nil {
		f.Y.Label, f.Notes = "x and y", []string{"by step"}
	} else if run.Scaling != data.None {
		f.Y.Label, f.Notes = "θ, scaled", []string{"scaled θ by step", "scaled"}
	}
	if all := len(run.Position()); all > len(shown) {
		some := "2 of " + text.Count(all)
		f.Notes = []string{f.Notes[0] + ", " + some, some}
	}
	for _, j := range shown {
		f.Y = f.Y.Holding(run.Origin()[j])
		if run.Bowl != nil {
			goal := run.Bowl.Nearest(run.Origin())[j]
			f.Y = f.Y.Holding(goal)
			f.Add(chart.Mark{Kind: chart.Level, Role: theme.Exact}, chart.Point{Y: goal})
		}
	}
	if len(f.Marks) > 0 {
		f.Marks[0].Label = "exact"
	}
	natural := max(-f.Y.Min, f.Y.Max)
	if natural == 0 {
		natural = 1
	}
	for k := len(shown) - 1; k >= 0; k-- { // θ0 last, so that a zigzag does not hide it
		j := shown[k]
		m := series(run, func(s *engine.Span) (float64, float64, float64) { return s.Position[j], s.Low[j], s.High[j] }, f.X, 1)
		m.Role, m.Tag, m.Label = theme.Series(k), Parameter(run, j), Parameter(run, j)
		f.Y = f.Y.Holding(m.Low...).Holding(m.High...)
		f.Add(m)
	}
	if max(-f.Y.Min, f.Y.Max) > 100*natural {
		f.Y.Scale, f.Y.Unit, f.Notes = chart.SignedLog, natural, []string{"by step, log scale both ways", "log scale", "log"}
	}
	f.Y = f.Y.Padded(0.04)
	return f
}
