package data

// Batches takes the training rows a few a step, in a new random order each pass.
// The last batch of a pass takes what is left. It is for one run.
type Batches struct {
	Size, PerPass int

	scaled *Scaled
	seed   uint64

	// On large data, waiting for a random row costs as much as the step that uses it. So the rows
	// from first to end in this pass's order are fetched together.
	pass, first, end int
	fetched          []float64
}

// Batches returns the batches of a size, in the order that a seed chooses.
func (s *Scaled) Batches(size int, seed uint64) *Batches {
	return &Batches{Size: size, PerPass: (s.Train.Rows() + size - 1) / size, scaled: s, seed: seed}
}

// Count returns how many rows a step uses.
func (b *Batches) Count(step int) int {
	return min(b.Size, b.scaled.Train.Rows()-step%b.PerPass*b.Size)
}

// Index returns which training row is the k-th of a step's batch.
func (b *Batches) Index(step, k int) int {
	return b.order(step / b.PerPass).at(step%b.PerPass*b.Size + k)
}

func (b *Batches) order(pass int) shuffle {
	return newShuffle(b.scaled.Train.Rows(), b.seed+uint64(pass+1)<<32)
}

// From returns up to BlockRows of a step's batch, from its k-th row on; how many those are; and how
// many the whole batch has. The block is good until the next call.
func (b *Batches) From(step, k int) (block Block, rows, count int) {
	m, width := b.scaled.Train.Rows(), len(b.scaled.Terms)+1
	pass, start := b.pass, (step-b.pass*b.PerPass)*b.Size
	if start < 0 || start >= m { // dividing is slow, and the pass seldom changes
		pass, start = step/b.PerPass, step%b.PerPass*b.Size
	}
	if pass != b.pass || start+k < b.first || start+k >= b.end {
		b.fetch(pass, start+k)
	}
	count = min(b.Size, m-start)
	rows = min(start+count, b.end) - (start + k)
	return Block{b.fetched[(start+k-b.first)*width:][:rows*width], width}, rows, count
}

// fetch copies out the block of a pass's order that holds a place.
func (b *Batches) fetch(pass, place int) {
	order, blocks, width := b.order(pass), b.scaled.Blocks(), len(b.scaled.Terms)+1
	if b.fetched == nil {
		b.fetched = make([]float64, BlockRows*width)
	}
	b.pass, b.first = pass, place/BlockRows*BlockRows
	b.end = min(b.first+BlockRows, b.scaled.Train.Rows())
	rows := make([][]float64, b.end-b.first, BlockRows)
	for k := range rows {
		i := order.at(b.first + k)
		rows[k] = blocks[i/BlockRows].Values[i%BlockRows*width:][:width]
	}
	touched := 0.0
	for _, row := range rows { // read both ends of every row first, so that the waits overlap
		touched += row[0] + row[width-1]
	}
	b.fetched[0] = touched // so that the compiler keeps those reads
	for k, row := range rows {
		copy(b.fetched[k*width:], row)
	}
}
