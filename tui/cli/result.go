package cli

import (
	"fmt"
	"math"
	"slices"

	"github.com/descent/descent/engine"
	"github.com/descent/descent/tui/coach"
	"github.com/descent/descent/tui/options"
	"github.com/descent/descent/tui/study"
	"github.com/descent/descent/tui/text"
)

// A result is a finished run, as --json prints it. What does not apply is null.
type result struct {
	Rows        *int     `json:"rows"`
	DroppedRows *int     `json:"dropped_rows"`
	TestRows    *int     `json:"test_rows"`
	Features    []string `json:"features"`
	Target      *string  `json:"target"`
	Terms       []string `json:"terms"`

	Solver     string  `json:"solver"`
	Alpha      number  `json:"alpha"`
	Scale      *string `json:"scale"`
	Iterations int     `json:"iterations"`
	Status     string  `json:"status"`

	Theta       []number `json:"theta"`
	ThetaScaled []number `json:"theta_scaled"`
	ExactTheta  []number `json:"exact_theta"`
	Cost        number   `json:"cost"`
	ExactCost   number   `json:"exact_cost"`
	TestCost    number   `json:"test_cost"`
	R2          number   `json:"r2"`
	Rank        *int     `json:"rank"`

	AlphaLimit number `json:"alpha_limit"`
	AlphaBest  number `json:"alpha_best"`
	Condition  number `json:"condition"`

	Centred     *centred `json:"centred"`
	Predictions []number `json:"predictions"`
	Notes       []string `json:"notes"`

	remarks []string // the notes, without the verdict
	verdict string
}

// centred is the fit in powers of x − centre, given where the digits of θ cannot reproduce it.
type centred struct {
	Centres []number `json:"centres"`
	Theta   []number `json:"theta"`

	digits int
	note   string
}

// How many digits of θ are printed.
const (
	textDigits = 10
	jsonDigits = 17
)

func centredForm(run *engine.Run, digits int) *centred {
	raw := run.Model.Write(run.Hypothesis(), run.Theta(), digits)
	if raw.Faithful || !text.Finite(raw.Miss) || run.Gap() > run.StartGap() {
		return nil
	}
	form := run.Model.WriteCentred(run.Hypothesis(), digits)
	note := fmt.Sprintf("θ's terms cancel, so its %d digits reproduce the fit only to within %s; ", digits, text.Short(raw.Miss, 2))
	if form.Faithful {
		note += "use the centred form, or --predict"
	} else {
		note += "the centred form does to within " + text.Short(form.Miss, 2) + ", and --predict is exact"
	}
	return &centred{numbers(form.Centres), numbers(form.Theta), form.Digits, note}
}

// runNotes is dataNotes, and what there is to say of the flags.
func (a *app) runNotes(l *study.Set, runs ...*engine.Run) []string {
	return append(dataNotes(l.Source, l.Run), a.given.Notes(&l.Options, runs...)...)
}

// dataNotes is what was left out, and which columns depend on each other.
func dataNotes(source *options.Source, run *engine.Run) []string {
	notes := []string{}
	if source.Selection != nil {
		notes = append(notes, source.Selection.Notes...)
	}
	if run != nil && run.Model != nil {
		if rank := coach.Rank(run.Model); rank != "" {
			notes = append(notes, rank)
		}
	}
	return notes
}

func resultOf(source *options.Source, run *engine.Run, inputs [][]float64, notes []string, digits int) result {
	d, none := run.Diagnose(), number(math.NaN())
	r := result{
		Features: source.Inputs(), Solver: run.Solver.Name, Alpha: number(run.Rate()), Iterations: run.Step(), Status: d.Outcome(),
		Theta: numbers(run.Theta()), Cost: number(run.Cost()), TestCost: number(run.TestCost()),
		AlphaLimit: number(run.Limit()), AlphaBest: number(run.BestRate()), ExactCost: none, R2: none, Condition: none,
		Predictions: []number{}, Notes: slices.Clip(notes), verdict: coach.Run(run, d, false).ForFlags(),
	}
	if run.Model != nil {
		r.Centred = centredForm(run, digits)
	}
	if r.Centred != nil {
		r.Notes = append(r.Notes, r.Centred.note)
	}
	r.remarks = r.Notes
	if d.Status != engine.Converged {
		r.Notes = append(slices.Clip(r.Notes), r.verdict)
	}
	model := run.Model
	if model == nil {
		if i := run.Function.MinimumNear(run.Position()); i >= 0 && !run.Function.Trough() {
			m := run.Function.Minima[i]
			r.ExactTheta, r.ExactCost = numbers([]float64{m.X, m.Y}), number(m.Cost)
		}
		for _, x := range inputs {
			r.Predictions = append(r.Predictions, number(run.Function.Value(x[0], x[1])))
		}
		return r
	}

	r.Rows, r.DroppedRows, r.Target = new(source.Problem.Data.Rows()), &source.Selection.Dropped, &model.Train.Target
	r.Scale, r.ThetaScaled, r.Rank = new(string(run.Scaling)), numbers(run.Position()), new(model.Rank())
	r.ExactTheta, r.ExactCost = numbers(model.Exact.Theta), number(run.Least())
	r.R2, r.Condition = number(model.R2(run.Position())), number(model.Condition())
	if model.Test != nil {
		r.TestRows = new(model.Test.Rows())
	}
	for _, term := range model.Terms {
		r.Terms = append(r.Terms, term.Name)
	}
	for _, x := range inputs {
		r.Predictions = append(r.Predictions, number(run.Hypothesis().At(x)))
	}
	return r
}
