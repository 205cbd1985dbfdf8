package model

import (
	"math"
	"testing"

	"github.com/descent/descent/engine/data"
	"gonum.org/v1/gonum/floats"
)

func TestManyRowsAtOnceAreTheSameAsOneAtATime(t *testing.T) {
	waves := func(n int) (values []float64) {
		for i := range n {
			values = append(values, math.Sin(float64(i*i+n)))
		}
		return values
	}
	for _, n := range []int{manyRows, 9, 11, data.BlockRows} {
		for _, p := range []int{1, 2, 11, 31, 32, 33, 70} {
			rows, theta, slopes := data.Block{Values: waves(n * (p + 1)), Width: p + 1}, waves(p), waves(n)
			got, want := waves(n+p), waves(n+p) // z, and then a gradient to add to
			Linear{}.Forward(theta, rows, got[:n])
			Linear{}.Backward(theta, rows, slopes, got[n:])
			for i := range n {
				row := data.Block{Values: rows.Values[i*(p+1):][:p+1], Width: p + 1}
				Linear{}.Forward(theta, row, want[i:i+1])
				Linear{}.Backward(theta, row, slopes[i:i+1], want[n:])
			}
			if !floats.EqualApprox(got, want, 1e-13) {
				t.Errorf("%d rows of %d: got %v, want %v", n, p, got, want)
			}
		}
	}
}
