package leastsq

import (
	"flag"
	"math"
	"testing"

	"github.com/descent/descent/engine/data"
	"github.com/descent/descent/engine/internal/sample"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

func init() { _ = flag.Set("rapid.seed", "1") }

func objective(t interface{ Fatal(...any) }, d *data.Data, shape data.Shape, scaling data.Scaling) *Objective {
	m, err := New(d, shape, scaling, 0)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestManyBlocksAndSharesMakeOneTriangle(t *testing.T) {
	d := sample.Curved(1, 500_001, 1, 1000)
	m := objective(t, d, data.Shape{}, data.Std)
	intercept, slope := stat.LinearRegression(d.X[0], d.Y, nil, false)
	mean, deviation := stat.MeanStdDev(d.X[0], nil)
	x := m.Feature(0)
	got := append(m.Unscale(m.Solution()), x.Mean, x.Deviation, x.Min, x.Max, m.R2(m.Solution()))
	want := []float64{intercept, slope, mean, deviation, floats.Min(d.X[0]), floats.Max(d.X[0]),
		stat.RSquared(d.X[0], d.Y, nil, intercept, slope)}
	if !floats.EqualApprox(got, want, 1e-10) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestProfileIsTheLeastOverTheOthers(t *testing.T) {
	m := objective(t, sample.Curved(2, 40, 2, 1), data.Shape{}, data.None)
	theta, gradient := []float64{3, 0, -1}, make([]float64, 3)
	m.Above(theta, gradient)
	theta[1] -= gradient[1] / m.Hessian(1, 1)
	if got, want := m.Profile(0, 2).At(3, -1), m.Above(theta, gradient); math.Abs(got/want-1) > 1e-12 {
		t.Errorf("got %v, want %v", got, want)
	}
}
