package engine

import (
	"math"
	"slices"

	"github.com/descent/descent/engine/solver"
)

// Rival returns the settings with another solver and α, for a race from the same start.
func (s Settings) Rival(rule *solver.Rule, alpha Rate) Settings {
	s.Solver, s.Alpha, s.Changes, s.Mistake = rule, alpha, nil, nil
	return s
}

// Retuned returns the settings by which to turn Auto or Best into an α for a run that is under way. They have no
// warm-up: an α over the limit can win behind one, by the luck of its first steps, which will not come again.
func (s Settings) Retuned(alpha Rate) Settings {
	s.Warmup = 0
	return s.Rival(s.Solver, alpha)
}

// SolverRivals is the ready race of solvers, each with its α tuned.
func (r *Run) SolverRivals() (rivals []Settings) {
	rules := []*solver.Rule{solver.GD, solver.SGD, solver.Momentum, solver.Nesterov, solver.RMSProp,
		solver.Adam, solver.CG}
	if r.Data == nil {
		rules[1] = solver.Adagrad
	}
	if r.Unable(solver.CG) != "" {
		rules[len(rules)-1] = solver.Adagrad
	}
	for _, rule := range rules {
		rivals = append(rivals, r.Rival(rule, Best))
	}
	return rivals
}

// RateRivals is the ready race of learning rates, from far below the limit to just over it.
func (r *Run) RateRivals() ([]Settings, error) {
	rule := r.Solver
	if rule.NoAlpha {
		rule = solver.GD
	}
	tuned, err := r.Problem.Start(r.Rival(rule, Best))
	if err != nil {
		return nil, err
	}
	limit := tuned.Limit()
	if math.IsNaN(limit) {
		limit = 3 * tuned.firstAlpha
	}
	under := LadderDown(limit)
	rates := []float64{under, LadderUp(limit)}
	// Below those, the classic 1, 3, 10, 30 … sequence.
	for alpha := LadderDown(under); len(rates) < 7 && alpha > 1e-300; alpha = LadderDown(alpha) {
		if n := (rungBelow(alpha)%len(rungs) + len(rungs)) % len(rungs); rungs[n] == 1 || rungs[n] == 3 {
			rates = slices.Insert(rates, 0, alpha)
		}
	}
	rivals := make([]Settings, len(rates))
	for i, alpha := range rates {
		rivals[i] = r.Rival(rule, Rate(alpha))
	}
	return rivals, nil
}
