package penalty

import "math"

// Lasso is |θ|. A step ends by shrinking θ towards zero and never past it, so its zeros are exact.
var Lasso = &Penalty{
	Name:   "lasso",
	Of:     func(theta float64) (cost, slope float64) { return math.Abs(theta), 0 },
	Shrink: func(theta, by float64) float64 { return theta - min(max(theta, -by), by) },
}
