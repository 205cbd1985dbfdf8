package cli

import (
	"math"
	"slices"

	"github.com/descent/descent/engine"
	"github.com/descent/descent/tui/coach"
	"github.com/descent/descent/tui/options"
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

	Predictions []number `json:"predictions"`
	Notes       []string `json:"notes"`

	verdict string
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

func resultOf(source *options.Source, run *engine.Run, inputs [][]float64) result {
	d, none := run.Diagnose(), number(math.NaN())
	r := result{
		Features: source.Inputs(), Solver: run.Solver.Name, Alpha: number(run.Rate()), Iterations: run.Step(), Status: d.Outcome(),
		Theta: numbers(run.Theta()), Cost: number(run.Cost()), TestCost: number(run.TestCost()),
		AlphaLimit: number(run.Limit()), AlphaBest: number(run.BestRate()), ExactCost: none, R2: none, Condition: none,
		Predictions: []number{}, Notes: dataNotes(source, run), verdict: coach.Run(run, d).ForFlags(),
	}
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
