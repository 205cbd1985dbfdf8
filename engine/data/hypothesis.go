package data

import "slices"

// A Hypothesis is the function h(x), for features in the data's units.
type Hypothesis func(x []float64) float64

// Along is h at x, with one feature set in turn to each of the values.
func (h Hypothesis) Along(x []float64, feature int, values []float64) (curve []float64) {
	x = slices.Clone(x)
	for _, x[feature] = range values {
		curve = append(curve, h(x))
	}
	return curve
}

// Over is h at every row.
func (h Hypothesis) Over(d *Data) []float64 {
	x, values := make([]float64, len(d.X)), make([]float64, d.Rows())
	for i := range values {
		for j, column := range d.X {
			x[j] = column[i]
		}
		values[i] = h(x)
	}
	return values
}
