package datasets

import (
	"fmt"
	"slices"

	"github.com/descent/descent/datasets/message"
)

// Matched is the rows of another table, in the features of a [Selection].
type Matched struct {
	Table *Table
	X     [][]float64 // one slice a feature
	Y     []float64   // nil unless the target was asked for
	Rows  []int       // their places in Table: a row with a missing value is not among them
	Notes []string
}

// Match finds the selection's columns in another table: by name, or by position where a file has no header.
// Categories and dates become the numbers that they are in the selection.
func (s *Selection) Match(other *Table, withTarget bool) (*Matched, error) {
	inputs := s.Inputs
	if withTarget {
		inputs = append(slices.Clip(inputs), s.target)
	}
	other = other.holder(inputs[0].Name)
	m, notes := &Matched{Table: other}, slices.Clone(other.Notes)
	columns, err := other.findByName(inputs)
	if !other.hasHeader() || err != nil && !s.Table.hasHeader() {
		columns, err = s.findByPosition(other, inputs, withTarget)
		if !other.standsIn && other.hasHeader() != s.Table.hasHeader() {
			notes = append(notes, "its columns are matched by position, as one of the files has no header")
		}
	}
	if err != nil {
		return nil, err
	}
	rows := other.completeRows(columns)
	if rows.count == 0 {
		return nil, fmt.Errorf("%s: every row has a missing value in %s", other.Name, other.quoteGappy(columns))
	} else if rows.count < other.Rows {
		notes = append(notes, fmt.Sprintf("passed over %d of %d rows for a missing value in %s",
			other.Rows-rows.count, other.Rows, other.quoteGappy(columns)))
	}
	for k, in := range s.Inputs {
		features, err := in.encode(other.Columns[columns[k]], rows)
		if err != nil {
			return nil, err
		}
		m.X = append(m.X, features...)
	}
	if withTarget {
		m.Y, err = s.target.values(other.Columns[columns[len(s.Inputs)]], rows)
	}
	m.Rows = slices.Collect(rows.all())
	for _, note := range notes {
		m.Notes = append(m.Notes, other.Name+": "+note)
	}
	return m, err
}

func (t *Table) findByName(inputs []*Input) (columns []int, err error) {
	for _, in := range inputs {
		found := t.where(func(c *Column) bool { return c.Name == in.Name })
		if found == nil {
			found = t.where(func(c *Column) bool { return message.Fold(c.Name) == message.Fold(in.Name) })
		}
		switch {
		case found == nil:
			return nil, fmt.Errorf("%s: no column %s, which the fit uses; it has %s. Name its columns as in the "+
				"training file", t.Name, message.Quote(in.Name), t.quoteNames(t.every()))
		case len(found) == 1:
			columns = append(columns, found[0])
		case slices.Contains(found, in.column):
			columns = append(columns, in.column)
		default:
			return nil, fmt.Errorf("%s: columns %d and %d are both named %s; rename one",
				t.Name, found[0]+1, found[1]+1, message.Quote(in.Name))
		}
	}
	return columns, nil
}

// findByPosition expects the training file's columns. Rows to predict for may lack the target, or all but the inputs.
func (s *Selection) findByPosition(other *Table, inputs []*Input, withTarget bool) (columns []int, err error) {
	var used []int
	for _, in := range inputs {
		used = append(used, in.column)
	}
	layout := s.Table.every()
	if s.Table.family != nil { // only the variables in use count, and the target's comes last
		layout = append(without(s.Table.wholeVariables(used), []int{s.target.column}), s.target.column)
	}
	layouts := [][]int{layout}
	if !withTarget {
		layouts = append(layouts, without(layout, []int{s.target.column}), used)
	}
	fitting := slices.IndexFunc(layouts, func(layout []int) bool { return len(layout) == len(other.Columns) })
	if fitting < 0 {
		wanted := layouts[len(layouts)-1]
		return nil, fmt.Errorf("%s: it has %s, and needs %d, in this order: %s", other.Name,
			message.Count(len(other.Columns), "column"), len(wanted), s.Table.quoteNames(wanted))
	}
	for _, column := range used {
		columns = append(columns, slices.Index(layouts[fitting], column))
	}
	return columns, nil
}
