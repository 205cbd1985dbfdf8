package chart

import (
	"math"
	"slices"
)

// A Drawing is what can be seen of a Path or a Series on a plot of some size, as shares of the axes.
type Drawing struct {
	Strokes [][]Point // lines that can be told apart, and always the last few
	Echoes  [][]Point // single strokes out of a crowd, to be drawn faintly
	Steps   []Point   // the ends of strokes that are too crowded to draw
	Band    [][]Reach // the stretches where a Series swings faster than the eye can follow
}

// A Grain is the size of a plot in dots: the finest marks that can be told apart.
type Grain struct{ Across, Up int }

func (g Grain) dots(p Point) Point { return Point{p.X * float64(g.Across), p.Y * float64(g.Up)} }

// lastStrokes are drawn however crowded they are, to show what the run is doing now.
const lastStrokes = 3

// Resolve works out the Drawing of a mark. All but a Path and a Series are one line.
func (m *Mark) Resolve(x, y Axis, grain Grain) Drawing {
	points := Place(m.Points, x, y)
	switch m.Kind {
	case Path:
		return resolvePath(points, grain)
	case Series:
		return m.resolveSeries(points, y, grain)
	case Level:
		points = []Point{{0, points[0].Y}, {1, points[0].Y}}
	case Moment:
		points = []Point{{points[0].X, 0}, {points[0].X, 1}}
	case Pieces:
		return Drawing{Strokes: slices.Collect(slices.Chunk(points, 2))}
	case Sticks:
		return resolveSticks(points, grain)
	}
	return Drawing{Strokes: [][]Point{points}}
}

// End is the last place at which a stroke is on the chart.
func (d Drawing) End() (end Point, seen bool) {
	for _, stroke := range slices.Backward(d.Strokes) {
		for i := len(stroke) - 1; i >= 0 && !seen; i-- {
			_, end, seen = Clip(stroke[max(i-1, 0)], stroke[i])
		}
	}
	return end, seen
}

// resolvePath keeps each stroke that runs clear of those kept before it.
func resolvePath(points []Point, grain Grain) (d Drawing) {
	inked := sheet{grain, make([]bool, grain.Across*grain.Up)}
	crowded := make([]bool, len(points)+1) // for the stroke that ends at each point
	for i := 1; i < len(points)-lastStrokes; i++ {
		from, to, visible := Clip(points[i-1], points[i])
		if !visible {
			continue
		}
		from, to = grain.dots(from), grain.dots(to)
		short := math.Abs(to.X-from.X)+math.Abs(to.Y-from.Y) < 6
		onward := i == 1 || !turnsBack(points[i-2], points[i-1], points[i])
		gliding := short && onward
		crowded[i] = !gliding && inked.covers(from, to)
		if !crowded[i] {
			inked.draw(from, to)
		}
	}
	start := 0
	for i := 1; i < len(points); i++ {
		alone := crowded[i-1] && crowded[i+1]
		if !crowded[i] && !alone {
			continue
		}
		if start < i-1 {
			d.Strokes = append(d.Strokes, points[start:i])
		}
		if !crowded[i] {
			d.Echoes = append(d.Echoes, points[i-1:i+1])
		}
		d.Steps, start = append(d.Steps, points[i]), i
	}
	d.Strokes = append(d.Strokes, points[start:])
	return d
}

func turnsBack(a, b, c Point) bool { return (b.X-a.X)*(c.X-b.X)+(b.Y-a.Y)*(c.Y-b.Y) < 0 }

// A sheet remembers which dots have a stroke on them or beside them.
type sheet struct {
	Grain
	inked []bool
}

func (s sheet) at(x, y int) *bool {
	return &s.inked[min(max(y, 0), s.Up-1)*s.Across+min(max(x, 0), s.Across-1)]
}

func (s sheet) draw(from, to Point) {
	const margin = 2
	walk(int(from.X), int(from.Y), int(to.X), int(to.Y), func(x, y int, _ float64) {
		for k := -margin; k <= margin; k++ {
			*s.at(x+k, y), *s.at(x, y+k) = true, true
		}
	})
}

// covers reports whether most of a stroke would fall on ink.
func (s sheet) covers(from, to Point) bool {
	hits := 0
	for _, share := range []float64{0.3, 0.55, 0.8} {
		if *s.at(int(from.X+share*(to.X-from.X)), int(from.Y+share*(to.Y-from.Y))) {
			hits++
		}
	}
	return hits >= 2
}

// resolveSticks keeps the upright strokes that stand clear of those before them.
func resolveSticks(ends []Point, grain Grain) (d Drawing) {
	const apart = 4
	taken := make([]bool, grain.Across+2*apart+1)
	for i := 0; i+1 < len(ends); i += 2 {
		if !ends[i].Inside() {
			continue
		}
		column := int(grain.dots(ends[i]).X) + apart
		if taken[column] {
			continue
		}
		for k := 1 - apart; k < apart; k++ {
			taken[column+k] = true
		}
		d.Strokes = append(d.Strokes, ends[i:i+2])
	}
	return d
}
