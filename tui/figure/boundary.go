package figure

import (
	"github.com/descent/descent/engine"
	"github.com/descent/descent/engine/convex"
	"github.com/descent/descent/tui/chart"
	"github.com/descent/descent/tui/theme"
	"gonum.org/v1/gonum/floats"
)

// addBoundary draws where the likeliest class changes, for a θ of a run, if it does so on the chart.
func (s *Subject) addBoundary(f *chart.Figure, m chart.Mark, run *engine.Run, theta []float64) {
	if theta == nil {
		return
	}
	a, b := s.Features()
	dashed := m.Role == theme.Exact || m.Role == theme.Ghost
	m.Kind, m.Points = chart.Pieces, boundary(run.Convex.Slice(theta, a, b), len(run.Data.Classes), f, dashed)
	if m.Points != nil {
		f.Add(m)
	}
}

// boundary marches over a grid of squares. Where the likeliest class differs at the ends of a square's
// side, the boundary crosses that side at the point where the two are as likely.
func boundary(slice convex.Slice, classes int, f *chart.Figure, dashed bool) (pieces []chart.Point) {
	const across, up = 40, 30
	type corner struct {
		chart.Point
		z     []float64
		class int
	}
	corners, room := make([]corner, (across+1)*(up+1)), make([]float64, (across+1)*(up+1)*classes)
	for i := range corners {
		c := &corners[i]
		c.X, c.Y = f.X.Value(float64(i%(across+1))/across), f.Y.Value(float64(i/(across+1))/up)
		c.z = room[i*classes:][:classes]
		slice.At(c.X, c.Y, c.z)
		c.class = floats.MaxIdx(c.z)
	}
	for square := range across * up {
		column, row := square%across, square/across
		first := row*(across+1) + column
		around := [5]int{first, first + 1, first + across + 2, first + across + 1, first}
		crossings := make([]chart.Point, 0, 4)
		for side := range 4 {
			p, q := &corners[around[side]], &corners[around[side+1]]
			if p.class != q.class {
				lead, lag := p.z[p.class]-p.z[q.class], q.z[q.class]-q.z[p.class]
				crossings = append(crossings, between(p.Point, q.Point, lead/(lead+lag)))
			}
		}
		if len(crossings) == 0 || dashed && (column/2+row/2)%2 == 1 {
			continue
		}
		meeting := crossings[0]
		for n, p := range crossings {
			meeting = between(meeting, p, 1/float64(n+1))
		}
		for _, p := range crossings {
			pieces = append(pieces, p, meeting)
		}
	}
	return pieces
}

func between(p, q chart.Point, share float64) chart.Point {
	return chart.Point{X: p.X + share*(q.X-p.X), Y: p.Y + share*(q.Y-p.Y)}
}
