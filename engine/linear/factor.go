package linear

import (
	"math"
	"slices"
)

// extremes are a column's least and greatest values.
type extremes struct{ low, high float64 }

// factor reads the rows once. It returns the triangle of [Φ y], where Φ holds the basis at each
// row, and the extremes of each feature and, last, of y.
func factor(data *Data, b basis) (triangle, []extremes) {
	n, features := b.size(), len(data.X)
	type share struct {
		r    triangle
		seen []extremes
	}
	shares := inShares(data.Rows(), max(8*blockRows, 2_000_000/((n+1)*(n+1))), func(from, to int) share {
		s := share{newTriangle(n + 1), slices.Repeat([]extremes{{math.Inf(1), math.Inf(-1)}}, features+1)}
		block := newColumns(n+1, min(blockRows, to-from))
		for ; from < to; from += blockRows {
			for k := range block {
				block[k] = block[k][:min(blockRows, to-from)]
			}
			for i := range block[0] {
				block[0][i] = 1
			}
			for j, p := range b.features {
				s.seen[j] = p.fill(block[b.first(j):][:b.degree], data.X[j][from:], s.seen[j])
			}
			// Measuring y from its first value keeps the digits of one that varies little for its size.
			s.seen[features] = measureFrom(data.Y[0], 1, data.Y[from:], block[n], s.seen[features])
			s.r.absorb(block)
		}
		return s
	})
	r, seen := shares[0].r, shares[0].seen
	for _, s := range shares[1:] {
		r.absorb(s.r.square(n + 1))
		for j, e := range s.seen {
			seen[j] = extremes{min(seen[j].low, e.low), max(seen[j].high, e.high)}
		}
	}
	r[n][0] += data.Y[0] * r[0][0]
	return r, seen
}

// fill writes φ1, φ2, … of x to the columns, and widens seen to hold x.
func (p polynomials) fill(columns [][]float64, x []float64, seen extremes) extremes {
	seen = measureFrom(p.nodes[0], p.scales[0], x, columns[0], seen)
	for k := 1; k < len(columns); k++ {
		for i, before := range columns[k-1] {
			columns[k][i] = before * (x[i] - p.nodes[k]) * p.scales[k]
		}
	}
	return seen
}

// measureFrom writes (value − origin)·scale to out, and widens seen to hold the values.
func measureFrom(origin, scale float64, values, out []float64, seen extremes) extremes {
	for i, v := range values[:len(out)] {
		if v < seen.low {
			seen.low = v
		}
		if v > seen.high {
			seen.high = v
		}
		out[i] = (v - origin) * scale
	}
	return seen
}
