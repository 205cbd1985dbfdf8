package linear

import (
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"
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

	columns  triangle    // the scaled X, in the terms of the Design's triangle
	r        triangle    // of the scaled [X y], with the ridge rows
	packed   []quad      // r again, laid out for Eval
	solution []float64   // Exact.Theta in scaled units
	flat     [][]float64 // Exact.flat in scaled units, and orthonormal
	cancels  bool        // near the minimum, h is a small difference of vast terms
	eigen    []eigenpair // of the Hessian, but for level directions; nil if they are too many or lost in rounding
	axes     [][]float64 // the system's independent directions, in scaled units
	rows     func() *scaledRows
	hessian  func() *factoredHessian
	simpler  func() *Model
}

// Model scales the design. It reads the rows again only if lambda is above zero.
func (d *Design) Model(scaling Scaling, lambda float64) *Model {
	m := &Model{Design: d, Units: d.units(scaling), Scaling: scaling, Lambda: lambda, Exact: d.plain}
	p, n := len(d.Terms), d.basis.size()
	penalty, unscaledPenalty := make([]float64, p), make([]float64, n)
	for j := range p {
		penalty[j] = m.Penalty(j)
		unscaledPenalty[n-p+j] = penalty[j] * m.Size[j] * m.Size[j]
	}
	if lambda > 0 {
		m.Exact = d.solve(unscaledPenalty)
	}
	m.solution = m.scale(direction{m.Exact.coefficients, m.Exact.theta})
	for _, level := range m.Exact.flat {
		level = floats.MulTo(make([]float64, p), level, m.Size)
		if m.centred {
			level[0] = 0 // it does not change h, nor so its mean
		}
		m.flat = append(m.flat, level)
	}
	m.flat = orthonormal(m.flat)

	m.columns = d.columnsIn(m.Units)
	m.r = d.triangleWith(m.columns).withRidge(penalty)
	m.r[p] = m.r.times(m.solution) // the part of y that X can reach
	terms := 0.0
	for j, t := range m.solution {
		terms += math.Abs(t) * m.r.columnLength(j)
	}
	m.cancels = terms > 1e5*d.train.columnLength(n)
	m.pack()
	m.findCurvature()
	m.rows, m.hessian = sync.OnceValue(m.scaleRows), sync.OnceValue(m.factorHessian)
	m.simpler = sync.OnceValue(m.findSimpler)
	return m
}

// Penalty is the weight of θj² in the ridge term. The intercept goes free.
func (m *Model) Penalty(j int) float64 {
	if m.Terms[j].Power == 0 {
		return 0
	}
	return m.Lambda
}

// Solution is the exact θ in scaled units. The caller must not change it. Wherever it is given
// as a θ, it stands for the exact answer, and not for that answer rounded.
func (m *Model) Solution() []float64 { return m.solution }

func (m *Model) solves(theta []float64) bool { return slices.Equal(theta, m.solution) }

// Nearest returns the minimum closest to θ. There is more than one only if the rank is short.
func (m *Model) Nearest(theta []float64) []float64 {
	if len(m.flat) == 0 || m.solves(theta) {
		return m.solution
	}
	nearest := floats.SubTo(make([]float64, len(theta)), theta, m.solution)
	removeAlong(m.flat, nearest)
	floats.SubTo(nearest, theta, nearest)
	if m.cancels && !(m.Eval(nearest, make([]float64, len(theta))) <= m.closeGap()) {
		return m.solution // rounding has spoilt it
	}
	return nearest
}

// Hypothesis is h for a θ.
func (m *Model) Hypothesis(theta []float64) Hypothesis {
	if m.solves(theta) {
		return m.Exact.Hypothesis
	}
	return m.hypothesis(m.Units, theta)
}

// Unscale returns θ in the data's units.
func (m *Model) Unscale(scaled []float64) []float64 { return m.unscaleInto(nil, scaled) }

func (m *Model) unscaleInto(theta, scaled []float64) []float64 {
	theta = append(theta[:0], m.Exact.Theta...)
	if !m.solves(scaled) {
		m.unscale(theta, scaled)
	}
	return theta
}

// TrainCost is J without the ridge penalty.
func (m *Model) TrainCost(theta []float64) float64 {
	if m.solves(theta) {
		return m.Exact.squaredErrors / (2 * m.count())
	}
	return m.train.squaredErrors(m.Hypothesis(theta).coefficients.rounded()) / (2 * m.count())
}

// R2 is the share of the target's variation that θ explains, or NaN if there is none.
// Without an intercept, variation is measured from zero.
func (m *Model) R2(theta []float64) float64 {
	y := m.train[m.basis.size()]
	if !m.NoIntercept {
		y = y[1:]
	}
	if total := floats.Dot(y, y); total > 0 {
		return 1 - 2*m.count()*m.TrainCost(theta)/total
	}
	return math.NaN()
}
