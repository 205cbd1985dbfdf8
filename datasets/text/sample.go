package text

import (
	"math"
	"slices"

	"github.com/descent/descent/datasets/cells"
)

// sample is the first records of a file, from which its layout is judged.
type sample struct {
	Options
	separator byte
	records   []record // neither empty nor comments
	comments  []record
	end       int   // where in the text the sample stops
	width     int   // the number of fields in the records that hold most of the numbers
	err       error // what stopped the sample early

	rows    []record // the records of that width
	numeric []int    // the columns that hold mostly numbers
	span    int      // how many columns it takes to reach the last that is ever filled
}

// record is a sampled line, or several if a quoted field runs on.
type record struct {
	text           []byte
	cells          [][]byte
	classes        []class
	start, line    int
	numbers, words int
}

// class is what a cell looks like before the decimal mark is known.
type class byte

const (
	emptyCell class = iota
	missingCell
	numberCell
	wordCell
)

func classify(cell []byte) class {
	switch {
	case len(cell) == 0:
		return emptyCell
	case cells.IsNumber(cell), string(cell) == cells.Uncalculated:
		return numberCell
	case cells.IsMissing(cell):
		return missingCell
	}
	return wordCell
}

// class returns the class of a cell, which may lie past the end of the record.
func (r record) class(column int) class {
	if column >= len(r.classes) {
		return emptyCell
	}
	return r.classes[column]
}

// filled counts the cells that are not empty.
func (r record) filled() int { return len(r.cells) - r.count(emptyCell) }

func (r record) count(c class) int {
	return cells.Count(r.classes, func(other class) bool { return other == c })
}

// takeSample splits the start of head at one separator.
func takeSample(head []byte, separator byte, o Options) *sample {
	const enoughRows = 80
	sm := &sample{Options: o, separator: separator}
	s := scanner{text: head, separator: separator, mark: '.', sheetWidth: o.SheetWidth}
	numbersByWidth := map[int]int{}
	for rows := 0; rows < enoughRows && len(sm.records) < MaxLinesAbove && s.next(); {
		if s.isEmptyFrom(0) {
			continue
		}
		r := s.record()
		if s.isComment() {
			sm.comments = append(sm.comments, r)
			continue
		}
		sm.records = append(sm.records, r)
		if r.numbers > 0 || len(r.cells) == 1 && cells.IsDigit(r.cells[0][0]) { // the second is a row, unsplit
			rows++
		}
		numbersByWidth[len(r.cells)] += r.numbers
		if r.numbers > 0 && numbersByWidth[len(r.cells)] >= numbersByWidth[sm.width] {
			sm.width = len(r.cells)
		}
	}
	sm.end, sm.err = s.pos, s.err
	sm.rows = slices.DeleteFunc(slices.Clone(sm.records), func(r record) bool { return !sm.isRow(r) })
	for column := range sm.width {
		var tally [wordCell + 1]int
		for _, r := range sm.rows {
			tally[r.classes[column]]++
		}
		if tally[emptyCell] < len(sm.rows) {
			sm.span = column + 1
		}
		// A few sums in the margin of a sheet do not make a column.
		if n := tally[numberCell]; n >= max(1, tally[wordCell]) && 4*n >= tally[emptyCell] {
			sm.numeric = append(sm.numeric, column)
		}
	}
	return sm
}

// record keeps the scanner's current record.
func (s *scanner) record() record {
	r := record{text: s.text[s.start:s.pos], start: s.start, line: s.line}
	r.cells, r.classes = make([][]byte, len(s.fields)), make([]class, len(s.fields))
	for i, f := range s.fields {
		r.cells[i], r.classes[i] = s.cell(f), numberCell
		if math.IsNaN(f.value) {
			r.classes[i] = classify(r.cells[i])
		}
	}
	r.numbers, r.words = r.count(numberCell), r.count(wordCell)
	return r
}

// isRow reports whether r has the shape of a row of the table.
func (sm *sample) isRow(r record) bool { return len(r.cells) == sm.width && r.numbers > 0 }
