package datasets

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/descent/descent/datasets/message"
)

// Ref returns what to pass to [Table.Select] to get exactly this column: its
// name if that is unambiguous and has no comma, or else its number from 1.
func (t *Table) Ref(column int) string {
	name := t.Columns[column].Name
	found, err := t.find(name)
	if err == nil && slices.Equal(found, []int{column}) && !strings.Contains(name, ",") && !t.renamed {
		return name
	}
	return strconv.Itoa(column + 1)
}

// hasHeader reports whether the file names any column.
func (t *Table) hasHeader() bool {
	return slices.ContainsFunc(t.Columns, func(c *Column) bool { return !c.unnamed })
}

// namedFor returns a copy of a table without a header, in which y is the name of this target.
func (t *Table) namedFor(target int) *Table {
	renamed := *t
	renamed.Columns, renamed.renamed = nil, true
	for i, c := range t.Columns {
		column := *c
		column.Name = fmt.Sprint("x", i+1)
		renamed.Columns = append(renamed.Columns, &column)
	}
	renamed.Columns[target].Name = "y"
	return &renamed
}

var rangeOfColumns = regexp.MustCompile(`^\s*(\d+)\s*[-–]\s*(\d+)\s*$`)

// find returns the columns that a number, a name, a variable or a range such as 2-7 refers to.
// A number comes first, so that every column can be reached whatever the names are.
func (t *Table) find(ref string) ([]int, error) {
	if n, err := strconv.Atoi(strings.TrimSpace(ref)); err == nil && n >= 1 && n <= len(t.Columns) {
		return []int{n - 1}, nil
	}
	for _, spell := range []func(string) string{Clean, message.Fold} {
		key := spell(ref)
		whole := t.where(func(c *Column) bool { return c.variable != "" && spell(c.variable) == key })
		switch named := t.where(func(c *Column) bool { return spell(c.Name) == key }); {
		case whole != nil:
			return whole, nil
		case len(named) == 1:
			return named, nil
		case len(named) > 1:
			return nil, fmt.Errorf("%s: columns %d and %d are both named %s; give the number instead",
				t.Name, named[0]+1, named[1]+1, message.Quote(ref))
		}
	}
	ends := rangeOfColumns.FindStringSubmatch(ref)
	if ends == nil {
		return nil, t.noColumnError(ref)
	}
	first, _ := strconv.Atoi(ends[1])
	last, _ := strconv.Atoi(ends[2])
	if first < 1 || first > last || last > len(t.Columns) {
		return nil, optionErrorf("%s: the range %s must rise, within 1-%d", t.Name, message.Quote(ref), len(t.Columns))
	}
	return t.every()[first-1 : last], nil
}

// findAll returns the columns that some references add up to, in their order.
func (t *Table) findAll(refs []string) (found []int, err error) {
	for _, ref := range refs {
		columns, err := t.find(ref)
		if err != nil {
			return nil, err
		}
		found = append(found, columns...)
	}
	return found, nil
}

func (t *Table) where(match func(*Column) bool) (columns []int) {
	for i, c := range t.Columns {
		if match(c) {
			columns = append(columns, i)
		}
	}
	return columns
}

func (t *Table) every() []int { return t.where(func(*Column) bool { return true }) }

// quoteGappy names those of the columns that have a missing value.
func (t *Table) quoteGappy(columns []int) string {
	return t.quoteNames(without(columns, t.where(func(c *Column) bool { return c.cells.Missing == 0 })))
}

func (t *Table) quoteNames(columns []int) string {
	var names []string
	for _, i := range columns {
		names = append(names, t.Columns[i].Name)
	}
	return message.QuoteAll(names)
}

func (t *Table) noColumnError(ref string) error {
	if other := t.holder(ref); other != t {
		return fmt.Errorf("%s: %s has %d rows, but the other variables chosen have %d",
			t.Name, message.Quote(ref), other.Rows, t.Rows)
	}
	names := t.quoteNames(t.every())
	if len(t.family) > 1 {
		names = message.QuoteAll(t.variables())
	}
	return fmt.Errorf("%s: no column %s; it has %s", t.Name, message.Quote(ref), names)
}
