package network

import (
	"math"
	"slices"

	"github.com/descent/descent/engine/vector"
	"github.com/tphakala/simd/f64"
)

// The table holds tanh at every 1/perUnit from −tableEnd on. Beyond its ends, tanh is ±1 to every digit.
const (
	perUnit   = 128
	tableSize = 8192
	tableEnd  = 20
)

var tanhTable = func() (table [tableSize]float64) {
	for k := -tableEnd * perUnit; k <= tableEnd*perUnit; k++ {
		table[k&(tableSize-1)] = math.Tanh(float64(k) / perUnit)
	}
	return table
}()

var ones = slices.Repeat([]float64{1}, vector.Chunk)

// tanhs is math.Tanh to within a few units of the last digit, and many times as fast. It splits z into a point of
// the table, whose tanh is t, and a rest r so small that r/tanh r is q = 1 + r²/3 − r⁴/45. By the addition formula,
//
//	tanh z = (t·q + r)/(q + t·r)
func tanhs(values, room []float64) {
	const rounder = 0x1.8p52 / perUnit // adding it leaves the place in the table in the last bits
	for z := range slices.Chunk(values, vector.Chunk) {
		n := len(z)
		t, q, spare := room[:n], room[n:][:n], room[2*n:][:n]
		f64.Clamp(z, z, -tableEnd, tableEnd)
		f64.AddScalar(q, z, rounder)
		lookUp(t, q)
		f64.AddScalar(q, q, -rounder)
		r := z
		f64.Sub(r, z, q)
		f64.Mul(spare, r, r)
		f64.Affine(q, spare, -1./45, 1./3)
		f64.FMA(q, q, spare, ones[:n])
		f64.FMA(spare, t, q, r)
		f64.FMA(q, t, r, q)
		f64.Div(z, spare, q)
	}
}

// lookUp takes eight at a time, as the loop itself would be half of the work.
func lookUp(t, rounded []float64) {
	at := func(i int) float64 { return tanhTable[math.Float64bits(rounded[i])%tableSize] }
	for len(rounded) >= 8 && len(t) >= 8 {
		t[0], t[1], t[2], t[3] = at(0), at(1), at(2), at(3)
		t[4], t[5], t[6], t[7] = at(4), at(5), at(6), at(7)
		t, rounded = t[8:], rounded[8:]
	}
	for i := range rounded {
		t[i] = at(i)
	}
}
