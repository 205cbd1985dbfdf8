package leastsq

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/descent/descent/engine/data"
	"github.com/descent/descent/engine/internal/sample"
	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"
)

// The reference is the textbook's normal equation on the raw powers, with about 2,500 digits.
func long(x float64) *big.Float { return new(big.Float).SetPrec(8192).SetFloat64(x) }

func short(x *big.Float) float64 {
	rounded, _ := x.Float64()
	return rounded
}

func longRow(m *Objective, x []float64) (row []*big.Float) {
	for _, term := range m.Terms {
		value := long(1)
		for range term.Power {
			value.Mul(value, long(x[term.Feature]))
		}
		row = append(row, value)
	}
	return row
}

func longPrediction(m *Objective, theta []*big.Float, x []float64) *big.Float {
	h := long(0)
	for j, value := range longRow(m, x) {
		h.Add(h, value.Mul(value, theta[j]))
	}
	return h
}

func longCost(m *Objective, theta []*big.Float) float64 {
	sum := 0.0
	for i, y := range m.Train.Y {
		h := longPrediction(m, theta, m.Train.Row(i))
		sum += math.Pow(short(h.Sub(h, long(y))), 2)
	}
	for j, t := range theta {
		sum += m.Strength(j) * math.Pow(short(t)*m.Size[j], 2)
	}
	return sum / (2 * m.M())
}

// longSolution adds a ridge of 2⁻⁴⁰⁰⁰, which picks the shortest θ where there are many.
func longSolution(m *Objective) []*big.Float {
	p := len(m.Terms)
	system := make([][]*big.Float, p)
	for j := range system {
		for range p + 1 {
			system[j] = append(system[j], long(0))
		}
		system[j][j].Mul(long(m.Strength(j)), long(m.Size[j]*m.Size[j]))
		system[j][j].Add(system[j][j], long(0).SetMantExp(long(1), -4000))
	}
	for i, y := range m.Train.Y {
		row := append(longRow(m, m.Train.Row(i)), long(y))
		for j := range p {
			for k := range row {
				system[j][k].Add(system[j][k], long(0).Mul(row[j], row[k]))
			}
		}
	}
	for pivot := range p {
		for j := range p {
			factor := long(0).Quo(system[j][pivot], system[pivot][pivot])
			for k := pivot; j != pivot && k <= p; k++ {
				system[j][k].Sub(system[j][k], long(0).Mul(factor, system[pivot][k]))
			}
		}
	}
	theta := make([]*big.Float, p)
	for j := range theta {
		theta[j] = long(0).Quo(system[j][p], system[j][j])
	}
	return theta
}

// awkwardFeature is far from zero, skewed, has an outlier, or has few values.
func awkwardFeature(t *rapid.T, random *rand.Rand, rows, degree int) []float64 {
	offsets := []float64{0, 10, 2000, -5e4, 1.7e9, 1.7e12}
	offsets = slices.DeleteFunc(offsets, func(x float64) bool { return math.Pow(math.Abs(x), float64(degree)) > 1e98 })
	offset := rapid.SampledFrom(offsets).Draw(t, "offset")
	kind := rapid.SampledFrom([]string{"even", "normal", "skewed", "outlier", "few"}).Draw(t, "kind")
	x := make([]float64, rows)
	for i := range x {
		x[i] = offset + map[string]float64{
			"even": float64(i), "normal": 5 * random.NormFloat64(), "skewed": math.Exp(2 * random.NormFloat64()),
			"outlier": random.Float64(), "few": float64(random.IntN(4)),
		}[kind]
	}
	if kind == "outlier" {
		x[random.IntN(rows)] += 5e3
	}
	return x
}

func awkwardModel(t *rapid.T) *Objective {
	random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
	rows, features := rapid.IntRange(2, 60).Draw(t, "rows"), rapid.IntRange(1, 2).Draw(t, "features")
	shape := data.Shape{Degree: rapid.IntRange(1, data.MaxDegree/features/features).Draw(t, "degree")}
	shape.NoIntercept = rapid.IntRange(0, 4).Draw(t, "no intercept") == 4
	d := &data.Data{Y: make([]float64, rows)}
	for range features {
		d.X = append(d.X, awkwardFeature(t, random, rows, shape.Degree))
	}
	if rapid.IntRange(0, 3).Draw(t, "twin") == 3 {
		d.X = append(d.X, floats.ScaleTo(make([]float64, rows), -0.5, d.X[0]))
	}
	for i := range d.Y {
		d.Y[i] = 5 + math.Sin(float64(i)/4) + random.NormFloat64()/3
	}
	d.Features = make([]string, len(d.X))
	lambda := rapid.SampledFrom([]float64{0, 0, 0, 1e-12, 1, 1e9}).Draw(t, "lambda")
	m, err := New(d, shape, rapid.SampledFrom(data.Scalings).Draw(t, "scaling"), lambda)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// costOfPredictions is J as a user would work it out from h.
func costOfPredictions(m *Objective, theta []float64) float64 {
	squares := math.Pow(floats.Distance(m.Hypothesis(theta).Over(m.Train), m.Train.Y, 2), 2)
	for j, t := range theta {
		squares += m.Strength(j) * t * t
	}
	return squares / (2 * m.M())
}

func sameCost(t *rapid.T, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) <= 1e-9*want+1e-20) {
		t.Fatalf("J is %.15g, and %s %.15g", got, what, want)
	}
}

