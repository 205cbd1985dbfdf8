package datasets

import "slices"

// rowWords describes a row: its first word, and how many words and numbers it has.
func (d *draft) rowWords(row int) (first label, words, numbers int) {
	first.row = row
	for i := range d.columns {
		c := &d.columns[i]
		if _, ok := c.wordAt(row); ok {
			if words++; words == 1 {
				first = d.label(i, row)
			}
		} else if !c.isMissing(row) {
			numbers++
		}
	}
	return first, words, numbers
}

// dropRows removes rows from every column.
func (d *draft) dropRows(rows []int) {
	if len(rows) == 0 {
		return
	}
	slices.Sort(rows)
	for i := range d.columns {
		d.columns[i].drop(rows)
	}
	for i, gap := range d.gaps {
		above, _ := slices.BinarySearch(rows, gap)
		d.gaps[i] -= above
	}
}

// dropFooter removes the lines of text under the table that a spreadsheet has
// padded to its width, so that they look like rows.
func (d *draft) dropFooter() {
	var footer []int
	for row := d.rows() - 1; row > 0 && len(d.columns) > 1; row-- {
		first, words, numbers := d.rowWords(row)
		if words != 1 || numbers > 0 || isMeantAsNumber(first.text) {
			break
		}
		footer = append(footer, row)
		d.addRemarks(1, first.line)
		d.firstLine = min(d.firstLine, first.line)
	}
	d.dropRows(footer)
}
