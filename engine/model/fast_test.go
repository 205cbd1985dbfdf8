package model

import (
	"math"
	"testing"

	"github.com/descent/descent/engine/data"
	"gonum.org/v1/gonum/floats"
)

func TestTheFastLinearModelIsThePlainOne(t *testing.T) {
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
			For(Linear{}, n).Forward(theta, rows, got[:n])
			For(Linear{}, n).Backward(theta, rows, slopes, got[n:])
			Linear{}.Forward(theta, rows, want[:n])
			Linear{}.Backward(theta, rows, slopes, want[n:])
			if !floats.EqualApprox(got, want, 1e-13) {
				t.Errorf("%d rows of %d: got %v, want %v", n, p, got, want)
			}
		}
	}
}
