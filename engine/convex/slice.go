package convex

import (
	"math"
	"slices"

	"github.com/descent/descent/engine/data"
	"gonum.org/v1/gonum/floats"
)

// A Slice is the model's outputs over two features, with the rest held at their means. It is a
// polynomial in the two for each output, so a chart can ask for thousands of values.
type Slice struct {
	degree       int
	coefficients [][]float64 // for each output, that of aⁱ·bʲ is at i·(degree + 1) + j
}

// Slice gathers θ by the powers of features a and b.
func (o *Objective) Slice(theta []float64, a, b int) Slice {
	s, held := Slice{degree: o.Degree}, o.Means()
	held[a], held[b] = 1, 1
	for own := range slices.Chunk(o.Unscale(theta), len(o.Terms)) {
		coefficients := make([]float64, (s.degree+1)*(s.degree+1))
		for j, term := range o.Terms {
			place := 0
			for _, factor := range append([]data.Term{term}, term.Times...) {
				switch factor.Feature {
				case a:
					place += factor.Power * (s.degree + 1)
				case b:
					place += factor.Power
				}
			}
			coefficients[place] += own[j] * term.Of(held)
		}
		s.coefficients = append(s.coefficients, coefficients)
	}
	return s
}

// At fills in a z for each class. With one output, that of the first class is zero.
func (s Slice) At(a, b float64, z []float64) {
	z[0] = 0
	for k, coefficients := range s.coefficients {
		sum := 0.0
		for i := s.degree; i >= 0; i-- { // Horner's rule, twice
			inner := 0.0
			for j := s.degree - i; j >= 0; j-- {
				inner = inner*b + coefficients[i*(s.degree+1)+j]
			}
			sum = sum*a + inner
		}
		z[len(z)-len(s.coefficients)+k] = sum
	}
}

// ByWeight lists the features, with those that move z most at the minimum first.
func (o *Objective) ByWeight() []int {
	weights, order := make([]float64, len(o.Train.X)), make([]int, len(o.Train.X))
	for j, theta := range o.Unscale(o.anchor) {
		weights[o.Term(j).Feature] -= math.Abs(theta) * o.Term(j).Deviation
	}
	floats.ArgsortStable(weights, order)
	return order
}
