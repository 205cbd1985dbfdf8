package xlsx

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"

	"github.com/descent/descent/datasets/cells"
	"github.com/descent/descent/datasets/workbook"
)

var errOutOfPlace = errors.New("a row or a cell is out of place")

// sheetReader reads the rows of a sheet.
type sheetReader struct {
	*book
	visit      func(workbook.Cell) error
	stopped    error  // by visit
	rows       int    // the number of the last row that was read to its end
	calculated bool   // some formula has had a result other than 0
	value      []byte // of the latest cell
}

func (b *book) cells(name string, visit func(workbook.Cell) error) error {
	s := sheetReader{book: b, visit: visit}
	err := b.walk(name, func(p *part) {
		if p.is("sheetData") {
			for depth := p.depth; p.next(depth); {
				s.readRow(p)
			}
		}
	})
	if err != nil && s.stopped == nil {
		return damaged(fmt.Sprintf("after row %d, the sheet", s.rows), err)
	}
	return err
}

func (s *sheetReader) readRow(p *part) {
	number, column := whole(p.attribute("r"), s.rows+1), -1
	if !p.is("row") || number <= s.rows {
		p.err = errOutOfPlace
	}
	for depth := p.depth; p.next(depth); {
		previous := column
		column = columnOf(p.attribute("r"), previous+1)
		switch {
		case p.is("extLst"): // extensions, which are no cells
			p.skip()
		case !p.is("c") || column <= previous:
			p.err = errOutOfPlace
		default:
			cell := workbook.Cell{Row: number - 1, Column: column}
			cell.Text, cell.IsNumber = s.readCell(p)
			if len(cell.Text) > 0 && p.err == nil {
				s.stopped = s.visit(cell)
				p.err = s.stopped
			}
		}
	}
	if p.err == nil {
		s.rows = number
	}
}

// columnOf reads the letters of a reference such as AB12, which may be absent.
func columnOf(reference []byte, absent int) int {
	if reference == nil {
		return absent
	}
	const mostLetters = 3
	column := 0
	for _, b := range reference[:min(len(reference), mostLetters)] {
		if letter := b | 0x20 - 'a'; letter < 26 {
			column = 26*column + int(letter) + 1
		}
	}
	return column - 1
}

func (s *sheetReader) readCell(p *part) (text []byte, isNumber bool) {
	kind, style, isFormula := string(p.attribute("t")), whole(p.attribute("s"), 0), false
	if kind == "inlineStr" {
		return p.richText(), false
	}
	s.value = s.value[:0]
	for depth := p.depth; p.next(depth); {
		isFormula = isFormula || p.is("f")
		if p.is("v") {
			s.value = append(s.value[:0], bytes.TrimSpace(p.skip())...)
		} else if p.is("c") {
			p.err = errOutOfPlace
		}
	}
	switch {
	case kind == "str":
		return unescape(s.value), false
	case isFormula && !s.hasResult():
		return []byte(cells.Uncalculated), false
	case len(s.value) == 0, kind == "e", kind == "d":
		return s.value, false
	case kind == "b":
		return bytes.ToUpper(strconv.AppendBool(nil, isTrue(s.value))), false
	case kind == "s":
		if i := whole(s.value, 0); i >= 0 && i < len(s.stringEnds)-1 {
			return s.strings[s.stringEnds[i]:s.stringEnds[i+1]], false
		}
		p.err = errors.New("a cell's text is missing")
	case s.ShowsDate(style):
		if days, err := strconv.ParseFloat(string(s.value), 64); err == nil {
			return s.Date(days), false
		}
	}
	return s.value, len(bytes.TrimLeft(s.value, "0123456789.+-eE")) == 0
}

// hasResult reports whether the current formula was calculated. Some writers
// leave the value out. Others put 0 for every one, and ask for a recalculation.
func (s *sheetReader) hasResult() bool {
	s.calculated = s.calculated || len(s.value) > 0 && string(s.value) != "0"
	return len(s.value) > 0 && (s.calculated || !s.recalculate)
}
