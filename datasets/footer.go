package datasets

import (
	"math"
	"regexp"
)

// lastRow describes the last row: its first word, and how many words and numbers it has.
func (d *draft) lastRow() (label []byte, line, words, numbers int) {
	last := d.rows() - 1
	for i := range d.columns {
		c := &d.columns[i]
		if w, ok := c.wordAt(last); ok {
			if words++; words == 1 {
				label, line = c.spelling(w), int(c.words[w].line)
			}
		} else if !c.isMissing(last) {
			numbers++
		}
	}
	return label, line, words, numbers
}

func (d *draft) dropLastRow() {
	for i := range d.columns {
		d.columns[i].dropLast()
	}
}

// dropFooter removes the lines of text under the table that a spreadsheet has
// padded to its width, so that they look like rows.
func (d *draft) dropFooter() {
	for len(d.columns) > 1 && d.rows() > 1 {
		label, line, words, numbers := d.lastRow()
		if words != 1 || numbers > 0 || isMeantAsNumber(label) {
			return
		}
		d.dropLastRow()
		d.addRemarks(1, line)
		d.firstLine = min(d.firstLine, line)
	}
}

// summaryLabel matches what people call a row that sums up the others.
var summaryLabel = regexp.MustCompile(`(?i)^((grand |sub)?totals?|sum|summe|gesamt|average|avg|mean|合计|总计|合計)[:. ]*$`)

// dropTotals removes the last row if it is labelled with text and is the sum of
// four or more rows above it.
func (d *draft) dropTotals() {
	const fewestRows = 4
	if d.rows() < 2 {
		return
	}
	label, line, words, numbers := d.lastRow()
	if words == 0 || numbers == 0 {
		return
	}
	tolerance, saysSo := 1e-9, summaryLabel.Match(label)
	if saysSo {
		tolerance = 1e-3 // the cells may have been rounded after they were summed
	}
	switch {
	case d.rows() > fewestRows && d.endsInSums(tolerance):
		d.notef("passed over line %d, a row of totals (%s)", line, quote(string(label)))
		d.dropLastRow()
	case saysSo:
		d.notef("line %d (%s) is read as data, for it is not the sum of four or more rows; delete it if it is a summary", line, quote(string(label)))
	}
}

// endsInSums reports whether each number in the last row is the sum of its
// column, and not all of them are zero.
func (d *draft) endsInSums(tolerance float64) bool {
	last, nonzero := d.rows()-1, false
	for _, c := range d.columns {
		total := c.values[last]
		if math.IsNaN(total) {
			continue
		}
		var sum, size float64
		for _, v := range c.values[:last] {
			if !math.IsNaN(v) {
				sum, size = sum+v, size+math.Abs(v)
			}
		}
		if math.IsInf(size, 0) || math.Abs(sum-total) > tolerance*size {
			return false
		}
		nonzero = nonzero || total != 0
	}
	return nonzero
}
