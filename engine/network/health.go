package network

import (
	"math"
	"slices"

	"github.com/tphakala/simd/f64"
	"gonum.org/v1/gonum/floats"
)

// Health is how the hidden units fare at a θ, on the sketch of the rows.
type Health struct {
	Units int
	// Dead counts the units whose slope f′ is zero for every row.
	Dead int
	// Silent is the most rows for which all the units of one layer have no slope, and SilentLayer is the first such.
	Silent, SilentLayer int
	// Saturated is the share of all outputs whose slope is under a hundredth of the greatest.
	Saturated float64
	// FirstDelta and LastDelta are the root mean square of δ, over the rows and units of those layers.
	FirstDelta, LastDelta float64
}

// Health looks at every unit on every row of the sketch. The last two answers are kept.
func (o *Objective) Health(theta []float64) Health { return o.healths.At(theta, o.examine) }

func (o *Objective) examine(theta []float64) (h Health) {
	p, f, last := o.Net.borrow(), o.Net.Activation, len(o.Net.Layers)-1
	defer o.Net.Return(p)
	level := f.Slope(min((max(f.Low, -1)+f.High)/2, 1)) / 100
	steepest, silent := make([][]float64, last), make([]int, last)
	for l := range steepest {
		steepest[l] = make([]float64, o.Net.Layers[l].Units)
	}
	for _, block := range o.BlocksOf(o.TrainSketch) {
		z := make([]float64, o.Outputs()*block.Rows)
		p.Forward(theta, block, z)
		o.Slopes(z, block.Y())
		p.findDeltas(theta, z, o.Net.Size/o.Unit)
		h.FirstDelta += f64.SumOfSquares(p.deltas[0])
		h.LastDelta += f64.SumOfSquares(p.deltas[last])
		slopes := p.spare[:p.rows]
		for l, layer := range steepest {
			together := make([]float64, p.rows)
			for unit := range layer {
				f.Slopes(slopes, p.line(p.inputs[l+1].units, unit)[:p.rows])
				layer[unit] = max(layer[unit], f64.Max(slopes))
				h.Saturated += float64(floats.Count(func(slope float64) bool { return slope < level }, slopes))
				floats.Add(together, slopes)
			}
			silent[l] += zeros(together)
		}
	}
	h.Silent = slices.Max(silent)
	h.SilentLayer = slices.Index(silent, h.Silent)
	for _, layer := range steepest {
		h.Units, h.Dead = h.Units+len(layer), h.Dead+zeros(layer)
	}
	rows := o.TrainSketch.Rows()
	h.Saturated /= float64(h.Units * rows)
	h.FirstDelta = math.Sqrt(h.FirstDelta / float64(rows*len(steepest[0])))
	h.LastDelta = math.Sqrt(h.LastDelta / float64(rows*o.Outputs()))
	return h
}

func zeros(values []float64) int { return floats.Count(func(x float64) bool { return x == 0 }, values) }

// Twins returns the first hidden layer of several units that are all the same to the last bit, or −1.
func (n *Network) Twins(theta []float64) int {
	return slices.IndexFunc(n.Layers[:len(n.Layers)-1], func(layer Layer) bool {
		own := layer.Of(theta)
		return layer.Units > 1 && slices.Equal(own[layer.Inputs+1:], own[:len(own)-layer.Inputs-1])
	})
}

// Pull is the root mean square of a layer's part of a gradient.
func (l Layer) Pull(gradient []float64) float64 {
	own := l.Of(gradient)
	return floats.Norm(own, 2) / math.Sqrt(float64(len(own)))
}
