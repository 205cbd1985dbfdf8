package solver

import "gonum.org/v1/gonum/floats"

// CG is conjugate gradients (Polak–Ribière): a line search along v ← g + βv, with
// β = g·(g − s)/(s·s) for the last gradient s. No step undoes an earlier one.
var CG = &Rule{
	Name:  "cg",
	Title: "Conjugate gradients",
	About: "line searches that never undo each other",
	Formula: []string{
		"beta = ratio(dot(g, g - s), dot(s, s))",
		"v = g + beta*v",
		"t = best_length(g, v)",
		"theta = theta - t*v",
		"s = g",
	},
	V:       "direction",
	S:       "last gradient",
	NoAlpha: true,
	Update: func(s *State, f *Tools) {
		var change, last float64
		for j, g := range s.Gradient {
			change += g * (g - s.S[j])
			last += s.S[j] * s.S[j]
		}
		s.Beta = 0
		if change > 0 && last > 0 {
			s.Beta = change / last
		}
		floats.AddScaledTo(s.V, s.Gradient, s.Beta, s.V)
		s.Length = f.bestLength(s, s.V)
		floats.AddScaled(s.Theta, -s.Length, s.V)
		copy(s.S, s.Gradient)
	},
}
