package network

import "github.com/tphakala/simd/f64"

// Influence is how much the output z depends on each feature at a θ: the sum, over the sketch's rows and the feature's
// terms, of (∂z/∂term · its standard deviation)². Of several outputs, a row takes its own class's.
func (o *Objective) Influence(theta []float64) []float64 { return o.influences.At(theta, o.influence) }

func (o *Objective) influence(theta []float64) []float64 {
	p, first, byFeature := o.Net.borrow(), o.Net.Layers[0], make([]float64, len(o.Train.X))
	defer o.Net.Return(p)
	for _, block := range o.BlocksOf(o.TrainSketch) {
		z := make([]float64, o.Outputs()*block.Rows)
		p.Forward(theta, block, z)
		clear(z)
		for i, y := range block.Y() {
			z[min(max(int(y), 0), o.Outputs()-1)*block.Rows+i] = 1
		}
		p.findDeltas(theta, z, 1)
		slopes := make([]float64, first.Inputs*p.length)
		p.blame(first, theta, p.deltas[0], slopes)
		for i, term := range o.Terms[1:] {
			spread := term.Deviation / o.Size[1+i]
			share := spread * spread * f64.SumOfSquares(p.line(slopes, i)[:p.rows])
			byFeature[term.Feature] += share
			for _, factor := range term.Times {
				byFeature[factor.Feature] += share
			}
		}
	}
	return byFeature
}
