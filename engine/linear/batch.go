package linear

import "gonum.org/v1/gonum/floats"

// Batches deals out the rows, a few a step, in a new random order each pass.
// The last batch of a pass takes what is left.
type Batches struct {
	Size, PerPass int

	model *Model
	rows  *scaledRows
	seed  uint64

	hand    hand
	dealing chan hand // gives the next hand, if one is being dealt
	spare   []float64
}

// Batches returns a dealer for one run.
func (m *Model) Batches(size int, seed uint64) *Batches {
	return &Batches{Size: size, PerPass: (m.Train.Rows() + size - 1) / size, model: m, rows: m.rows(), seed: seed}
}

// Count returns how many rows a step uses.
func (b *Batches) Count(step int) int {
	return min(b.Size, b.model.Train.Rows()-step%b.PerPass*b.Size)
}

// Row returns the k-th row of a step's batch.
func (b *Batches) Row(step, k int) int {
	return b.order(step / b.PerPass).at(step%b.PerPass*b.Size + k)
}

func (b *Batches) order(pass int) shuffle {
	return newShuffle(b.model.Train.Rows(), b.seed+uint64(pass+1)<<32)
}

// Gradient fills in the mean of (h(x) − y)·x over a step's batch, plus the ridge term.
func (b *Batches) Gradient(step int, theta, gradient []float64) {
	p, m := len(theta), b.model.Train.Rows()
	pass, from := b.hand.pass, (step-b.hand.pass*b.PerPass)*b.Size
	if from < 0 || from >= m { // dividing is slow, and the pass seldom changes
		pass, from = step/b.PerPass, step%b.PerPass*b.Size
	}
	count := min(b.Size, m-from)
	perRow := 1 / float64(count)
	gradient = gradient[:p]
	for place := from; place < from+count; place++ {
		if !b.hand.holds(pass, place) {
			b.pickUp(pass, place)
		}
		row := b.hand.values[(place-b.hand.first)*(p+1):][:p+1]
		share := rowError(row, theta) * perRow
		if place > from {
			floats.AddScaled(gradient, share, row[:p])
			continue
		}
		for j, x := range row[:p] {
			gradient[j] = share * x
		}
	}
	if b.model.Lambda > 0 {
		for j, t := range theta {
			gradient[j] += b.model.Penalty(j) / b.model.count() * t
		}
	}
}

// rowError is h(x) − y for a row [x y]. Two running sums halve the wait for each addition.
func rowError(row, theta []float64) float64 {
	last := len(theta) - 1
	even, odd := -row[last+1], 0.0
	for j := 0; j < last; j += 2 {
		even, odd = even+row[j]*theta[j], odd+row[j+1]*theta[j+1]
	}
	if last%2 == 0 {
		odd += row[last] * theta[last]
	}
	return even + odd
}
