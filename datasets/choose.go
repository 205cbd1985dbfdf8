package datasets

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/descent/descent/datasets/message"
)

// choice is the columns of a regression, by index.
type choice struct {
	features, dropped []int
	target            int
	namedX, namedY    bool // by the user, or by the names of variables
	rivals            int  // how many other columns could have been the default target
}

// candidates returns the columns that are features or the target by default, but for those excluded.
func (t *Table) candidates(excluded []int) []int {
	fit := t.where(func(c *Column) bool { return c.whyUnfit() == "" })
	return without(fit, excluded)
}

func without(columns, excluded []int) []int {
	return slices.DeleteFunc(slices.Clone(columns), func(i int) bool { return slices.Contains(excluded, i) })
}

func (t *Table) choose(x []string, y string, drop []string) (c choice, err error) {
	c.namedX, c.namedY = len(x) > 0, y != ""
	c.dropped, err = t.findAll(drop)
	if err != nil {
		return c, err
	}
	named, err := t.findAll(x)
	if err != nil {
		return c, err
	}
	for k, i := range named {
		if slices.Contains(named[:k], i) {
			return c, optionErrorf("--x names column %s twice", message.Quote(t.Columns[i].Name))
		}
	}
	c.features = without(named, c.dropped)
	if c.namedY {
		err = t.findTarget(&c, y)
	} else {
		err = t.guessTarget(&c)
	}
	if err == nil && !c.namedX {
		c.features, err = t.defaultFeatures(append(c.dropped, c.target))
	}
	if err == nil && len(c.features) == 0 {
		err = t.noFeatureError(c)
	}
	return c, err
}

func (t *Table) findTarget(c *choice, ref string) error {
	found, err := t.find(ref)
	if err != nil {
		return err
	}
	c.target = found[0]
	column := t.Columns[c.target]
	switch name := message.Quote(column.Name); {
	case len(found) > 1:
		return fmt.Errorf("%s: %s has %d columns, and the target is one; choose it, as with --y %s",
			t.Name, message.Quote(ref), len(found), t.typed(c.target))
	case slices.Contains(c.features, c.target):
		return optionErrorf("column %s is in both --x and --y", name)
	case slices.Contains(c.dropped, c.target):
		return optionErrorf("column %s is in both --drop and --y", name)
	case column.Kind == Date:
		return fmt.Errorf("%s: column %s holds %s, and --y needs numbers or classes", t.Name, name, column.contents())
	case column.Kind == Text && column.classes(everyRow(t.Rows)) == 0:
		return column.fault() // quantities such as 200k are no classes
	}
	return nil
}

// guessTarget takes the last numeric column, unless the table is known to end in its target.
func (t *Table) guessTarget(c *choice) error {
	taken := slices.Concat(c.features, c.dropped)
	if last := len(t.Columns) - 1; t.endsInTarget && t.Columns[last].Kind == Text && !slices.Contains(taken, last) {
		return t.findTarget(c, strconv.Itoa(last+1))
	}
	candidates := t.candidates(taken)
	if len(candidates) == 0 {
		if hint := t.offerClasses(-1, taken, everyRow(t.Rows)); hint != "" {
			return fmt.Errorf("%s: no numeric column is left to be the target; %s", t.Name, hint)
		}
		return fmt.Errorf("%s: no numeric column is left to be the target", t.Name)
	}
	c.target, c.rivals = slices.Max(candidates), len(candidates)-1
	// Passing over a column of quantities would move the target.
	for _, i := range without(t.where(func(c *Column) bool { return c.Kind == Text && c.aside == "" }), taken) {
		if i > c.target && t.Columns[i].fault() != nil {
			return t.Columns[i].fault()
		}
	}
	return nil
}

// defaultFeatures returns the numeric columns. If none varies, a date will do, or else a count of the rows.
func (t *Table) defaultFeatures(excluded []int) ([]int, error) {
	rows := everyRow(t.Rows)
	varies := func(i int) bool { return !t.Columns[i].isConstant(rows) }
	numeric := t.candidates(excluded)
	if slices.ContainsFunc(numeric, varies) {
		return numeric, nil
	}
	var unreadable error
	dates := t.where(func(c *Column) bool { return c.Kind == Date && c.aside != whyMargin })
	for _, i := range without(dates, excluded) {
		_, _, err := t.Columns[i].seconds()
		if err == nil && varies(i) {
			return append(numeric, i), nil
		}
		unreadable = cmp.Or(unreadable, err)
	}
	counters := without(t.where(func(c *Column) bool { return c.aside == whyCounter }), excluded)
	if len(counters) > 0 {
		return append(numeric, counters[0]), nil
	}
	return numeric, unreadable
}

func (t *Table) noFeatureError(c choice) error {
	if len(c.dropped) > 0 {
		return optionErrorf("%s: --drop leaves no feature", t.Name)
	}
	if t.Columns[c.target].Kind == Text {
		return fmt.Errorf("%s: no numeric column is left to be a feature; name text columns with --x", t.Name)
	}
	hint := "give inputs and targets in one file, or as two files"
	for _, column := range t.Columns {
		if column.Kind == Text {
			hint = fmt.Sprintf("%s holds %s, which --x turns into 0/1 features",
				message.Quote(column.Name), column.contents())
		}
	}
	if offer := t.offerClasses(c.target, nil, everyRow(t.Rows)); offer != "" {
		hint += "; " + offer
	}
	if len(t.family) > 1 {
		hint = "the other variables differ from it in length"
	}
	return fmt.Errorf("%s: %s is the only numeric column, and a fit needs two; %s",
		t.Name, message.Quote(t.Columns[c.target].Name), hint)
}
