package cli

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/descent/descent/engine"
	"github.com/descent/descent/engine/data"
	"github.com/descent/descent/engine/loss"
	"github.com/descent/descent/tui/export"
	"github.com/descent/descent/tui/figure"
	"github.com/descent/descent/tui/options"
	"github.com/descent/descent/tui/text"
)

func precise(x number) string { return text.Short(float64(x), textDigits) }

// report prints a finished run as text.
func (a *app) report(source *options.Source, run *engine.Run, inputs [][]float64, r result) {
	a.out.line(source.Summary()[0])
	a.out.line(howItRan(run, r) + "\n")
	var tables [][][]string
	first := [][]string{{"", "found"}, {"J", precise(r.Cost)}}
	if run.Network != nil {
		tables = append(tables, layerRows(run))
	} else {
		first = thetaRows(run, r)
	}
	tables = append(tables, slices.Concat(first, qualityRows(run), predictionRows(source, run, inputs)))
	if r.Centred != nil {
		tables = append(tables, r.Centred.rows(run.Bowl.Design))
	}
	if r.Classes != nil {
		tables = append(tables, confusionRows(run, "training rows", run.Data.Train))
	}
	if r.Classes != nil && run.HoldsOut() {
		tables = append(tables, confusionRows(run, testNoun(run)+"s", run.Data.Test))
	}
	for _, rows := range tables {
		a.out.table(rows)
		a.out.line("")
	}
	// Rounding alone can put the least of a level curve at any step.
	if run.HoldsOut() && *r.LeastTestCost < r.TestCost*(1-1e-6) {
		a.out.paragraph(fmt.Sprintf("Of the steps saved, the test cost was least at step %s: %s.",
			text.Count(*r.LeastTestStep), precise(*r.LeastTestCost)))
	}
	a.out.paragraph(r.verdict)
}

// describeCost names the loss, and what else sets the cost apart from plain least squares.
func describeCost(run *engine.Run) string {
	cost := "the " + run.Loss.Name + " loss"
	if run.Loss.UsesDelta {
		cost += " (δ " + text.Brief(run.Data.Delta) + ")"
	}
	if run.Data.Cross {
		cost += " on products of features"
	}
	if run.Lambda > 0 {
		cost += " with " + run.Penalty.Name + " λ " + text.Brief(run.Lambda)
	}
	return cost
}

func howItRan(run *engine.Run, r result) string {
	how := run.Solver.Title
	if run.Network != nil {
		how += " on a " + figure.Sizes(run, "-") + " " + run.Activation.Name + " network, with " + describeCost(run)
	} else if run.Data != nil && run.Bowl == nil {
		how += " on " + describeCost(run)
	}
	if !run.Solver.NoAlpha {
		how += ", α " + text.Brief(run.Rate())
	}
	limit := text.Brief(float64(r.AlphaLimit))
	if r.AlphaLimit > 0 && run.Bowl != nil {
		how += " (limit " + limit + ")"
	} else if r.AlphaLimit > 0 && text.Finite(float64(r.AlphaLimit)) {
		how += " (limit " + limit + " at this θ)"
	}
	if tuned := figure.Tuning(run); tuned != "" {
		how += ", " + tuned
	}
	if run.Data != nil {
		how += ", scaling " + string(run.Scaling)
	}
	how += ": " + r.Status + " after " + text.Plural(r.Iterations, "step")
	switch {
	case run.Ending() != engine.Arrived:
	case run.Diagnose().Share > 1e-8:
		how += ", as close as rounding allows"
	default:
		how += ", to 8 digits"
	}
	return how
}

// thetaRows has the exact θ that the run is judged by. Least squares also keeps its own, the shortest.
func thetaRows(run *engine.Run, r result) [][]string {
	headings, columns := []string{"", "found", "exact"}, [][]number{r.Theta, r.ExactTheta}
	switch {
	case !run.NearsAnother():
	case run.Bowl != nil:
		headings, columns = append(headings, "nearest exact"), append(columns, r.NearestTheta)
	default:
		headings[2], columns[1] = "nearest exact", r.NearestTheta
	}
	if run.Data != nil && run.Scaling != data.None {
		headings, columns = append(headings, "found, scaled"), append(columns, r.ThetaScaled)
	}
	rows := [][]string{headings}
	for j := range r.Theta {
		row := []string{figure.Parameter(run, j)}
		if role := figure.Multiplies(run, j); role != "" {
			row[0] += " " + role
		}
		if run.Data != nil && run.Data.Outputs() > 1 {
			row[0] = className(run, r.Classes[j/len(r.Terms)]) + ": " + row[0]
		}
		for _, theta := range columns {
			if theta == nil {
				row = append(row, "–")
			} else {
				row = append(row, precise(theta[j]))
			}
		}
		rows = append(rows, row)
	}
	return append(rows, []string{"J", precise(r.Cost), precise(r.ExactCost)})
}

