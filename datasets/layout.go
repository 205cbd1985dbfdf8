package datasets

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
)

// errNoTable is the error of a file or a sheet that has no rows of numbers.
var errNoTable = errors.New("found no rows of numbers")

// layout says where the rows of a table start and what they look like.
type layout struct {
	separator   byte
	start, line int      // of the first row
	width       int      // the fields of a row; any more must be empty
	minWidth    int      // a row may stop short only of trailing text
	names       [][]byte // nil without a header
	notes       []string
}

// survey is a sample, with what its rows say about each column.
type survey struct {
	*sample
	rows    []record
	numeric []int // the columns that hold mostly numbers
	span    int   // how many columns it takes to reach the last that is ever filled
}

// scaleLine is the factor that MATLAB and Octave print above a matrix.
var scaleLine = regexp.MustCompile(`^\s*1\.0+e[-+]\d+\s+\*\s*$`)

// findLayout finds the first row, and then looks above it for a header.
func findLayout(sm *sample) (*layout, error) {
	if sm.width == 0 {
		return nil, cmp.Or(sm.err, errNoTable)
	}
	for _, r := range sm.records {
		if scaleLine.Match(r.text) {
			return nil, lineErrorf(r.line, "%s scales the rounded numbers below it; print them after \"format long g\", or save them with writematrix",
				quote(string(bytes.TrimSpace(r.text))))
		}
	}
	sv := newSurvey(sm)
	first := sv.firstRow()
	row := sm.records[first]
	lay := &layout{separator: sm.separator, start: row.start, line: row.line, width: sm.width, minWidth: sm.width}

	h, err := sv.findHeader(first)
	if err != nil {
		return nil, err
	}
	lay.names, lay.width = h.names, max(lay.width, len(h.names))
	if sm.separator != blanks && len(sv.numeric) > 0 {
		// Padding is bounded, so that memory stays in proportion to the file.
		lay.minWidth = max(slices.Max(sv.numeric)+1, lay.width/4)
	}

	isAbove := func(r record) bool { return r.line < row.line && r.line != h.line && r.line != h.unitsLine }
	if above := countFunc(sm.records, isAbove) + countFunc(sm.comments, isAbove); above > 0 {
		lay.notes = append(lay.notes, fmt.Sprintf("passed over %s above the table", count(above, "line")))
	}
	if h.unitsLine > 0 {
		lay.notes = append(lay.notes, fmt.Sprintf("passed over line %d, a row of units", h.unitsLine))
	}
	if h.doubtful {
		lay.notes = append(lay.notes, fmt.Sprintf("read line %d as the names of the columns", h.line))
	}
	return lay, nil
}

func newSurvey(sm *sample) *survey {
	sv := &survey{sample: sm}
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
	return countFunc(sv.numeric, func(column int) bool { return r.class(column) == c })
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
	}
	return sv.inNumeric(r, numberCell) >= sv.inNumeric(r, wordCell)
}

func (sv *survey) isUnderHeader(i int) bool {
	return i > 0 && sv.isFullHeader(sv.records[i-1])
}

// isNumberedHeader reports whether the numbers in record i are names, as in
// "country,2019,2020", "x,2020" or pandas's "0,1,2".
func (sv *survey) isNumberedHeader(i int) bool {
	r := sv.records[i]
	first, step, ok := countsUp(r)
	if !ok || len(r.cells) != sv.width || i+1 == len(sv.records) {
		return false
	}
	next := sv.records[i+1]
	if nextFirst, nextStep, ok := countsUp(next); ok && next.numbers > 1 && (nextStep == step || isYear(nextFirst)) {
		return false
	}
	years := isYear(first)
	if r.classes[0] == emptyCell && next.class(0) != emptyCell || sv.inNumeric(r, wordCell) > 0 {
		return years || first <= 1 && step == 1 || r.numbers > 2
	}
	hasFraction := slices.ContainsFunc(next.cells, func(cell []byte) bool { return bytes.ContainsAny(cell, ".,") })
	return years && (step == 1 || r.numbers > 2) || first == 0 && step == 1 && r.numbers > 2 && hasFraction
}

func isYear(n int) bool { return n >= 1900 && n <= 2100 }

// countsUp reports whether the numbers in r are whole and rise in equal steps.
func countsUp(r record) (first, step int, ok bool) {
	seen := 0
	for i, cell := range r.cells {
		if r.classes[i] != numberCell {
			continue
		}
		n, err := strconv.Atoi(string(cell))
		switch seen {
		case 0:
			first = n
		case 1:
			step = n - first
		}
		if err != nil || seen > 0 && step <= 0 || n != first+seen*step {
			return 0, 0, false
		}
		seen++
	}
	return first, step, seen > 0
}
