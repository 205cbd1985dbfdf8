package figure

import (
	"math"

	"github.com/descent/descent/engine"
	"github.com/descent/descent/tui/chart"
)

// A reading takes one value from a stretch of a run, with its extremes.
type reading func(*engine.Span) (value, low, high float64)

func costPlus(least float64) reading {
	return func(s *engine.Span) (float64, float64, float64) {
		return least + s.Gap, least + s.LowGap(), least + s.HighGap()
	}
}

// series reads a run's history into a mark. Stretches too narrow to see on the axis are merged,
// so the mark's size does not grow with the run.
func series(run *engine.Run, read reading, x chart.Axis) chart.Mark {
	const detail = 320
	m := chart.Mark{Kind: chart.Series, Points: make([]chart.Point, 0, detail), Low: make([]float64, 0, detail),
		High: make([]float64, 0, detail)}
	edge, width, growth := -1.0, x.Max/detail, 1.0
	if x.Scale != chart.Linear {
		width, growth = 0, math.Pow(x.Max, 2.0/detail)
	}
	run.Spans(func(span *engine.Span) {
		value, low, high := read(span)
		at := chart.Point{X: float64(span.Step), Y: value}
		if last := len(m.Points) - 1; at.X < edge && last > 0 {
			m.Points[last], m.Low[last], m.High[last] = at, min(m.Low[last], low), max(m.High[last], high)
			return
		}
		m.Points, m.Low, m.High = append(m.Points, at), append(m.Low, low), append(m.High, high)
		edge = at.X*growth + width
		if at.X > x.Max {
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
	if run.Network != nil && axis.Max > 2000 { // or its first few hundred steps, where most happens, would be lost
		axis.Scale, axis.Unit = chart.SignedLog, 10
	}
	return axis
}
