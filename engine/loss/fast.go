package loss

import (
	"math"

	"github.com/descent/descent/engine/data"
)

// logisticRows is Logistic's Row with one exp a row, one log a block, and no branch that depends on the class.
func logisticRows(z []float64, rows data.Block) (total float64) {
	var room [data.BlockRows]float64
	exps := room[:len(z)]
	for i := range z { // a loop of its own, so that more rows are in flight at once
		if a := math.Abs(z[i]); a < tableEnd {
			exps[i] = fromTable(a)
		} else {
			exps[i] = math.Exp(-a)
		}
	}
	q := 0.0 // Π(1 + e) − 1, which keeps the digits of a small e, and stays below 2^BlockRows
	for i, e := range exps {
		sign := 1 - 2*rows.Values[(i+1)*rows.Width-1]
		w := math.Float64bits(sign * z[i])
		right := uint64(int64(w) >> 63) // all ones if w is negative
		total += math.Float64frombits(w &^ right)
		q = q*(1+e) + e
		z[i] = sign * math.Float64frombits(math.Float64bits(e)&right|oneBits&^right) / (1 + e)
	}
	return total + math.Log1p(q)
}

// expMinus is e⁻ᵃ for a ≥ 0, as exact as math.Exp and a few times as fast.
func expMinus(a float64) float64 {
	if a < tableEnd {
		return fromTable(a)
	}
	return math.Exp(-a)
}

const (
	oneBits   = 0x3ff << 52
	tableSize = 512
	tableEnd  = 700 // beyond it, e⁻ᵃ nears the least float64
	// ln 2 in two parts. The first is so short that its multiples are exact.
	ln2High = 0x1.62e42feep-1
	ln2Low  = math.Ln2 - ln2High
)

// powers holds the bits of 2^(−j/tableSize).
var powers = func() (powers [tableSize]uint64) {
	for j := range powers {
		powers[j] = math.Float64bits(math.Exp2(-float64(j) / tableSize))
	}
	return powers
}()

// fromTable writes e⁻ᵃ as 2^(−k/tableSize)·eʳ, where r is so small that five terms of its series are exact.
func fromTable(a float64) float64 {
	k := int(a*(tableSize/math.Ln2) + 0.5)
	r := float64(k)*(ln2High/tableSize) - a + float64(k)*(ln2Low/tableSize)
	power := math.Float64frombits(powers[k&(tableSize-1)] - uint64(k)/tableSize<<52)
	return power + power*r*(1+r*(1./2+r*(1./6+r*(1./24))))
}
