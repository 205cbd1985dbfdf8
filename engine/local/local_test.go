package local

import (
	"flag"
	"math"
	"testing"

	"github.com/descent/descent/engine/data"
	"github.com/descent/descent/engine/internal/sample"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
	"pgregory.net/rapid"
)

func init() { _ = flag.Set("rapid.seed", "1") }

// weightedFit is the textbook's local regression, by a general least-squares solver.
func weightedFit(d *data.Data, q []float64, tau float64) float64 {
	x, y := mat.NewDense(d.Rows(), len(q)+1, nil), mat.NewVecDense(d.Rows(), nil)
	units := make([]float64, len(q))
	for j := range units {
		units[j] = 1
		if len(q) > 1 {
			units[j] = stat.StdDev(d.X[j], nil)
		}
	}
	for i := range d.Y {
		offset := floats.DivTo(make([]float64, len(q)), floats.SubTo(make([]float64, len(q)), d.Row(i), q), units)
		root := math.Exp(-floats.Dot(offset, offset) / (4 * tau * tau))
		x.SetRow(i, floats.ScaleTo(make([]float64, len(q)+1), root, append([]float64{1}, offset...)))
		y.SetVec(i, root*d.Y[i])
	}
	var theta mat.VecDense
	_ = theta.SolveVec(x, y)
	return theta.AtVec(0)
}

func TestLocalAgreesWithTheTextbook(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		features, rows := rapid.IntRange(1, 3).Draw(t, "features"), rapid.SampledFrom([]int{60, 3000}).Draw(t, "rows")
		d := sample.Curved(rapid.Uint64().Draw(t, "seed"), rows, features, 10)
		tau := rapid.SampledFrom([]float64{0.4, 1, 30, 1e12}).Draw(t, "tau") // the last gives the straight fit
		q := d.Row(0)
		q[0] = 10 + rapid.Float64Range(-2, 2).Draw(t, "query")
		local, want := New(d), weightedFit(d, q, tau)
		if features > 1 && local.At(q, tau).Points < 5 {
			t.Skip("too few rows carry weight for the comparison to be fair")
		}
		for _, got := range []float64{local.At(q, tau).Value, local.Curve(q, 0, q[:1], tau)[0]} {
			if math.Abs(got-want) > 1e-9 {
				t.Fatalf("got %v, want %v", got, want)
			}
		}
	})
}

func TestLocalStaysFinite(t *testing.T) {
	local := New(&data.Data{X: [][]float64{{1, 2, 2, 5}}, Y: []float64{10, 20, 30, 70}})
	for _, c := range [][3]float64{{2.1, 1e-9, 25}, {2.1, 5e-324, 25}, {1e300, 1, 70}, {-1e17, 0.5, 10}} {
		if line := local.At(c[:1], c[1]); line.Value != c[2] || !line.Level {
			t.Errorf("at %v with τ %v: %v, level %v", c[0], c[1], line.Value, line.Level)
		}
	}
}

func TestValidationLeavesEachRowOut(t *testing.T) {
	d := sample.Curved(3, 30, 1, 0)
	v := New(d).Validate()
	k, sum := len(v.Taus)-5, 0.0
	for i, y := range d.Y {
		sum += math.Pow(weightedFit(d.Without(i), d.Row(i), v.Taus[k])-y, 2)
	}
	if math.Abs(v.Errors[k]/(sum/60)-1) > 1e-10 || v.Best != v.Taus[floats.MinIdx(v.Errors)] {
		t.Errorf("error %v, want %v; best τ %v", v.Errors[k], sum/60, v.Best)
	}
}
