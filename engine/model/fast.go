package model

import (
	"github.com/descent/descent/engine/data"
	"github.com/tphakala/simd/f64"
)

// manyRows is how many it takes for these two to beat Linear's plain loops.
const manyRows = 8

// forwardByFours shares each θj among four rows, whose sums do not wait for each other.
func forwardByFours(theta []float64, rows data.Block, z []float64) {
	p, width := len(theta), rows.Width
	for i := 0; i < len(z); i += 4 {
		i = min(i, len(z)-4) // the last four may overlap those before
		four := rows.Values[i*width:]
		x0, x1, x2, x3 := four[:p], four[width:][:p], four[2*width:][:p], four[3*width:][:p]
		var z0, z1, z2, z3 float64
		for j, t := range theta {
			z0, z1, z2, z3 = z0+t*x0[j], z1+t*x1[j], z2+t*x2[j], z3+t*x3[j]
		}
		*(*[4]float64)(z[i:]) = [4]float64{z0, z1, z2, z3}
	}
}

// backwardByVectors uses the processor's vector instructions. It adds in the same order on any processor.
func backwardByVectors(rows data.Block, slopes, gradient []float64) {
	var room [32]float64
	for from := 0; from < len(gradient); from += len(room) {
		sums := room[:min(len(room), rows.Width-from)] // with y, a vector is more often full
		f64.VecMat(sums, slopes, rows.Values[from:], rows.Width)
		for j := range min(len(sums), len(gradient)-from) {
			gradient[from+j] += sums[j]
		}
	}
}
