package fit_test

import (
	"math"
	"testing"

	"github.com/descent/descent/engine/data"
	"github.com/descent/descent/engine/fit"
	"github.com/descent/descent/engine/internal/sample"
	"github.com/descent/descent/engine/leastsq"
	"github.com/descent/descent/engine/loss"
	"github.com/descent/descent/engine/model"
	"github.com/descent/descent/engine/penalty"
	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/floats"
)

func objective(t *testing.T, rows *data.Data, l *loss.Loss, lambda float64) *fit.Objective {
	t.Helper()
	design, err := data.NewDesign(rows, nil, data.Shape{Classify: l.Classifies()})
	if err != nil {
		t.Fatal(err)
	}
	parts := fit.Parts{Model: model.Linear{}, Loss: l, Delta: 0.7, Penalty: penalty.Ridge, Lambda: lambda}
	o, err := fit.New(design.Scale(data.Std), parts)
	if err != nil {
		t.Fatal(err)
	}
	return o
}

func TestEveryLossHasTheGradientOfItsCost(t *testing.T) {
	rows := sample.Curved(1, 9000, 3, 2)
	for i, y := range rows.Y {
		rows.Y[i] = float64(int(math.Abs(y)) % 2)
	}
	for _, l := range loss.Losses {
		o := objective(t, rows, l, 300)
		theta, got := []float64{0.3, -1, 0.5, 2, 0.1, 0, 0, 0}[:o.Parameters()], o.DefaultStart()
		cost := o.Eval(theta, got)
		want := fd.Gradient(nil, func(at []float64) float64 { return o.Eval(at, o.DefaultStart()) }, theta,
			&fd.Settings{Formula: fd.Central})
		ridge := 300 * (1 + 0.25 + 4) / (2 * 9000.0)
		if !floats.EqualApprox(got, want, 1e-7) || math.Abs(cost-o.TrainCost(theta)-ridge) > 1e-12 {
			t.Errorf("%s: J is %v and the gradient %v, want %v", l.Name, cost, got, want)
		}
	}
}

func TestTheFastObjectiveIsTheSameCost(t *testing.T) {
	rows := sample.Curved(2, 700, 4, 10)
	fast, err := leastsq.New(rows, data.Shape{}, data.Std, 5)
	if err != nil {
		t.Fatal(err)
	}
	theta, got, want := []float64{1, 2, -1, 0.5, 3}, make([]float64, 5), make([]float64, 5)
	got = append(got, fast.Eval(theta, got))
	want = append(want, objective(t, rows, loss.Squared, 5).Eval(theta, want))
	if !floats.EqualApprox(got, want, 1e-12) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestBatchGradientIsTheMeanOverItsRows(t *testing.T) {
	for _, c := range []struct{ features, size int }{{9, 1}, {10, 7}, {10, 20_000}} {
		o := objective(t, sample.Curved(4, 30_011, c.features, 3), loss.Squared, 0)
		b, theta := o.InBatches(c.size, 5), floats.Span(make([]float64, c.features+1), -1, 2)
		check := func(step int) {
			got, want := make([]float64, len(theta)), make([]float64, len(theta))
			for k := range b.Count(step) {
				i := b.Index(step, k)
				x := o.Expand(o.Train.Row(i))
				floats.AddScaled(want, (floats.Dot(x, theta)-o.Train.Y[i])/float64(b.Count(step)), x)
			}
			b.Gradient(step, theta, got)
			if !floats.EqualApprox(got, want, 1e-11) {
				t.Fatalf("batch of %d, step %d: got %v, want %v", c.size, step, got, want)
			}
		}
		for step := range b.PerPass * 3 / 2 {
			check(step)
		}
		for jump := range 10 {
			check(jump * 7919 % (3 * b.PerPass))
		}
	}
}
