package cli

import (
	"io"

	"github.com/descent/descent/engine/linear"
	"github.com/descent/descent/tui/export"
	"github.com/descent/descent/tui/figure"
	"github.com/descent/descent/tui/lab"
	"github.com/descent/descent/tui/options"
	"github.com/descent/descent/tui/text"
	"github.com/spf13/cobra"
)

func (a *app) fitCommand() *cobra.Command {
	var trace string
	command := a.takeData(&cobra.Command{
		Use:   "fit [DATA]",
		Short: "Run once, and report θ beside the exact answer",
		Example: `  descent fit heights --iters 1500
  descent fit sales.csv --x price,ads --y revenue --predict 9.5,200
  descent fit houses --solver adam --alpha auto --json
  descent fit line --iters 5 --trace -`,
		RunE: func(_ *cobra.Command, data []string) error { return a.fit(data, trace) },
	}, options.Reading|options.Running|options.Predicting)
	command.Flags().StringVar(&trace, "trace", "", "write step, α, J and θ to a CSV `FILE`; - is standard output")
	a.takeJSON(command)
	a.takeForce(command)
	return command
}

func (a *app) fit(data []string, trace string) error {
	o, err := a.oneRun(data)
	if err != nil {
		return err
	} else if trace == "-" && a.json {
		return options.Usage("--json and --trace - both want standard output: give --trace a file")
	}
	l, err := a.openToWrite(o, trace)
	if err != nil {
		return err
	}
	l.Run.Finish()
	if trace != "" {
		if err = a.save(trace, func(w io.Writer) error { return export.Trace(w, l.Run) }); err != nil {
			return err
		}
	}

	r := resultOf(l.Source, l.Run, o.Predict)
	switch {
	case a.json:
		a.notes(r.Notes)
		err = a.out.object(r)
	case trace == "-":
		a.notes(r.Notes)
	default:
		a.notes(dataNotes(l.Source, l.Run))
		a.report(l, r)
	}
	if err == nil && r.Status == "diverged" {
		return errDiverged
	}
	return err
}

func precise(x number) string { return text.Short(float64(x), 10) }

func (a *app) report(l *lab.Lab, r result) {
	run, model := l.Run, l.Run.Model
	how := run.Solver.Title
	if !run.Solver.NoAlpha {
		how += ", α " + text.Brief(run.Rate())
	}
	if r.AlphaLimit > 0 {
		how += " (limit " + text.Brief(run.Limit()) + ")"
	}
	if model != nil {
		how += ", scaling " + string(run.Scaling)
	}
	a.out.line(l.Source.Summary()[0])
	a.out.line(how + ": " + r.Status + " after " + text.Plural(r.Iterations, "step") + "\n")

	rows := [][]string{{"", "found", "exact"}}
	scaled := model != nil && run.Scaling != linear.None
	if scaled {
		rows[0] = append(rows[0], "found, scaled")
	}
	for j, t := range r.Theta {
		row := []string{figure.Parameter(run, j), precise(t), "–"}
		if model != nil && model.Terms[j].Power > 0 {
			row[0] += " " + text.Cut(r.Terms[j], 28)
		}
		if r.ExactTheta != nil {
			row[2] = precise(r.ExactTheta[j])
		}
		if scaled {
			row = append(row, precise(r.ThetaScaled[j]))
		}
		rows = append(rows, row)
	}
	rows = append(rows, []string{"J", precise(r.Cost), precise(r.ExactCost)})
	if model != nil {
		if model.Test != nil {
			rows = append(rows, []string{"J on " + text.Plural(model.Test.Rows(), "held-out row"), precise(r.TestCost), precise(number(model.TestCost(model.Solution())))})
		}
		rows = append(rows, []string{"R²", text.Short(float64(r.R2), 6), text.Short(model.R2(model.Solution()), 6)})
	}
	for i, x := range l.Predict {
		row := []string{"predict " + text.Cut(text.List(x, text.Exact, ","), 24), precise(r.Predictions[i])}
		if model != nil {
			row = append(row, precise(number(model.Exact.At(x))))
		}
		rows = append(rows, row)
	}
	a.out.table(rows)
	a.out.line("")
	a.out.paragraph(r.verdict)
}
