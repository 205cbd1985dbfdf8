// Package grid holds what every reader returns: columns of cells, as one file has them. It settles
// what is the same in every format: the limits, the decimal mark, and the rows that are not data.
package grid

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/descent/descent/datasets/cells"
	"github.com/descent/descent/datasets/message"
)

// Limits on a table. Each is checked before the memory is spent.
const (
	MaxRows    = 20_000_000
	MaxColumns = 10_000
	MaxCells   = 125_000_000 // in the formats where a cell may take no room in the file
)

// Errors that several readers share.
var (
	ErrNoTable        = errors.New("found no rows of numbers")
	ErrUnknownFormat  = errors.New("this kind of file is not read")
	ErrTooManyRows    = errors.New("the table is past the limit of 20,000,000 rows")
	ErrTooManyColumns = errors.New("the table is past the limit of 10,000 columns")
	ErrTooManyCells   = errors.New("the file is past the limit of 125,000,000 values")
)

// CheckSize refuses a table that is past a limit.
func CheckSize(rows, columns int) error {
	switch {
	case rows > MaxRows:
		return ErrTooManyRows
	case columns > MaxColumns:
		return ErrTooManyColumns
	case rows*columns > MaxCells:
		return ErrTooManyCells
	}
	return nil
}

// Grid is the table of one file, before its columns have their kinds.
type Grid struct {
	Names   []string // nil without a header; there may be fewer than columns
	Columns []cells.Column
	Notes   []string
	Skipped

	Mark      byte   // the decimal mark
	Separator byte   // of delimited text
	Sheet     string // how a message names the sheet, if there is one
	LineName  string // what a message calls a line, if not "line"

	Variables []string // the variable that each column is part of, in a file that has them
	Others    []*Grid  // the file's variables of other lengths
}

// Skipped tallies the lines among the rows that are not rows.
type Skipped struct {
	EmptyRows   int
	Gaps        []int // the rows that have empty ones before them
	Remarks     int   // comments, and lines of text
	FirstRemark int   // its line
}

// AddGap records that there are empty lines before a row.
func (s *Skipped) AddGap(row int) {
	if len(s.Gaps) == 0 || s.Gaps[len(s.Gaps)-1] != row {
		s.Gaps = append(s.Gaps, row)
	}
}

// AddRemarks records n lines of text, the first of them at line.
func (s *Skipped) AddRemarks(n, line int) {
	if s.Remarks == 0 || n > 0 && line < s.FirstRemark {
		s.FirstRemark = line
	}
	s.Remarks += n
}

// Rows counts the rows.
func (g *Grid) Rows() int { return len(g.Columns[0].Values) }

// Reserve makes room in each column for so many rows in all.
func (g *Grid) Reserve(rows int) {
	for i, c := range g.Columns {
		g.Columns[i].Values = append(make([]float64, 0, max(rows, len(c.Values))), c.Values...)
	}
}

// Line names a line for a message.
func (g *Grid) Line(line int) string { return fmt.Sprint(cmp.Or(g.LineName, "line"), " ", line) }

// Place names a line for an error, with its sheet.
func (g *Grid) Place(line int) string { return strings.TrimPrefix(g.Sheet+": "+g.Line(line), ": ") }

// Notef adds a note.
func (g *Grid) Notef(format string, args ...any) {
	g.Notes = append(g.Notes, fmt.Sprintf(format, args...))
}

// InnerGaps returns the gaps but for the empty lines at the end, which go without saying.
func (g *Grid) InnerGaps() []int {
	end, _ := slices.BinarySearch(g.Gaps, g.Rows())
	return g.Gaps[:end]
}

// Tidy removes the rows that are not data, and notes all that was passed over.
// summaries is "skip", "keep" or "": what the user says of a summary row that is in doubt.
func (g *Grid) Tidy(summaries string) error {
	g.dropFooter()
	if err := g.dropSummaries(summaries); err != nil {
		return err
	}
	g.dropFooter() // the heading of a block of summaries
	g.dropLastSums()
	if len(g.InnerGaps()) > 0 {
		g.Notef("passed over %s", message.Count(g.EmptyRows, "empty row"))
	}
	if g.Remarks > 0 {
		g.Notef("passed over %s of comment or text, from %s", message.Count(g.Remarks, "line"), g.Line(g.FirstRemark))
	}
	return nil
}

// dropRows removes rows from every column.
func (g *Grid) dropRows(rows []int) {
	if len(rows) == 0 {
		return
	}
	slices.Sort(rows)
	for i := range g.Columns {
		g.Columns[i].Drop(rows)
	}
	for i, gap := range g.Gaps {
		above, _ := slices.BinarySearch(rows, gap)
		g.Gaps[i] -= above
	}
}

// ArePair reports whether two variables are named as inputs and their targets: X and y, or Xtest and ytest.
func ArePair(x, y string) bool {
	x, y = strings.ToLower(x), strings.ToLower(y)
	return strings.HasPrefix(x, "x") && y == "y"+x[1:] || strings.HasSuffix(x, "_x") && y == x[:len(x)-1]+"y"
}
