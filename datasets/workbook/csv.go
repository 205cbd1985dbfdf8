package workbook

import (
	"bytes"
	"fmt"
	"io"
	"strings"

	"github.com/descent/descent/datasets/grid"
	"github.com/descent/descent/datasets/workbook/sheet"
	"github.com/descent/descent/datasets/workbook/xlsx"
)

// sheetText is a sheet written as CSV.
type sheetText struct {
	text         []byte
	widths       []uint16 // of each line
	width        int      // of the widest
	rows, filled int      // how many lines and cells are not empty
}

// oneLine makes a cell fit to stand between quotes.
var oneLine = strings.NewReplacer(`"`, `""`, "\r", " ", "\n", " ")

// add appends a cell, which must come after those before it.
func (s *sheetText) add(cell sheet.Cell) error {
	s.width = max(s.width, cell.Column+1)
	switch area := (s.rows + 1) * s.width; {
	case cell.Row >= grid.MaxRows:
		return grid.ErrTooManyRows
	case s.width > grid.MaxColumns:
		return grid.ErrTooManyColumns
	case len(s.text) > xlsx.MaxBytes:
		return xlsx.ErrTooLarge
	case area > 1<<22 && area > 50*s.filled:
		return fmt.Errorf("%d cells are scattered over %d columns; delete those outside the table", s.filled, s.width)
	}
	if cell.Row >= len(s.widths) {
		s.rows++
	}
	for len(s.widths) <= cell.Row {
		s.text, s.widths = append(s.text, '\n'), append(s.widths, 0)
	}
	for column := max(int(s.widths[cell.Row]), 1); column <= cell.Column; column++ {
		s.text = append(s.text, ',')
	}
	s.widths[cell.Row] = uint16(cell.Column + 1)
	s.filled++
	if cell.IsNumber {
		s.text = append(s.text, cell.Text...)
		return nil
	}
	// Cells can share one long string, which is then in the file only once.
	const longestCell = 256
	word := string(cell.Text[:min(len(cell.Text), longestCell)])
	if len(cell.Text) > longestCell {
		word = strings.ToValidUTF8(word, "") + "…"
	}
	s.text = append(append(append(s.text, '"'), oneLine.Replace(word)...), '"')
	return nil
}

// padded returns the text with every row as wide as the widest.
func (s *sheetText) padded() *io.SectionReader {
	commas := bytes.Repeat([]byte(","), s.width)
	text := make([]byte, 0, len(s.text))
	rest := bytes.TrimPrefix(s.text, []byte("\n"))
	for _, width := range s.widths {
		var line []byte
		line, rest, _ = bytes.Cut(rest, []byte("\n"))
		text = append(text, line...)
		if width > 0 {
			text = append(text, commas[width:]...)
		}
		text = append(text, '\n')
	}
	return io.NewSectionReader(bytes.NewReader(text), 0, int64(len(text)))
}
