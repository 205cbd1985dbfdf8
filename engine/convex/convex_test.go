package convex_test

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/descent/descent/engine/convex"
	"github.com/descent/descent/engine/data"
	"github.com/descent/descent/engine/fit"
	"github.com/descent/descent/engine/loss"
	"github.com/descent/descent/engine/model"
	"github.com/descent/descent/engine/penalty"
	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

func objective(t *testing.T, rows *data.Data, scaling data.Scaling, parts fit.Parts) *convex.Objective {
	t.Helper()
	design, err := data.NewDesign(rows, nil, data.Shape{Classify: parts.Loss.Classifies()})
	if err != nil {
		t.Fatal(err)
	}
	parts.Model, parts.Penalty = model.Linear{}, cmp.Or(parts.Penalty, penalty.Ridge)
	byRows, err := fit.New(design.Scale(scaling), parts)
	if err != nil {
		t.Fatal(err)
	}
	return convex.New(byRows)
}

// randomRows have features of unlike sizes, and a target that suits the loss.
func randomRows(random *rand.Rand, l *loss.Loss, m, features int) *data.Data {
	rows := &data.Data{Target: "y", Y: make([]float64, m)}
	for j := range features {
		size, offset, column := math.Pow10(random.IntN(5)-2), 3*random.NormFloat64(), make([]float64, m)
		for i := range column {
			x := random.NormFloat64()
			column[i], rows.Y[i] = size*(x+offset), rows.Y[i]+x*float64(j%3-1)/2
		}
		rows.Features, rows.X = append(rows.Features, fmt.Sprint("x", j)), append(rows.X, column)
	}
	size := math.Pow10(random.IntN(7) - 3)
	for i, y := range rows.Y {
		y += random.NormFloat64()
		rows.Y[i] = size * (y + 5/(0.05+random.Float64()))
		if l.Classifies() {
			rows.Y[i] = min(max(math.Floor(y+1), 0), float64(min(l.Classes, 3)-1))
		}
	}
	return rows
}

// On a convex cost, a θ that no small move improves on is the minimum.
func TestNoMoveImprovesOnTheExactAnswer(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for round := range 300 {
		l := loss.Losses[round%len(loss.Losses)]
		rows := randomRows(random, l, 80+random.IntN(300), 1+random.IntN(5))
		if round%7 == 0 {
			rows.Features, rows.X = append(rows.Features, "copy"), append(rows.X, rows.X[0])
		}
		parts := fit.Parts{Loss: l, Penalty: penalty.Penalties[random.IntN(2)],
			Lambda: []float64{0, 0.1, 10}[random.IntN(3)]}
		if l.UsesDelta {
			parts.Delta = math.Abs(rows.Y[0]) * math.Pow10(-random.IntN(4))
		}
		o := objective(t, rows, data.Scalings[random.IntN(3)], parts)
		if o.Exact == nil {
			t.Errorf("round %d, %s, %s %v: no answer", round, l.Name, parts.Penalty.Name, parts.Lambda)
			continue
		}
		least, _ := o.Floor()
		theta, gradient := make([]float64, len(o.Exact)), make([]float64, len(o.Exact))
		for move := range 120 {
			size := math.Pow10(-3 - move%7)
			for j, exact := range o.Exact {
				theta[j] = exact + size*random.NormFloat64()*(math.Abs(exact)+1e-3)*float64(random.IntN(2))
			}
			if cost := o.Eval(theta, gradient); cost < least*(1-2e-12) {
				t.Errorf("round %d, %s, %s %v: J is %v, below %v", round, l.Name, parts.Penalty.Name, parts.Lambda,
					cost, least)
				break
			}
		}
	}
}

// The best line by absolute errors passes through two rows, so every pair can be tried.
func TestTheAbsoluteLineIsTheBestThroughTwoRows(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 30 {
		rows := randomRows(random, loss.Absolute, 5+2*random.IntN(15), 1)
		x, y, least, best := rows.X[0], rows.Y, math.Inf(1), []float64(nil)
		for a := range x {
			for b := range a {
				slope, sum := (y[a]-y[b])/(x[a]-x[b]), 0.0
				for i := range x {
					sum += math.Abs(y[a] + slope*(x[i]-x[a]) - y[i])
				}
				if sum < least {
					least, best = sum, []float64{y[a] - slope*x[a], slope}
				}
			}
		}
		o := objective(t, rows, data.Std, fit.Parts{Loss: loss.Absolute})
		if got := o.Unscale(o.Exact); math.Abs(got[0]/best[0]-1) > 1e-9 || math.Abs(got[1]/best[1]-1) > 1e-9 {
			t.Errorf("got %v, want %v", got, best)
		}
	}
}

