package study

import (
	"context"
	"slices"

	"github.com/descent/descent/engine"
	"github.com/descent/descent/engine/fit"
	"github.com/descent/descent/engine/solver"
	"github.com/descent/descent/tui/figure"
	"github.com/descent/descent/tui/jobs"
	"github.com/descent/descent/tui/lab"
	"github.com/descent/descent/tui/options"
)

// A Race sets other solvers and rates against each other, on the terms of the Lab's run.
type Race struct {
	figure.Race

	lab      *lab.Lab
	rivals   []engine.Settings // nil for the ready race of solvers
	entering jobs.Memo[raceKey]
	sweeping jobs.Memo[sweepKey]
}

// raceKey is what a race shares with the run. When it changes, the same entrants start again.
type raceKey struct {
	problem  *engine.Problem
	cost     *fit.Objective
	settings string
}

type sweepKey struct {
	raceKey
	solver *solver.Rule
}

func (r *Race) key() raceKey {
	key, scene := raceKey{problem: r.Run.Problem, cost: r.Run.Data}, r.lab.Scene()
	for _, flag := range []string{"start", "iters", "tol", "batch", "beta", "decay", "seed"} {
		key.settings += scene.Get(flag) + " "
	}
	return key
}

func (r *Race) reset() {
	r.entering.Forget()
	r.sweeping.Forget()
	r.Field, r.Chosen, r.Sweep, r.rivals = nil, 0, nil, nil
	if r.lab.Options.Racing() {
		r.rivals = r.lab.Options.Rivals()
	}
}

// Prepare makes sure that there is a race, or one on its way.
func (r *Race) Prepare() {
	if !r.entering.Stale(r.key()) {
		return
	}
	clock := 0
	if r.Field == nil && r.lab.Options.Racing() {
		clock = r.lab.Options.Step
	}
	r.Field = nil
	r.Enter(r.rivals, clock)
}

// PrepareSweep makes sure that the chosen run's solver has been swept over α.
func (r *Race) PrepareSweep() {
	if r.Field == nil || !r.sweeping.Stale(sweepKey{r.key(), r.Racer().Solver}) {
		return
	}
	run := r.Racer().Clone()
	r.Sweep = nil
	r.lab.Jobs.Do(&r.sweeping.Lane, true, func(context.Context) (func(), error) {
		sweep := &figure.Sweep{Solver: run.Solver.Name}
		if !run.Solver.NoAlpha {
			sweep.Trials, sweep.Patience = run.Sweep()
		}
		return func() { r.Sweep = sweep }, nil
	})
}

// EnterSolvers starts the ready race of solvers.
func (r *Race) EnterSolvers() {
	r.Chosen = 0
	r.Enter(nil, 0)
}

// EnterRates starts the ready race of learning rates.
func (r *Race) EnterRates() {
	r.Chosen = 0
	r.start(0, r.Run.Clone().RateRivals)
}

// Enter races the rivals' solvers and rates, and takes them to a moment.
func (r *Race) Enter(rivals []engine.Settings, clock int) {
	r.rivals = rivals
	if rivals == nil {
		rivals = r.Run.SolverRivals()
	}
	entrants := make([]engine.Settings, len(rivals))
	for i, s := range rivals {
		entrants[i] = r.Run.Rival(s.Solver, s.Alpha)
	}
	r.start(clock, func() ([]engine.Settings, error) { return entrants, nil })
}

