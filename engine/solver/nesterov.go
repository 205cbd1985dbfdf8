package solver

// Nesterov is momentum that looks ahead: v ← βv + g; θ ← θ − α(g + βv).
var Nesterov = &Rule{
	Name:     "nesterov",
	Title:    "Nesterov",
	About:    "momentum that looks ahead, and brakes",
	Formula:  []string{"v = beta*v + g", "theta = theta - alpha*(g + beta*v)"},
	V:        "velocity",
	UsesBeta: true,
	Update: func(s *State, _ *Tools) {
		for j, g := range s.Gradient {
			s.V[j] = s.Beta*s.V[j] + g
			s.Theta[j] -= s.Alpha * (g + s.Beta*s.V[j])
		}
	},
	Gain:        momentumGain,
	GainFormula: "alpha/(1 - beta)",
	Limit:       func(lambda, beta float64) float64 { return 2 * (1 + beta) / ((1 + 2*beta) * lambda) },
	Shrink: func(alpha, beta, lambda float64) float64 {
		return largestRoot((1+beta)*(1-alpha*lambda), beta*(1-alpha*lambda))
	},
}
