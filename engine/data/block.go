package data

import "github.com/tphakala/simd/f64"

// BlockRows is how many rows are worked on at once: few enough that a network's layer stays in the fastest cache.
const BlockRows = 128

// A Block is some rows of [X y] in the solver's units. It lies column by column, so that one vector instruction
// takes several rows.
type Block struct {
	Values []float64
	Rows   int
}

// Column returns term j of each row.
func (b Block) Column(j int) []float64 { return b.Values[j*b.Rows:][:b.Rows] }

// Y returns the target of each row.
func (b Block) Y() []float64 { return b.Values[len(b.Values)-b.Rows:] }

// CountRows is how many rows the blocks have. All but the last are full.
func CountRows(blocks []Block) int { return (len(blocks)-1)*BlockRows + blocks[len(blocks)-1].Rows }

// Blocks returns the training rows. The first call lays them out.
func (s *Scaled) Blocks() []Block { return s.blocks() }

// BlocksOf lays out any rows. Those of the Design are laid out only once.
func (s *Scaled) BlocksOf(d *Data) []Block {
	if own := s.layouts[d]; own != nil {
		return own()
	}
	return s.layOut(d)
}

// CentredColumn fills in term j of some rows, less its Centre, and returns that part of room.
func (s *Scaled) CentredColumn(room []float64, d *Data, j, from, to int) []float64 {
	column := room[:to-from]
	f64.AddScalar(column, s.Terms[j].column(column, d, from, to), -s.Centre[j])
	return column
}

func (s *Scaled) layOut(d *Data) []Block {
	blocks := make([]Block, (d.Rows()+BlockRows-1)/BlockRows)
	s.inParts(d, func(from, _ int, columns [][]float64) { copy(blocks[from/BlockRows:], InBlocks(columns)) })
	return blocks
}

// InBlocks copies the columns of [X y].
func InBlocks(columns [][]float64) []Block {
	height := len(columns[0])
	blocks := make([]Block, (height+BlockRows-1)/BlockRows)
	for b := range blocks {
		rows := min(BlockRows, height-b*BlockRows)
		blocks[b] = Block{make([]float64, rows*len(columns)), rows}
		for j, column := range columns {
			copy(blocks[b].Column(j), column[b*BlockRows:])
		}
	}
	return blocks
}

const layoutRows = 2 * BlockRows

// inParts gives the columns of [X y] in the solver's units, for layoutRows at a time, on every core.
func (s *Scaled) inParts(d *Data, use func(from, to int, columns [][]float64)) {
	InShares((d.Rows()+layoutRows-1)/layoutRows, 16, func(first, end int) bool {
		height := min(layoutRows, d.Rows())
		columns, room := make([][]float64, len(s.Terms)+1), make([]float64, len(s.Terms)*height)
		sizes := make([]float64, height)
		for from := first * layoutRows; from < end*layoutRows; from += layoutRows {
			to := min(from+layoutRows, d.Rows())
			for j, size := range s.Size {
				columns[j] = s.CentredColumn(room[j*height:], d, j, from, to)
				f64.Affine(sizes, sizes, 0, size) // fills them
				f64.Div(columns[j], columns[j], sizes)
			}
			columns[len(s.Terms)] = d.Y[from:to]
			use(from, to, columns)
		}
		return true
	})
}