func TestTheExactCostIsTheLeastAndThatOfItsPredictions(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := awkwardModel(t)
		sameCost(t, "that of its predictions", m.Exact.Cost, costOfPredictions(m, m.Solution()))
		sameCost(t, "the least", m.Exact.Cost, longCost(m, longSolution(m)))
		if gap := m.Above(m.Solution(), make([]float64, len(m.Terms))); gap > m.closeGap() {
			t.Fatalf("the exact θ is %v above the least J", gap)
		}
	})
}

// A θ close to the exact one is the hardest, as its terms cancel.
func TestEveryThetaHasItsTrueCost(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := awkwardModel(t)
		share := rapid.SampledFrom([]float64{0, 0.3, 1 - 1e-9, 1 - 1e-15}).Draw(t, "share of the exact θ")
		scaled := floats.ScaleTo(make([]float64, len(m.Terms)), share, m.Solution())
		theta := make([]*big.Float, len(scaled))
		for j, value := range scaled {
			theta[j] = long(0).Quo(long(value), long(m.Size[j]))
		}
		for i := 0; m.Centred() && i < m.Train.Rows(); i++ {
			for j, x := range longRow(m, m.Train.Row(i))[1:] {
				theta[0].Sub(theta[0], x.Quo(x.Mul(x, theta[j+1]), long(m.M())))
			}
		}
		cost := m.Exact.Cost + m.Above(scaled, make([]float64, len(scaled)))
		if !m.solves(scaled) && cost > 1e-10 {
			sameCost(t, "truly", cost, longCost(m, theta))
			sameCost(t, "that of its predictions", cost, costOfPredictions(m, scaled))
		}
	})
}

func TestThetaIsTheShortestOrTheOnlyOne(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := awkwardModel(t)
		var want []float64
		for _, value := range longSolution(m) {
			want = append(want, short(value))
		}
		longer := m.Lambda == 0 && m.Exact.Shortest && !(floats.Norm(m.Exact.Theta, 2) <= (1+1e-9)*floats.Norm(want, 2))
		// A penalty that is lost in rounding beside J cannot choose among the θ that fit as well.
		fixed := m.Lambda >= 1 && m.Scaling != data.None
		if longer || fixed && !(floats.Distance(m.Exact.Theta, want, 2) <= 1e-9*floats.Norm(want, 2)) {
			t.Fatalf("θ = %v, want %v", m.Exact.Theta, want)
		}
	})
}

func TestExactThetaHasFourteenDigits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		degree := rapid.IntRange(1, 8).Draw(t, "degree")
		offset := rapid.SampledFrom([]float64{0, 10, 2000, 1.7e9}).Draw(t, "offset")
		d := sample.Curved(rapid.Uint64().Draw(t, "seed"), 24, rapid.IntRange(1, 2).Draw(t, "features"), offset)
		m := objective(t, d, data.Shape{Degree: degree}, data.Std)
		for j, want := range longSolution(m) {
			if got := m.Exact.Theta[j]; math.Abs(got/short(want)-1) > 1e-14 {
				t.Fatalf("θ%d = %.17g, want %.17g", j, got, want)
			}
		}
	})
}

// For 1, x and x² on x = c − 1, c, c + 1, the determinant of X is 2, so H's eigenvalues multiply to 4/27.
func TestRawPowersStayAsIllConditionedAsTheyAre(t *testing.T) {
	const c = 1e7
	d := &data.Data{Features: []string{"x"}, X: [][]float64{{c - 1, c, c + 1}}, Y: []float64{1, 5, 2}}
	m := objective(t, d, data.Shape{Degree: 2}, data.None)
	const steepest, middle = c * c * c * c, 2.0 / 3
	if want := steepest / (4.0 / 27 / steepest / middle); math.Abs(m.Condition()/want-1) > 1e-6 {
		t.Errorf("the condition number is %v, want %v", m.Condition(), want)
	}
}

func TestWrittenFormsSayWhatTheyMiss(t *testing.T) {
	m := objective(t, sample.Curved(1, 30, 2, 2000), data.Shape{Degree: 6}, data.Std)
	if raw := m.Write(m.Solution(), 10); raw.Faithful || raw.Miss < 1 {
		t.Errorf("ten digits of θ miss by only %v", raw.Miss)
	}
	centred := m.WriteCentred(m.Solution(), 10)
	for i, want := range m.Hypothesis(m.Solution()).Over(m.Train) {
		h := 0.0
		for j, term := range m.Terms {
			h += centred.Theta[j] * math.Pow(m.Train.X[term.Feature][i]-centred.Centres[term.Feature],
				float64(term.Power))
		}
		if !centred.Faithful || math.Abs(h-want) > 1e-6 {
			t.Fatalf("the centred form gives %v for %v", h, want)
		}
	}
}
