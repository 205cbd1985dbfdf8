package solver

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// GD is batch gradient descent: θ ← θ − α·g, every parameter at once.
var GD = &Rule{
	Name:    "gd",
	Title:   "Gradient descent",
	About:   "step against the gradient of all rows",
	Formula: []string{"theta = theta - alpha*g"},
	Update:  func(s *State, _ *Tools) { floats.AddScaled(s.Theta, -s.Alpha, s.Gradient) },
	Limit:   func(lambda, _ float64) float64 { return 2 / lambda },
	Shrink:  func(alpha, _, lambda float64) float64 { return math.Abs(1 - alpha*lambda) },
}
