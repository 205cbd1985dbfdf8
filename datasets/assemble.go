package datasets

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/descent/descent/datasets/cells"
	"github.com/descent/descent/datasets/grid"
	"github.com/descent/descent/datasets/message"
)

// file is the grid of one file, on its way to being a table.
type file struct {
	*grid.Grid
	name      string
	dateOrder string // as the user gave it
}

// tables returns the file's table or, if its variables differ in length, the likeliest of them.
func (f file) tables() *Table {
	family := []*Table{f.table(true)}
	for _, other := range f.Others {
		family = append(family, file{other, f.name, f.dateOrder}.table(true))
	}
	if f.Variables != nil {
		for _, t := range family {
			t.family = family
		}
	}
	return family[0]
}

// table gives each column its kind and a name: if it has none, y for the target, or else x and the position.
func (f file) table(hasTarget bool) *Table {
	t := &Table{Name: f.name, Rows: f.Rows(), Notes: slices.Clone(f.Notes)}
	garbled := false
	for i, stored := range f.Columns {
		c := &Column{Kind: stored.Kind(), cells: stored, dateOrder: f.dateOrder}
		if i < len(f.Names) {
			c.Name = strings.Join(strings.Fields(Clean(f.Names[i])), " ")
		}
		if f.Variables != nil {
			c.variable = Clean(f.Variables[i])
		}
		garbled = garbled || cells.IsGarbled([]byte(c.Name)) || stored.HasGarbledWord()
		if c.Name != "" || !stored.IsEmpty() {
			c.aside = f.whyAside(c, len(t.Columns))
			t.Columns = append(t.Columns, c)
		}
	}
	if empty := len(f.Columns) - len(t.Columns); empty > 0 {
		t.Notes = append(t.Notes, "passed over "+message.Count(empty, "empty column"))
	}
	if garbled {
		t.Notes = append(t.Notes,
			"some bytes are not valid text and show as \uFFFD; give --encoding, such as windows-1252 or gbk")
	}

	// In "year,index" the index is the target, even if it rises by 1.
	last := len(t.Columns) - 1
	if hasTarget && last >= 0 && t.Columns[last].aside == whyCounter && len(t.candidates(nil)) < 2 {
		t.Columns[last].aside = ""
	}
	candidates := t.candidates(nil)
	for i, c := range t.Columns {
		c.unnamed = c.Name == ""
		switch {
		case c.aside == whyRowNames:
			c.Name = cmp.Or(c.Name, "row")
		case hasTarget && len(candidates) > 0 && i == slices.Max(candidates):
			c.Name = cmp.Or(c.Name, "y")
		}
		c.Name = cmp.Or(c.Name, fmt.Sprint("x", i+1))
		c.locate = func(fault *message.LineError) error {
			place := fmt.Sprintf("column %d (%s)", i+1, message.Quote(c.Name))
			if fault.Line > 0 {
				place = f.Place(fault.Line) + ", " + place
			}
			return fmt.Errorf("%s: %s: %s", f.name, place, fault.Cause)
		}
	}
	return t
}

// indexName is how a column that counts the rows is named.
var indexName = regexp.MustCompile(`[a-z]I[Dd]$|(?i)(^|[ _.])id$|` +
	`^(#|№|n[°º]|nr|no|index|idx|obs|row|rowid|rownames|serial|(s[lr]?|serial|row)[ ._]*(no|num|number))\.?$`)

// whyAside says why a column is not data, or returns "".
func (f file) whyAside(c *Column, position int) string {
	switch {
	case indexName.MatchString(c.Name) && countsRows(c.cells.Values):
		return whyCounter
	case f.Names == nil || c.Name != "" && c.Name != "Unnamed: 0": // which is pandas's name for no name
		return ""
	case position == 0 && len(f.Columns) > 1:
		return whyRowNames
	case 2*c.cells.Missing > f.Rows():
		return whyMargin
	}
	return ""
}

// countsRows reports whether values rise by 1, but for a few gaps where rows were deleted.
func countsRows(values []float64) bool {
	gaps := 0
	for i := 1; i < len(values); i++ {
		step := values[i] - values[i-1]
		if step <= 0 || math.Mod(step, 1) > 0 {
			return false
		} else if step != 1 {
			gaps++
		}
	}
	return len(values) > 1 && 3*gaps < len(values)-1
}

// join puts the targets of one file beside the inputs of another.
func join(inputs, targets file) (*Table, error) {
	x, y := inputs.table(false), targets.table(true)
	switch numeric := len(y.candidates(nil)); {
	case len(y.Columns) == 1 && y.Columns[0].Kind == Text && x.Rows == y.Rows: // classes
	case numeric != 1:
		hint := ""
		if numeric == 2 && targets.Separator == ',' {
			hint = "; if its commas are decimal marks, give --decimal comma"
		}
		return nil, fmt.Errorf("%s: the second file holds the targets, so it needs one numeric column, not %d%s",
			y.Name, numeric, hint)
	case x.Rows != y.Rows:
		return nil, fmt.Errorf("%s has %s, but %s has %d", x.Name, message.Count(x.Rows, "row"), y.Name, y.Rows)
	}
	// In a single column, an empty line may be a missing value, and to pass
	// over it would pair the rows wrongly.
	if a, b := inputs.InnerGaps(), targets.InnerGaps(); len(a) > 0 && len(b) > 0 && !slices.Equal(a, b) {
		return nil, fmt.Errorf("%s and %s have empty lines in different places; write NA for a missing value",
			x.Name, y.Name)
	}

	t := &Table{Name: x.Name + " + " + y.Name, Rows: y.Rows, endsInTarget: true}
	t.Columns = slices.Concat(x.Columns, y.Columns)
	for _, part := range []*Table{x, y} {
		for _, note := range part.Notes {
			t.Notes = append(t.Notes, part.Name+": "+note)
		}
	}
	return t, nil
}
