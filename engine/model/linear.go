package model

import "github.com/descent/descent/engine/data"

// Linear is z = θ·x.
type Linear struct{}

// Forward fills in θ·x for each row.
func (Linear) Forward(theta []float64, rows data.Block, z []float64) {
	if len(z) >= manyRows {
		forwardByFours(theta, rows, z)
		return
	}
	for i := range z {
		x, _ := rows.Row(i)
		z[i] = dot(theta, x)
	}
}

// Backward adds Σ slope·x to the gradient.
func (Linear) Backward(_ []float64, rows data.Block, slopes, gradient []float64) {
	if len(slopes) >= manyRows {
		backwardByVectors(rows, slopes, gradient)
		return
	}
	for i, slope := range slopes {
		for j, x := range rows.Values[i*rows.Width:][:len(gradient)] {
			gradient[j] += slope * x
		}
	}
}

// dot keeps two running sums, which halves the wait for each addition.
func dot(a, b []float64) float64 {
	var even, odd float64
	b = b[:len(a)]
	for j := 1; j < len(a); j += 2 {
		even, odd = even+a[j-1]*b[j-1], odd+a[j]*b[j]
	}
	if last := len(a) - 1; last%2 == 0 {
		even += a[last] * b[last]
	}
	return even + odd
}
