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
		his, los := newColumns(p, min(blockRows, to-from)), newColumns(p, min(blockRows, to-from))
		x := make([]wideColumn, p)
		errorHi, errorLo := make([]float64, blockRows), make([]float64, blockRows)
		for ; from < to; from += blockRows {
			n := min(blockRows, to-from)
			errors := wideColumn{errorHi[:n], errorLo[:n]}
			copy(errors.hi, d.Train.Y[from:])
			clear(errors.lo)
			for j, term := range d.Terms {
				x[j] = term.wideValues(wideColumn{his[j][:n], los[j][:n]}, d.Train, from)
				errors.addMultiple(wide{-theta[j].hi, -theta[j].lo}, x[j])
			}
			errors.tidy()
			for j := range p {
				sums[j] = sums[j].plus(errors.dot(x[j]))
			}
			sums[p] = sums[p].plus(errors.dot(errors))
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

// A wideColumn is a column of wide numbers, with their halves kept apart so that the data can serve as one.
type wideColumn struct{ hi, lo []float64 }

// wideValues is values in wide numbers. Only a power has more digits than the data.
func (t Term) wideValues(c wideColumn, data *Data, from int) wideColumn {
	if t.Power <= 1 {
		return wideColumn{t.values(c.hi, data, from), c.lo}
	}
	for i, x := range data.X[t.Feature][from:][:len(c.hi)] {
		product := wide{hi: x}
		for range t.Power - 1 {
			product = product.times(wide{hi: x})
		}
		c.hi[i], c.lo[i] = product.hi, product.lo
	}
	return c
}

func (c wideColumn) addMultiple(factor wide, x wideColumn) {
	lo, xHi, xLo := c.lo[:len(c.hi)], x.hi[:len(c.hi)], x.lo[:len(c.hi)]
	for i, hi := range c.hi {
		sum := wide{hi, lo[i]}.gather(wide{xHi[i], xLo[i]}.times(factor))
		c.hi[i], lo[i] = sum.hi, sum.lo
	}
}

func (c wideColumn) tidy() {
	for i, hi := range c.hi {
		sum := exactSum(hi, c.lo[i])
		c.hi[i], c.lo[i] = sum.hi, sum.lo
	}
}

func (c wideColumn) dot(x wideColumn) (sum wide) {
	lo, xHi, xLo := c.lo[:len(c.hi)], x.hi[:len(c.hi)], x.lo[:len(c.hi)]
	for i, hi := range c.hi {
		sum = sum.gather(wide{hi, lo[i]}.times(wide{xHi[i], xLo[i]}))
	}
	return sum
}