func TestClassesThatALinePartsHaveNoMinimum(t *testing.T) {
	for name, c := range map[string]struct {
		x, y []float64
		want *convex.Separation
	}{
		"apart":            {[]float64{1, 2, 3, 4}, []float64{0, 0, 1, 1}, &convex.Separation{Complete: true}},
		"barely apart":     {[]float64{1, 2, 2.0001, 900}, []float64{0, 0, 1, 1}, &convex.Separation{Complete: true}},
		"tied in between":  {[]float64{1, 2, 2, 2, 3}, []float64{0, 0, 1, 1, 1}, &convex.Separation{Class: -1}},
		"barely mixed":     {[]float64{1, 2.001, 2, 4}, []float64{0, 0, 1, 1}, nil},
		"one of three":     {[]float64{1, 3, 2, 4, 8, 9}, []float64{0, 0, 1, 1, 2, 2}, &convex.Separation{Class: 2}},
		"three, all mixed": {[]float64{1, 3, 2, 8, 4, 9}, []float64{0, 0, 1, 1, 2, 2}, nil},
	} {
		rows := &data.Data{Features: []string{"x"}, X: [][]float64{c.x}, Y: c.y}
		for _, l := range []*loss.Loss{loss.Softmax, loss.Logistic}[:3-int(slices.Max(c.y))] {
			o := objective(t, rows, data.None, fit.Parts{Loss: l})
			if !reflect.DeepEqual(o.Separated, c.want) || (o.Exact == nil) != (c.want != nil) {
				t.Errorf("%s, %s: got %+v and θ %v", name, l.Name, o.Separated, o.Exact)
			}
			if objective(t, rows, data.None, fit.Parts{Loss: l, Lambda: 0.01}).Exact == nil {
				t.Errorf("%s, %s: a penalty gives no minimum", name, l.Name)
			}
		}
	}
}

func TestTheSteepestCurvatureIsTheHessiansGreatestEigenvalue(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for _, l := range []*loss.Loss{loss.Logistic, loss.Softmax} {
		o := objective(t, randomRows(random, l, 400, 4), data.Std, fit.Parts{Loss: l, Lambda: 3})
		p := len(o.Exact)
		h := mat.NewDense(p, p, nil)
		fd.Jacobian(h, func(gradient, theta []float64) { o.Eval(theta, gradient) }, o.Exact,
			&fd.JacobianSettings{Formula: fd.Central})
		var svd mat.SVD
		svd.Factorize(h, mat.SVDNone)
		if got, want := o.SteepestOnAllRows(o.Exact), svd.Values(nil)[0]; math.Abs(got/want-1) > 1e-7 {
			t.Errorf("%s: got %v, want %v", l.Name, got, want)
		}
	}
}

func TestThePlaneIsASliceThroughJ(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	for round := range 20 {
		l := loss.Losses[round%len(loss.Losses)]
		rows := randomRows(random, l, 150, 3)
		parts := fit.Parts{Loss: l, Delta: math.Abs(rows.Y[0]) / 9, Penalty: penalty.Lasso, Lambda: float64(round / 10)}
		o := objective(t, rows, data.Scalings[round%2], parts)
		plane, gradient := o.Plane(0, 2), make([]float64, len(o.Exact))
		least, _ := o.Floor()
		a, b := plane.Waist(least)
		for range 50 {
			theta := slices.Clone(o.Exact)
			theta[0], theta[2] = theta[0]+a*random.NormFloat64(), theta[2]+b*random.NormFloat64()
			got, want := plane.At(theta[0], theta[2]), o.Above(theta, gradient)
			if math.Abs(got-want) > 0.05*want+1e-4*least {
				t.Fatalf("round %d, %s: the plane has %v where J − J* is %v", round, l.Name, got, want)
			}
		}
	}
}

func TestATargetFarFromZeroOrFittedExactlyStillHasItsAnswer(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	for round := range 40 {
		rows := randomRows(random, loss.Absolute, 4+random.IntN(30), 1+random.IntN(12))
		for i, y := range rows.Y {
			rows.Y[i] = math.Round(y / math.Abs(rows.Y[len(rows.Y)-1]) * 1024)
		}
		parts := fit.Parts{Loss: []*loss.Loss{loss.Absolute, loss.Huber}[round%2], Delta: 30}
		near := objective(t, rows, data.Std, parts)
		floats.AddConst(1e10, rows.Y)
		far := objective(t, rows, data.Std, parts)
		want, known := near.Floor()
		const rounding = 2e-6 * 30 // of z near 1e10, times the steepest slope
		if got, found := far.Floor(); !known || !found || math.Abs(got-want) > rounding {
			t.Errorf("round %d: J* is %v (%v) far from zero, and %v (%v) near it", round, got, found, want, known)
		}
	}
}
