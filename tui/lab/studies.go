package lab

import (
	"context"
	"fmt"
	"slices"

	"github.com/descent/descent/datasets"
	"github.com/descent/descent/engine"
	"github.com/descent/descent/engine/linear"
	"github.com/descent/descent/engine/solver"
	"github.com/descent/descent/tui/figure"
	"github.com/descent/descent/tui/text"
)

type dropsKey struct {
	solver             *solver.Rule
	alpha, beta, decay float64
}

// ToggleDrops shows or clears the grid of starts.
func (l *Lab) ToggleDrops() {
	l.showDrops, l.Drops = !l.showDrops, nil
	l.drops.forget()
}

// NeedDrops keeps the grid of starts, if it is on show, in step with the solver and α.
func (l *Lab) NeedDrops() {
	key := dropsKey{l.Run.Solver, 0, l.Run.Beta, l.Run.Decay}
	if !l.Run.Solver.NoAlpha {
		key.alpha = l.Run.Rate()
	}
	if l.showDrops && l.drops.stale(key) {
		run := l.Run.Clone()
		l.do(&l.drops.lane, true, func(context.Context) (func(), error) {
			drops := run.Drops()
			return func() { l.Drops = drops }, nil
		})
	}
}

// NeedSummaries makes sure that each column of the table has been summarised.
func (l *Lab) NeedSummaries() {
	table := l.Source.Table
	if table == nil || !l.summaries.stale(table) {
		return
	}
	l.Summaries = nil
	l.do(&l.summaries.lane, table.Rows*len(table.Columns) > 100_000, func(context.Context) (func(), error) {
		summaries := make([]datasets.Summary, len(table.Columns))
		for i, column := range table.Columns {
			summaries[i] = column.Summarise()
		}
		return func() { l.Summaries = summaries }, nil
	})
}

type localKey struct {
	prepared *figure.Local
	tau      float64
	feature  int
	query    string
}

// NeedLocal keeps the local fit in step with the data, τ and the query.
func (l *Lab) NeedLocal() {
	model := l.Run.Model
	if model == nil {
		return
	}
	data := model.Train
	heavy := data.Rows()*len(data.X) > 500
	if l.validation.stale(data) {
		l.local.forget()
		l.prepared, l.Local = nil, nil
		l.do(&l.validation.lane, data.Rows()*len(data.X) > 60, func(context.Context) (func(), error) {
			local := linear.NewLocal(data)
			prepared := &figure.Local{Local: local, Validation: local.Validate()}
			return func() { l.prepared = prepared; l.NeedLocal() }, nil
		})
	}
	if l.prepared == nil {
		return
	}
	query, tau := l.Query(), l.Tau()
	feature, _ := l.Feature()
	if l.local.stale(localKey{l.prepared, tau, feature, fmt.Sprint(query)}) {
		from := l.prepared
		if l.Local != nil {
			from = l.Local
		}
		l.do(&l.local.lane, heavy, func(context.Context) (func(), error) {
			local := from.At(query, feature, tau)
			return func() { l.Local = local }, nil
		})
	}
}

// Tau is the width asked for, or else the one that cross-validation chose.
func (l *Lab) Tau() float64 {
	if l.Options.Tau == 0 && l.prepared != nil {
		return l.prepared.Validation.Best
	}
	return l.Options.Tau
}

// SetTau changes the width of the local fit. Zero leaves it to cross-validation.
func (l *Lab) SetTau(tau engine.Rate) {
	l.Options.Tau = max(float64(tau), 0)
	l.shown.Tau = l.Options.Tau
}

// Query is where the local line is fitted: where it was put, or else at the first input to
// predict for, or else in the middle of the data.
func (l *Lab) Query() []float64 {
	switch {
	case l.query != nil:
		return l.query
	case len(l.Predict) > 0:
		return l.Predict[0]
	}
	return l.Run.Model.Means()
}

// MoveQuery sets the query's value of the feature on show.
func (l *Lab) MoveQuery(value float64) {
	feature, _ := l.Feature()
	l.query = slices.Clone(l.Query())
	l.query[feature] = text.Rounded(value, 12)
}
