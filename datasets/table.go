// Package datasets turns files and built-in generators into a [Table], and a
// table into the features and target of a regression.
//
// A file passes through a short pipeline:
//
//	bytes → text → records → layout → cells → columns
//
// A workbook joins it as tab-separated text, so titles, units, totals and
// missing values mean the same in every format. Whatever is left out on the
// way is reported in a note, and whatever could be read in two ways is an error.
package datasets

import (
	"math"
	"strconv"
)

// Limits on what is read. Each is checked before the memory is spent.
const (
	maxTextBytes     = 2 << 30
	maxWorkbookBytes = 1 << 30 // unzipped
	maxLineBytes     = 4 << 20
	maxRows          = 20_000_000
	maxColumns       = 10_000
	maxLinesAbove    = 5_000 // how far down a table is looked for
	maxParameters    = 500
)

// Table is a rectangle of named columns. It never changes once it is made.
type Table struct {
	Name    string // the file's base name, or the built-in set's name
	Rows    int
	Columns []*Column
	Notes   []string // what was passed over while reading
}

// Kind says what most cells of a column hold.
type Kind int

// The kinds of column.
const (
	Number Kind = iota
	Text
	Date
)

func (k Kind) String() string { return [...]string{"number", "text", "date"}[k] }

// Column is one column of a [Table].
type Column struct {
	Name string
	Kind Kind

	cells
	aside  string // why it is not used unless asked for, whatever its kind
	fault  error  // why it cannot be used as the numbers that it seems to hold
	digits int    // significant digits to show, or 0 for 15
}

// Cell returns a cell as text that is safe to show, or "" where it is missing.
func (c *Column) Cell(row int) string {
	v := c.values[row]
	if w, ok := c.wordAt(row); ok {
		return Clean(string(c.spelling(w)))
	}
	if math.IsNaN(v) {
		return ""
	}
	if c.digits > 0 {
		return strconv.FormatFloat(v, 'g', c.digits, 64)
	}
	// A spreadsheet shows 15 digits; the rest is the noise of its arithmetic.
	if rounded, err := strconv.ParseFloat(strconv.FormatFloat(v, 'g', 15, 64), 64); err == nil {
		return formatNumber(rounded)
	}
	return strconv.FormatFloat(v, 'g', 15, 64) // rounded up, it is past the largest float
}

// formatNumber writes v exactly, with an exponent only where that is much shorter.
func formatNumber(v float64) string {
	if size := math.Abs(v); size != 0 && (size < 1e-5 || size >= 1e15) {
		return strconv.FormatFloat(v, 'g', -1, 64)
	}
	return strconv.FormatFloat(v, 'f', -1, 64)
}
