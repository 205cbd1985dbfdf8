package grid

import (
	"slices"

	"github.com/descent/descent/datasets/cells"
)

// label is a word, and where it stands.
type label struct {
	text              []byte
	row, column, line int
}

// contents returns the words of a row, and counts its numbers.
func (g *Grid) contents(row int) (words []label, numbers int) {
	for i := range g.Columns {
		c := &g.Columns[i]
		if w, ok := c.WordAt(row); ok {
			words = append(words, label{c.Word(w), row, i, c.Line(w)})
		} else if !c.IsMissing(row) {
			numbers++
		}
	}
	return words, numbers
}

// dropFooter removes the lines of text under the table that a spreadsheet has
// padded to its width, so that they look like rows, and totals that were never calculated.
func (g *Grid) dropFooter() {
	var footer []int
	for row := g.Rows() - 1; row > 0 && len(g.Columns) > 1; row-- {
		words, numbers := g.contents(row)
		if numbers > 0 || len(words) == 0 || cells.IsMeantAsNumber(words[0].text) {
			break
		}
		formulas := cells.Count(words, func(l label) bool { return string(l.text) == cells.Uncalculated })
		if len(words) > 1+formulas || formulas > 0 && statisticOf(words[0].text) == nil {
			break
		}
		footer = append(footer, row)
		g.AddRemarks(1, words[0].line)
	}
	g.dropRows(footer)
}

// dropRows removes rows from every column.
func (g *Grid) dropRows(rows []int) {
	if len(rows) == 0 {
		return
	}
	slices.Sort(rows)
	for i := range g.Columns {
		g.Columns[i].Drop(rows)
	}
	for i, gap := range g.Gaps {
		above, _ := slices.BinarySearch(rows, gap)
		g.Gaps[i] -= above
	}
}
