package datasets

import (
	"bytes"
	"math"
	"slices"
)

// label is a word that may mark its row as a summary of the others.
type label struct {
	column    int
	text      []byte
	row, line int
}

func (d *draft) label(column, row int) label {
	c := &d.columns[column]
	w, _ := c.wordAt(row)
	return label{column, c.spelling(w), row, int(c.words[w].line)}
}

// leads reports whether a label stands before a column of numbers. One that
// stands after them all may be a remark, or part of a sum in the margin.
func (d *draft) leads(l label) bool {
	return slices.ContainsFunc(d.columns[l.column+1:], func(c cells) bool { return 2*c.numbers() > d.rows() })
}

// dropSummaries removes the rows that sum up others, which a fit must not see.
func (d *draft) dropSummaries() {
	d.passOver(d.subtotals())
	d.passOver(d.edgeSummaries())
	d.dropFooter() // the heading of a block of summaries
	d.dropLastSums()
}

func (d *draft) passOver(summaries []label) {
	if len(summaries) == 0 {
		return
	}
	slices.SortFunc(summaries, func(a, b label) int { return a.row - b.row })
	var rows []int
	var names []string
	for _, l := range summaries {
		rows, names = append(rows, l.row), append(names, string(l.text))
	}
	switch first := summaries[0]; {
	case len(rows) > 1:
		d.notef("passed over %d summary rows, from line %d (%s)", len(rows), first.line, quoteAll(slices.Compact(names)))
	case first.text == nil:
		d.notef("passed over the last row, a row of totals")
	case statisticOf(first.text) == nil || saysTotal(first.text):
		d.notef("passed over line %d, a row of totals (%s)", first.line, quoteAll(names))
	default:
		d.notef("passed over line %d, a summary row (%s)", first.line, quoteAll(names))
	}
	d.dropRows(rows)
}

// edgeSummaries finds the rows named after a statistic at the top and the foot.
func (d *draft) edgeSummaries() []label {
	const fewestRows = 2
	top := d.labelledRun(0, 1, d.rows()-fewestRows)
	foot := d.labelledRun(d.rows()-1, -1, d.rows()-fewestRows-len(top))
	from, to := len(top), d.rows()-len(foot)

	// From the data outwards: what lies beyond a summary is one too.
	for len(top) > 0 && !d.isSummary(top[len(top)-1], from, to) {
		top, from = top[:len(top)-1], from-1
	}
	for len(foot) > 0 && !d.isSummary(foot[len(foot)-1], from, to) {
		foot, to = foot[:len(foot)-1], to+1
	}
	return append(top, foot...)
}

// labelledRun returns the labels of the rows from one edge inwards, while they have one.
func (d *draft) labelledRun(row, step, most int) (run []label) {
	const longestRun = 20 // a longer one is a column of categories
	for ; len(run) < min(most, longestRun); row += step {
		i := slices.IndexFunc(d.columns, func(c cells) bool {
			w, ok := c.wordAt(row)
			return ok && statisticOf(c.spelling(w)) != nil
		})
		if i < 0 {
			break
		}
		run = append(run, d.label(i, row))
	}
	return run
}

// isSummary judges a labelled row that lies outside the rows from and to. Among
// other text its label may be a name or a category, so there the numbers decide.
func (d *draft) isSummary(l label, from, to int) bool {
	c, s := &d.columns[l.column], statisticOf(l.text)
	amongText := false
	for row := range c.values {
		if w, ok := c.wordAt(row); ok && row != l.row {
			if bytes.EqualFold(c.spelling(w), l.text) && c.kind() == Text {
				return false
			}
			amongText = amongText || row >= from && row < to
		}
	}
	if d.leads(l) && (!s.couldBeName || !amongText || c.kind() != Text) || c.kind() == Number && c.numbers() > c.missing {
		return true
	}
	if s.oneColumnTells {
		return slices.ContainsFunc(d.columns, func(c cells) bool { return s.fits(c.values[l.row], measure(c.values[from:to])) })
	}
	return d.allFit(l.row, from, to, s.fits)
}

// dropLastSums removes a last row that is the sum of four or more rows, whatever
// it is called, if a word, an empty cell or an empty line sets it apart.
func (d *draft) dropLastSums() {
	const fewestRows = 4
	last := d.rows() - 1
	first, _, numbers := d.rowWords(last)
	inUse := countFunc(d.columns, func(c cells) bool { return !c.isEmpty() })
	apart := first.text != nil || numbers > 1 && numbers < inUse || slices.Contains(d.gaps, last)
	if apart && last >= fewestRows && d.allFit(last, 0, last, isSum) {
		d.passOver([]label{first})
	}
}

// allFit reports whether each number in a row fits a stretch of its column, and
// not all of them are zero.
func (d *draft) allFit(row, from, to int, fits func(float64, measures) bool) bool {
	nonzero := false
	for _, c := range d.columns {
		if v := c.values[row]; !math.IsNaN(v) {
			if !fits(v, measure(c.values[from:to])) {
				return false
			}
			nonzero = nonzero || v != 0
		}
	}
	return nonzero
}
