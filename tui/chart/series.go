package chart

import (
	"math"
	"strings"

	"github.com/guptarohit/asciigraph"
)

// Reduce squeezes a Series into n+1 evenly spaced samples, as shares of the y axis, with NaN
// where it has no value. Each sample is the extreme of its stretch that lies further from the
// sample before, so a spike or an oscillation stays visible however many steps share a column.
func (m *Mark) Reduce(x, y Axis, n int) []float64 {
	samples := make([]float64, n+1)
	for i := range samples {
		samples[i] = math.NaN()
	}
	if len(m.Points) == 0 {
		return samples
	}
	placeX, placeY := x.Placer(), y.Placer()
	previous := placeY(m.Points[0].Y)
	samples[0] = previous
	for i, filled := 1, 0; i < len(m.Points) && filled < n; {
		// Gather the points that belong to the next sample that has any.
		column := max(int(math.Round(min(placeX(m.Points[i].X), 1e6)*float64(n))), filled+1)
		low, high, first := math.Inf(1), math.Inf(-1), i
		for edge := x.Value((float64(column) + 0.5) / float64(n)); i == first || i < len(m.Points) && m.Points[i].X < edge; i++ {
			low, high = min(low, m.Low[i]), max(high, m.High[i])
		}
		from := previous
		low, high = placeY(low), placeY(high)
		last := placeY(m.Points[i-1].Y)
		swings := high-low > 2*math.Abs(last-placeY(m.Points[first-1].Y))
		for k := filled + 1; k <= min(column, n); k++ {
			switch {
			case k < column && !swings:
				previous = from + (last-from)*float64(k-filled)/float64(column-filled)
			case math.Abs(high-previous) > math.Abs(low-previous):
				previous = high
			default:
				previous = low
			}
			samples[k] = previous
		}
		filled = column
	}
	return samples
}

// Sampled returns a reduced Series as placed points.
func Sampled(samples []float64) (points []Point) {
	for i, sample := range samples {
		if !math.IsNaN(sample) {
			points = append(points, Point{float64(i) / float64(len(samples)-1), sample})
		}
	}
	return points
}

// steps draws a Series with asciigraph, and returns the cell where it ends. asciigraph is only
// ever given whole row numbers in a fixed range, which it cannot misjudge or panic on.
func (c Canvas) steps(samples []float64, style Style) (endX, endY int, seen bool) {
	top := float64(c.Height() - 1)
	rows := make([]float64, len(samples))
	off := func(i int) bool { return i < 0 || i >= len(samples) || !(samples[i] >= -0.01 && samples[i] <= 1.01) }
	for i, sample := range samples {
		if off(i-1) && off(i) && off(i+1) || math.IsNaN(sample) {
			rows[i] = math.NaN()
			continue
		}
		rows[i] = min(math.Floor(min(max(sample, 0), 1)*(top+1)), top)
		endX, endY, seen = min(max(i-1, 0), c.Width()-1), int(top-rows[i]), true
	}
	if !seen || top < 1 {
		return endX, endY, seen
	}
	graph := asciigraph.Plot(rows, asciigraph.Height(int(top)), asciigraph.LowerBound(0), asciigraph.UpperBound(top),
		asciigraph.Offset(1), asciigraph.YAxisValueFormatter(func(float64) string { return "" }))
	y, ink := 0, c.look(style)
	for line := range strings.SplitSeq(graph, "\n") {
		x := -1 // its own axis comes first
		for i, r := range line {
			if r != ' ' && r != '╴' && x >= 0 {
				c.put(x, y, c.safe(line[i:i+len(string(r))]), ink)
			}
			x++
		}
		y++
	}
	return endX, endY, true
}
