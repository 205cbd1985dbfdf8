package lab

import (
	"context"
	"slices"

	"github.com/descent/descent/engine"
	"github.com/descent/descent/engine/linear"
	"github.com/descent/descent/engine/solver"
	"github.com/descent/descent/tui/figure"
	"github.com/descent/descent/tui/options"
)

// raceKey is what a race shares with the run. When it changes, the same entrants start again.
type raceKey struct {
	problem  *engine.Problem
	model    *linear.Model
	settings string
}

type sweepKey struct {
	raceKey
	solver *solver.Rule
}

func (l *Lab) raceKey() raceKey {
	key := raceKey{problem: l.Run.Problem, model: l.Run.Model}
	for _, flag := range []string{"start", "iters", "tol", "batch", "beta", "decay", "seed"} {
		key.settings += l.shown.Get(flag) + " "
	}
	return key
}

// NeedRace makes sure that there is a race, or one on its way. Unless told otherwise it races solvers.
func (l *Lab) NeedRace() {
	if l.race.stale(l.raceKey()) {
		clock := 0
		if l.Race == nil && l.shown.Racing() {
			clock = l.shown.Step
		}
		l.Race = nil
		l.Enter(l.rivals, clock)
	}
}

// RaceSolvers starts the ready race of solvers.
func (l *Lab) RaceSolvers() {
	l.Racer = 0
	l.Enter(nil, 0)
}

// RaceRates starts the ready race of learning rates.
func (l *Lab) RaceRates() {
	run := l.Run.Clone()
	l.Racer = 0
	l.startRace(0, run.RateRivals)
}

// Enter races the rivals' solvers and rates on the run's terms, and takes them to a moment.
func (l *Lab) Enter(rivals []engine.Settings, clock int) {
	l.rivals = rivals
	if rivals == nil {
		rivals = l.Run.SolverRivals()
	}
	entrants := make([]engine.Settings, len(rivals))
	for i, s := range rivals {
		entrants[i] = l.Run.Rival(s.Solver, s.Alpha)
	}
	l.startRace(clock, func() ([]engine.Settings, error) { return entrants, nil })
}

func (l *Lab) startRace(clock int, entrants func() ([]engine.Settings, error)) {
	problem, race, kept := l.Run.Problem, &engine.Race{ByPasses: l.Options.Passes}, []*engine.Run{}
	if l.Race != nil {
		for _, run := range l.Race.Runs {
			kept = append(kept, run.Clone())
		}
	}
	inPasses := l.Options.InPasses
	l.do(&l.race.lane, true, func(context.Context) (func(), error) {
		rivals, err := entrants()
		if err != nil {
			return nil, err
		}
		for _, s := range rivals {
			// A run that is already in the race need not be stepped again.
			s.InPasses = inPasses
			same := func(r *engine.Run) bool { return r.Solver == s.Solver && r.Alpha == s.Alpha && r.InPasses == inPasses }
			var run *engine.Run
			if i := slices.IndexFunc(kept, same); i >= 0 {
				run = kept[i].Clone()
			} else if run, err = problem.Start(s); err != nil {
				return nil, err
			}
			race.Runs = append(race.Runs, run)
		}
		race.Seek(clock)
		return func() {
			if l.Race != nil && clock > 0 {
				race.Seek(l.Race.Step()) // the race went on meanwhile
			}
			l.Race, l.rivals, l.Racer = race, rivals, min(l.Racer, len(rivals)-1)
		}, nil
	})
}

// Entering reports whether a new race, or a change to this one, is on its way.
func (l *Lab) Entering() bool { return l.race.cancel != nil }

// editRace changes the list of runs, without stopping the others.
func (l *Lab) editRace(edit func(rivals []engine.Settings) []engine.Settings) {
	if l.Race != nil && l.rivals != nil {
		l.Racer = min(l.Racer, len(l.rivals)-1)
		l.Enter(edit(slices.Clone(l.rivals)), l.Race.Step())
	}
}

// Retune gives the chosen run another α. To keep the race fair, it is run again from the start.
func (l *Lab) Retune(alpha engine.Rate) {
	l.editRace(func(rivals []engine.Settings) []engine.Settings {
		if rule := rivals[l.Racer].Solver; rule.NoAlpha {
			l.Notice = rule.Title + " chooses its own steps, and has no α."
		}
		rivals[l.Racer].Alpha = alpha
		return rivals
	})
}

// AddRacer enters a solver, with its α tuned.
func (l *Lab) AddRacer(rule *solver.Rule) {
	l.editRace(func(rivals []engine.Settings) []engine.Settings {
		if len(rivals) == engine.MaxRacers {
			l.Notice = "A race holds eight runs. Remove one first."
			return rivals
		}
		return append(rivals, engine.Settings{Solver: rule, Alpha: engine.Best})
	})
}

// RemoveRacer takes the chosen run out, unless it is the last.
func (l *Lab) RemoveRacer() {
	l.editRace(func(rivals []engine.Settings) []engine.Settings {
		if len(rivals) == 1 {
			return rivals
		}
		return slices.Delete(rivals, l.Racer, l.Racer+1)
	})
}

// ToggleUnit times the race in passes over the data or in steps, from the start.
func (l *Lab) ToggleUnit() {
	l.Options.CountPasses(!l.Options.Passes)
	l.Race.ByPasses = l.Options.Passes
	l.Race.Seek(0)
	if l.Options.Iters != engine.UntilConverged { // the runs end elsewhere now
		l.Enter(l.rivals, 0)
	}
}

// TakeRacer makes the chosen run the current one, at the step that it has reached.
func (l *Lab) TakeRacer() {
	run := l.Race.Runs[l.Racer].Clone()
	l.Cancel()
	o := l.edited(func(o *options.Options) { o.Settings = run.Settings })
	o.Alpha, o.AlphaChosen = engine.Rate(run.FirstRate()), false
	l.adopt(o, l.Source, run, nil, false)
	l.Normal = false
}

// RaceScene returns the options that reopen the race.
func (l *Lab) RaceScene() options.Options {
	o := l.Scene()
	o.Step, o.Changes, o.Mistake, o.Passes = l.Race.Step(), nil, nil, l.Race.ByPasses
	o.AlphaChosen = false // each run has its own
	o.UseSolver(o.Solver)
	for _, run := range l.Race.Runs {
		entrant := options.Entrant{Solver: run.Solver}
		if !run.Solver.NoAlpha {
			entrant.Alpha = new(engine.Rate(run.FirstRate()))
		}
		o.Entrants = append(o.Entrants, entrant)
	}
	return o
}

// NeedSweep makes sure that the chosen run's solver has been swept over α.
func (l *Lab) NeedSweep() {
	if l.Race == nil || !l.sweep.stale(sweepKey{l.race.key, l.Race.Runs[l.Racer].Solver}) {
		return
	}
	run := l.Race.Runs[l.Racer].Clone()
	l.Sweep = nil
	l.do(&l.sweep.lane, true, func(context.Context) (func(), error) {
		sweep := &figure.Sweep{Solver: run.Solver.Name}
		if !run.Solver.NoAlpha {
			sweep.Trials, sweep.Patience = run.Sweep()
		}
		return func() { l.Sweep = sweep }, nil
	})
}
