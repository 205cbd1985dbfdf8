package fit

import "github.com/descent/descent/engine/data"

// Batches gives the gradient of a few rows a step. It is for one run.
type Batches struct {
	*data.Batches
	objective *Objective
	outputs   int
	room      []float64
}

// InBatches returns batches of a size, in the order that a seed chooses.
func (o *Objective) InBatches(size int, seed uint64) *Batches {
	return &Batches{o.Batches(size, seed), o, o.Outputs(), make([]float64, o.Outputs()*data.BlockRows)}
}

// Gradient fills in the gradient of J as a step's batch sees it: the mean over its rows, plus the penalty's.
func (b *Batches) Gradient(step int, theta, gradient []float64) {
	clear(gradient)
	for done := 0; ; {
		block, rows, count := b.From(step, done)
		b.objective.addRows(theta, block, 1/float64(count), b.room[:b.outputs*rows], gradient)
		done += rows
		if done == count {
			break
		}
	}
	if b.objective.Lambda > 0 { // a step of one row is too short for a needless call
		b.objective.addPenalty(theta, gradient)
	}
}
