package figure

import (
	"cmp"
	"math"
	"slices"

	"github.com/descent/descent/engine"
	"github.com/descent/descent/engine/data"
	"github.com/descent/descent/tui/chart"
	"github.com/descent/descent/tui/text"
	"github.com/descent/descent/tui/theme"
	"gonum.org/v1/gonum/floats"
)

// mostStrips is the most parameters that are shown by step.
const mostStrips = 4

// Parameters shows θ by step, in the solver's units, with each parameter on a scale of its own.
func (s *Subject) Parameters() chart.Figure {
	run := s.Run
	f := chart.Figure{Title: "Parameters", X: stepAxis(run), Notes: []string{"θ by step", "θ"}}
	if run.Data == nil {
		f.Notes = []string{"by step"}
	} else if run.Scaling != data.None {
		f.Notes = []string{"scaled θ by step", "scaled"}
	}
	goal := run.Nearest(run.Origin())
	shown, which := outstanding(run, goal)
	if len(shown) < len(run.Position()) {
		some := text.Count(len(shown)) + " of " + text.Count(len(run.Position()))
		f.Notes = []string{f.Notes[0] + ": the " + some + " " + which, some + " " + which, some}
	}
	for k, j := range shown {
		strip := chart.Strip{Y: chart.Over(Parameter(run, j)+ClassShape(run, j), run.Origin()[j]),
			Role: theme.Series(k)}
		if goal != nil {
			strip.Y = strip.Y.Holding(goal[j])
			level := chart.Mark{Kind: chart.Level, Role: theme.Exact, Label: "exact",
				Points: []chart.Point{{Y: goal[j]}}}
			strip.Marks = append(strip.Marks, level)
		}
		natural := cmp.Or(max(-strip.Y.Min, strip.Y.Max), 1)
		read := func(s *engine.Span) (value, low, high float64) {
			low, high = s.Range(j)
			return s.Position[j], low, high
		}
		curve := series(run, read, f.X)
		curve.Role, curve.Noisy = strip.Role, run.Batches != nil
		strip.Y = strip.Y.Holding(curve.Low...).Holding(curve.High...)
		if run.Mistake != nil && s.Ghost != nil { // the correct run keeps pace, in the same units
			correct := series(s.Ghost, read, f.X)
			correct.Role, correct.Label, correct.Crossing = theme.Ghost, s.ghostLabel(), true
			strip.Y = strip.Y.Holding(correct.Low...).Holding(correct.High...)
			strip.Marks = append(strip.Marks, correct)
		}
		if RunRole(run) == theme.Danger && max(-strip.Y.Min, strip.Y.Max) > 100*natural {
			strip.Y.Scale, strip.Y.Unit = chart.SignedLog, natural
			f.Notes = []string{"by step, log scale both ways", "log scale", "log"}
		}
		now := symbol(chart.Here, strip.Role, "")
		now.Points = curve.Points[len(curve.Points)-1:]
		strip.Y, strip.Marks = strip.Y.Padded(0.04), append(strip.Marks, curve, now)
		f.Strips = append(f.Strips, strip)
	}
	if run.Scheduled() {
		f.Strips = append(f.Strips, rateStrip(run, f.X))
	}
	return f
}

// outstanding picks the parameters to show, in order: those furthest from their goal or, where that
// is not known, from their start. It says which.
func outstanding(run *engine.Run, goal []float64) (shown []int, which string) {
	which = "furthest from exact"
	if goal == nil {
		goal, which = run.Origin(), "that moved most"
	}
	nearness := make([]float64, len(goal))
	for _, position := range run.Lately() {
		for j := range goal {
			nearness[j] = min(nearness[j], -math.Abs(position[j]-goal[j]))
		}
	}
	room := mostStrips
	if run.Scheduled() { // α has one
		room--
	}
	for range min(len(goal), room) {
		j := floats.MinIdx(nearness)
		shown, nearness[j] = append(shown, j), math.Inf(1)
	}
	slices.Sort(shown)
	return shown, which
}
