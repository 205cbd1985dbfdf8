package solver

// Solvable is an Objective whose minimum has a closed form, as least squares does.
type Solvable interface {
	Solution() []float64
}

// Normal does not descend: it takes the θ that solves XᵀXθ = Xᵀy.
var Normal = &Rule{
	Name:      "normal",
	Title:     "Normal equation",
	About:     "no descent: solve for θ directly",
	Formula:   []string{"theta = least_squares(X, y)"},
	NoAlpha:   true,
	NeedsData: true,
	Update: func(s *State, f Objective) {
		copy(s.Theta, f.(Solvable).Solution())
	},
}
