package cli

import (
	"io"
	"strconv"
	"strings"

	"github.com/descent/descent/engine"
	"github.com/descent/descent/engine/data"
	"github.com/descent/descent/tui/export"
	"github.com/descent/descent/tui/figure"
	"github.com/descent/descent/tui/options"
	"github.com/descent/descent/tui/study"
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
		err = a.save(trace, func(w io.Writer) error { return export.Trace(w, l.Run) })
		if err != nil {
			return err
		}
	}

	digits := textDigits
	if a.json || trace == "-" {
		digits = jsonDigits
	}
	r := resultOf(l.Source, l.Run, l.Predict, a.runNotes(l, l.Run), digits)
	switch {
	case a.json:
		a.notes(r.Notes)
		err = a.out.object(r)
	case trace == "-":
		a.notes(r.Notes)
	default:
		a.notes(r.remarks)
		a.report(l, r)
	}
	if err == nil && r.Status == "diverged" {
		return errDiverged
	}
	return err
}

func precise(x number) string { return text.Short(float64(x), textDigits) }

func (a *app) report(l *study.Set, r result) {
	run, bowl := l.Run, l.Run.Bowl
	how := run.Solver.Title
	if !run.Solver.NoAlpha {
		how += ", α " + text.Brief(run.Rate())
	}
	if r.AlphaLimit > 0 {
		how += " (limit " + text.Brief(run.Limit()) + ")"
	}
	if run.Data != nil {
		how += ", scaling " + string(run.Scaling)
	}
	a.out.line(l.Source.Summary()[0])
	how += ": " + r.Status + " after " + text.Plural(r.Iterations, "step")
	switch {
	case run.Ending() != engine.Arrived:
	case run.Diagnose().Share > 1e-8:
		how += ", as close as rounding allows"
	default:
		how += ", to 8 digits"
	}
	a.out.line(how + "\n")

	rows := [][]string{{"", "found", "exact"}}
	scaled := run.Data != nil && run.Scaling != data.None
	if scaled {
		rows[0] = append(rows[0], "found, scaled")
	}
	for j, t := range r.Theta {
		row := []string{figure.Parameter(run, j), precise(t), "–"}
		if run.Data != nil && run.Data.Terms[j].Power > 0 {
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
	// beside adds a row of what the run has and, on a bowl, of what the exact θ has.
	beside := func(label string, show func(theta []float64) string) {
		rows = append(rows, []string{label, show(run.Position())})
		if bowl != nil {
			rows[len(rows)-1] = append(rows[len(rows)-1], show(bowl.Solution()))
		}
	}
	if run.HoldsOut() {
		beside("J on "+text.Plural(*r.TestRows, "held-out row"), func(theta []float64) string {
			return precise(number(run.Fit.TestCost(theta)))
		})
	}
	if bowl != nil {
		beside("R²", func(theta []float64) string { return text.Short(bowl.R2(theta), 6) })
	}
	for i, x := range l.Predict {
		beside("predict "+text.Cut(l.Source.ShowInput(x, text.Exact), 24), func(theta []float64) string {
			if run.Fit == nil {
				return precise(r.Predictions[i])
			}
			return precise(number(run.Fit.Hypothesis(theta)(x)))
		})
	}
	a.out.table(rows)
	a.out.line("")
	if r.Centred != nil {
		a.out.table(r.Centred.rows(bowl.Design))
		a.out.line("")
	}
	a.out.paragraph(r.verdict)
}

// rows lists each term of the centred form with its coefficient.
func (c *centred) rows(design *data.Design) [][]string {
	rows := [][]string{{"centred form: the sum of", "times"}, {"1", text.Short(float64(c.Theta[0]), c.digits)}}
	for j, centre := range c.Centres {
		base := text.Cut(design.Train.Features[j], 28)
		if centre != 0 {
			base = strings.Replace("("+base+" − "+text.Exact(float64(centre))+")", " − -", " + ", 1)
		}
		for power := 1; power <= design.Degree; power++ {
			term := base
			if power > 1 {
				term += "^" + strconv.Itoa(power)
			}
			rows = append(rows, []string{term, text.Short(float64(c.Theta[len(rows)-1]), c.digits)})
		}
	}
	return rows
}
