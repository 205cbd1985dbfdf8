package chart

import (
	"math/rand/v2"
	"testing"
)

func TestLabelsKeepTheirOrderAndStayApart(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for range 500 {
		labels := make([]Label, 1+random.IntN(8))
		for i := range labels {
			height := 10 * random.Float64() * random.Float64()
			labels[i] = Label{X: random.Float64(), Y: float64(int(height)), Width: 2, Rank: height}
		}
		Stack(labels, 9)
		for _, a := range labels {
			for _, b := range labels {
				if a.Y < 0 || a.Y > 9 || a.Rank > b.Rank && a.Y < b.Y+1 {
					t.Fatalf("%v", labels)
				}
			}
		}
	}
}
