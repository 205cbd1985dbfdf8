package engine

import (
	"math"

	"github.com/descent/descent/engine/leastsq"
)

// forecast is the number of steps in which θ's error shrinks to 8 digits: +Inf if it never will, and
// NaN if no formula tells. On a bowl, the error along each axis of the Hessian shrinks at its own rate.
func (r *Run) forecast() float64 {
	if r.theory() == nil || r.Varies() {
		return math.NaN()
	}
	errors := r.arrival.Errors(r.state.Theta, r.state.V, r.alpha, r.gap)
	alpha, taken := r.alpha, 0.0
	for _, change := range r.Coming() {
		lasts := float64(change.Step-r.state.Step) - taken
		needs := r.stepsFor(errors, alpha)
		switch {
		case alpha >= r.Limit(): // the damage depends on errors that may be rounding alone
			return math.NaN()
		case needs <= lasts:
			return taken + needs
		case change.Alpha >= r.Limit() && needs <= 2*lasts: // too close to call
			return math.NaN()
		}
		for i, e := range errors {
			errors[i].Log -= lasts * r.shrinkRate(alpha, e.Curvature)
		}
		alpha, taken = change.Alpha, taken+lasts
	}
	if alpha >= r.Limit() {
		return math.Inf(1)
	}
	return taken + r.stepsFor(errors, alpha)
}

// stepsFor is how many steps the slowest of the errors needs.
func (r *Run) stepsFor(errors []leastsq.AxisError, alpha float64) float64 {
	steps := 1.0
	for _, e := range errors {
		steps = max(steps, e.Log/r.shrinkRate(alpha, e.Curvature))
	}
	return math.Ceil(steps)
}

// shrinkRate is how much a step takes off the log of the error along an axis.
func (r *Run) shrinkRate(alpha, curvature float64) float64 {
	rate := -math.Log(r.theory().Shrink(alpha, r.Beta, curvature))
	return min(max(rate, min(alpha*curvature, 1e-15)), 40) // where α·λ is lost beside 1, it is itself the rate
}

// Coming returns the changes of α that lie ahead.
func (r *Run) Coming() []Change {
	for i, change := range r.Changes {
		if r.liesAhead(change) {
			return r.Changes[i:]
		}
	}
	return nil
}
