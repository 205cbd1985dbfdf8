package network

import (
	"github.com/descent/descent/engine/data"
	"github.com/descent/descent/engine/vector"
	"github.com/tphakala/simd/f64"
)

// A pass takes a block of rows forwards through the layers, and then their errors backwards.
// With a the outputs of one layer, and z the weighted sums of the next:
//
//	forwards    z = W·a          a′ = f(z)
//	backwards   ∂J/∂W = δ·aᵀ     δ before = (Wᵀ·δ)·f′
//
// where δ = ∂J/∂z. Each unit has a line of values, one for each row, so every operation runs along lines.
type pass struct {
	*Network
	room
}

// Forward fills in the first output of each row, then the second, and so on.
func (p *pass) Forward(theta []float64, rows data.Block, z []float64) {
	p.load(rows)
	last := len(p.Layers) - 1
	for l, layer := range p.Layers[:last] {
		outputs := p.inputs[l+1].units
		p.weigh(layer, theta, &p.inputs[l], outputs)
		p.Activation.Apply(outputs, p.spare)
	}
	p.weigh(p.Layers[last], theta, &p.inputs[last], p.deltas[last])
	p.unpad(z, p.deltas[last], p.Size, p.Centre)
}

// Backward adds the gradient of the rows that Forward took last.
func (p *pass) Backward(theta []float64, _ data.Block, slopes, gradient []float64) {
	last := len(p.Layers) - 1
	p.pad(p.deltas[last], slopes, p.Size)
	for l := last; l > 0; l-- {
		p.addGradient(p.Layers[l], p.deltas[l], &p.inputs[l], gradient)
		p.sendBack(theta, l)
	}
	p.addGradient(p.Layers[0], p.deltas[0], &p.inputs[0], gradient)
}

// findDeltas is Backward with no gradient, for slopes times a scale.
func (p *pass) findDeltas(theta, slopes []float64, scale float64) {
	last := len(p.Layers) - 1
	p.pad(p.deltas[last], slopes, scale)
	for l := last; l > 0; l-- {
		p.sendBack(theta, l)
	}
}

// sendBack is the chain rule, from the δ of layer l to that of the layer before.
func (p *pass) sendBack(theta []float64, l int) {
	p.blame(p.Layers[l], theta, p.deltas[l], p.deltas[l-1])
	p.chain(p.deltas[l-1], p.inputs[l].units)
}

// weigh is z = W·a.
func (p *pass) weigh(layer Layer, theta []float64, a *inputs, z []float64) {
	for unit := range layer.Units {
		f64.VecMat(p.line(z, unit), layer.Unit(theta, unit), a.all, p.length)
	}
}

// addGradient is ∂J/∂W += δ·aᵀ.
func (p *pass) addGradient(layer Layer, delta []float64, a *inputs, gradient []float64) {
	for unit := range layer.Units {
		f64.DotProductBatch(p.spare[unit*(layer.Inputs+1):][:len(a.lines)], a.lines, p.line(delta, unit))
	}
	own := layer.Of(gradient)
	f64.Add(own, own, p.spare[:len(own)])
}

// blame is Wᵀ·δ: each input answers for the errors of the units that it feeds, by its weight in them.
func (p *pass) blame(layer Layer, theta, delta, before []float64) {
	weights, leaving := layer.Of(theta), p.spare[:layer.Units]
	for i := range layer.Inputs {
		j := 1 + i
		for unit := range leaving {
			leaving[unit] = weights[j]
			j += 1 + layer.Inputs
		}
		if len(leaving) == 1 { // there is nothing to add up
			f64.Scale(p.line(before, i), delta, leaving[0])
		} else {
			f64.VecMat(p.line(before, i), leaving, delta, p.length)
		}
	}
}

// chain multiplies by f′, which each activation can tell from its output.
func (p *pass) chain(delta, outputs []float64) {
	for from := 0; from < len(delta); from += vector.Chunk {
		slopes := p.spare[:min(vector.Chunk, len(delta)-from)]
		p.Activation.Slopes(slopes, outputs[from:][:len(slopes)])
		f64.Mul(delta[from:], delta[from:], slopes)
	}
}
