package convex

import (
	"math"
	"slices"

	"github.com/descent/descent/engine/data"
	"github.com/tphakala/simd/f64"
	"gonum.org/v1/gonum/floats"
)

// byFewRows finds the least absolute loss of very many rows from those that lie near a sample's fit (Portnoy and
// Koenker, 1997). While the rows above a fit stay above it, Σ|r| = |Σr|, so their sum can stand in for them all, and so
// can that of the rows below. It reports false if any row changes sides.
func (s *search) byFewRows() bool {
	if s.sample == nil || s.own.Loss.Smooth() {
		return false
	}
	// The sample's fit is off by about √(p/n) of the errors' spread.
	share := 7 * math.Sqrt(float64(len(s.theta))/float64(data.CountRows(s.sample)))
	if share > 0.4 {
		return false
	}
	rough := s.on(s.sample, 1)
	rough.sharpen()
	reach := rough.reach(share)
	pooled := s.pooled(rough.theta, reach)
	fine := rough.on(pooled, s.M()/float64(data.CountRows(pooled)))
	if !fine.sharpen() || !s.keepSides(rough.theta, fine.theta, reach) {
		return false
	}
	s.theta = fine.theta
	return true
}

// on copies the search, for other rows whose mean loss is so many times that of its own.
func (s *search) on(blocks []data.Block, times float64) *search {
	other := *s
	other.blocks, other.sample = blocks, nil
	other.theta, other.gradient, other.pulls = slices.Clone(s.theta), slices.Clone(s.gradient), slices.Clone(s.pulls)
	floats.Scale(times, other.pulls)
	return &other
}

// clearances returns r/‖x‖ for each row of a block: how far θ is from fitting that row, with the error's sign.
func (s *search) clearances(theta []float64, block data.Block) []float64 {
	errors, lengths := make([]float64, block.Rows), make([]float64, block.Rows)
	s.Forward(theta, block, errors)
	f64.Sub(errors, errors, block.Y())
	for j := range s.Terms {
		f64.MulAdd(lengths, block.Column(j), block.Column(j))
	}
	f64.Sqrt(lengths, lengths)
	f64.Div(errors, errors, lengths)
	return errors
}

// reach is the clearance within which a share of the rows lie.
func (s *search) reach(share float64) float64 {
	var all []float64
	for _, block := range s.blocks {
		all = append(all, s.clearances(s.theta, block)...)
	}
	f64.Abs(all, all)
	slices.Sort(all)
	return max(all[int(share*float64(len(all)))], 1e-9*s.unit)
}

// pooled is the sum of the rows that lie beyond a reach on one side of θ, that of the other side, and then the rest.
func (s *search) pooled(theta []float64, reach float64) []data.Block {
	columns := make([][]float64, len(s.Terms)+1)
	for j := range columns {
		columns[j] = make([]float64, 2)
	}
	for _, block := range s.blocks {
		for i, clearance := range s.clearances(theta, block) {
			for j, column := range columns {
				switch x := block.Column(j)[i]; {
				case clearance > reach:
					column[0] += x
				case clearance < -reach:
					column[1] += x
				default:
					columns[j] = append(column, x)
				}
			}
		}
	}
	return data.InBlocks(columns)
}

// keepSides reports whether each row beyond a reach of one θ lies on the same side of another.
func (s *search) keepSides(from, to []float64, reach float64) bool {
	for _, block := range s.blocks {
		after := s.clearances(to, block)
		for i, before := range s.clearances(from, block) {
			if math.Abs(before) > reach && !(before*after[i] >= 0) {
				return false
			}
		}
	}
	return true
}
