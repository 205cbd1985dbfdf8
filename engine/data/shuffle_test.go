package data

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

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
		chiSquare := stat.ChiSquare(firsts,
			floats.Span(make([]float64, max(n, 2)), passes/float64(n), passes/float64(n))[:n])
		if chiSquare > float64(n)+5*math.Sqrt(2*float64(n)) {
			t.Errorf("χ² = %v on %d rows", chiSquare, n)
		}
	}
}
