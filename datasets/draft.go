package datasets

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
)

// draft is the table of one file, on its way from rows of cells to named columns.
type draft struct {
	*layout
	skipped
	columns []cells
	mark    byte
	sheet   string // how a message names the sheet, if there is one

	// Set by finish.
	file string
	kept []*Column
}

func (d *draft) rows() int { return len(d.columns[0].values) }

func (d *draft) notef(format string, args ...any) {
	d.notes = append(d.notes, fmt.Sprintf(format, args...))
}

// sizeLineError asks about a first row that may be no data, but the size of a table of two
// columns: the count of rows, and of columns or features. In a wider table it would not fit.
func (d *draft) sizeLineError() error {
	if d.names != nil || len(d.columns) != 2 {
		return nil
	}
	x, y := d.columns[0].values, d.columns[1].values
	hasFraction := func(v float64) bool { return v > math.Floor(v) }
	if x[0] != float64(len(x)-1) || y[0] != 1 && y[0] != 2 || !slices.ContainsFunc(x, hasFraction) {
		return nil
	}
	return lineErrorf(d.line, "this may be the size of the table, which has %s below it; if so, start it with #, and if it is a row, add a header",
		count(len(x)-1, "row"))
}

// finish removes the rows that are not data, and gives each column its name and kind.
func (d *draft) finish(file string) {
	d.file = file
	d.dropFooter()
	d.dropSummaries()
	if len(d.gaps) > 0 && d.gaps[0] < d.rows() { // empty lines at the end go without saying
		d.notef("passed over %s", count(d.emptyRows, "empty row"))
	}
	if d.remarks > 0 {
		d.notef("passed over %s of comment or text, from line %d", count(d.remarks, "line"), d.firstLine)
	}

	garbled := false
	for i, stored := range d.columns {
		var name []byte
		if i < len(d.names) {
			name = d.names[i]
		}
		garbled = garbled || isGarbled(name) || isGarbled(stored.text)
		c := &Column{Name: strings.Join(strings.Fields(Clean(string(name))), " "), Kind: stored.kind(), cells: stored}
		if c.Name != "" || !c.isEmpty() {
			c.aside = d.whyAside(c)
			d.kept = append(d.kept, c)
		}
	}
	if empty := len(d.columns) - len(d.kept); empty > 0 {
		d.notef("passed over %s", count(empty, "empty column"))
	}
	if garbled {
		d.notef("some bytes are not valid text and show as \uFFFD; give --encoding, such as windows-1252 or gbk")
	}
}

// whyAside says why the next column, which the header left unnamed, is not data.
func (d *draft) whyAside(c *Column) string {
	switch {
	case d.names == nil || c.Name != "" && c.Name != "Unnamed: 0": // which is pandas's name for no name
		return ""
	case len(d.kept) == 0 && len(d.columns) > 1:
		return whyRowNames
	case 2*c.missing > d.rows():
		return whyMargin
	}
	return ""
}

// table names the columns that have no name: y for the target, or else x and the position.
func (d *draft) table() *Table {
	t := &Table{Name: d.file, Rows: d.rows(), Columns: d.kept, Notes: d.notes}
	if target, err := t.findTarget("", nil); err == nil {
		t.Columns[target].Name = cmp.Or(t.Columns[target].Name, "y")
	}
	d.nameInputs()
	return t
}

// nameInputs names the columns still without one, and words the errors that need the names.
func (d *draft) nameInputs() {
	for i, c := range d.kept {
		if c.Name == "" && c.aside == whyRowNames {
			c.Name = "row"
		}
		c.Name = cmp.Or(c.Name, fmt.Sprintf("x%d", i+1))
		var fault error
		switch {
		case c.Kind == Text:
			fault = c.dressedError(i + 1)
		case c.Kind == Number && len(c.words) > 0:
			fault = c.strayError(i + 1)
		case c.Kind == Number:
			fault = c.unitError(i + 1)
		}
		if fault != nil {
			c.fault = locate(d.file+d.sheet, fault)
		}
	}
}

// join puts the targets of one file beside the inputs of another.
func join(inputs, targets *draft) (*Table, error) {
	y := targets.table()
	numeric := slices.DeleteFunc(slices.Clone(y.Columns), func(c *Column) bool { return c.whyUnfit() != "" })
	switch {
	case len(numeric) != 1:
		hint := ""
		if len(numeric) == 2 && targets.separator == ',' {
			hint = "; if its commas are decimal marks, give --decimal comma"
		}
		return nil, fmt.Errorf("%s: the second file holds the targets, so it needs one numeric column, not %d%s", y.Name, len(numeric), hint)
	case inputs.rows() != y.Rows:
		return nil, fmt.Errorf("%s has %s, but %s has %d", inputs.file, count(inputs.rows(), "row"), y.Name, y.Rows)
	}
	// In a single column, an empty line may be a missing value, and to pass
	// over it would pair the rows wrongly.
	if a, b := inputs.innerGaps(), targets.innerGaps(); len(a) > 0 && len(b) > 0 && !slices.Equal(a, b) {
		return nil, fmt.Errorf("%s and %s have empty lines in different places; write NA for a missing value", inputs.file, y.Name)
	}

	inputs.nameInputs()
	t := &Table{Name: inputs.file + " + " + y.Name, Rows: y.Rows, Columns: append(inputs.kept, y.Columns...)}
	for _, d := range []*draft{inputs, targets} {
		for _, note := range d.notes {
			t.Notes = append(t.Notes, d.file+": "+note)
		}
	}
	return t, nil
}

func (d *draft) innerGaps() []int {
	end, _ := slices.BinarySearch(d.gaps, d.rows())
	return d.gaps[:end]
}
