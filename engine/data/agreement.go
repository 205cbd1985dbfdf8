package data

import "math"

// EightDigits is the relative error at which a coefficient agrees with the exact one.
const EightDigits = 5e-9

// Miss returns the largest error of a coefficient, as a multiple of what is allowed: 8 digits of its
// goal or, if that is more, a share of its natural size.
func Miss(theta, goal, natural []float64, share float64) (miss float64) {
	for j, t := range theta {
		if off := math.Abs(t-goal[j]) / max(EightDigits*math.Abs(goal[j]), share*natural[j]); off > miss {
			miss = off
		}
	}
	return miss
}

// Worst returns the coefficient with the largest relative error, its value and its goal, and that
// error. One that should be zero is measured against its natural size.
func Worst(theta, goals, natural []float64) (worst int, now, goal, share float64) {
	for j, t := range theta {
		size := math.Abs(goals[j])
		if size <= 1e-12*natural[j] {
			size = natural[j]
		}
		if off := math.Abs(t-goals[j]) / size; off > share {
			worst, share = j, off
		}
	}
	return worst, theta[worst], goals[worst], share
}
