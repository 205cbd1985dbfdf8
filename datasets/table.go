// Package datasets turns files and built-in generators into a [Table], and a
// table into the features and target of a regression.
//
// Each format has a reader in a package of its own, and each reader returns a grid:
//
//	bytes → text, workbook, matrix or records → grid → table → selection
//
// So totals, missing values and columns mean the same in every format. Whatever is left
// out on the way is reported in a note, and whatever could be read in two ways is an error.
package datasets

import (
	"math"
	"strconv"

	"github.com/descent/descent/datasets/cells"
	"github.com/descent/descent/datasets/message"
)

// Table is a rectangle of named columns. It never changes once it is made.
type Table struct {
	Name    string // the file's base name, or the built-in set's name
	Rows    int
	Columns []*Column
	Notes   []string // what was passed over while reading

	endsInTarget bool     // as a built-in set does, or a pair of files
	renamed      bool     // its made-up names are not those that the file opens with
	standsIn     bool     // it is variables that the user has put in the place of others
	family       []*Table // of a file of variables, one for each length; this is among them
}

// Kind says what most cells of a column hold.
type Kind = cells.Kind

// The kinds of column.
const (
	Number = cells.Number
	Text   = cells.Text
	Date   = cells.Date
)

// Column is one column of a [Table].
type Column struct {
	Name string
	Kind Kind

	cells     cells.Column
	unnamed   bool                           // in the file, so that its Name is made up
	variable  string                         // the matrix or vector that it is part of
	aside     string                         // why it is not used unless asked for, whatever its kind
	locate    func(*message.LineError) error // words a fault in one of its cells
	dateOrder string                         // as the user gave it
	digits    int                            // significant digits to show, or 0 for 15
}

// Cell returns a cell as text that is safe to show, or "" where it is missing.
func (c *Column) Cell(row int) string {
	v := c.cells.Values[row]
	if w, ok := c.cells.WordAt(row); ok {
		return Clean(string(c.cells.Word(w)))
	}
	if math.IsNaN(v) {
		return ""
	}
	if c.digits > 0 {
		return strconv.FormatFloat(v, 'g', c.digits, 64)
	}
	// A spreadsheet shows 15 digits; the rest is the noise of its arithmetic.
	if rounded, err := strconv.ParseFloat(strconv.FormatFloat(v, 'g', 15, 64), 64); err == nil {
		return cells.FormatNumber(rounded)
	}
	return strconv.FormatFloat(v, 'g', 15, 64) // rounded up, it is past the largest float
}

// fault says why the column cannot be used as the numbers that it seems to hold, or is nil.
func (c *Column) fault() error {
	if fault := c.cells.Fault(); fault != nil {
		return c.locate(fault)
	}
	return nil
}

// faultAt words a fault in a row's cell. Only a word knows its line.
func (c *Column) faultAt(row int, cause string) error {
	fault := &message.LineError{Cause: cause}
	if w, ok := c.cells.WordAt(row); ok {
		fault.Line = c.cells.Line(w)
	}
	return c.locate(fault)
}

// whyUnfit says why the column is no feature or target by default, or returns "".
func (c *Column) whyUnfit() string {
	switch {
	case c.aside != "":
		return c.aside
	case c.cells.IsEmpty():
		return whyEmpty
	case c.Kind != Number:
		return c.Kind.String()
	}
	return ""
}

// contents describes a text or date column by its first word.
func (c *Column) contents() string {
	return [...]string{Text: "text", Date: "dates"}[c.Kind] + " such as " + message.Quote(c.cells.Word(0))
}
