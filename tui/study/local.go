package study

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/descent/descent/engine/data"
	"github.com/descent/descent/engine/local"
	"github.com/descent/descent/tui/figure"
	"github.com/descent/descent/tui/jobs"
	"github.com/descent/descent/tui/lab"
	"github.com/descent/descent/tui/text"
)

// Local is locally weighted regression on the Lab's training rows.
type Local struct {
	Fit *figure.Local // nil until it is worked out

	lab        *lab.Lab
	validated  *figure.Local // with no query yet
	query      []float64
	validation jobs.Memo[*data.Data]
	fitting    jobs.Memo[localKey]
}

type localKey struct {
	validated *figure.Local
	tau       float64
	feature   int
	query     string
}

func (l *Local) reset() {
	l.validation.Forget()
	l.fitting.Forget()
	l.Fit, l.validated, l.query = nil, nil, nil
}

// Prepare keeps the fit in step with the data, τ and the query.
func (l *Local) Prepare() {
	if l.lab.Run.Data == nil {
		return
	}
	rows := l.lab.Run.Data.Train
	size := rows.Rows() * len(rows.X)
	if l.validation.Stale(rows) {
		l.fitting.Forget()
		l.Fit, l.validated = nil, nil
		l.lab.Jobs.Do(&l.validation.Lane, size > 60, func(context.Context) (func(), error) {
			regression := local.New(rows)
			validated := &figure.Local{Regression: regression, Validation: regression.Validate()}
			return func() {
				l.validated = validated
				l.Prepare()
			}, nil
		})
	}
	query, tau := l.Query(), l.Tau()
	feature, _ := l.lab.Feature()
	if l.validated == nil || !l.fitting.Stale(localKey{l.validated, tau, feature, fmt.Sprint(query)}) {
		return
	}
	from := cmp.Or(l.Fit, l.validated)
	l.lab.Jobs.Do(&l.fitting.Lane, size > 500, func(context.Context) (func(), error) {
		fit := from.At(query, feature, tau)
		return func() { l.Fit = fit }, nil
	})
}

// Tau is the width asked for, or else the one that cross-validation chose.
func (l *Local) Tau() float64 {
	if l.lab.Options.Tau == 0 && l.validated != nil {
		return l.validated.Validation.Best
	}
	return l.lab.Options.Tau
}

// Query is where the line is fitted: where it was put, or else at the first input to predict for,
// or else in the middle of the data.
func (l *Local) Query() []float64 {
	switch {
	case l.query != nil:
		return l.query
	case len(l.lab.Predict) > 0:
		return l.lab.Predict[0]
	}
	return l.lab.Run.Data.Means()
}

// SetQuery puts the query at an input.
func (l *Local) SetQuery(x []float64) { l.query = x }

// MoveQuery sets the query's value of the feature on show.
func (l *Local) MoveQuery(value float64) {
	feature, _ := l.lab.Feature()
	l.query = slices.Clone(l.Query())
	l.query[feature] = text.Rounded(value, 12)
}
