package xlsx

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"

	"github.com/descent/descent/datasets/cells"
	"github.com/descent/descent/datasets/workbook/sheet"
)

// sheetReader follows the tags of a sheet.
type sheetReader struct {
	*book
	row, column int // of the cell being read
	wholeRows   int // the number of the last row that was read to its end
	calculated  bool

	// The cell being read.
	kind      []byte
	style     int
	isFormula bool
	value     []byte
	inline    richText
}

func (b *book) cells(part string, visit func(sheet.Cell) error) error {
	s := sheetReader{book: b, row: -1}
	var stopped error
	inData := false
	err := b.walk(part, func(t *tag) error {
		if t.depth <= 2 {
			inData = t.opens("sheetData")
		}
		if !inData {
			return nil
		}
		cell, err := s.read(t)
		if err == nil && len(cell.Text) > 0 {
			stopped = visit(cell)
			return stopped
		}
		return err
	})
	if err != nil && stopped == nil {
		return damaged(fmt.Sprintf("after row %d, the sheet", s.wholeRows), err)
	}
	return err
}

var errOutOfPlace = errors.New("a row or a cell is out of place")

// read takes the next tag, and returns the cell that it ends, if any.
func (s *sheetReader) read(t *tag) (cell sheet.Cell, err error) {
	const rowDepth, cellDepth = 3, 4
	switch name := string(t.name); {
	case name == "c" && t.depth != cellDepth, (name == "row") != (t.depth == rowDepth):
		return cell, errOutOfPlace
	case name == "c" && t.isEnd:
		return s.cell()
	case name == "c":
		return cell, s.startCell(t)
	case name == "v":
		s.value = append(s.value[:0], bytes.TrimSpace(t.text)...)
	case name == "f":
		s.isFormula = true
	case name == "row" && t.isEnd:
		s.wholeRows = s.row + 1
	case name == "row":
		return cell, s.startRow(t)
	default:
		s.inline.read(t)
	}
	return cell, nil
}

func (s *sheetReader) startRow(t *tag) error {
	row := s.row + 1
	for name, value := range t.all() {
		if string(name) == "r" {
			row = whole(value) - 1
			break
		}
	}
	if row <= s.row {
		return errOutOfPlace
	}
	s.row, s.column = row, -1
	return nil
}

func (s *sheetReader) startCell(t *tag) error {
	s.kind, s.value, s.style, s.isFormula = s.kind[:0], s.value[:0], 0, false
	column := s.column + 1
	for name, value := range t.all() {
		switch string(name) {
		case "r":
			column = columnOf(value)
		case "s":
			s.style = whole(value)
		case "t":
			s.kind = append(s.kind, value...)
		}
	}
	if column <= s.column {
		return errOutOfPlace
	}
	s.column = column
	return nil
}

// columnOf reads the letters of a reference such as AB12.
func columnOf(reference []byte) int {
	const mostLetters = 3
	column := 0
	for _, b := range reference[:min(len(reference), mostLetters)] {
		if letter := b | 0x20 - 'a'; letter < 26 {
			column = 26*column + int(letter) + 1
		}
	}
	return column - 1
}

func (s *sheetReader) cell() (sheet.Cell, error) {
	cell := sheet.Cell{Row: s.row, Column: s.column, Text: s.value}
	switch kind := string(s.kind); {
	case kind == "inlineStr":
		cell.Text = s.inline.take()
	case kind == "str":
		cell.Text = unescape(s.value)
	case s.isFormula && !s.hasResult():
		cell.Text = []byte(cells.Uncalculated)
	case len(s.value) == 0, kind == "e", kind == "d":
	case kind == "b":
		cell.Text = bytes.ToUpper(strconv.AppendBool(nil, s.value[0] == '1' || s.value[0] == 't'))
	case kind == "s":
		i := whole(s.value)
		if i < 0 || i+1 >= len(s.stringEnds) {
			return cell, errors.New("a cell's text is missing")
		}
		cell.Text = s.strings[s.stringEnds[i]:s.stringEnds[i+1]]
	case s.style >= 0 && s.style < len(s.dateStyles) && s.dateStyles[s.style]:
		if days, err := strconv.ParseFloat(string(s.value), 64); err == nil {
			cell.Text = sheet.Date(days, s.from1904)
		}
	default:
		cell.IsNumber = hasOnlyNumerals(s.value)
	}
	return cell, nil
}

// hasResult reports whether the current formula was calculated. Some writers
// leave the value out. Others put 0 for every one, and ask for a recalculation.
func (s *sheetReader) hasResult() bool {
	s.calculated = s.calculated || len(s.value) > 0 && string(s.value) != "0"
	return len(s.value) > 0 && (s.calculated || !s.recalculate)
}

func hasOnlyNumerals(value []byte) bool {
	for _, b := range value {
		if !cells.IsDigit(b) && b != '.' && b != '-' && b != '+' && b|0x20 != 'e' {
			return false
		}
	}
	return true
}