func (r *Race) start(clock int, entrants func() ([]engine.Settings, error)) {
	problem, inPasses := r.Run.Problem, r.lab.Options.InPasses
	field := &engine.Race{ByPasses: r.lab.Options.Passes}
	var kept []*engine.Run // these need not be stepped again
	if r.Field != nil {
		kept = r.Field.Clone().Runs
	}
	runOf := func(s engine.Settings) (*engine.Run, error) {
		for _, run := range kept {
			if run.Solver == s.Solver && run.Alpha == s.Alpha && run.InPasses == inPasses {
				return run.Clone(), nil
			}
		}
		s.InPasses = inPasses
		return problem.Start(s)
	}
	r.lab.Jobs.Do(&r.entering.Lane, true, func(ctx context.Context) (func(), error) {
		rivals, err := entrants()
		if err != nil {
			return nil, err
		}
		for _, s := range rivals {
			run, err := runOf(s)
			if err != nil || ctx.Err() != nil {
				return nil, err
			}
			field.Runs = append(field.Runs, run)
		}
		field.Seek(clock)
		return func() {
			if r.Field != nil && clock > 0 && field.Effort(r.Field.Step()) <= 10*engine.Brief {
				field.Seek(r.Field.Step()) // the race went on meanwhile
			}
			r.Field, r.rivals, r.Chosen = field, rivals, min(r.Chosen, len(rivals)-1)
		}, nil
	})
}

// Fork is the Field's Seek in two halves, as the Lab's Fork is.
func (r *Race) Fork(clock int) (move func(), land func() bool) {
	field, from, fork := r.Field, r.Field.Step(), r.Field.Clone()
	return func() { fork.Seek(clock) }, func() bool {
		same := r.Field == field && field.Step() == from && field.ByPasses == fork.ByPasses
		if same {
			r.Field = fork
		}
		return same
	}
}

// Entering reports whether a new race, or a change to this one, is on its way.
func (r *Race) Entering() bool { return r.entering.Busy() }

// edit changes the list of runs, without stopping the others.
func (r *Race) edit(change func(rivals []engine.Settings) []engine.Settings) {
	if r.Field != nil && r.rivals != nil {
		r.Chosen = min(r.Chosen, len(r.rivals)-1)
		r.Enter(change(slices.Clone(r.rivals)), r.Field.Step())
	}
}

// Retune gives the chosen run another α. To keep the race fair, it is run again from the start.
func (r *Race) Retune(alpha engine.Rate) {
	r.edit(func(rivals []engine.Settings) []engine.Settings {
		if rule := rivals[r.Chosen].Solver; rule.NoAlpha {
			r.lab.Notice = rule.Title + " chooses its own steps, and has no α."
		}
		rivals[r.Chosen].Alpha = alpha
		return rivals
	})
}

// Add enters a solver, with its α tuned.
func (r *Race) Add(rule *solver.Rule) {
	r.edit(func(rivals []engine.Settings) []engine.Settings {
		if len(rivals) == engine.MaxRacers {
			r.lab.Notice = "A race holds eight runs. Remove one first."
			return rivals
		}
		return append(rivals, engine.Settings{Solver: rule, Alpha: engine.Best})
	})
}

// Remove takes the chosen run out, unless it is the last.
func (r *Race) Remove() {
	r.edit(func(rivals []engine.Settings) []engine.Settings {
		if len(rivals) == 1 {
			return rivals
		}
		return slices.Delete(rivals, r.Chosen, r.Chosen+1)
	})
}

// ToggleUnit times the race in passes over the data or in steps, from the start.
func (r *Race) ToggleUnit() {
	o := &r.lab.Options
	o.CountPasses(!o.Passes)
	r.Field.ByPasses = o.Passes
	r.Field.Seek(0)
	if o.Iters != engine.UntilConverged { // the runs end elsewhere now
		r.Enter(r.rivals, 0)
	}
}

// Scene returns the options that reopen the race.
func (r *Race) Scene() options.Options {
	o := r.lab.Scene()
	o.Step, o.Changes, o.Mistake, o.Passes = r.Field.Step(), nil, nil, r.Field.ByPasses
	o.AlphaChosen = false // each run has its own
	o.UseSolver(o.Solver)
	for _, run := range r.Field.Runs {
		entrant := options.Entrant{Solver: run.Solver}
		if !run.Solver.NoAlpha {
			entrant.Alpha = new(engine.Rate(run.FirstRate()))
		}
		o.Entrants = append(o.Entrants, entrant)
	}
	return o
}
