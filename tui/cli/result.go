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

	Loss       *string `json:"loss"`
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
	raw := run.Bowl.Write(run.Position(), digits)
	if raw.Faithful || !text.Finite(raw.Miss) || run.Gap() > run.StartGap() {
		return nil
	}
	form := run.Bowl.WriteCentred(run.Position(), digits)
	note := fmt.Sprintf("θ's terms cancel, so its %d digits reproduce the fit only to within %s; ", digits,
		text.Short(raw.Miss, 2))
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
	if run != nil && coach.Rank(run.Bowl) != "" {
		notes = append(notes, coach.Rank(run.Bowl))
	}
	return notes
}

func resultOf(source *options.Source, run *engine.Run, inputs [][]float64, notes []string, digits int) result {
	d, none := run.Diagnose(), number(math.NaN())
	r := result{
		Features: source.Inputs(), Solver: run.Solver.Name, Alpha: number(run.Rate()), Iterations: run.Step(),
		Status: d.Outcome(),
		Theta:  numbers(run.Theta()), Cost: number(run.Cost()), TestCost: number(run.TestCost()),
		AlphaLimit: number(run.Limit()), AlphaBest: number(run.BestRate()), ExactCost: none, R2: none, Condition: none,
		Predictions: []number{}, Notes: slices.Clip(notes), verdict: coach.Run(run, d, false).ForFlags(),
	}
	if run.Bowl != nil {
		r.Centred = centredForm(run, digits)
	}
	if r.Centred != nil {
		r.Notes = append(r.Notes, r.Centred.note)
	}
	r.remarks = r.Notes
	if d.Status != engine.Converged {
		r.Notes = append(slices.Clip(r.Notes), r.verdict)
	}
	for _, x := range inputs {
		r.Predictions = append(r.Predictions, number(run.Predict(x)))
	}
	if f := run.Function; f != nil && f.MinimumNear(run.Position()) >= 0 && !f.Trough() {
		m := f.Minima[f.MinimumNear(run.Position())]
		r.ExactTheta, r.ExactCost = numbers([]float64{m.X, m.Y}), number(m.Cost)
	}
	if run.Data != nil {
		r.Rows, r.DroppedRows, r.Target = new(run.Data.All.Rows()), &source.Selection.Dropped, &run.Data.All.Target
		r.Loss, r.Scale, r.ThetaScaled = &run.Loss.Name, new(string(run.Scaling)), numbers(run.Position())
		for _, term := range run.Data.Terms {
			r.Terms = append(r.Terms, term.Name)
		}
	}
	if run.HoldsOut() {
		r.TestRows = new(run.Data.Test.Rows())
	}
	if bowl := run.Bowl; bowl != nil {
		r.ExactTheta, r.ExactCost = numbers(bowl.Exact.Theta), number(run.Least())
		r.Rank, r.R2, r.Condition = new(bowl.Rank()), number(bowl.R2(run.Position())), number(bowl.Condition())
	}
	return r
}
