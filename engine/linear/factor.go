package linear

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// A triangle is the R of a QR factorisation of [X y], by columns: column j has entries 0…j.
// Q keeps lengths, so for any θ, ‖Xθ − y‖ = ‖R·(θ, −1)‖: R stands in for all the rows.
type triangle [][]float64

// blockRows is how many rows are worked on at once: few enough to stay in the cache.
const blockRows = 256

func newTriangle(n int) triangle {
	r := make(triangle, n)
	for j := range r {
		r[j] = make([]float64, j+1)
	}
	return r
}

func newColumns(n, rows int) [][]float64 {
	columns := make([][]float64, n)
	for j := range columns {
		columns[j] = make([]float64, rows)
	}
	return columns
}

// absorb folds more rows, given by columns, into r, and uses them up. Each Householder
// reflection moves all of one column's length onto r's diagonal.
func (r triangle) absorb(block [][]float64) {
	for j, v := range block {
		squares := floats.Dot(v, v)
		if squares < 1e-290 {
			continue
		}
		diagonal := r[j][j]
		length := -math.Copysign(math.Sqrt(diagonal*diagonal+squares), diagonal)
		head := diagonal - length // the reflection's vector is (head, v)
		for k := j + 1; k < len(block); k++ {
			along := (head*r[k][j] + floats.Dot(v, block[k])) / length / head
			r[k][j] += along * head
			floats.AddScaled(block[k], along, v)
		}
		r[j][j] = length
	}
}

// square returns a copy of r's columns, padded with zeros to the given height.
func (r triangle) square(height int) [][]float64 {
	columns := newColumns(len(r), height)
	for j, column := range r {
		copy(columns[j], column)
	}
	return columns
}

func (r triangle) clone() triangle {
	c := make(triangle, len(r))
	for j := range r {
		c[j] = slices.Clone(r[j])
	}
	return c
}

// withRidge returns r with rows added that cost penalty[j]·θj².
func (r triangle) withRidge(penalty []float64) triangle {
	if floats.Max(penalty) == 0 {
		return r
	}
	rows := newColumns(len(r), len(penalty))
	for j, p := range penalty {
		rows[j][j] = math.Sqrt(p)
	}
	r = r.clone()
	r.absorb(rows)
	return r
}

func (r triangle) columnLength(j int) float64 { return floats.Norm(r[j], 2) }

// dot is the inner product of two columns, which is also that of the columns they stand for.
func (r triangle) dot(i, j int) float64 {
	n := min(i, j) + 1
	return floats.Dot(r[i][:n], r[j][:n])
}

// times returns R·θ, using the first len(θ) columns.
func (r triangle) times(theta []float64) []float64 {
	product := make([]float64, len(r))
	for j, t := range theta {
		floats.AddScaled(product[:j+1], t, r[j])
	}
	return product
}

// squaredErrors is ‖Xθ − y‖².
func (r triangle) squaredErrors(theta []float64) float64 {
	errors := r.times(theta)
	floats.Sub(errors, r[len(r)-1])
	return floats.Dot(errors, errors)
}

// solve replaces b with R⁻¹b.
func (r triangle) solve(b []float64) {
	for j := len(b) - 1; j >= 0; j-- {
		b[j] /= r[j][j]
		floats.AddScaled(b[:j], -b[j], r[j][:j])
	}
}

// solveTransposed replaces b with R⁻ᵀb.
func (r triangle) solveTransposed(b []float64) {
	for j := range b {
		b[j] = (b[j] - floats.Dot(r[j][:j], b[:j])) / r[j][j]
	}
}

// factor reads the rows once, and returns the triangle of [X y] and each column's spread.
func factor(data *Data, shape Shape) (triangle, []Spread) {
	terms := termsOf(data, shape.Degree)
	n := len(terms) + 1
	values := func(room []float64, j, from int) []float64 {
		if j == len(terms) {
			return data.Y[from:][:len(room)]
		}
		return terms[j].values(room, data, from)
	}
	// Measuring each column from its first value keeps the digits of columns such as dates,
	// which vary little for their size. It changes only the top row of R.
	origin := make([]float64, n)
	for j := 1; j < n; j++ {
		origin[j] = values(origin[j:j+1], j, 0)[0]
	}

	type share struct {
		r        triangle
		low, top []float64
	}
	shares := inShares(data.Rows(), max(8*blockRows, 2_000_000/(n*n)), func(from, to int) share {
		s, block := share{newTriangle(n), slices.Clone(origin), slices.Clone(origin)}, newColumns(n, min(blockRows, to-from))
		for ; from < to; from += blockRows {
			for j := range block {
				block[j] = block[j][:min(blockRows, to-from)]
				s.low[j], s.top[j] = measureFrom(origin[j], values(block[j], j, from), block[j], s.low[j], s.top[j])
			}
			s.r.absorb(block)
		}
		return s
	})
	r := shares[0].r
	for _, s := range shares[1:] {
		r.absorb(s.r.square(n))
	}

	spreads := make([]Spread, n)
	for j := range spreads {
		spreads[j] = Spread{Mean: origin[j] + r[j][0]/r[0][0], Min: math.Inf(1), Max: math.Inf(-1)}
		spreads[j].Deviation = floats.Norm(r[j][1:], 2) / math.Sqrt(float64(max(data.Rows()-1, 1)))
		for _, s := range shares {
			spreads[j].Min, spreads[j].Max = min(spreads[j].Min, s.low[j]), max(spreads[j].Max, s.top[j])
		}
		r[j][0] = spreads[j].Mean * r[0][0]
	}
	if shape.NoIntercept {
		without := newTriangle(n - 1)
		without.absorb(r[1:].square(n))
		return without, spreads[1:]
	}
	return r, spreads
}

// values returns len(room) of the term's values, starting at a row: the data itself, or else room filled in.
func (t Term) values(room []float64, data *Data, from int) []float64 {
	source := data.X[t.Feature][from:][:len(room)]
	if t.Power == 1 {
		return source
	}
	for i, x := range source {
		room[i] = power(x, t.Power)
	}
	return room
}

// measureFrom writes each value less origin to out, and widens low and top to hold the values.
func measureFrom(origin float64, values, out []float64, low, top float64) (float64, float64) {
	for i, v := range values[:len(out)] {
		if v < low {
			low = v
		}
		if v > top {
			top = v
		}
		out[i] = v - origin
	}
	return low, top
}
