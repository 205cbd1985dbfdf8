package lab

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/descent/descent/datasets"
	"github.com/descent/descent/engine"
	"github.com/descent/descent/engine/data"
	"github.com/descent/descent/tui/chart"
	"github.com/descent/descent/tui/options"
	"github.com/descent/descent/tui/text"
	"gonum.org/v1/gonum/floats"
)

// SetAlpha goes on from the current θ with another α. After a rewind it branches, and on a run
// that has ended it restarts.
func (l *Lab) SetAlpha(alpha engine.Rate) {
	run := l.Run
	l.tuning.Drop()
	switch {
	case run.Solver.NoAlpha:
		l.Notice = run.Solver.Title + text.Keys(" chooses its own steps, and has no α. Press [o] for another solver.")
	case l.pending != nil || run.Ended() || run.Mistake != nil || run.Step() == 0:
		l.Restart(func(o *options.Options) { o.ChooseAlpha(alpha) })
	case alpha <= 0:
		problem, settings := run.Problem, run.Retuned(alpha)
		l.Jobs.Do(&l.tuning, l.heavy() || triesWholeRuns(settings), func(context.Context) (func(), error) {
			tuned, err := problem.Start(settings)
			if err != nil {
				return nil, err
			}
			return func() { l.SetAlpha(engine.Rate(tuned.FirstRate())) }, nil
		})
	default:
		if run.Furthest() > run.Step() {
			l.Ghost = l.furthest()
		}
		run.SetAlpha(float64(alpha))
		l.Options.ChooseAlpha(engine.Rate(run.FirstRate()))
		l.Options.Changes = run.Changes
		l.shown = l.Options
	}
}

// SetTau changes the width of the local fit. Zero leaves it to cross-validation.
func (l *Lab) SetTau(tau engine.Rate) {
	l.Options.Tau = max(float64(tau), 0)
	l.shown.Tau = l.Options.Tau
}

// CycleScaling goes from none to std to mean.
func (l *Lab) CycleScaling() {
	l.Restart(func(o *options.Options) {
		o.Scaling = data.Scalings[(slices.Index(data.Scalings, o.Scaling)+1)%len(data.Scalings)]
	})
}

// ShiftDegree adds or removes a power of each feature.
func (l *Lab) ShiftDegree(by int) {
	l.Restart(func(o *options.Options) { o.Degree = min(max(o.Degree+by, 1), data.MaxDegree) })
}

// ShiftLambda multiplies the ridge penalty by a power of ten. Below a millionth it is off.
func (l *Lab) ShiftLambda(by int) {
	l.Restart(func(o *options.Options) {
		switch {
		case o.Lambda == 0 && by > 0:
			o.Lambda = 0.001
		case o.Lambda <= 1e-6 && by < 0:
			o.Lambda = 0
		default:
			o.Lambda = min(engine.TimesTen(o.Lambda, by), 1e100)
		}
	})
}

// CycleHoldout keeps back none, a quarter or half of the rows.
func (l *Lab) CycleHoldout() {
	l.Restart(func(o *options.Options) { o.Holdout = math.Mod(math.Floor(4*o.Holdout+1), 3) / 4 })
}

// StartAt restarts from a point of the contour map. Any other parameters start as before.
func (l *Lab) StartAt(p chart.Point) {
	position := slices.Clone(l.Run.Origin())
	a, b := l.Pair()
	position[b], position[a] = p.Y, p.X
	if l.Slice.IsOf(l.Run.Origin()) {
		position = l.Slice.Theta(p.X, p.Y)
	}
	l.Restart(func(o *options.Options) {
		o.Start = l.Run.Unscale(position)
		for j, t := range o.Start {
			o.Start[j] = text.Rounded(t, 6)
		}
	})
}

// AddPrediction predicts for a typed input.
func (l *Lab) AddPrediction(typed string) error {
	inputs, err := l.Source.ReadInputs(typed)
	if err != nil {
		return cmp.Or(errors.Unwrap(errors.Unwrap(err)), err)
	}
	kept := max(len(l.Predict)-3, 0)
	l.Predict = slices.Concat(l.Predict[kept:], inputs)
	l.shown.Predict = slices.Concat(l.shown.Predict[kept:], []string{l.Source.ShowInput(inputs[0], text.Exact)})
	l.Options.Predict = l.shown.Predict
	return nil
}

