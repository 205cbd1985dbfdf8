package linear

import (
	"flag"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
	"pgregory.net/rapid"
)

func init() { _ = flag.Set("rapid.seed", "1") }

func curvedData(seed uint64, rows, features int, offset float64) *Data {
	random := rand.New(rand.NewPCG(seed, 0))
	d := &Data{Features: make([]string, features), X: newColumns(features, rows), Y: make([]float64, rows)}
	for i := range d.Y {
		d.Y[i] = 5 + random.NormFloat64()/3
		for j := range d.X {
			x := float64(j+1) * random.NormFloat64()
			d.X[j][i] = offset + x
			d.Y[i] += math.Sin(x) + x
		}
	}
	return d
}

func model(t interface{ Fatal(...any) }, d *Data, shape Shape, scaling Scaling) *Model {
	design, err := NewDesign(d, shape)
	if err != nil {
		t.Fatal(err)
	}
	return design.Model(scaling, 0)
}

func TestManyBlocksAndSharesMakeOneTriangle(t *testing.T) {
	d := curvedData(1, 500_001, 1, 1000)
	m := model(t, d, Shape{}, Std)
	intercept, slope := stat.LinearRegression(d.X[0], d.Y, nil, false)
	mean, deviation := stat.MeanStdDev(d.X[0], nil)
	x := m.Feature(0)
	got := append(m.Unscale(m.Solution()), x.Mean, x.Deviation, x.Min, x.Max, m.R2(m.Solution()))
	want := []float64{intercept, slope, mean, deviation, floats.Min(d.X[0]), floats.Max(d.X[0]), stat.RSquared(d.X[0], d.Y, nil, intercept, slope)}
	if !floats.EqualApprox(got, want, 1e-10) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestProfileIsTheLeastOverTheOthers(t *testing.T) {
	m := model(t, curvedData(2, 40, 2, 1), Shape{}, None)
	theta, gradient := []float64{3, 0, -1}, make([]float64, 3)
	m.Eval(theta, gradient)
	theta[1] -= gradient[1] / m.Hessian(1, 1)
	if got, want := m.Profile(0, 2).At(3, -1), m.Eval(theta, gradient); math.Abs(got/want-1) > 1e-12 {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestShuffleIsAFairPermutation(t *testing.T) {
	for _, n := range []int{1, 2, 7, 50, 1025} {
		const passes = 3000
		firsts := make([]float64, n)
		for key := range uint64(passes) {
			firsts[newShuffle(n, key).at(0)]++
			if key < 20 {
				seen := map[int]bool{}
				for i := range n {
					seen[newShuffle(n, key).at(i)] = true
				}
				if len(seen) != n {
					t.Fatalf("%d rows gave %d different ones", n, len(seen))
				}
			}
		}
		chiSquare := stat.ChiSquare(firsts, floats.Span(make([]float64, max(n, 2)), passes/float64(n), passes/float64(n))[:n])
		if chiSquare > float64(n)+5*math.Sqrt(2*float64(n)) {
			t.Errorf("χ² = %v on %d rows", chiSquare, n)
		}
	}
}

// weightedFit is the textbook's local regression, by a general least-squares solver.
func weightedFit(d *Data, q []float64, tau float64) float64 {
	x, y := mat.NewDense(d.Rows(), len(q)+1, nil), mat.NewVecDense(d.Rows(), nil)
	units := make([]float64, len(q))
	for j := range units {
		if units[j] = 1; len(q) > 1 {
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
		d := curvedData(rapid.Uint64().Draw(t, "seed"), rows, features, 10)
		tau := rapid.SampledFrom([]float64{0.4, 1, 30, 1e12}).Draw(t, "tau") // the last gives the straight fit
		q := d.Row(0)
		q[0] = 10 + rapid.Float64Range(-2, 2).Draw(t, "query")
		local, want := NewLocal(d), weightedFit(d, q, tau)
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
	local := NewLocal(&Data{X: [][]float64{{1, 2, 2, 5}}, Y: []float64{10, 20, 30, 70}})
	for _, c := range [][3]float64{{2.1, 1e-9, 25}, {2.1, 5e-324, 25}, {1e300, 1, 70}, {-1e17, 0.5, 10}} {
		if line := local.At(c[:1], c[1]); line.Value != c[2] || !line.Level {
			t.Errorf("at %v with τ %v: %v, level %v", c[0], c[1], line.Value, line.Level)
		}
	}
}

func TestValidationLeavesEachRowOut(t *testing.T) {
	d := curvedData(3, 30, 1, 0)
	v := NewLocal(d).Validate()
	k, sum := len(v.Taus)-5, 0.0
	for i, y := range d.Y {
		sum += math.Pow(weightedFit(d.Without(i), d.Row(i), v.Taus[k])-y, 2)
	}
	if math.Abs(v.Errors[k]/(sum/60)-1) > 1e-10 || v.Best != v.Taus[floats.MinIdx(v.Errors)] {
		t.Errorf("error %v, want %v; best τ %v", v.Errors[k], sum/60, v.Best)
	}
}
