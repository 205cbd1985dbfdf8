package workbook

import (
	"bytes"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding"

	"github.com/descent/descent/datasets/message"
	"github.com/descent/descent/datasets/text"

	"github.com/descent/descent/datasets/grid"
)

// read makes each row one line, so that a line number in a message is the row's number.
func (s Sheet) read(o text.Options) (*grid.Grid, error) {
	name := "sheet " + message.Quote(s.Name)
	csv := sheetText{report: o.Report}
	if err := s.Cells(csv.add); err != nil {
		return nil, message.Locate(name, err)
	}
	o.Encoding, o.SheetWidth = encoding.Nop, csv.width
	g, err := text.Read(io.NewSectionReader(bytes.NewReader(csv.text), 0, int64(len(csv.text))), o)
	if err != nil {
		return nil, message.Locate(name, err)
	}
	g.Sheet, g.LineName = name, "row"
	return g, nil
}

// sheetText is a sheet written as CSV.
type sheetText struct {
	text         []byte
	row, column  int // where the text has got to
	width        int // of the widest row
	rows, filled int // how many rows and cells are not empty
	report       func(done, total int64) error
}

// add appends a cell, which must come after those before it.
func (s *sheetText) add(cell Cell) (err error) {
	s.width = max(s.width, cell.Column+1)
	switch area := (s.rows + 1) * s.width; {
	case cell.Row >= grid.MaxRows:
		return grid.ErrTooManyRows
	case s.width > grid.MaxColumns:
		return grid.ErrTooManyColumns
	case len(s.text) > MaxBytes:
		return ErrTooLarge
	case area > 1<<22 && area > 50*s.filled:
		return fmt.Errorf("%d cells are scattered over %d columns; delete those outside the table", s.filled, s.width)
	case cell.Row > s.row:
		s.rows, s.column = s.rows+1, 0
		err = s.report(int64(len(s.text)), 0)
	}
	for ; s.row < cell.Row; s.row++ {
		s.text = append(s.text, '\n')
	}
	for ; s.column < cell.Column; s.column++ {
		s.text = append(s.text, ',')
	}
	if cell.IsNumber {
		s.text = append(s.text, cell.Text...)
	} else {
		s.text = append(s.text, `"`+oneLine.Replace(shorten(cell.Text))+`"`...)
	}
	s.filled++
	return err
}

// oneLine makes a cell fit to stand between quotes.
var oneLine = strings.NewReplacer(`"`, `""`, "\r", " ", "\n", " ")

// shorten cuts a long text, since many cells can share one that is in the file only once.
func shorten(text []byte) string {
	const longest = 256
	if len(text) > longest {
		return strings.ToValidUTF8(string(text[:longest]), "") + "…"
	}
	return string(text)
}
