package check

import (
	"slices"

	"github.com/descent/descent/engine"
	"github.com/descent/descent/engine/data"
	"github.com/descent/descent/engine/leastsq"
	"github.com/descent/descent/engine/solver"
	"gonum.org/v1/gonum/floats"
)

// A Mistake is a classic bug in a student's gradient descent.
type Mistake struct {
	// Its Spoil is nil if the steps are right and their result is misread.
	engine.Mistake
	// Rest is the position that the faulty steps lead to, where that is not the minimum.
	Rest func(m *leastsq.Objective) []float64
	// Reports lists what the student may give as θ, where that is not θ in the data's units.
	Reports func(m *leastsq.Objective, position []float64) [][]float64
	// Arises says whether the mistake can be made with some settings, and may change them to the
	// student's. It is nil if any will do.
	Arises func(s *engine.Settings) bool
}

func scaledUnits(_ *leastsq.Objective, position []float64) [][]float64 { return [][]float64{position} }

// restWithoutIntercept is the best position with θ0 held at zero.
func restWithoutIntercept(m *leastsq.Objective) []float64 {
	slopes := m.Solution()[1:] // those of centred features do not depend on θ0
	if m.Scaling == data.None {
		// The same rows with a column fewer cannot be refused.
		through, _ := leastsq.New(m.Train, data.Shape{Degree: m.Degree, NoIntercept: true}, data.None, m.Lambda)
		slopes = through.Solution()
	}
	return slices.Concat([]float64{0}, slopes)
}

// Mistakes lists the classic mistakes.
var Mistakes = []*Mistake{
	{
		Mistake: engine.Mistake{
			Name:    "sequential",
			Did:     "updates the parameters one after another, so θ1's gradient already uses the new θ0",
			Mend:    "Compute every gradient from the old θ first, then change all the parameters at once.",
			Formula: "g = solve(eye(size(g)) + alpha*tril(H, -1), g)",
			Spoil: func(s *solver.State, m *leastsq.Objective) {
				for j := range s.Gradient {
					for moved, g := range s.Gradient[:j] {
						s.Gradient[j] -= m.Hessian(j, moved) * s.Alpha * g
					}
				}
			},
		},
	},
	{
		Mistake: engine.Mistake{
			Name:    "no-half",
			Did:     "differentiates 1/m·Σ instead of 1/(2m)·Σ, which doubles every step",
			Mend:    "Drop the factor 2 from the gradient, or halve α.",
			Formula: "g = 2*g",
			Spoil:   func(s *solver.State, _ *leastsq.Objective) { floats.Scale(2, s.Gradient) },
		},
	},
	{
		Mistake: engine.Mistake{
			Name:    "no-mean",
			Did:     "sums the gradient without dividing by m, so every step is m times too long",
			Mend:    "Divide the sum by the number of rows.",
			Formula: "g = m*g",
			Spoil:   func(s *solver.State, m *leastsq.Objective) { floats.Scale(float64(m.Train.Rows()), s.Gradient) },
		},
	},
	{
		Mistake: engine.Mistake{
			Name:    "wrong-sign",
			Did:     "adds the gradient instead of subtracting it, and so walks uphill",
			Mend:    "Use θ − α·g with the error h(x) − y, or θ + α·g with y − h(x).",
			Formula: "g = -g",
			Spoil:   func(s *solver.State, _ *leastsq.Objective) { floats.Scale(-1, s.Gradient) },
		},
	},
	{
		Mistake: engine.Mistake{
			Name:    "no-intercept",
			Did:     "leaves out the column of ones, so θ0 never moves",
			Mend:    "Put a column of ones in front of X, after any scaling.",
			Formula: "g = g*(arange(size(g)) > 0)",
			Spoil:   func(s *solver.State, _ *leastsq.Objective) { s.Gradient[0] = 0 },
		},
		Rest:   restWithoutIntercept,
		Arises: func(s *engine.Settings) bool { return !s.NoIntercept },
		Reports: func(m *leastsq.Objective, position []float64) [][]float64 {
			// There may be no θ0 to report.
			return [][]float64{m.Unscale(position), position, position[1:]}
		},
	},
	{
		Mistake: engine.Mistake{
			Name: "scaled-units",
			Did:  "reports θ for the scaled features, not in the data's units",
			Mend: "Scale the inputs that you predict for, or convert: θj/sj for each slope, and θ0 − Σ θj·meanj/sj.",
		},
		Reports: scaledUnits,
		Arises:  func(s *engine.Settings) bool { return s.Scaling != data.None },
	},
	{
		Mistake: engine.Mistake{
			Name: "population-std",
			Did:  "reports θ for scaled features, and their deviation divides by m where this one divides by m − 1",
			Mend: "Either is fine if predictions use the same. NumPy's std needs ddof=1 to match Octave's.",
		},
		Reports: scaledUnits,
		Arises: func(s *engine.Settings) bool {
			standardised := s.Scaling == data.Std
			s.Scaling = data.PopulationStd
			return standardised
		},
	},
	{
		Mistake: engine.Mistake{
			Name: "reversed",
			Did:  "gives the intercept last, as polyfit does",
			Mend: "List θ0 first.",
		},
		Reports: func(m *leastsq.Objective, position []float64) [][]float64 {
			theta := m.Unscale(position)
			interceptLast := slices.Concat(theta[1:], theta[:1])
			slices.Reverse(theta)
			return [][]float64{theta, interceptLast}
		},
		Arises: func(s *engine.Settings) bool { return !s.NoIntercept },
	},
}

// Runnable lists the mistakes that are in the steps, so that a run can be made with them.
func Runnable() (mistakes []*engine.Mistake) {
	for _, m := range Mistakes {
		if m.Spoil != nil {
			mistakes = append(mistakes, &m.Mistake)
		}
	}
	return mistakes
}

// CanArise reports whether a run's mistake, if it has one, can be made with its other settings.
func CanArise(s engine.Settings) bool {
	return !slices.ContainsFunc(Mistakes, func(m *Mistake) bool {
		return s.Mistake == &m.Mistake && m.Arises != nil && !m.Arises(&s)
	})
}
