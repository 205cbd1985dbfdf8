// Package workbook reads a table from a sheet. The sheet is written as text and read as
// such, so that titles, units and missing values mean the same as in a CSV file.
package workbook

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"golang.org/x/text/encoding"

	"github.com/descent/descent/datasets/cells"
	"github.com/descent/descent/datasets/grid"
	"github.com/descent/descent/datasets/message"
	"github.com/descent/descent/datasets/text"
	"github.com/descent/descent/datasets/workbook/sheet"
)

// Read reads the sheet with this name or number or, if it is "", the first visible one that holds a table.
func Read(sheets []sheet.Sheet, chosen string, o text.Options) (*grid.Grid, error) {
	var names, hidden []string
	for _, s := range sheets {
		names = append(names, s.Name)
	}
	if chosen != "" {
		i := find(names, chosen)
		if i < 0 {
			return nil, fmt.Errorf("no sheet %s; it has %s", message.Quote(chosen), message.QuoteAll(names))
		}
		return readSheet(sheets[i], o)
	}

	var found *grid.Grid
	var foundAt int
	for i, s := range sheets {
		if s.Hidden {
			hidden = append(hidden, s.Name)
			continue
		}
		g, err := readSheet(s, o)
		if errors.Is(err, grid.ErrNoTable) {
			continue
		} else if err != nil {
			return nil, err
		}
		if found == nil || couldBeFitted(g) {
			found, foundAt = g, i
		}
		if couldBeFitted(g) {
			break
		}
	}
	switch {
	case found == nil && hidden != nil:
		return nil, fmt.Errorf("found no rows of numbers in any visible sheet; --sheet can choose the hidden %s",
			message.QuoteAll(hidden))
	case found == nil:
		return nil, errors.New("found no rows of numbers in any sheet")
	case len(sheets) > 1:
		others := message.QuoteAll(slices.Delete(names, foundAt, foundAt+1))
		found.Notef("read %s and not %s; choose with --sheet", found.Sheet, others)
	}
	return found, nil
}

func find(names []string, ref string) int {
	i := slices.IndexFunc(names, func(name string) bool { return message.Fold(name) == message.Fold(ref) })
	if n, err := strconv.Atoi(ref); i < 0 && err == nil && n >= 1 && n <= len(names) {
		return n - 1
	}
	return i
}

// couldBeFitted tells a table from a cover sheet that has a number or two on it.
func couldBeFitted(g *grid.Grid) bool {
	return cells.Count(g.Columns, func(c cells.Column) bool {
		return len(c.Values)-c.Missing > 1 && c.Kind() == cells.Number
	}) > 1
}

// readSheet makes each row one line, so that a line number in a message is the row's number.
func readSheet(s sheet.Sheet, o text.Options) (*grid.Grid, error) {
	name := "sheet " + message.Quote(s.Name)
	var csv sheetText
	err := s.Cells(func(cell sheet.Cell) error {
		if cell.Row < len(csv.widths) {
			return csv.add(cell)
		}
		return cmp.Or(csv.add(cell), o.Report(int64(len(csv.text)), 0))
	})
	if err != nil {
		return nil, message.Locate(name, err)
	}
	o.Encoding, o.Sheet = encoding.Nop, true
	g, err := text.Read(csv.padded(), o)
	if err != nil {
		return nil, message.Locate(name, err)
	}
	g.Sheet, g.LineName = name, "row"
	return g, nil
}
