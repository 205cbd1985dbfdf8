package local

import (
	"math"
	"slices"

	"github.com/descent/descent/engine/vector"
	"github.com/tphakala/simd/f64"
)

// A ruler measures one feature from the point of the data's range nearest to the query, so that
// a far query does not round the rows' differences away.
type ruler struct{ edge, perUnit, beyond float64 }

func (l *Regression) rulers(q []float64) (rulers []ruler) {
	for j := range q {
		edge := min(max(q[j], l.Min[j]), l.Max[j])
		rulers = append(rulers, ruler{edge, l.perUnit[j], min(max((edge-q[j])*l.perUnit[j], -1e150), 1e150)})
	}
	return rulers
}

// farness is the feature's part of ‖x − q‖², less a constant.
func (r ruler) farness(x float64) float64 {
	d := (x - r.edge) * r.perUnit
	return d * (d + 2*r.beyond)
}

// A room is the memory of one fit, which the next can use again.
type room struct {
	distances, memory []float64
	weighted          []float64
	z                 [][]float64 // a line for each of 1, the features and y, for some of the rows
	near              []int
}

func (l *Regression) newRoom() *room {
	lines, length := len(l.Data.X)+2, min(l.Data.Rows(), vector.Chunk/2)
	return &room{distances: make([]float64, l.Data.Rows()), memory: make([]float64, lines*length),
		weighted: make([]float64, length), z: make([][]float64, lines), near: make([]int, length)}
}

// measure fills in each row's farness from the query.
func (r *room) measure(columns [][]float64, rulers []ruler) {
	clear(r.distances)
	from := 0
	for distances := range slices.Chunk(r.distances, len(r.weighted)) {
		d, beyond := r.weighted[:len(distances)], r.memory[:len(distances)]
		for j, ruler := range rulers {
			f64.AddScalar(d, columns[j][from:], -ruler.edge)
			f64.Scale(d, d, ruler.perUnit)
			other := d
			if ruler.beyond != 0 {
				other = beyond
				f64.AddScalar(other, d, 2*ruler.beyond)
			}
			f64.Mul(d, d, other) // not fused with the sum, so that rows which are as far tie exactly
			f64.Add(distances, distances, d)
		}
		from += len(distances)
	}
}

// sums are those of w·zzᵀ for z = (1, x, y), measured from the nearest row.
type sums struct {
	upper          [][]float64 // the triangle, by columns
	extent         []float64   // the greatest x² of a row that counts
	squaredWeights float64
}

// sum takes the weights as exp(−(distance − least)·sharpness).
func (r *room) sum(columns [][]float64, origin []float64, least, sharpness float64) sums {
	const weightless = 36 // e⁻³⁶ is lost in rounding beside the nearest row's weight of 1
	s := sums{extent: make([]float64, len(columns)-1)}
	for j := range r.z {
		s.upper = append(s.upper, make([]float64, j+1))
	}
	dots, reach := make([]float64, len(r.z)), max(weightless/sharpness, math.SmallestNonzeroFloat64)
	for from := 0; from < len(r.distances); {
		var near []int
		near, from = r.nextNear(from, least, reach)
		if len(near) == 0 {
			break
		}
		w, weighted := r.gather(0, r.distances, near, least), r.weighted[:len(near)]
		f64.Scale(w, w, sharpness)
		vector.ExpMinus(w)
		s.upper[0][0] += f64.Sum(w)
		s.squaredWeights += f64.SumOfSquares(w)
		for j, column := range columns {
			z := r.gather(1+j, column, near, origin[j])
			if j < len(s.extent) {
				widest := f64.MaxAbs(z)
				s.extent[j] = max(s.extent[j], widest*widest)
			}
			f64.Mul(weighted, w, z)
			dots[0] = f64.Sum(weighted)
			f64.DotProductBatch(dots[1:j+2], r.z[1:j+2], weighted)
			f64.Add(s.upper[j+1], s.upper[j+1], dots)
		}
	}
	return s
}

// nextNear returns about as many rows within reach as there is room for, and where to go on from.
func (r *room) nextNear(from int, least, reach float64) (near []int, next int) {
	near, count := r.near, 0
	for 4*count < 3*len(near) && from < len(r.distances) {
		distances := r.distances[from:min(from+len(near)-count, len(r.distances))]
		for i, distance := range distances {
			within := 0
			if distance-least < reach { // the compiler makes no branch of this, which would be a poor guess
				within = 1
			}
			near[count] = from + i
			count += within
		}
		from += len(distances)
	}
	return near[:count], from
}

// gather fills a line of z with some rows of a column, measured from an origin.
// Its loop keeps to the registers only as a function of its own.
//
//go:noinline
func (r *room) gather(line int, column []float64, rows []int, origin float64) []float64 {
	z := r.memory[line*len(r.near):][:len(rows)]
	for k, i := range rows {
		z[k] = column[i] - origin
	}
	r.z[line] = z
	return z
}
