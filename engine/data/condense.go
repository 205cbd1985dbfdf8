package data

import (
	"math"

	"github.com/descent/descent/engine/qr"
	"gonum.org/v1/gonum/floats"
)

// PanelRows is how many rows are factored at once: few enough to stay in the cache.
const PanelRows = 256

// Factor returns the triangle of a table that is never held whole. fill writes a panel of its rows, by columns.
func Factor(rows, width int, fill func(columns [][]float64, from int)) qr.Triangle {
	grain := max(8*PanelRows, 2_000_000/(width*width))
	shares := InShares(rows, grain, func(from, to int) qr.Triangle {
		r, panel := qr.New(width), qr.Columns(width, min(PanelRows, to-from))
		for ; from < to; from += PanelRows {
			for k := range panel {
				panel[k] = panel[k][:min(PanelRows, to-from)]
			}
			fill(panel, from)
			r.Absorb(panel)
		}
		return r
	})
	for _, share := range shares[1:] {
		shares[0].Absorb(share.Square(width))
	}
	return shares[0]
}

// Condensed returns one made-up row for each column of [X y]. At any θ, their mean squared error is that of all
// the training rows.
func (s *Scaled) Condensed() []Block { return s.condensed() }

func (s *Scaled) condense() []Block {
	terms := len(s.Terms)
	r := Factor(s.Train.Rows(), terms+1, func(columns [][]float64, from int) {
		for j, column := range columns[:terms] {
			s.CentredColumn(column, s.Train, j, from, from+len(column))
		}
		copy(columns[terms], s.Train.Y[from:])
	})
	for j, size := range append(s.Size[:terms:terms], 1) {
		floats.Scale(math.Sqrt(float64(len(r))/s.M())/size, r[j])
	}
	return InBlocks(r.Square(len(r)))
}
