package convex

import (
	"github.com/descent/descent/engine/data"
	"github.com/descent/descent/engine/fit"
	"github.com/descent/descent/engine/loss"
	"gonum.org/v1/gonum/mat"
)

// fewestRows gives J with the least work. For the squared loss, a few made-up rows stand in for very many.
func fewestRows(o *fit.Objective) []data.Block {
	if condenses(o) {
		return o.Condensed()
	}
	return o.Blocks()
}

func condenses(o *fit.Objective) bool {
	return o.Loss == loss.Squared && o.Train.Rows() >= max(20_000, 20*len(o.Terms))
}

// sampleOf takes one block in 32, from all along the rows. It is nil unless that makes a fair sample.
func sampleOf(blocks []data.Block) (sample []data.Block) {
	const every, fewest = 32, 16
	for b := 0; b < len(blocks) && len(blocks) >= every*fewest; b += every {
		sample = append(sample, blocks[b])
	}
	return sample
}

// gram is XᵀX/m. If the sample's is plainly curved in every direction then so is that of all the rows,
// and it will do.
func (s *search) gram(squares *fit.Objective) *mat.SymDense {
	if s.sample != nil {
		gram := hessian(squares, squares.DefaultStart(), s.sample)
		if mat.Cond(gram, 1) < 1e6 {
			return gram
		}
	}
	return hessian(squares, squares.DefaultStart(), s.blocks)
}

// warmUp moves a classifier to the sample's minimum, which spares all the rows Newton's first steps.
func (s *search) warmUp() {
	if s.sample == nil || !s.Classify {
		return
	}
	s.softness = s.unit
	small := s.on(s.sample, 1)
	atZero := small.eval(small.theta, small.gradient)                     // the same on any rows
	if small.descend(false) && s.eval(small.theta, s.gradient) < atZero { // else the sample misleads
		s.theta = small.theta
	}
}
