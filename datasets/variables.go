package datasets

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/descent/descent/datasets/grid"
	"github.com/descent/descent/datasets/message"
)

// variables lists the names of the file's variables, if it has any.
func (t *Table) variables() (names []string) {
	for _, member := range t.family {
		for _, c := range member.Columns {
			names = append(names, c.variable)
		}
	}
	return slices.Compact(names)
}

// holder returns the table of the file that has a variable or a column of this name, or else t.
func (t *Table) holder(ref string) *Table {
	key := message.Fold(ref)
	isNamed := func(c *Column) bool { return message.Fold(c.variable) == key || message.Fold(c.Name) == key }
	for _, member := range slices.Concat([]*Table{t}, t.family) {
		if slices.ContainsFunc(member.Columns, isNamed) {
			return member
		}
	}
	return t
}

// pairVariables completes a choice among variables by their names: X goes with y, and Xtest with ytest.
func (t *Table) pairVariables(x []string, y string) ([]string, string) {
	names := t.variables()
	// The shortest names come first, and then those for training.
	rank := func(name string) int {
		if len(name) > 1 && !strings.Contains(strings.ToLower(name), "train") {
			return 2
		}
		return min(len(name)-1, 1)
	}
	slices.SortStableFunc(names, func(a, b string) int { return rank(a) - rank(b) })
	first := func(match func(name string) bool) string {
		if i := slices.IndexFunc(names, match); i >= 0 {
			return names[i]
		}
		return ""
	}
	isY := func(name string) bool { return strings.EqualFold(name, "y") && !slices.Contains(x, name) }
	hasInputs := func(y string) bool { return first(func(x string) bool { return grid.ArePair(x, y) }) != "" }

	switch {
	case y == "" && x != nil:
		y = cmp.Or(first(func(y string) bool { return grid.ArePair(x[0], y) && !slices.Contains(x, y) }), first(isY))
	case y == "":
		y = cmp.Or(first(isY), first(hasInputs))
	}
	inputs := first(func(x string) bool { return grid.ArePair(x, y) || x == "X" && y == "" && len(names) > 1 })
	if x == nil && inputs != "" {
		x = []string{inputs}
	}
	return x, y
}

// wholeVariables returns every column of the variables that some columns are part of.
func (t *Table) wholeVariables(columns []int) []int {
	return t.where(func(c *Column) bool {
		return slices.ContainsFunc(columns, func(i int) bool { return t.Columns[i].variable == c.variable })
	})
}

// HasVariable reports whether the table's file has a variable of this name.
func (t *Table) HasVariable(name string) bool {
	return slices.ContainsFunc(t.variables(), func(v string) bool { return message.Fold(v) == message.Fold(name) })
}

// Variables puts some of the file's variables side by side, to be matched by position.
func (t *Table) Variables(names []string) (*Table, error) {
	part := &Table{Name: Clean(strings.Join(names, ",")), Rows: t.holder(names[0]).Rows, standsIn: true}
	for _, name := range names {
		holder := t.holder(name)
		columns, err := holder.find(name)
		if !t.HasVariable(name) {
			return nil, fmt.Errorf("%s: no variable %s; it has %s",
				t.Name, message.Quote(name), cmp.Or(message.QuoteAll(t.variables()), "none"))
		} else if err != nil {
			return nil, err
		} else if holder.Rows != part.Rows {
			return nil, fmt.Errorf("%s: %s has %s, but %s has %d", t.Name, message.Quote(names[0]),
				message.Count(part.Rows, "row"), message.Quote(name), holder.Rows)
		}
		for _, i := range columns {
			c := *holder.Columns[i]
			c.unnamed = true
			part.Columns = append(part.Columns, &c)
		}
	}
	return part, nil
}