// TogglePoint removes the row within reach of a point on the fit, or else adds one there.
// The file is not touched. The run is taken back to the same step, so the change shows at once.
func (l *Lab) TogglePoint(p, reach chart.Point) {
	if l.pending != nil {
		return
	}
	x, y, across, up, ok := l.rowAt(p)
	if !ok {
		return
	}
	source, step := *l.Source, l.Run.Step()
	if l.Run.Ending() == engine.Arrived {
		step = max(step, 10_000_000/l.Run.Work())
	}
	edit := func(context.Context, *options.Options) (*options.Source, error) {
		rows, nearest, least := source.Problem.Data, -1, 1.0
		for i := range rows.Y {
			distance := max(math.Abs(rows.X[across][i]-p.X)/reach.X, math.Abs(up(rows, i)-p.Y)/reach.Y)
			if distance <= least {
				nearest, least = i, distance
			}
		}
		switch {
		case nearest < 0:
			rows = rows.With(x, y)
		case rows.Rows() == 1:
			return nil, errors.New("the last row cannot be removed")
		default:
			rows = rows.Without(nearest)
		}
		edited := source
		edited.Problem, edited.Edits = &engine.Problem{Data: rows, Test: source.Problem.Test}, source.Edits+1
		return &edited, nil
	}
	l.rebuild(l.edited(nil), l.heavy() || step*l.Run.Work() > 20_000_000, change{source: edit, step: step})
}

// rowAt returns the row that a point of the fit stands for, the feature that runs across the fit, and how
// high a row lies on it. Among classes, a new row is of the one that is least expected there.
func (l *Lab) rowAt(p chart.Point) (x []float64, y float64, across int, up func(*data.Data, int) float64, ok bool) {
	model := l.Run.Data
	x = model.Means()
	if l.ShowsPlane() {
		a, b := l.Features()
		x[a], x[b] = p.X, p.Y
		class := floats.MinIdx(model.Chances(l.Position(), x))
		return x, model.ClassValues[class], a, func(rows *data.Data, i int) float64 { return rows.X[b][i] }, true
	}
	across, ok = l.Feature()
	x[across], y, up = p.X, p.Y, func(rows *data.Data, i int) float64 { return rows.Y[i] }
	if model.Classify {
		y = model.ClassValues[min(max(int(math.Round(p.Y)), 0), 1)]
		up = func(rows *data.Data, i int) float64 { return float64(slices.Index(model.ClassValues, rows.Y[i])) }
	}
	return x, y, across, up, ok && model.Outputs() == 1
}

// Choose changes a column's role: a feature in or out, or a new target.
func (l *Lab) Choose(column int, role datasets.Role) {
	if l.pending != nil {
		return
	}
	table, uses := l.Source.Table, slices.Clone(l.Source.Selection.Uses)
	target := slices.IndexFunc(uses, func(u datasets.Use) bool { return u.Role == datasets.Target })
	switch {
	case column == target:
		l.Notice = table.Columns[column].Name +
			text.Keys(" is the target. Press [y] on another column to make that the target.")
		return
	case role == datasets.Target && table.Columns[column].Kind == datasets.Date:
		l.Notice = table.Columns[column].Name + " holds dates, and the target must be a number or a class."
		return
	case role == datasets.Target:
		uses[target].Role = uses[column].Role
		if table.Columns[column].Kind == datasets.Text && table.Columns[target].Kind != datasets.Text {
			uses[target].Role = datasets.Feature // it was the target only for want of this one
		}
		target = column
		uses[target].Role = datasets.Target
	case uses[column].Role == datasets.Feature:
		uses[column].Role = datasets.Unused
	default:
		uses[column].Role = datasets.Feature
	}
	o := l.edited(func(o *options.Options) {
		// An α that suited the old columns says nothing about the new ones.
		o.ChooseAlpha(engine.Auto)
		o.X, o.Y, o.Drop, o.Start, o.Predict = nil, table.Ref(target), nil, nil, nil
		if role == datasets.Target {
			o.Loss = nil
		}
		for i, use := range uses {
			if use.Role == datasets.Feature {
				o.X = append(o.X, table.Ref(i))
			}
		}
	})
	if o.X == nil {
		l.Notice = "A fit needs at least one feature: add another before you drop this one."
		return
	}
	test := l.Source.Test
	l.rebuild(o, l.heavy() || table.Rows > 10_000,
		change{fresh: true, source: func(_ context.Context, o *options.Options) (*options.Source, error) {
			return o.Choose(table, test)
		}})
}
