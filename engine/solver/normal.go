package solver

// Normal does not descend: it takes the θ that solves XᵀXθ = Xᵀy.
var Normal = &Rule{
	Name:      "normal",
	Title:     "Normal equation",
	About:     "no descent: solve for θ directly",
	Formula:   []string{"theta = least_squares(X, y)"},
	NoAlpha:   true,
	NeedsData: true,
	Lacks:     func(f *Tools) string { return unless(f.Solvable != nil, "a formula for the minimum") },
	Update: func(s *State, f *Tools) {
		copy(s.Theta, f.Solvable.Solution())
	},
}
