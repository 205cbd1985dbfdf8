// Package workbook reads a table from a sheet. The sheet is written as text and read as
// such, so that titles, units and missing values mean the same as in a CSV file.
package workbook

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/descent/descent/datasets/cells"
	"github.com/descent/descent/datasets/grid"
	"github.com/descent/descent/datasets/message"
	"github.com/descent/descent/datasets/text"
)

// MaxBytes is the limit on a workbook, unzipped.
const MaxBytes = 1 << 30

// ErrTooLarge is the error of a workbook past [MaxBytes].
var ErrTooLarge = errors.New("the workbook is past the limit of 1 GiB unzipped")

// Opener lists the sheets of a workbook in one format.
type Opener func(content *io.SectionReader) ([]Sheet, error)

// Sheet is one sheet of a workbook.
type Sheet struct {
	Name   string
	Hidden bool
	// Cells visits the cells that are not blank, row by row. Their text is valid only during the visit.
	Cells func(visit func(Cell) error) error
}

// Cell is a cell that is not blank. Rows and columns count from 0.
type Cell struct {
	Row, Column int
	IsNumber    bool
	Text        []byte // a number as Go writes it, a date as 2024-01-31, TRUE or FALSE, or an error such as #DIV/0!
}

// Read reads the sheet with this name or number or, if it is "", the first visible one that holds a table.
func Read(open Opener, content *io.SectionReader, chosen string, o text.Options) (*grid.Grid, error) {
	sheets, err := open(content)
	if err != nil {
		return nil, err
	}
	var names, hidden []string
	for _, s := range sheets {
		names = append(names, s.Name)
	}
	if chosen != "" {
		i := slices.IndexFunc(names, func(name string) bool { return message.Fold(name) == message.Fold(chosen) })
		if n, err := strconv.Atoi(chosen); i < 0 && err == nil {
			i = n - 1
		}
		if i < 0 || i >= len(sheets) {
			return nil, fmt.Errorf("no sheet %s; it has %s", message.Quote(chosen), message.QuoteAll(names))
		}
		return sheets[i].read(o)
	}

	var first *grid.Grid // with any numbers, in case no sheet has more
	for i, s := range sheets {
		if s.Hidden {
			hidden = append(hidden, s.Name)
			continue
		}
		g, err := s.read(o)
		if errors.Is(err, grid.ErrNoTable) {
			continue
		} else if err != nil {
			return nil, err
		}
		if others := slices.Concat(names[:i], names[i+1:]); len(others) > 0 {
			g.Notef("read %s and not %s; choose with --sheet", g.Sheet, message.QuoteAll(others))
		}
		if couldBeFitted(g) {
			return g, nil
		}
		first = cmp.Or(first, g)
	}
	switch {
	case first != nil:
		return first, nil
	case hidden != nil:
		return nil, fmt.Errorf("found no rows of numbers in any visible sheet; --sheet can choose the hidden %s",
			message.QuoteAll(hidden))
	}
	return nil, errors.New("found no rows of numbers in any sheet")
}

// couldBeFitted tells a table from a cover sheet that has a number or two on it.
func couldBeFitted(g *grid.Grid) bool {
	return cells.Count(g.Columns, func(c cells.Column) bool {
		return len(c.Values)-c.Missing > 1 && c.Kind() == cells.Number
	}) > 1
}