// layerRows lists a small network's θ, and only counts a large one's.
func layerRows(run *engine.Run) [][]string {
	const most = 40
	theta := run.Theta()
	if len(theta) > most {
		return [][]string{{"θ has " + text.Plural(len(theta), "parameter") + "; --json lists them"}}
	}
	rows := [][]string{{"", "found"}}
	for j, t := range theta {
		rows = append(rows, []string{figure.Parameter(run, j) + " " + figure.Multiplies(run, j), precise(number(t))})
	}
	return rows
}

// beside is a row of what the run has, and of what the exact θ has if there is one.
func beside(run *engine.Run, label string, show func(theta []float64) string) []string {
	row := []string{label, show(run.Position())}
	if run.Bowl != nil {
		row = append(row, show(run.Exact()))
	} else if run.Exact() != nil {
		row = append(row, show(run.Nearest(run.Position())))
	}
	return row
}

func testNoun(run *engine.Run) string {
	if run.Holdout > 0 {
		return "held-out row"
	}
	return "test row"
}

func qualityRows(run *engine.Run) (rows [][]string) {
	if run.Data == nil {
		return nil
	}
	add := func(label string, digits int, of func(theta []float64) float64) {
		rows = append(rows, beside(run, label, func(theta []float64) string { return text.Short(of(theta), digits) }))
	}
	score := func(on string, part *data.Data) {
		switch {
		case run.Loss.Classifies():
			add("accuracy"+on, 4, func(theta []float64) float64 { return run.Data.Measure(theta, part).Accuracy })
		case run.Bowl != nil && part == run.Data.Train:
			add("R²", 6, run.Bowl.R2)
		default:
			add("R²"+on, 6, func(theta []float64) float64 {
				return engine.WithoutRounding(run.Data.Measure(theta, part).R2)
			})
		}
	}
	if run.Lambda > 0 {
		add("J without the penalty", textDigits, run.Fit.TrainCost)
	}
	if run.HoldsOut() {
		add("J on "+text.Plural(run.Data.Test.Rows(), testNoun(run)), textDigits, run.Fit.TestCost)
	}
	score("", run.Data.Train)
	if run.HoldsOut() {
		score(" on "+testNoun(run)+"s", run.Data.Test)
	}
	return rows
}

func predictionRows(source *options.Source, run *engine.Run, inputs [][]float64) (rows [][]string) {
	for _, x := range inputs {
		label := "predict " + text.Cut(source.ShowInput(x, text.Exact), 24)
		value := func(k int) func(theta []float64) string {
			return func(theta []float64) string {
				values, _ := export.Predictor(run, theta)(x)
				return precise(number(values[k]))
			}
		}
		if run.Data == nil || !run.Loss.Classifies() {
			rows = append(rows, beside(run, label, value(0)))
			continue
		}
		rows = append(rows, beside(run, label, func(theta []float64) string {
			_, class := export.Predictor(run, theta)(x)
			return className(run, class)
		}))
		classes := run.Data.Classes
		if run.Loss == loss.Logistic {
			classes = classes[1:]
		}
		for k, class := range classes {
			rows = append(rows, beside(run, "  P("+className(run, class)+")", value(k)))
		}
	}
	return rows
}

// confusionRows counts some rows by their true class, down, and by their likeliest, across.
func confusionRows(run *engine.Run, title string, part *data.Data) [][]string {
	rows := [][]string{{title}}
	for k, counts := range run.Data.Measure(run.Position(), part).Confusion {
		class := className(run, run.Data.Classes[k])
		rows[0] = append(rows[0], "called "+class)
		row := []string{"truly " + class}
		for _, count := range counts {
			row = append(row, text.Count(count))
		}
		rows = append(rows, row)
	}
	return rows
}

// rows lists each term of the centred form with its coefficient.
func (c *centred) rows(design *data.Design) [][]string {
	rows := [][]string{{"centred form: the sum of", "times"}, {"1", text.Short(float64(c.Theta[0]), c.digits)}}
	for j, centre := range c.Centres {
		base := text.Cut(design.Train.Features[j], 28, design.Train.Features...)
		if centre != 0 {
			base = strings.Replace("("+base+" − "+text.Exact(float64(centre))+")", " − -", " + ", 1)
		}
		for power := 1; power <= design.DegreeOf(j); power++ {
			term := base
			if power > 1 {
				term += "^" + strconv.Itoa(power)
			}
			rows = append(rows, []string{term, text.Short(float64(c.Theta[len(rows)-1]), c.digits)})
		}
	}
	return rows
}

func className(run *engine.Run, class string) string { return text.Cut(class, 20, run.Data.Classes...) }
