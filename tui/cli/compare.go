package cli

import (
	"math"

	"github.com/descent/descent/tui/chart"
	"github.com/descent/descent/tui/coach"
	"github.com/descent/descent/tui/options"
	"github.com/descent/descent/tui/screen"
	"github.com/descent/descent/tui/study"
	"github.com/spf13/cobra"
)

func (a *app) compareCommand() *cobra.Command {
	command := a.takeData(&cobra.Command{
		Use:   "compare [DATA]",
		Short: "Race learning rates or solvers; with neither, seven tuned solvers",
		Example: `  descent compare houses --alpha 0.01,0.1,1,1.4 --iters 100
  descent compare heights --solver gd,momentum,adam --alpha best
  descent compare heights --solver gd:0.07,sgd:0.005 --passes`,
		RunE: func(_ *cobra.Command, data []string) error { return a.compare(data) },
	}, options.Reading|options.Running|options.Predicting|options.Racing)
	a.takeJSON(command)
	return command
}

// race holds the race that the flags describe, to its end or to --step.
func race(l *study.Set, o options.Options) error {
	if o.Mistake != nil || o.Changes != nil {
		return options.Usage("--mistake and --alpha-at are for one run, not a race")
	}
	if o.Alphas != nil || o.Entrants != nil {
		l.Race.Enter(o.Rivals(), 0)
	} else {
		l.Race.EnterSolvers()
	}
	if err := l.Settle(); err != nil {
		return err
	}
	if o.Step > 0 {
		l.Race.Field.Seek(o.Step)
	} else {
		l.Race.Field.Finish()
	}
	return nil
}

func (a *app) compare(data []string) error {
	o, err := a.options(data)
	if err != nil {
		return err
	}
	l, err := a.open(o)
	if err != nil {
		return err
	} else if err := race(l, o); err != nil {
		return err
	}
	notes := a.runNotes(l, l.Race.Field.Runs...)
	if a.given.Has("predict") && !a.json {
		notes = append(notes, options.NoEffect("predict", "--json"))
	}
	a.notes(notes)
	if !a.json {
		a.out.line(l.Source.Summary()[0])
		a.out.draw(40, 16, func(c chart.Canvas) { c.Draw(l.Race.Costs(), false) })
		a.out.draw(56, len(l.Race.Field.Runs)+3, func(c chart.Canvas) { screen.Ranking(c, l.Race.Field, -1) })
		a.out.paragraph(coach.Race(l.Race.Field).ForFlags())
		return nil
	}

	type racer struct {
		result
		Steps  *int   `json:"steps_to_target"`
		Passes number `json:"passes_to_target"`
	}
	var runs []racer
	for _, run := range l.Race.Field.Runs {
		r := racer{result: resultOf(l.Source, run, l.Predict, notes, jsonDigits), Passes: number(math.NaN())}
		r.measure(run)
		if steps, ok := run.Reached(); ok {
			r.Steps, r.Passes = &steps, number(steps)/number(run.StepsPerPass())
		}
		runs = append(runs, r)
	}
	return a.out.object(map[string]any{"runs": runs})
}
