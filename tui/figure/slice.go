package figure

import (
	"math"

	"github.com/descent/descent/engine"
	"github.com/descent/descent/tui/chart"
	"github.com/descent/descent/tui/text"
)

// NeedsGround is met by a map of any kind, even one that holds for a single run only.
var NeedsGround = Need{has: func(r *engine.Run) bool { return r.HasMap() || r.Network != nil }, why: NeedsMap.why}

// Place returns where a θ lies on the map.
func (s *Subject) Place(theta []float64) (p chart.Point) {
	if s.sliced() {
		p.X, p.Y = s.Slice.Place(theta)
		return p
	}
	a, b := s.Pair()
	return chart.Point{X: theta[a], Y: theta[b]}
}

func (s *Subject) sliced() bool { return s.Slice.IsOf(s.Run.Origin()) }

// slice is a network's map with nothing on it: J on the plane that best holds its path.
func (s *Subject) slice() chart.Figure {
	f, g := chart.Figure{Title: "Slice of J", Equal: s.OtherAspect}, s.Slice
	if !s.sliced() {
		f.Empty = "Measuring J about the path…"
		return f
	}
	f.X, f.Y = chart.Over("direction 1", g.Left, g.Right), chart.Over("direction 2", g.Bottom, g.Top)
	if s.Window != nil {
		f.X, f.Y = s.Window[0], s.Window[1]
	}
	share := text.Percent(g.Share)
	f.Notes = []string{"this plane holds " + share + " of the path", share + " of the path", share}
	if math.IsNaN(g.Share) {
		f.Notes = []string{"a plane through θ, which has not moved", "θ has not moved"}
	}
	if g.Rows != s.Run.Data.Train {
		f.Notes = append([]string{f.Notes[0] + "; J on " + text.Plural(g.Rows.Rows(), "row")}, f.Notes...)
	}
	top := min(g.High-g.Low, 6*max(g.Median-g.Low, s.Run.StartGap()-g.Low))
	if !(top > 0) {
		top = 1
	}
	f.Field = &chart.Field{Top: top, Soft: softness(g.Median-g.Low, top), Base: g.Low,
		At: func(u, v float64) float64 { return g.At(u, v) - g.Low }}
	return f
}
