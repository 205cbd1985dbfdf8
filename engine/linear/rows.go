package linear

import "gonum.org/v1/gonum/floats"

// Row returns row i of the scaled X, and its target.
func (m *Model) Row(i int) (x []float64, y float64) {
	x = make([]float64, len(m.Terms))
	for j, term := range m.Terms {
		x[j] = (power(m.Train.X[term.Feature][i], term.Power) - m.Centre[j]) / m.Size[j]
	}
	return x, m.Train.Y[i]
}

// SteepestRow is the greatest curvature that a single row's cost has.
func (m *Model) SteepestRow() float64 { return m.rows().longest + m.Lambda/m.count() }

// scaledRows is [X y] row by row, so that a row taken at random is one read from memory
// instead of one for each column.
type scaledRows struct {
	blocks  [][]float64 // of blockRows rows each, so that each is filled while it is still in the cache
	width   int
	longest float64 // the greatest ‖x‖²
}

func (s *scaledRows) row(i int) []float64 {
	return s.blocks[i/blockRows][i%blockRows*s.width:][:s.width]
}

func (m *Model) scaleRows() *scaledRows {
	width := len(m.Terms) + 1
	blocks := make([][]float64, (m.Train.Rows()+blockRows-1)/blockRows)
	longest := inShares(len(blocks), 16, func(first, end int) (longest float64) {
		column, squares := make([]float64, blockRows), make([]float64, blockRows)
		for b := first; b < end; b++ {
			from := b * blockRows
			column = column[:min(blockRows, m.Train.Rows()-from)]
			block := make([]float64, len(column)*width)
			for i, y := range m.Train.Y[from:][:len(column)] {
				block[(i+1)*width-1], squares[i] = y, 0
			}
			for j, term := range m.Terms {
				centre, size := m.Centre[j], m.Size[j]
				for i, x := range term.values(column, m.Train, from) {
					x = (x - centre) / size
					block[i*width+j], squares[i] = x, squares[i]+x*x
				}
			}
			blocks[b], longest = block, max(longest, floats.Max(squares[:len(column)]))
		}
		return longest
	})
	return &scaledRows{blocks, width, floats.Max(longest)}
}

// values returns len(room) of the term's values, starting at a row: the data itself, or else room filled in.
func (t Term) values(room []float64, data *Data, from int) []float64 {
	source := data.X[t.Feature][from:][:len(room)]
	if t.Power == 1 {
		return source
	}
	for i, x := range source {
		room[i] = power(x, t.Power)
	}
	return room
}
