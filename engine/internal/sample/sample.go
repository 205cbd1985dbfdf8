// Package sample makes seeded rows for tests.
package sample

import (
	"math"
	"math/rand/v2"

	"github.com/descent/descent/engine/data"
)

// Curved has features about an offset, and a target that bends with each.
func Curved(seed uint64, rows, features int, offset float64) *data.Data {
	random := rand.New(rand.NewPCG(seed, 0))
	d := &data.Data{Features: make([]string, features), X: make([][]float64, features), Y: make([]float64, rows)}
	for i := range d.Y {
		d.Y[i] = 5 + random.NormFloat64()/3
		for j := range d.X {
			x := float64(j+1) * random.NormFloat64()
			d.X[j] = append(d.X[j], offset+x)
			d.Y[i] += math.Sin(x) + x
		}
	}
	return d
}

// Noisy has features of different sizes, and a target that they partly explain.
func Noisy(seed uint64, rows, features int) *data.Data {
	random := rand.New(rand.NewPCG(seed, 0))
	d := &data.Data{Target: "y", Y: make([]float64, rows)}
	for i := range d.Y {
		d.Y[i] = 3 + random.NormFloat64()
	}
	for j := range features {
		centre, size, slope := 2*random.NormFloat64(), 0.5+2*random.Float64(), 1+3*random.Float64()
		column := make([]float64, rows)
		for i := range column {
			column[i] = centre + size*random.NormFloat64()
			d.Y[i] += slope * column[i]
		}
		d.X, d.Features = append(d.X, column), append(d.Features, string(rune('a'+j%26)))
	}
	return d
}

// Classes has standard features, and a target of 0 or 1 that is drawn from a logistic model of them.
func Classes(seed uint64, rows, features int) *data.Data {
	random := rand.New(rand.NewPCG(seed, 0))
	d := &data.Data{Features: make([]string, features), X: make([][]float64, features), Y: make([]float64, rows)}
	for i := range d.Y {
		z := -0.5
		for j := range d.X {
			d.X[j] = append(d.X[j], random.NormFloat64())
			z += d.X[j][i] / 2
		}
		if random.Float64() < 1/(1+math.Exp(-z)) {
			d.Y[i] = 1
		}
	}
	return d
}
