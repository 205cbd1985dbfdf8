package loss

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/descent/descent/engine/data"
	"gonum.org/v1/gonum/floats/scalar"
)

func TestTheTableGivesExpToItsLastDigits(t *testing.T) {
	for a := 1e-20; a < 800; a *= 1.0001 {
		if got, want := expMinus(a), math.Exp(-a); !scalar.EqualWithinULP(got, want, 3) {
			t.Fatalf("exp(−%v) is %v, want %v", a, got, want)
		}
	}
}

func TestABlockOfLogisticRowsIsTheSumOfItsRows(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, margin := range [][2]float64{{0, 0}, {0, 1}, {0, 1000}, {50, 1}, {-50, 1}, {1000, 0}, {-1000, 0}} {
		rows, z := data.Block{Width: 1}, make([]float64, data.BlockRows)
		for i := range z {
			rows.Values = append(rows.Values, float64(random.IntN(2)))
			z[i] = (2*rows.Values[i] - 1) * (margin[0] + margin[1]*random.NormFloat64())
		}
		slopes, want := slices.Clone(z), 0.0
		got := Logistic.Rows(slopes, rows)
		for i, y := range rows.Values {
			cost, slope := Logistic.Row(z[i], y, 0)
			want += cost
			if !(math.Abs(slopes[i]-slope) <= 1e-15*math.Abs(slope)+1e-300) {
				t.Fatalf("at z = %v and y = %v the slope is %v, want %v", z[i], y, slopes[i], slope)
			}
		}
		if !(math.Abs(got-want) <= 1e-14*want) {
			t.Errorf("margins of %v cost %v, want %v", margin, got, want)
		}
	}
}
