package xls

import (
	"cmp"
	"math"
	"slices"

	"github.com/descent/descent/datasets/cells"
	"github.com/descent/descent/datasets/workbook"
)

// cells visits the cells of the sheet whose records start at an offset.
func (w *book) cells(offset int, visit func(workbook.Cell) error) error {
	const columns = 256
	s := sheetReader{book: w}
	s.rest = w.stream[min(offset, len(w.stream)):]
	if s.next() != recBOF {
		return ErrDamaged
	}
	// A chart on the sheet has its own BOF and EOF, and its own copy of the numbers.
	for depth := 1; depth > 0 && !s.damaged; {
		switch kind := s.next(); {
		case kind == recBOF:
			depth++
		case kind == recEOF:
			depth--
		case depth == 1:
			s.read(kind)
		}
	}
	if s.damaged || slices.ContainsFunc(s.cells, func(c workbook.Cell) bool { return c.Column >= columns }) {
		return ErrDamaged
	}
	order := func(a, b workbook.Cell) int { return cmp.Or(a.Row-b.Row, a.Column-b.Column) }
	slices.SortStableFunc(s.cells, order)
	for i, cell := range s.cells {
		overwritten := i+1 < len(s.cells) && order(cell, s.cells[i+1]) == 0
		if overwritten || len(cell.Text) == 0 {
			continue
		}
		if err := visit(cell); err != nil {
			return err
		}
	}
	return nil
}

// sheetReader collects the cells of a sheet.
type sheetReader struct {
	*book
	reader
	cells       []workbook.Cell
	row, column int  // of the cell being read
	awaitsText  bool // the last formula's result is in a STRING record to come
}

func (s *sheetReader) read(kind int) {
	switch kind {
	case recNumber:
		s.addNumber(s.position(), math.Float64frombits(s.uint(8)))
	case recRK:
		s.addNumber(s.position(), decodeRK(s.uint(4)))
	case recMulRK:
		for s.row, s.column = s.int(2), s.int(2); len(s.body) >= 6 && !s.damaged; s.column++ {
			s.addNumber(s.int(2), decodeRK(s.uint(4)))
		}
	case recLabel, recRString:
		s.position()
		s.addText([]byte(s.text(2)))
	case recLabelSST:
		s.position()
		if i := s.uint(4); i < uint64(len(s.strings)) {
			s.addText(s.strings[i])
		} else {
			s.damaged = true
		}
	case recBoolErr:
		s.position()
		value, isError := s.int(1), s.int(1) != 0
		s.addText([]byte(spell(value, isError)))
	case recFormula:
		s.readFormula()
	case recString:
		if s.awaitsText {
			s.addText([]byte(s.text(2)))
		}
		s.awaitsText = false
	}
}

// position reads the start of a cell's record, and returns the cell's style.
func (s *sheetReader) position() (style int) {
	s.row, s.column = s.int(2), s.int(2)
	return s.int(2)
}

// readFormula reads a formula's saved result: a number, or a NaN that holds
// another kind of result in its first byte and the value in its third.
func (s *sheetReader) readFormula() {
	const isText, isTruth, isError = 0, 1, 2
	style, result := s.position(), s.uint(8)
	switch kind := result & 0xFF; {
	case result>>48 != 0xFFFF:
		s.addNumber(style, math.Float64frombits(result))
	case kind == isText:
		s.awaitsText = true
	case kind == isTruth, kind == isError:
		s.addText([]byte(spell(int(result>>16&0xFF), kind == isError)))
	}
}

func (s *sheetReader) addNumber(style int, value float64) {
	if s.ShowsDate(style) {
		s.addText(s.Date(value))
		return
	}
	text := []byte(cells.FormatNumber(value))
	s.cells = append(s.cells, workbook.Cell{Row: s.row, Column: s.column, IsNumber: true, Text: text})
}

func (s *sheetReader) addText(text []byte) {
	s.cells = append(s.cells, workbook.Cell{Row: s.row, Column: s.column, Text: text})
}

// decodeRK unpacks a number from 32 bits: a signed integer or the top of a
// float64 in the upper 30, which may have been multiplied by 100.
func decodeRK(rk uint64) float64 {
	const hundredths, integer = 1, 2
	value := math.Float64frombits(rk &^ 3 << 32)
	if rk&integer != 0 {
		value = float64(int32(rk) >> 2)
	}
	if rk&hundredths != 0 {
		value /= 100
	}
	return value
}

var errorNames = map[int]string{
	0x00: "#NULL!", 0x07: "#DIV/0!", 0x0F: "#VALUE!", 0x17: "#REF!", 0x1D: "#NAME?", 0x24: "#NUM!",
}

// spell writes a truth value or an error as Excel shows it.
func spell(value int, isError bool) string {
	switch {
	case isError:
		return cmp.Or(errorNames[value], "#N/A")
	case value != 0:
		return "TRUE"
	}
	return "FALSE"
}
