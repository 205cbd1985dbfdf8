package text

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"

	"github.com/descent/descent/datasets/cells"
	"github.com/descent/descent/datasets/grid"
	"github.com/descent/descent/datasets/message"
)

// layout says where the rows of a table start and what they look like.
type layout struct {
	separator   byte
	sheetWidth  int // see [Options.SheetWidth]
	start, line int // of the first row
	width       int // the fields of a row; any more must be empty
	minWidth    int // a row may stop short only of trailing text
}

// scaleLine is the factor that MATLAB and Octave print above a matrix.
var scaleLine = regexp.MustCompile(`^\s*1\.0+e[-+]\d+\s+\*\s*$`)

// findLayout finds the first row, and then looks above it for the names, which it gives to g.
func (sm *sample) findLayout(g *grid.Grid) (*layout, error) {
	if sm.width == 0 {
		return nil, cmp.Or(sm.err, grid.ErrNoTable)
	}
	for _, r := range sm.records {
		if scaleLine.Match(r.text) {
			return nil, message.AtLine(r.line, "%s scales the rounded numbers below it; "+
				`print them after "format long g", or save them with writematrix`,
				message.Quote(bytes.TrimSpace(r.text)))
		}
	}
	h, first, err := sm.findHeader(sm.firstRow())
	if err != nil {
		return nil, err
	}
	row := sm.records[first]
	lay := &layout{separator: sm.separator, sheetWidth: sm.SheetWidth, start: row.start, line: row.line}
	lay.width, lay.minWidth = max(sm.width, len(h.names)), sm.width
	for _, name := range h.names {
		g.Names = append(g.Names, string(name))
	}
	if sm.separator != blanks && len(sm.numeric) > 0 {
		// Padding is bounded, so that memory stays in proportion to the file.
		lay.minWidth = max(slices.Max(sm.numeric)+1, lay.width/4)
	}

	isAbove := func(r record) bool { return r.line < row.line && r.line != h.line && r.line != h.unitsLine }
	if above := cells.Count(sm.records, isAbove) + cells.Count(sm.comments, isAbove); above > 0 {
		g.Notef("passed over %s above the table", message.Count(above, "line"))
	}
	if h.unitsLine > 0 {
		g.Notef("passed over line %d, a row of units", h.unitsLine)
	}
	if h.doubtful && sm.Header == "" {
		g.Notef("read line %d as the names of the columns", h.line)
	}
	return lay, nil
}

// inNumeric counts the cells of one class that r has in the numeric columns.
func (sm *sample) inNumeric(r record, c class) int {
	return cells.Count(sm.numeric, func(column int) bool { return r.class(column) == c })
}

// firstRow finds the first record that is clearly a row, and goes back from it
// over those that are faulty rows: these must be refused, not taken for titles.
func (sm *sample) firstRow() int {
	first := slices.IndexFunc(sm.records, func(r record) bool {
		return sm.isRow(r) && sm.inNumeric(r, wordCell) == 0 && 2*sm.inNumeric(r, numberCell) > len(sm.numeric)
	})
	if first < 0 {
		first = slices.IndexFunc(sm.records, sm.isRow)
	}
	if !sm.isUnderHeader(first) && sm.isNumberedHeader(first) {
		return first + 1
	}
	for first > 0 && sm.isFaultyRow(first-1) {
		first--
	}
	return first
}

func (sm *sample) isFaultyRow(i int) bool {
	r := sm.records[i]
	switch {
	case r.numbers > 0 && sm.isUnderHeader(i):
		return true
	case sm.isNumberedHeader(i):
		return false
	case len(r.cells) != sm.width:
		return r.numbers > r.words && len(r.cells) > 1
	case len(sm.numeric) == 1 && sm.hasDateOfARow(r):
		return true
	}
	return sm.inNumeric(r, numberCell) >= sm.inNumeric(r, wordCell)
}

// hasDateOfARow reports whether r has a date where the rows do, and so is no header.
func (sm *sample) hasDateOfARow(r record) bool {
	column := slices.IndexFunc(sm.rows[0].cells, cells.LooksLikeDate)
	return column >= 0 && r.filled() > 1 && cells.LooksLikeDate(r.cells[column])
}

func (sm *sample) isUnderHeader(i int) bool {
	return i > 0 && sm.isFullHeader(sm.records[i-1])
}
