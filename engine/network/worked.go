package network

import (
	"slices"

	"github.com/descent/descent/engine/data"
	"gonum.org/v1/gonum/floats"
)

// Outputs returns what each unit gives for each of a block's rows, by layer and then by unit. The last layer gives z.
func (n *Network) Outputs(theta []float64, rows data.Block) (layers [][][]float64) {
	p := n.borrow()
	defer n.Return(p)
	z := make([]float64, n.Output().Units*rows.Rows)
	p.Forward(theta, rows, z)
	for l, a := range p.inputs[1:] {
		outputs := make([]float64, n.Layers[l].Units*p.rows)
		p.unpad(outputs, a.units, 1, 0)
		layers = append(layers, slices.Collect(slices.Chunk(outputs, p.rows)))
	}
	return append(layers, slices.Collect(slices.Chunk(z, p.rows)))
}

// Worked is one row's way forwards and backwards, in the solver's units.
type Worked struct {
	Inputs   [][]float64 // of each layer
	Z, Delta [][]float64 // of each layer's units: the weighted sum, and the slope of the row's loss with respect to it
	Y, Loss  float64
	Gradient []float64 // of the row's loss
}

// WorkOut takes a row, with its features in the data's units, through the very pass that a step uses.
func (o *Objective) WorkOut(theta, x []float64, y float64) Worked {
	p, rows := o.Net.borrow(), o.BlockOf([][]float64{x})
	defer o.Net.Return(p)
	rows.Y()[0] = y
	w := Worked{Y: (y - o.Net.Centre) / o.Net.Size, Gradient: make([]float64, len(theta))}
	w.Loss = o.Propagate(p, theta, rows, 1, make([]float64, o.Outputs()), w.Gradient) / o.Unit
	for l, layer := range o.Net.Layers {
		var z, delta []float64
		a := make([]float64, 1+layer.Inputs)
		p.unpad(a, p.inputs[l].all, 1, 0)
		for unit := range layer.Units {
			z = append(z, floats.Dot(layer.Unit(theta, unit), a))
			delta = append(delta, layer.Unit(w.Gradient, unit)[0]) // the bias multiplies 1
		}
		w.Inputs = append(w.Inputs, a[1:])
		w.Z, w.Delta = append(w.Z, z), append(w.Delta, delta)
	}
	return w
}
