package datasets

import "iter"

// rowSet is the rows of a table that a selection keeps.
type rowSet struct {
	dropped []bool // one for each row of the table
	count   int    // of the rows kept
}

func everyRow(rows int) rowSet { return rowSet{make([]bool, rows), rows} }

// completeRows returns the rows in which none of the columns is missing.
func (t *Table) completeRows(columns []int) rowSet {
	rows := everyRow(t.Rows)
	for _, i := range columns {
		c := &t.Columns[i].cells
		for row := 0; row < t.Rows && c.Missing > 0; row++ {
			if c.IsMissing(row) && !rows.dropped[row] {
				rows.dropped[row] = true
				rows.count--
			}
		}
	}
	return rows
}

func (r rowSet) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for row, dropped := range r.dropped {
			if !dropped && !yield(row) {
				return
			}
		}
	}
}

// pick returns the values of the rows kept, without a copy if all are.
func (r rowSet) pick(values []float64) []float64 {
	if r.count == len(values) {
		return values[:r.count:r.count]
	}
	picked := make([]float64, 0, r.count)
	for row := range r.all() {
		picked = append(picked, values[row])
	}
	return picked
}

// isConstant reports whether the cells that are not missing are all the same.
func (c *Column) isConstant(rows rowSet) bool {
	if c.Kind != Number {
		return len(c.categories(rows, 1)) < 2
	}
	first := -1
	for row := range rows.all() {
		switch {
		case c.cells.IsMissing(row):
		case first < 0:
			first = row
		case c.cells.Values[row] != c.cells.Values[first]:
			return false
		}
	}
	return true
}
