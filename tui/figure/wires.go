package figure

import (
	"math"
	"slices"

	"github.com/descent/descent/engine"
	"github.com/descent/descent/tui/chart"
	"github.com/descent/descent/tui/text"
	"gonum.org/v1/gonum/floats"
)

// wires measures them all against one size, so that a layer whose gradients fade looks faint. It also returns
// their greatestByLayer.
func (s *Subject) wires() (wire func(from chart.NodeAt, to int) float64, sizes []float64) {
	run, values, least := s.Run, slices.Clone(s.Position()), 1.0
	if s.Gradients {
		values, least = run.Slope(), 1e-300
	}
	sizes = greatestByLayer(run, values)
	greatest := max(least, slices.Max(sizes))
	return func(from chart.NodeAt, to int) float64 {
		_, weights := into(run, values, chart.NodeAt{Column: from.Column + 1, Node: to})
		// By the root, a few large weights do not hide all the rest.
		return math.Copysign(math.Sqrt(math.Abs(weights[from.Node])/greatest), weights[from.Node])
	}, sizes
}

// greatestByLayer is the greatest size of a weight, or of its gradient, on the wires into each layer.
func greatestByLayer(run *engine.Run, values []float64) (sizes []float64) {
	for column, count := range Columns(run)[1:] {
		greatest := 0.0
		for unit := range count {
			_, weights := into(run, values, chart.NodeAt{Column: column + 1, Node: unit})
			greatest = max(greatest, floats.Norm(weights, math.Inf(1)))
		}
		sizes = append(sizes, greatest)
	}
	return sizes
}

// gradientCaptions give the sizes that the wires' brightness only compares.
func gradientCaptions(sizes []float64) []string {
	if len(sizes) == 1 {
		return nil
	}
	short := func(size float64) string { return text.Short(size, 1) }
	all, ends := text.List(sizes, short, "  "), short(sizes[0])+" … "+short(sizes[len(sizes)-1])
	const lead = "greatest by layer: "
	return []string{"the greatest gradient, by layer: " + all, lead + all, lead + ends}
}

// into returns the part of θ, or of a gradient, that belongs to a unit past the inputs.
func into(run *engine.Run, values []float64, at chart.NodeAt) (bias float64, weights []float64) {
	if run.Network != nil {
		own := run.Network.Net.Layers[at.Column-1].Unit(values, at.Node)
		return own[0], own[1:]
	}
	own := values[at.Node*len(run.Data.Terms):][:len(run.Data.Terms)]
	if run.NoIntercept {
		return 0, own
	}
	return own[0], own[1:]
}
