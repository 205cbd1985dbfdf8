package solver

import "gonum.org/v1/gonum/floats"

// LineSearch is steepest descent with the exact step: θ ← θ − t·g, for the t that lowers J most.
var LineSearch = &Rule{
	Name:    "linesearch",
	Title:   "Line search",
	About:   "go downhill exactly as far as it pays",
	Formula: []string{"t = best_length(g, g)", "theta = theta - t*g"},
	NoAlpha: true,
	Update: func(s *State, f *Tools) {
		s.Length = f.bestLength(s, s.Gradient)
		floats.AddScaled(s.Theta, -s.Length, s.Gradient)
	},
}
