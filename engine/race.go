package engine

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"github.com/descent/descent/engine/solver"
	"gonum.org/v1/gonum/floats"
)

// MaxRacers is the most runs that a race can hold and still be read.
const MaxRacers = 8

// A Race keeps runs in lockstep: after the same number of steps or, with ByPasses, after the
// same number of passes over the data.
type Race struct {
	Runs     []*Run
	ByPasses bool
	clock    int // in steps of the run that takes the most
}

// StepsPerUnit is how many of a run's steps make one unit of the race: a step, or a pass.
func (r *Race) StepsPerUnit(run *Run) int {
	if r.ByPasses {
		return run.StepsPerPass()
	}
	return 1
}

// Tick is how much of the clock makes one step or one pass.
func (r *Race) Tick() int {
	tick := 1
	for _, run := range r.Runs {
		tick = max(tick, r.StepsPerUnit(run))
	}
	return tick
}

// Step is the race's clock.
func (r *Race) Step() int { return r.clock }

// Seek moves every run to the same moment. A run that has ended stays at its end.
func (r *Race) Seek(clock int) {
	tick, latest := r.Tick(), 0
	r.clock = max(clock, 0)
	for _, run := range r.Runs {
		perTick := r.StepsPerUnit(run)
		run.Seek(stepAt(r.clock, tick, perTick))
		latest = max(latest, (run.Step()*tick+perTick-1)/perTick)
	}
	if r.Ended() {
		r.clock = min(r.clock, latest)
	}
}

// Finish takes every run to its end, side by side.
func (r *Race) Finish() {
	var all sync.WaitGroup
	for _, run := range r.Runs {
		all.Go(run.Finish)
	}
	all.Wait()
	r.Seek(math.MaxInt / r.Tick() / 2)
}

// Ended reports whether every run has ended.
func (r *Race) Ended() bool {
	return !slices.ContainsFunc(r.Runs, func(run *Run) bool { return !run.Ended() })
}

// stepAt is the step of a run that takes perTick of them in each tick of the clock.
func stepAt(clock, tick, perTick int) int { return clock/tick*perTick + clock%tick*perTick/tick }

// Effort is about how many multiplications a Seek takes.
func (r *Race) Effort(clock int) (effort float64) {
	tick := r.Tick()
	for _, run := range r.Runs {
		effort += run.Effort(stepAt(max(clock, 0), tick, r.StepsPerUnit(run)))
	}
	return effort
}

// Clone returns a race that goes on independently.
func (r *Race) Clone() *Race {
	c := &Race{ByPasses: r.ByPasses, clock: r.clock}
	for _, run := range r.Runs {
		c.Runs = append(c.Runs, run.Clone())
	}
	return c
}

// Score is the steps, or the passes, that a run took to the target: +Inf if it is not there yet.
func (r *Race) Score(run *Run) float64 {
	steps, ok := run.Reached()
	if !ok {
		return math.Inf(1)
	}
	return float64(steps) / float64(r.StepsPerUnit(run))
}

// Ranking returns the runs' indexes: first to the target first, and the rest by their gaps.
func (r *Race) Ranking() []int {
	order := make([]int, len(r.Runs))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int {
		a, b := r.Runs[i], r.Runs[j]
		if first := cmp.Compare(r.Score(a), r.Score(b)); first != 0 || a.reached >= 0 {
			return first
		}
		return cmp.Compare(a.gap, b.gap)
	})
	return order
}

// Rival returns the run's settings with another solver and α, for a race from the same start.
func (r *Run) Rival(rule *solver.Rule, alpha Rate) Settings {
	s := r.Settings
	s.Solver, s.Alpha, s.Changes, s.Mistake = rule, alpha, nil, nil
	return s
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

// A Drop is the path from one of many starts.
type Drop struct {
	Path    [][2]float64
	Minimum int // which of the function's Minima it reaches, or −1
}

// Drops runs a function's descent from a grid of starts.
func (r *Run) Drops() (drops []Drop) {
	const across, down = 6, 5
	w := r.Function.Window
	for i := range across * down {
		s := r.Rival(r.Solver, Rate(r.alpha))
		s.Iters = UntilConverged
		s.Start = []float64{
			w.Left + (w.Right-w.Left)*(float64(i%across)+0.5)/across,
			w.Bottom + (w.Top-w.Bottom)*(float64(i/across)+0.5)/down,
		}
		run, err := r.Problem.Start(s)
		if err != nil {
			continue // outside the domain
		}
		run.Advance(r.trialSteps(30_000_000, 10_000))
		drop := Drop{Minimum: r.Function.MinimumNear(run.state.Theta)}
		run.Spans(func(s *Span) {
			at := [2]float64(s.Position)
			if n := len(drop.Path); n == 0 || floats.Distance(at[:], drop.Path[n-1][:], 1) > (w.Right-w.Left)/200 {
				drop.Path = append(drop.Path, at)
			}
		})
		drops = append(drops, drop)
	}
	return drops
}
