package datasets

import (
	"regexp"
	"slices"
)

// saysTotal matches "Subtotal", "Total 2024" and "North Total". It sees every
// word of a file, so it is no regular expression.
func saysTotal(text []byte) bool {
	return hasWordAt(text, 0, "total") || hasWordAt(text, len("sub"), "total") || hasWordAt(text, len(text)-len("total"), "total")
}

func saysMean(text []byte) bool {
	return len(text) == len("mean") && hasWordAt(text, 0, "mean") || len(text) == len("average") && hasWordAt(text, 0, "average")
}

// hasWordAt reports whether the letters at text[i] are a word, in any case.
func hasWordAt(text []byte, i int, word string) bool {
	if i < 0 || i+len(word) > len(text) {
		return false
	}
	for j := range len(word) {
		if text[i+j]|0x20 != word[j] {
			return false
		}
	}
	return true
}

var subtotalLabel = regexp.MustCompile(`(?i)^sub[- ]?total`)

// subtotals finds, anywhere in the table, the rows that are called subtotals, and
// those that are the total or the mean of the rows since the last such row.
func (d *draft) subtotals() (found []label) {
	var labels []label
	for column := range d.columns {
		labels = d.appendLabels(labels, column)
	}
	slices.SortStableFunc(labels, func(a, b label) int { return a.row - b.row })
	var borneOut []label
	from, tried, passed := 0, 0, 0
	for _, l := range labels {
		if l.row < from {
			continue
		}
		block, fits := []label{l}, isRoundedSum
		if saysMean(l.text) {
			fits = isRoundedMean
		}
		if subtotalLabel.Match(l.text) && d.leads(l) {
			block = d.summaryBlock(l, from)
			found = append(found, block...)
		} else if l.row-from > 1 {
			if tried++; d.allFit(l.row, from, l.row, fits) {
				block = d.summaryBlock(l, from)
				borneOut, passed = append(borneOut, block...), passed+1
			}
		}
		from = l.row + len(block)
	}
	if 2*passed > tried { // a category adds up now and then by chance
		found = append(found, borneOut...)
	}
	if len(found) == d.rows() { // then there is nothing that they sum up
		return nil
	}
	return found
}

// summaryBlock returns the summary of the rows since from, with those right under
// it. Where data follows, they must fit, for the next group may open with a Max.
func (d *draft) summaryBlock(first label, from int) []label {
	below := d.rows() - first.row - 1
	run := d.labelledRun(first.row+1, 1, below)
	if len(run) < below {
		misfit := slices.IndexFunc(run, func(l label) bool { return !d.allFit(l.row, from, first.row, statisticOf(l.text).fits) })
		if misfit >= 0 {
			run = run[:misfit]
		}
	}
	return append(run, first)
}

// appendLabels appends the words of a column that say total or mean.
func (d *draft) appendLabels(labels []label, column int) []label {
	c := &d.columns[column]
	row := 0
	for w := range c.words {
		if text := c.spelling(w); !saysTotal(text) && !saysMean(text) {
			continue
		}
		for at, _ := c.wordAt(row); at != w; at, _ = c.wordAt(row) {
			row++
		}
		labels = append(labels, d.label(column, row))
	}
	return labels
}
