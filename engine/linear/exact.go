package linear

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack"
	"gonum.org/v1/gonum/lapack/lapack64"
	"gonum.org/v1/gonum/mat"
)

// epsilon is the spacing of float64 numbers near 1.
const epsilon = 0x1p-52

// Exact is the answer of the normal equation.
type Exact struct {
	Theta []float64 // in the data's units; the shortest one, where many fit equally well
	Cost  float64
	Rank  int

	flat [][]float64 // orthonormal directions along which J does not change
}

// solve minimises ‖Xθ − y‖² + Σ penalty[j]·θj², without ever forming XᵀX. The answer from R is
// then refined: the rows give its error Xᵀ(y − Xθ) in twice the precision, and R corrects it.
func (d *Design) solve(penalty []float64) Exact {
	p := len(d.Terms)
	r := d.train.withRidge(penalty)
	inverse := invert(r[:p], d.Train.Rows())

	theta := make([]wide, p)
	for j, t := range inverse.solve(slices.Clone(r[p][:p])) {
		theta[j].hi = t
	}
	var squares float64
	for last, round := math.Inf(1), 0; round < 20; round++ {
		var slope []float64
		slope, squares = d.residual(theta, penalty)
		correction := inverse.solve(inverse.solveTransposed(slices.Clone(slope)))
		gain := floats.Dot(correction, slope)
		if !(gain < last) {
			break // only rounding is left
		}
		squares, last = squares-gain, gain
		var moved, size float64
		for j, c := range correction {
			theta[j] = theta[j].plus(wide{hi: c})
			moved, size = max(moved, math.Abs(c)*inverse.lengths[j]), max(size, math.Abs(theta[j].hi)*inverse.lengths[j])
		}
		if moved*min(inverse.condition*inverse.condition, 1e16) <= 1e-3*size {
			break // what a round leaves is about condition²·ε of its correction
		}
	}

	exact := Exact{Theta: make([]float64, p), Rank: p - len(inverse.flat), flat: inverse.flat}
	target := r.columnLength(p)
	for j, t := range theta {
		exact.Theta[j] = t.hi
	}
	removeAlong(exact.flat, exact.Theta)
	for j, t := range exact.Theta {
		if math.Abs(t)*inverse.lengths[j] <= 1e-22*target { // a rounded zero
			exact.Theta[j] = 0
		}
	}
	if squares > epsilon*epsilon*target*target {
		exact.Cost = squares / (2 * float64(d.Train.Rows()))
	}
	return exact
}

// An inverse applies R⁻¹ or, where the rank is short, the pseudo-inverse.
type inverse struct {
	r         triangle
	pseudo    *mat.Dense // nil at full rank
	flat      [][]float64
	lengths   []float64 // of R's columns
	condition float64
}

// invert finds the rank from the singular values of R, its columns scaled to length 1 so
// that their units do not matter.
func invert(r triangle, rows int) inverse {
	// A smaller singular value is rounding: in numbers saved with 15 digits, or from the reflections.
	noise := epsilon * (16 + math.Sqrt(float64(rows*len(r)))/8)
	p := len(r)
	inv := inverse{r: r, lengths: make([]float64, p)}
	unit := mat.NewDense(p, p, nil)
	for j, column := range r {
		if inv.lengths[j] = r.columnLength(j); inv.lengths[j] == 0 {
			inv.lengths[j] = 1
		}
		for i, v := range column {
			unit.Set(i, j, v/inv.lengths[j])
		}
	}
	// An estimate of the condition spares most data the slower decomposition.
	upper := blas64.Triangular{Uplo: blas.Upper, Diag: blas.NonUnit, N: p, Stride: p, Data: unit.RawMatrix().Data}
	inv.condition = 1 / lapack64.Trcon(lapack.MaxColumnSum, upper, make([]float64, 3*p), make([]int, p))
	if inv.condition < 1e9 {
		return inv
	}

	var svd mat.SVD
	var u, v mat.Dense
	svd.Factorize(unit, mat.SVDFull)
	svd.UTo(&u)
	svd.VTo(&v)
	values, rank := svd.Values(nil), svd.Rank(noise)
	if rank == p {
		return inv
	}
	inv.condition = values[0] / values[max(rank-1, 0)]
	inv.flat = flatDirections(&v, rank, inv.lengths)
	v.Apply(func(j, k int, entry float64) float64 {
		if k >= rank {
			return 0
		}
		return entry / inv.lengths[j] / values[k]
	}, &v)
	inv.pseudo = new(mat.Dense)
	inv.pseudo.Mul(&v, u.T())
	return inv
}

// flatDirections turns the last singular vectors into the data's units.
func flatDirections(v *mat.Dense, rank int, lengths []float64) [][]float64 {
	flat := newColumns(len(lengths)-rank, len(lengths))
	for j, length := range lengths {
		share := v.RawRowView(j)[rank:]
		if floats.Norm(share, 2) < 1e-8 {
			continue // rounding: this column takes no part
		}
		for k, entry := range share {
			flat[k][j] = entry / length
		}
	}
	return orthonormal(flat)
}

func (inv inverse) solve(b []float64) []float64 {
	if inv.pseudo != nil {
		return multiply(inv.pseudo, b)
	}
	inv.r.solve(b)
	return b
}

func (inv inverse) solveTransposed(b []float64) []float64 {
	if inv.pseudo != nil {
		return multiply(inv.pseudo.T(), b)
	}
	inv.r.solveTransposed(b)
	return b
}

func multiply(a mat.Matrix, x []float64) []float64 {
	var product mat.VecDense
	product.MulVec(a, mat.NewVecDense(len(x), x))
	return product.RawVector().Data
}

// orthonormal makes the directions perpendicular and of length 1, in place (Gram–Schmidt).
func orthonormal(directions [][]float64) [][]float64 {
	for k, direction := range directions {
		removeAlong(directions[:k], direction)
		if length := floats.Norm(direction, 2); length > 0 {
			floats.Scale(1/length, direction)
		}
	}
	return directions
}

// removeAlong takes from x its parts along orthonormal directions; twice, to remove rounding too.
func removeAlong(directions [][]float64, x []float64) {
	for range 2 {
		for _, direction := range directions {
			floats.AddScaled(x, -floats.Dot(direction, x), direction)
		}
	}
}
