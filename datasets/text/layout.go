package text

import (
	"bytes"
	"cmp"
	"fmt"
	"regexp"
	"slices"

	"github.com/descent/descent/datasets/cells"
	"github.com/descent/descent/datasets/grid"
	"github.com/descent/descent/datasets/message"
)

// layout says where the rows of a table start and what they look like.
type layout struct {
	separator   byte
	sheetWidth  int      // see [Options.SheetWidth]
	start, line int      // of the first row
	width       int      // the fields of a row; any more must be empty
	minWidth    int      // a row may stop short only of trailing text
	names       []string // nil without a header
	notes       []string
}

// survey is a sample, with what its rows say about each column.
type survey struct {
	*sample
	header  string
	rows    []record
	numeric []int // the columns that hold mostly numbers
	span    int   // how many columns it takes to reach the last that is ever filled
}

// scaleLine is the factor that MATLAB and Octave print above a matrix.
var scaleLine = regexp.MustCompile(`^\s*1\.0+e[-+]\d+\s+\*\s*$`)

// findLayout finds the first row, and then looks above it for a header.
func findLayout(sm *sample, o Options) (*layout, error) {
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
	sv := newSurvey(sm, o.Header)
	h, first, err := sv.findHeader(sv.firstRow())
	if err != nil {
		return nil, err
	}
	row := sm.records[first]
	lay := &layout{separator: sm.separator, sheetWidth: o.SheetWidth, start: row.start, line: row.line}
	lay.width, lay.minWidth = max(sm.width, len(h.names)), sm.width
	for _, name := range h.names {
		lay.names = append(lay.names, string(name))
	}
	if sm.separator != blanks && len(sv.numeric) > 0 {
		// Padding is bounded, so that memory stays in proportion to the file.
		lay.minWidth = max(slices.Max(sv.numeric)+1, lay.width/4)
	}

	isAbove := func(r record) bool { return r.line < row.line && r.line != h.line && r.line != h.unitsLine }
	if above := cells.Count(sm.records, isAbove) + cells.Count(sm.comments, isAbove); above > 0 {
		lay.notes = append(lay.notes, fmt.Sprintf("passed over %s above the table", message.Count(above, "line")))
	}
	if h.unitsLine > 0 {
		lay.notes = append(lay.notes, fmt.Sprintf("passed over line %d, a row of units", h.unitsLine))
	}
	if h.doubtful && o.Header == "" {
		lay.notes = append(lay.notes, fmt.Sprintf("read line %d as the names of the columns", h.line))
	}
	return lay, nil
}

func newSurvey(sm *sample, header string) *survey {
	sv := &survey{sample: sm, header: header}
	for _, r := range sm.records {
		if sm.isRow(r) {
			sv.rows = append(sv.rows, r)
		}
	}
	for column := range sm.width {
		var tally [wordCell + 1]int
		for _, r := range sv.rows {
			tally[r.classes[column]]++
		}
		if tally[emptyCell] < len(sv.rows) {
			sv.span = column + 1
		}
		// A few sums in the margin of a sheet do not make a column.
		if n := tally[numberCell]; n >= max(1, tally[wordCell]) && 4*n >= tally[emptyCell] {
			sv.numeric = append(sv.numeric, column)
		}
	}
	return sv
}

// inNumeric counts the cells of one class that r has in the numeric columns.
func (sv *survey) inNumeric(r record, c class) int {
	return cells.Count(sv.numeric, func(column int) bool { return r.class(column) == c })
}

// firstRow finds the first record that is clearly a row, and goes back from it
// over those that are faulty rows: these must be refused, not taken for titles.
func (sv *survey) firstRow() int {
	first := slices.IndexFunc(sv.records, func(r record) bool {
		return sv.isRow(r) && sv.inNumeric(r, wordCell) == 0 && 2*sv.inNumeric(r, numberCell) > len(sv.numeric)
	})
	if first < 0 {
		first = slices.IndexFunc(sv.records, sv.isRow)
	}
	if !sv.isUnderHeader(first) && sv.isNumberedHeader(first) {
		return first + 1
	}
	for first > 0 && sv.isFaultyRow(first-1) {
		first--
	}
	return first
}

func (sv *survey) isFaultyRow(i int) bool {
	r := sv.records[i]
	switch {
	case r.numbers > 0 && sv.isUnderHeader(i):
		return true
	case sv.isNumberedHeader(i):
		return false
	case len(r.cells) != sv.width:
		return r.numbers > r.words && len(r.cells) > 1
	case len(sv.numeric) == 1 && sv.hasDateOfARow(r):
		return true
	}
	return sv.inNumeric(r, numberCell) >= sv.inNumeric(r, wordCell)
}

// hasDateOfARow reports whether r has a date where the rows do, and so is no header.
func (sv *survey) hasDateOfARow(r record) bool {
	column := slices.IndexFunc(sv.rows[0].cells, cells.LooksLikeDate)
	return column >= 0 && r.filled() > 1 && cells.LooksLikeDate(r.cells[column])
}

func (sv *survey) isUnderHeader(i int) bool {
	return i > 0 && sv.isFullHeader(sv.records[i-1])
}
