package linear

import (
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// A Model is the cost as a solver sees it: a Design with its scaling and its ridge penalty.
// Its methods take θ in scaled units unless they say otherwise. It is safe for concurrent use.
type Model struct {
	*Design
	Units
	Scaling Scaling
	Lambda  float64
	Exact   Exact
	// The least non-zero and the greatest eigenvalue of J's Hessian.
	Flattest, Steepest float64

	r, fit, test triangle    // scaled: with the ridge rows, without them, and of the test rows
	packed       []quad      // r again, laid out for Eval
	firm         triangle    // r, made invertible
	solution     []float64   // Exact.Theta in scaled units
	flat         [][]float64 // Exact.flat in scaled units
	rows         func() *scaledRows
}

// A quad holds four rows' entries of one column.
type quad struct{ a, b, c, d float64 }

// Model scales the design. It reads the rows again only if lambda is above zero.
func (d *Design) Model(scaling Scaling, lambda float64) *Model {
	m := &Model{Design: d, Units: d.units(scaling), Scaling: scaling, Lambda: lambda, Exact: d.plain}
	p := len(d.Terms)
	penalty, unscaledPenalty := make([]float64, p), make([]float64, p)
	for j := range p {
		penalty[j] = m.Penalty(j)
		unscaledPenalty[j] = penalty[j] * m.Size[j] * m.Size[j]
	}
	if lambda > 0 {
		m.Exact = d.solve(unscaledPenalty)
	}
	m.solution = m.Scale(m.Exact.Theta)
	for _, direction := range m.Exact.flat {
		m.flat = append(m.flat, m.Scale(direction))
	}
	m.flat = orthonormal(m.flat)

	m.fit = m.apply(d.train)
	m.r = m.fit.withRidge(penalty).clone()
	if d.Test != nil {
		m.test = m.apply(d.test)
	}
	m.findCurvature()
	m.firm = m.r
	if len(m.flat) > 0 {
		m.r[p] = m.r.times(m.solution) // keep only the part of y that X can reach
		m.firm = m.r.withRidge(slices.Repeat([]float64{1e-12 * m.Flattest * m.count()}, p))
	}
	m.pack()
	m.rows = sync.OnceValue(m.scaleRows)
	return m
}

func (m *Model) count() float64 { return float64(m.Train.Rows()) }

// Penalty is the weight of θj² in the ridge term. The intercept goes free.
func (m *Model) Penalty(j int) float64 {
	if m.Terms[j].Power == 0 {
		return 0
	}
	return m.Lambda
}

// findCurvature takes the eigenvalues of the Hessian RᵀR/m from the singular values of R.
func (m *Model) findCurvature() {
	p := len(m.Terms)
	var svd mat.SVD
	svd.Factorize(mat.NewDense(p, p, slices.Concat(m.r[:p].square(p)...)), mat.SVDNone)
	values := svd.Values(nil)
	greatest, least := values[0], values[max(m.Exact.Rank-1, 0)]
	if greatest == 0 { // X is all zeros, and J is level
		greatest, least = 1, 1
	}
	least = max(least, greatest*1e-50)
	m.Steepest, m.Flattest = greatest*greatest/m.count(), least*least/m.count()
}

// pack stores R four rows at a time: each column that those rows reach, and last their part of y.
func (m *Model) pack() {
	p := len(m.Terms)
	for top := 0; top < p; top += 4 {
		for _, column := range m.r[top:] {
			var e [4]float64
			copy(e[:], column[top:min(len(column), p)])
			m.packed = append(m.packed, quad{e[0], e[1], e[2], e[3]})
		}
	}
}

// Eval returns J(θ) − J* = ‖Rθ − z‖²/(2m), and fills in the gradient Rᵀ(Rθ − z)/m, where z is
// y's column of the triangle. These equal the textbook sums over the rows.
func (m *Model) Eval(theta, gradient []float64) float64 {
	perRow, squares := 1/m.count(), 0.0
	packed, first := m.packed, true
	for len(theta) > 0 {
		columns, z := packed[:len(theta)], &packed[len(theta)]
		a, b, c, d := -z.a, -z.b, -z.c, -z.d
		for j, t := range theta {
			r := &columns[j]
			a, b, c, d = a+r.a*t, b+r.b*t, c+r.c*t, d+r.d*t
		}
		squares += (a*a + b*b) + (c*c + d*d)
		a, b, c, d = a*perRow, b*perRow, c*perRow, d*perRow
		gradient = gradient[:len(columns)]
		for j := range columns {
			r := &columns[j]
			g := (r.a*a + r.b*b) + (r.c*c + r.d*d)
			if !first {
				g += gradient[j]
			}
			gradient[j] = g
		}
		if len(theta) <= 4 {
			break
		}
		packed, theta, gradient, first = packed[len(theta)+1:], theta[4:], gradient[4:], false
	}
	return squares * perRow / 2
}

// BestLength is the exact line search on a bowl: t = g·d / dᵀHd.
func (m *Model) BestLength(_, gradient, direction []float64) float64 {
	image := m.r.times(direction)
	curvature := floats.Dot(image, image) / m.count()
	if curvature == 0 || len(m.flat) > 0 && curvature < m.Flattest*floats.Dot(direction, direction)/2 {
		return 0 // the direction is rounding noise along a level valley
	}
	return floats.Dot(gradient, direction) / curvature
}

// NewtonStep fills in H⁻¹g, which on a bowl is the way from the nearest minimum to θ.
func (m *Model) NewtonStep(theta, _, step []float64) {
	floats.SubTo(step, theta, m.solution)
	removeAlong(m.flat, step)
}

// Solution is the exact θ in scaled units. The caller must not change it.
func (m *Model) Solution() []float64 { return m.solution }

// Nearest returns the minimum closest to θ. There is more than one only if the rank is short.
func (m *Model) Nearest(theta []float64) []float64 {
	if len(m.flat) == 0 || slices.Equal(theta, m.solution) {
		return m.solution
	}
	step := make([]float64, len(theta))
	m.NewtonStep(theta, nil, step)
	return floats.SubTo(step, theta, step)
}

// Unscale returns θ in the data's units.
func (m *Model) Unscale(scaled []float64) []float64 { return m.unscaleInto(nil, scaled) }

func (m *Model) unscaleInto(theta, scaled []float64) []float64 {
	theta = append(theta[:0], m.Exact.Theta...)
	if !slices.Equal(scaled, m.solution) { // going there and back would cost the exact θ its last digits
		m.unscale(theta, scaled)
	}
	return theta
}

// Hessian returns one second derivative of J.
func (m *Model) Hessian(i, j int) float64 { return m.r.dot(i, j) / m.count() }

// Condition is how many times more curved J is in its steepest direction than in its flattest.
func (m *Model) Condition() float64 { return m.Steepest / m.Flattest }

// TrainCost is J without the ridge penalty.
func (m *Model) TrainCost(theta []float64) float64 {
	return m.fit.squaredErrors(theta) / (2 * m.count())
}

// TestCost is J on the held-out rows, without the penalty, or NaN if there are none.
func (m *Model) TestCost(theta []float64) float64 {
	if m.Test == nil {
		return math.NaN()
	}
	return m.test.squaredErrors(theta) / (2 * float64(m.Test.Rows()))
}

// R2 is the share of the target's variation that θ explains, or NaN if there is none.
// Without an intercept, variation is measured from zero.
func (m *Model) R2(theta []float64) float64 {
	y := m.fit[len(m.Terms)]
	if !m.NoIntercept {
		y = y[1:]
	}
	if total := floats.Dot(y, y); total > 0 {
		return 1 - m.fit.squaredErrors(theta)/total
	}
	return math.NaN()
}
