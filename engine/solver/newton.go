package solver

import "gonum.org/v1/gonum/floats"

// Newton jumps to the level point of the bowl that fits J here: θ ← θ − H⁻¹g.
var Newton = &Rule{
	Name:    "newton",
	Title:   "Newton's method",
	About:   "use the curvature: one step on a bowl",
	Formula: []string{"v = solve(H, g)", "theta = theta - v"},
	V:       "Newton step",
	NoAlpha: true,
	Lacks:   func(f *Tools) string { return unless(f.Hessian != nil, "a Hessian") },
	Update: func(s *State, f *Tools) {
		f.Hessian.NewtonStep(s.Theta, s.Gradient, s.V)
		floats.Sub(s.Theta, s.V)
	},
}
