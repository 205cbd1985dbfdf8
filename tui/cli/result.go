package cli

import (
	"fmt"
	"math"
	"slices"

	"github.com/descent/descent/engine"
	"github.com/descent/descent/engine/data"
	"github.com/descent/descent/tui/coach"
	"github.com/descent/descent/tui/export"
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
	Classes     []string `json:"classes"`

	Hidden     []int   `json:"hidden"`
	Activation *string `json:"activation"`
	Init       *string `json:"init"`

	Loss       *string  `json:"loss"`
	Delta      *float64 `json:"delta"`
	Penalty    *string  `json:"penalty"`
	Lambda     *float64 `json:"lambda"`
	Solver     string   `json:"solver"`
	Alpha      number   `json:"alpha"`
	Beta       *float64 `json:"beta"`
	Beta2      *float64 `json:"beta2"`
	Schedule   *string  `json:"schedule"`
	Warmup     *int     `json:"warmup"`
	Batch      *int     `json:"batch"`
	Seed       uint64   `json:"seed"`
	Scale      *string  `json:"scale"`
	Iterations int      `json:"iterations"`
	Status     string   `json:"status"`

	Theta        []number `json:"theta"`
	ThetaScaled  []number `json:"theta_scaled"`
	Gradient     []number `json:"gradient"`
	ExactTheta   []number `json:"exact_theta"`
	NearestTheta []number `json:"nearest_theta"`
	Cost         number   `json:"cost"`
	ExactCost    number   `json:"exact_cost"`
	TestCost     number   `json:"test_cost"`
	R2           number   `json:"r2"`
	Rank         *int     `json:"rank"`

	Train         *measures `json:"train"`
	Test          *measures `json:"test"`
	LeastTestStep *int      `json:"least_test_step"`
	LeastTestCost *number   `json:"least_test_cost"`

	AlphaLimit number `json:"alpha_limit"`
	AlphaBest  number `json:"alpha_best"`
	Condition  number `json:"condition"`

	Centred          *centred  `json:"centred"`
	Predictions      []any     `json:"predictions"`
	PredictedClasses []*string `json:"predicted_classes"`
	Notes            []string  `json:"notes"`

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

// runNotes is dataNotes, and what there is to say of the flags and of the exact θ.
func (a *app) runNotes(l *study.Set, runs ...*engine.Run) []string {
	notes := append(dataNotes(l.Source, l.Run), a.given.Notes(&l.Options, runs...)...)
	shifted := func(run *engine.Run) bool { return run.NearsAnother() && run.Data.Outputs() > 1 }
	if slices.ContainsFunc(runs, shifted) {
		notes = append(notes, "adding the same to every class's θ changes no probability, so many θ are exact; "+
			"a run is judged by the nearest")
	}
	return notes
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
		Status: d.Outcome(), Seed: run.Seed,
		Theta: numbers(run.Theta()), Cost: number(run.Cost()), TestCost: number(run.TestCost()),
		AlphaLimit: number(run.ExactLimit()), AlphaBest: number(run.BestRate()), ExactCost: none, R2: none,
		Condition: none,
		Gradient:  numbers(run.Slope()), Notes: slices.Clip(notes), verdict: coach.Run(run, d, false).ForFlags(),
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
	r.predict(run, inputs)
	if run.Solver.UsesBeta {
		r.Beta = &run.Beta
	}
	if run.Solver.Beta2 > 0 {
		r.Beta2 = new(run.Beta2InForce())
	}
	if !run.Solver.NoAlpha {
		r.Schedule, r.Warmup = &run.ScheduleInForce().Name, &run.Warmup
	}
	if f := run.Function; f != nil && f.MinimumNear(run.Position()) >= 0 && !f.Trough() {
		m := f.Minima[f.MinimumNear(run.Position())]
		r.ExactTheta, r.ExactCost = numbers([]float64{m.X, m.Y}), number(m.Cost)
		r.NearestTheta = r.ExactTheta
	}
	if run.Data != nil {
		r.describeFit(run)
		r.DroppedRows = &source.Selection.Dropped
	}
	return r
}

// describeFit fills in what only a run on data has.
func (r *result) describeFit(run *engine.Run) {
	fit := run.Data
	r.Rows, r.Target, r.Classes, r.Batch = new(fit.All.Rows()), &fit.All.Target, fit.Classes, new(fit.Train.Rows())
	r.Loss, r.Scale, r.ThetaScaled = &run.Loss.Name, new(string(run.Scaling)), numbers(run.Position())
	for _, term := range fit.Terms {
		r.Terms = append(r.Terms, term.Name)
	}
	if run.Batches != nil {
		r.Batch = &run.Batches.Size
	}
	if run.Network != nil {
		r.Hidden, r.Activation, r.Init = run.Hidden.Units(), &run.Activation.Name, &run.Init.Name
	}
	if run.Loss.UsesDelta {
		r.Delta = &fit.Delta
	}
	if run.Lambda > 0 {
		r.Penalty, r.Lambda = &run.Penalty.Name, &run.Lambda
	}
	if run.HoldsOut() {
		step, cost := run.LeastTest()
		r.TestRows, r.LeastTestStep, r.LeastTestCost = new(fit.Test.Rows()), &step, new(number(cost))
	}
	if bowl := run.Bowl; bowl != nil {
		r.ExactTheta, r.ExactCost = numbers(bowl.Exact.Theta), number(run.Least())
		r.Rank, r.Condition = new(bowl.Rank()), number(bowl.Condition())
	} else if run.Exact() != nil {
		r.ExactTheta, r.ExactCost = numbers(run.Unscale(run.Exact())), number(run.Least())
	}
	r.NearestTheta = r.ExactTheta
	if run.NearsAnother() {
		r.NearestTheta = numbers(run.Unscale(run.Nearest(run.Position())))
	}
}

// measure adds what takes a pass over the rows.
func (r *result) measure(run *engine.Run) {
	if run.Data == nil {
		return
	}
	r.Train = measuresOf(run, run.Position(), run.Data.Train)
	if run.HoldsOut() {
		r.Test = measuresOf(run, run.Position(), run.Data.Test)
	}
	if r.Train.R2 != nil {
		r.R2 = *r.Train.R2
	}
}

// baselineNotes warn of an accuracy that takes no skill.
func baselineNotes(run *engine.Run) (notes []string) {
	if run.Data == nil || !run.Loss.Classifies() {
		return nil
	}
	judge := func(noun string, rows *data.Data) {
		if m := run.Data.Measure(run.Position(), rows); m.Accuracy <= m.Baseline {
			notes = append(notes, fmt.Sprintf("the accuracy on the %ss, %s, is no better than always naming the "+
				"commonest class, %s", noun, text.Percent(m.Accuracy), className(run, run.Data.Classes[m.Commonest])))
		}
	}
	judge("training row", run.Data.Train)
	if run.HoldsOut() {
		judge(testNoun(run), run.Data.Test)
	}
	return notes
}

// measures say how well a θ does on some rows. They have the fields for numbers, or those for classes.
type measures struct {
	Cost      number  `json:"cost"`
	RMSE      *number `json:"rmse,omitempty"`
	MAE       *number `json:"mae,omitempty"`
	R2        *number `json:"r2,omitempty"`
	Accuracy  *number `json:"accuracy,omitempty"`
	Confusion [][]int `json:"confusion,omitempty"`
}

func measuresOf(run *engine.Run, theta []float64, rows *data.Data) *measures {
	m := run.Data.Measure(theta, rows)
	if run.Loss.Classifies() {
		return &measures{Cost: number(m.Cost), Accuracy: new(number(m.Accuracy)), Confusion: m.Confusion}
	}
	if bowl := run.Bowl; bowl != nil { // it keeps more digits
		m.Cost = bowl.TestCost(theta)
		if rows == bowl.Train {
			m.Cost, m.R2 = bowl.TrainCost(theta), bowl.R2(theta)
		}
		m.RMSE = math.Sqrt(2 * m.Cost)
	}
	return &measures{Cost: number(m.Cost), RMSE: new(number(m.RMSE)), MAE: new(number(m.MAE)), R2: new(number(m.R2))}
}

// predict leaves null where an input is nil.
func (r *result) predict(run *engine.Run, inputs [][]float64) {
	predict := export.Predictor(run, run.Position())
	r.Predictions = make([]any, len(inputs))
	if run.Data != nil && run.Loss.Classifies() {
		r.PredictedClasses = make([]*string, len(inputs))
	}
	for i, x := range inputs {
		if x == nil {
			continue
		}
		values, class := predict(x)
		r.Predictions[i] = number(values[0])
		if len(values) > 1 {
			r.Predictions[i] = numbers(values)
		}
		if class != "" {
			r.PredictedClasses[i] = &class
		}
	}
}
