package linear

import "gonum.org/v1/gonum/floats"

// Row returns row i of the scaled X, and its target.
func (m *Model) Row(i int) (x []float64, y float64) {
	x = m.Expand(m.Train.Row(i))
	for j := range x {
		x[j] = (x[j] - m.Centre[j]) / m.Size[j]
	}
	return x, m.Train.Y[i]
}

// scaledRows is [X y] row by row, so that a row taken at random is one read from memory
// instead of one for each column.
type scaledRows struct {
	values  []float64
	longest float64 // the greatest ‖x‖²
}

func (m *Model) scaleRows() scaledRows {
	width := len(m.Terms) + 1
	values := make([]float64, m.Train.Rows()*width)
	longest := inShares(m.Train.Rows(), 16*blockRows, func(from, to int) (longest float64) {
		column, squares := make([]float64, blockRows), make([]float64, blockRows)
		for ; from < to; from += blockRows {
			column = column[:min(blockRows, to-from)]
			block := values[from*width:]
			for i, y := range m.Train.Y[from:][:len(column)] {
				block[(i+1)*width-1], squares[i] = y, 0
			}
			for j, term := range m.Terms {
				centre, size := m.Centre[j], m.Size[j]
				for i, x := range term.values(column, m.Train, from) {
					x = (x - centre) / size
					block[i*width+j], squares[i] = x, squares[i]+x*x
				}
			}
			longest = max(longest, floats.Max(squares[:len(column)]))
		}
		return longest
	})
	return scaledRows{values, floats.Max(longest)}
}

// SteepestRow is the greatest curvature that a single row's cost has.
func (m *Model) SteepestRow() float64 { return m.rows().longest + m.Lambda/m.count() }

// Batches deals out the rows, a few a step, in a new random order each pass.
// The last batch of a pass takes what is left.
type Batches struct {
	Size, PerPass int

	model *Model
	rows  []float64
	seed  uint64
	// The next few rows of the order are fetched together, which hides the wait for memory.
	window      []float64
	pass, first int
}

const windowRows = 256

// Batches returns a dealer for one run.
func (m *Model) Batches(size int, seed uint64) *Batches {
	return &Batches{Size: size, PerPass: (m.Train.Rows() + size - 1) / size, model: m, rows: m.rows().values, seed: seed}
}

// Count returns how many rows a step uses.
func (b *Batches) Count(step int) int {
	return min(b.Size, b.model.Train.Rows()-step%b.PerPass*b.Size)
}

// Row returns the k-th row of a step's batch.
func (b *Batches) Row(step, k int) int { return b.dealt(step/b.PerPass, step%b.PerPass*b.Size+k) }

func (b *Batches) dealt(pass, place int) int {
	return shuffled(place, b.model.Train.Rows(), b.seed+uint64(pass+1)<<32)
}

// Gradient fills in the mean of (h(x) − y)·x over a step's batch, plus the ridge term.
func (b *Batches) Gradient(step int, theta, gradient []float64) {
	p := len(theta)
	pass, from := b.pass, (step-b.pass*b.PerPass)*b.Size
	if from < 0 || from >= b.model.Train.Rows() { // dividing is slow, and the pass seldom changes
		pass, from = step/b.PerPass, step%b.PerPass*b.Size
	}
	count := min(b.Size, b.model.Train.Rows()-from)
	perRow := 1 / float64(count)
	gradient = gradient[:p]
	for place := from; place < from+count; place++ {
		if pass != b.pass || place < b.first || (place-b.first)*(p+1) >= len(b.window) {
			b.fetch(pass, place)
		}
		row := b.window[(place-b.first)*(p+1):][:p+1]
		miss := -row[p]
		for j, t := range theta {
			miss += row[j] * t
		}
		miss *= perRow
		if place > from {
			floats.AddScaled(gradient, miss, row[:p])
			continue
		}
		for j, x := range row[:p] {
			gradient[j] = miss * x
		}
	}
	if b.model.Lambda > 0 {
		for j, t := range theta {
			gradient[j] += b.model.Penalty(j) / b.model.count() * t
		}
	}
}

func (b *Batches) fetch(pass, first int) {
	width := len(b.model.Terms) + 1
	var starts [windowRows]int
	n := min(windowRows, b.model.Train.Rows()-first)
	if b.window == nil {
		b.window = make([]float64, windowRows*width)
	}
	b.window, b.pass, b.first = b.window[:n*width], pass, first
	for k := range n {
		starts[k] = b.dealt(pass, first+k) * width
	}
	rows, touched := b.rows, 0.0
	for _, start := range starts[:n] { // touch both ends of every row first, so that the reads overlap
		touched += rows[start] + rows[start+width-1]
	}
	b.window[0] = touched // so that the compiler keeps those reads
	for k, start := range starts[:n] {
		copy(b.window[k*width:], b.rows[start:start+width])
	}
}
