package linear

import (
	"testing"

	"gonum.org/v1/gonum/floats"
)

// The rows fill several large hands, so some are dealt ahead, and some of those in vain.
func TestBatchGradientIsTheMeanOverItsRows(t *testing.T) {
	for _, c := range []struct{ features, size int }{{9, 1}, {10, 7}, {10, 20_000}} {
		m := model(t, curvedData(4, 30_011, c.features, 3), Shape{}, Std)
		b := m.Batches(c.size, 5)
		theta := floats.Span(make([]float64, c.features+1), -1, 2)
		check := func(step int) {
			got, want := make([]float64, len(theta)), make([]float64, len(theta))
			for k := range b.Count(step) {
				x, y := m.Row(b.Row(step, k))
				floats.AddScaled(want, (floats.Dot(x, theta)-y)/float64(b.Count(step)), x)
			}
			if b.Gradient(step, theta, got); !floats.EqualApprox(got, want, 1e-11) {
				t.Fatalf("batch of %d, step %d: got %v, want %v", c.size, step, got, want)
			}
		}
		for step := range b.PerPass * 3 / 2 {
			check(step)
		}
		for jump := range 10 {
			check(jump * 7919 % (3 * b.PerPass))
		}
	}
}
