package leastsq

import (
	"slices"

	"github.com/descent/descent/engine/data"
)

// residual reads the rows in twice the usual precision. It returns Φᵀ(y − Φc) and ‖y − Φc‖², where
// Φ holds the basis at each row and c is the coefficients.
func (f *Factored) residual(coefficients preciseVector) (slope preciseVector, squares float64) {
	n := len(coefficients)
	shares := data.InShares(f.Train.Rows(), 16*data.BlockRows, func(from, to int) preciseVector {
		sums, height := make(preciseVector, n+1), min(data.BlockRows, to-from)
		his, los := newColumns(n+1, height), newColumns(n+1, height)
		his[0] = slices.Repeat([]float64{1}, height)
		for ; from < to; from += data.BlockRows {
			height = min(data.BlockRows, to-from)
			column := func(k int) preciseColumn { return preciseColumn{his[k][:height], los[k][:height]} }
			for j, p := range f.basis.features {
				x, first := f.Train.X[j][from:][:height], f.basis.first(j)
				column(first).setFirst(p, x)
				for k := 1; k < f.Degree; k++ {
					column(first+k).setNext(p, k, column(first+k-1), x)
				}
			}
			errors := column(n)
			copy(errors.hi, f.Train.Y[from:])
			clear(errors.lo)
			for k, c := range coefficients {
				errors.addScaled(c.scaled(-1), column(k))
			}
			errors.normalise()
			for k := range sums {
				sums[k] = sums[k].plus(errors.dot(column(k)))
			}
		}
		return sums
	})
	for _, share := range shares[1:] {
		shares[0].addScaled(doubleDouble{hi: 1}, share)
	}
	return shares[0][:n], shares[0][n].hi
}

// A preciseColumn is a block of doubleDoubles, with their halves kept apart for speed.
type preciseColumn struct{ hi, lo []float64 }

// setFirst makes the column φ1(x).
func (c preciseColumn) setFirst(p polynomials, x []float64) {
	hi, lo, scale, node := c.hi[:len(x)], c.lo[:len(x)], p.scales[0], p.nodes[0]*p.scales[0]
	for i := range x {
		value := exactSum(x[i]*scale, -node)
		hi[i], lo[i] = value.hi, value.lo
	}
}

// setNext makes the column φk+1(x), from that of φk.
func (c preciseColumn) setNext(p polynomials, k int, before preciseColumn, x []float64) {
	for i := range x {
		value := p.next(k, doubleDouble{before.hi[i], before.lo[i]}, x[i])
		c.hi[i], c.lo[i] = value.hi, value.lo
	}
}

func (c preciseColumn) addScaled(factor doubleDouble, x preciseColumn) {
	lo, xHi, xLo := c.lo[:len(c.hi)], x.hi[:len(c.hi)], x.lo[:len(c.hi)]
	for i, hi := range c.hi {
		sum := doubleDouble{hi, lo[i]}.accumulate(doubleDouble{xHi[i], xLo[i]}.times(factor))
		c.hi[i], lo[i] = sum.hi, sum.lo
	}
}

// normalise moves all that it can from each lo into its hi.
func (c preciseColumn) normalise() {
	for i, hi := range c.hi {
		sum := exactSum(hi, c.lo[i])
		c.hi[i], c.lo[i] = sum.hi, sum.lo
	}
}

func (c preciseColumn) dot(x preciseColumn) (sum doubleDouble) {
	lo, xHi, xLo := c.lo[:len(c.hi)], x.hi[:len(c.hi)], x.lo[:len(c.hi)]
	for i, hi := range c.hi {
		sum = sum.accumulate(doubleDouble{hi, lo[i]}.times(doubleDouble{xHi[i], xLo[i]}))
	}
	return sum
}
