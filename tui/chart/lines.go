package chart

import (
	"math"
	"strings"

	"github.com/guptarohit/asciigraph"
)

// sample returns a line's height at the n+1 edges of n columns, and NaN where it has none. Of several
// points at one edge it takes the furthest from the height before, so that a spike stays visible.
func sample(line []Point, n int) []float64 {
	heights := make([]float64, n+1)
	next, last := 0, math.NaN()
	for column := range heights {
		x, height := float64(column)/float64(n), math.NaN()
		if next > 0 && next < len(line) {
			a, b := line[next-1], line[next]
			height = a.Y + (b.Y-a.Y)*min((x-a.X)/(b.X-a.X), 1)
		}
		for ; next < len(line) && line[next].X*float64(n) < float64(column)+0.5; next++ {
			if !(math.Abs(line[next].Y-last) <= math.Abs(height-last)) && (next == 0 || column > 0) {
				height = line[next].Y
			}
		}
		heights[column], last = height, height
	}
	return heights
}

// boxLines draws a line that runs left to right with asciigraph, which is only ever given whole
// row numbers in a fixed range: it cannot misjudge those, or panic on them.
func (d *dots) boxLines(line []Point) {
	heights, top := sample(line, d.Width()), float64(d.Height()-1)
	off := func(i int) bool { return i < 0 || i >= len(heights) || !(heights[i] >= -0.01 && heights[i] <= 1.01) }
	rows, seen := make([]float64, len(heights)), false
	for i, height := range heights {
		rows[i] = math.NaN()
		if off(i-1) && off(i) && off(i+1) || math.IsNaN(height) {
			continue
		}
		exact := min(max(height, 0), 1) * (top + 1)
		rows[i], seen = min(math.Floor(exact), top), true
		if i > 0 && math.Abs(exact-rows[i-1]-0.5) < 0.7 { // a ripple across the edge of a row is no step
			rows[i] = rows[i-1]
		}
	}
	if !seen {
		return
	}
	graph := asciigraph.Plot(rows, asciigraph.Height(int(top)), asciigraph.LowerBound(0), asciigraph.UpperBound(top),
		asciigraph.Offset(1), asciigraph.YAxisValueFormatter(func(float64) string { return "" }))
	for y, row := range strings.Split(graph, "\n") {
		for x, r := range []rune(row) {
			if r != ' ' && r != '╴' && x > 0 { // its own axis comes first
				d.put(x-1, y, d.safe(string(r)), d.ink)
			}
		}
	}
}
