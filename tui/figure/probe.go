package figure

import (
	"math"
	"slices"

	"github.com/descent/descent/engine"
	"github.com/descent/descent/engine/data"
	"github.com/descent/descent/tui/chart"
	"gonum.org/v1/gonum/floats"
)

// A probe is a grid of inputs over two features, or along one, with the rest at their means.
type probe struct {
	x, y   chart.Axis
	across int
	inputs [][]float64
}

// probeOver has so many samples a side. If the two features are the same, it has one row of them.
func probeOver(run *engine.Run, a, b int, x, y chart.Axis, samples int) probe {
	ys := floats.Span(make([]float64, samples), y.Min, y.Max)
	if a == b {
		ys = ys[:1]
	}
	means, xs := run.Data.Means(), floats.Span(make([]float64, samples), x.Min, x.Max)
	inputs := slices.Collect(slices.Chunk(slices.Repeat(means, len(xs)*len(ys)), len(means)))
	for i, input := range inputs {
		input[b], input[a] = ys[i/samples], xs[i%samples]
	}
	return probe{x, y, samples, inputs}
}

// fineness is how many samples a side a frame can afford.
func fineness(run *engine.Run) int {
	perSample := len(run.Position()) + 10*len(run.Data.Terms)
	return min(max(int(math.Sqrt(2e6/float64(perSample))), 14), 44)
}

// lines shares the samples among the cores, and joins the lines of values that each share gives.
func (p probe) lines(run *engine.Run, of func(rows data.Block) [][]float64) (lines [][]float64) {
	shares := data.InShares(len(p.inputs), data.BlockRows/2, func(from, to int) [][]float64 {
		return of(run.Data.BlockOf(p.inputs[from:to]))
	})
	for k := range shares[0] {
		line := make([]float64, 0, len(p.inputs))
		for _, share := range shares {
			line = append(line, share[k]...)
		}
		lines = append(lines, line)
	}
	return lines
}

// outputsOf returns each z of the model for every row.
func outputsOf(run *engine.Run, theta []float64, rows data.Block) [][]float64 {
	z := make([]float64, run.Data.Outputs()*rows.Rows)
	run.Data.Forward(theta, rows, z)
	return slices.Collect(slices.Chunk(z, rows.Rows))
}

// at interpolates some values of the samples. Off the grid, it reports false.
func (p probe) at(values []float64, x, y float64) (float64, bool) {
	place := chart.Point{X: (x - p.x.Min) / (p.x.Max - p.x.Min), Y: (y - p.y.Min) / (p.y.Max - p.y.Min)}
	if !place.Inside() {
		return 0, false
	}
	return chart.Bilinear(values, p.across, place.X*float64(p.across-1), place.Y*float64(p.across-1)), true
}

// logits fill in a z for each class, at a place of the plane. With one output, that of the first class is zero.
type logits func(x, y float64, z []float64)

// logitsOf is quick enough for a chart to ask for thousands of values.
func (s *Subject) logitsOf(f *chart.Figure, run *engine.Run, theta []float64) logits {
	a, b := s.Features()
	if run.Convex != nil {
		return run.Convex.Slice(theta, a, b).At
	}
	theta = slices.Clone(theta)
	p, input := probeOver(run, a, b, f.X, f.Y, fineness(run)), run.Data.Means()
	outputs := p.lines(run, func(rows data.Block) [][]float64 { return outputsOf(run, theta, rows) })
	return func(x, y float64, z []float64) {
		z[0] = 0
		own, onGrid := z[len(z)-len(outputs):], true
		for k, values := range outputs {
			own[k], onGrid = p.at(values, x, y)
		}
		if !onGrid { // true aspect has widened the chart
			input := slices.Clone(input)
			input[a], input[b] = x, y
			copy(own, run.Data.Z(theta, input))
		}
	}
}
