package linear

import (
	"math"
	"slices"
)

// A Hypothesis is the function h(x). It keeps its digits where θ in the data's units would lose them.
type Hypothesis struct {
	basis        basis
	coefficients preciseVector
}

// At is h(x), for x in the data's units.
func (h Hypothesis) At(x []float64) float64 { return h.Along(x, 0, x[:1])[0] }

// Along is h at x, with one feature set in turn to each of the values.
func (h Hypothesis) Along(x []float64, feature int, values []float64) []float64 {
	rest := h.coefficients[0]
	for j := range x {
		if j != feature {
			rest = rest.plus(h.part(j, x[j]))
		}
	}
	curve := make([]float64, len(values))
	for i, value := range values {
		if curve[i] = rest.plus(h.part(feature, value)).hi; math.IsNaN(curve[i]) {
			curve[i] = math.Inf(1) // it overflowed
		}
	}
	return curve
}

// Over is h at every row.
func (h Hypothesis) Over(data *Data) []float64 {
	sums := slices.Repeat(h.coefficients[:1], data.Rows())
	for j, column := range data.X {
		for i, x := range column {
			sums[i] = sums[i].plus(h.part(j, x))
		}
	}
	return sums.rounded()
}

// part is what one feature adds to h.
func (h Hypothesis) part(feature int, x float64) doubleDouble {
	return h.basis.features[feature].sum(h.coefficients[h.basis.first(feature):][:h.basis.degree], x)
}
