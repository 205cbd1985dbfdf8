package solver

import "math"

// RMSProp is Adagrad that forgets: s ← 0.9s + 0.1g²; θ ← θ − αg/(√s + 10⁻⁸).
var RMSProp = &Rule{
	Name:     "rmsprop",
	Title:    "RMSProp",
	About:    "divide by the recent gradients",
	Formula:  []string{"s = 0.9*s + 0.1*g^2", "theta = theta - alpha*g/(sqrt(s) + 1e-8)"},
	S:        "mean squared gradient",
	Adaptive: true,
	Update: func(s *State, _ *Tools) {
		for j, g := range s.Gradient {
			s.S[j] = 0.9*s.S[j] + 0.1*g*g
			s.Theta[j] -= s.Alpha * g / (math.Sqrt(s.S[j]) + epsilon)
		}
	},
	Gain:        adaptiveGain,
	GainFormula: "alpha/(sqrt(s) + 1e-8)",
}
