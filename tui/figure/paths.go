package figure

import (
	"math"
	"strconv"

	"github.com/descent/descent/engine"
	"github.com/descent/descent/tui/chart"
	"github.com/descent/descent/tui/theme"
)

// addRuns puts the ghost, the minima, the grid of starts and the run on a map.
func (s *Subject) addRuns(f *chart.Figure) {
	a, b := s.Pair()
	if s.Ghost != nil && len(s.Ghost.Position()) == len(s.Run.Position()) {
		zigzag, rest := partZigzag(s.path(s.Ghost, f), f, 0)
		f.Add(chart.Mark{Role: theme.Ghost, Faded: true}, zigzag...)
		f.Add(chart.Mark{Role: theme.Ghost}, rest...)
	}
	for _, drop := range s.Drops {
		path := chart.Mark{Role: theme.Ghost}
		first := chart.Mark{Kind: chart.Symbol, Glyph: "?", Role: theme.Ghost}
		if drop.Minimum >= 0 {
			path.Role, first.Role, first.Glyph = theme.Series(drop.Minimum), theme.Series(drop.Minimum), strconv.FormatInt(int64(drop.Minimum+1)%36, 36)
		}
		for _, p := range drop.Path {
			path.Points = append(path.Points, chart.Point{X: p[0], Y: p[1]})
		}
		f.Add(path)
		f.Add(first, path.Points[0])
	}
	path, role := s.path(s.Run, f), RunRole(s.Run)
	old, recent := partZigzag(path, f, 2)
	f.Add(chart.Mark{Role: role, Faded: true}, old...)
	f.Add(chart.Mark{Role: role}, recent...)
	f.Add(chart.Mark{Kind: chart.Symbol, Glyph: chart.Start, Role: theme.Text, Label: "start"}, path[0])
	s.addMinima(f)
	if s.Normal {
		role = theme.Exact
	}
	f.Add(chart.Mark{Kind: chart.Symbol, Glyph: chart.Here, Role: role, Label: "now", From: &path[max(len(path)-2, 0)]}, chart.Point{X: s.Position()[a], Y: s.Position()[b]})
}

func (s *Subject) addMinima(f *chart.Figure) {
	mark := chart.Mark{Kind: chart.Symbol, Glyph: chart.Minimum, Role: theme.Exact, Label: "least"}
	if s.Run.Bowl != nil {
		a, b := s.Pair()
		goal := s.Run.Bowl.Nearest(s.Position())
		if s.Normal || s.Run.Gap() < 1e-8*s.Run.StartGap() {
			goal = s.Position() // or rounding could put the two in neighbouring cells
		}
		f.Add(mark, chart.Point{X: goal[a], Y: goal[b]})
		return
	}
	for i, m := range s.Run.Function.Minima {
		if s.Drops != nil {
			mark.Tag = strconv.Itoa(i + 1)
		}
		if here := s.Position(); math.Hypot(here[0]-m.X, here[1]-m.Y) < 1e-4*(f.X.Max-f.X.Min) {
			m.X, m.Y = here[0], here[1]
		}
		f.Add(mark, chart.Point{X: m.X, Y: m.Y})
		mark.Label = ""
	}
}

// path is a run's way over the map, in the units of the subject's run. It leaves out points too
// close together to see, strokes that retrace others, and jumps far outside the map.
func (s *Subject) path(run *engine.Run, f *chart.Figure) (points []chart.Point) {
	a, b := s.Pair()
	width, height, far := f.X.Max-f.X.Min, f.Y.Max-f.Y.Min, 0
	near := func(p, q chart.Point, share float64) bool {
		return math.Abs(p.X-q.X) < share*width && math.Abs(p.Y-q.Y) < share*height
	}
	var at chart.Point
	run.Spans(func(span *engine.Span) {
		at = chart.Point{X: span.Position[a], Y: span.Position[b]}
		if to, from := s.Run.Data, run.Data; from != to {
			at = chart.Point{X: to.Convert(from.Scaled, span.Position, a), Y: to.Convert(from.Scaled, span.Position, b)}
		}
		far++
		if near(at, chart.Point{X: f.X.Min, Y: f.Y.Min}, 3) {
			far = 0
		}
		switch n := len(points); {
		case n > 0 && (far >= 3 || near(at, points[n-1], 0.005)):
		case n > 200 && near(at, points[n-2], 0.008) && !near(at, points[n-1], 0.008):
			points = points[:n-1]
		default:
			points = append(points, at)
		}
	})
	if far < 3 {
		points = append(points, at)
	}
	return points
}

// partZigzag parts a path where its wide zigzag ends, keeping a few strokes with the rest.
// Strokes drawn so close together would make a solid blot, so that part is shown faded.
func partZigzag(path []chart.Point, f *chart.Figure, keep int) (zigzag, rest []chart.Point) {
	placed, turns, end := chart.Place(path, f.X, f.Y), 0, 0
	for i := 2; i < len(placed); i++ {
		a, b, c := placed[i-2], placed[i-1], placed[i]
		if (b.X-a.X)*(c.X-b.X)+(b.Y-a.Y)*(c.Y-b.Y) < -0.002 {
			turns, end = turns+1, i
		}
	}
	if turns < 4 {
		return nil, path
	}
	return path[:end-keep+1], path[end-keep:]
}
