package linear

import "math"

// A wide is a double-double: the unrounded sum hi + lo, good for about 32 digits.
type wide struct{ hi, lo float64 }

// exactSum is a + b with its rounding error (Knuth).
func exactSum(a, b float64) wide {
	sum := a + b
	fromB := sum - a
	return wide{sum, (a - (sum - fromB)) + (b - fromB)}
}

func (a wide) plus(b wide) wide {
	sum := exactSum(a.hi, b.hi)
	return exactSum(sum.hi, sum.lo+a.lo+b.lo)
}

// gather is plus for long sums: it leaves lo untidy, which is faster.
func (a wide) gather(b wide) wide {
	sum := exactSum(a.hi, b.hi)
	return wide{sum.hi, a.lo + (sum.lo + b.lo)}
}

func (a wide) times(b wide) wide {
	product := float64(a.hi * b.hi) // the conversion forbids fusing this product into a later sum
	return wide{product, math.FMA(a.hi, b.hi, -product) + (a.hi*b.lo + a.lo*b.hi)}
}

// residual returns Xᵀ(y − Xθ) and ‖y − Xθ‖², each with its ridge term, worked in wide numbers.
func (d *Design) residual(theta []wide, penalty []float64) (slope []float64, squares float64) {
	p := len(theta)
	shares := inShares(d.Train.Rows(), 16*blockRows, func(from, to int) []wide {
		sums := make([]wide, p+1)
		x, errors := make([]wide, p*min(blockRows, to-from)), make([]wide, blockRows)
		for ; from < to; from += blockRows {
			n := min(blockRows, to-from)
			errors = errors[:n]
			for i, y := range d.Train.Y[from : from+n] {
				errors[i] = wide{hi: y}
			}
			for j, term := range d.Terms {
				column := x[j*n:][:n]
				term.fillWide(column, d.Train.X[term.Feature][from:])
				subtractMultiple(errors, theta[j], column)
			}
			for i, e := range errors {
				errors[i] = exactSum(e.hi, e.lo)
			}
			for j := range p {
				sums[j] = sums[j].plus(wideDot(x[j*n:], errors))
			}
			sums[p] = sums[p].plus(wideDot(errors, errors))
		}
		return sums
	})

	sums := make([]float64, p+1)
	for j := range sums {
		var sum wide
		for _, share := range shares {
			sum = sum.plus(share[j])
		}
		if j < p {
			sum = sum.plus(theta[j].times(wide{hi: -penalty[j]}))
			squares += penalty[j] * theta[j].hi * theta[j].hi
		}
		sums[j] = sum.hi
	}
	return sums[:p], squares + sums[p]
}

func (t Term) fillWide(column []wide, source []float64) {
	for i, x := range source[:len(column)] {
		column[i] = wide{hi: x}
		if t.Power == 0 {
			column[i].hi = 1
		}
		for k := 1; k < t.Power; k++ {
			column[i] = column[i].times(wide{hi: x})
		}
	}
}

func subtractMultiple(sums []wide, factor wide, column []wide) {
	factor = wide{-factor.hi, -factor.lo}
	for i, x := range column[:len(sums)] {
		sums[i] = sums[i].gather(x.times(factor))
	}
}

func wideDot(a, b []wide) (sum wide) {
	for i, x := range a[:len(b)] {
		sum = sum.gather(x.times(b[i]))
	}
	return sum
}
