package grid

import (
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"

	"github.com/descent/descent/datasets/cells"
	"github.com/descent/descent/datasets/message"
)

// suspect is a row whose label names a statistic.
type suspect struct {
	label
	*statistic
	atEdge   bool // only suspects lie between it and the top, or the foot
	borneOut bool // by its numbers
}

// key is the same for the rows that are judged together, such as "North Total" and "South Total".
func (s suspect) key() string {
	if s.statistic == totalInName {
		return ""
	}
	return string(s.text)
}

// nameLike matches the labels that could also name a firm, a person, a state or a grade.
var nameLike = regexp.MustCompile(`(?i)^(totale?|sum|average|s\.?d|sem?|min(imum)?|max(imum)?|count|n)\b`)

func (g *Grid) couldBeName(s suspect) bool {
	amongNumbers := 2*g.Columns[s.column].Numbers() > g.Rows()
	return !amongNumbers && (s.statistic == totalInName || nameLike.Match(s.text))
}

// dropSummaries removes the labelled rows that sum up others, which a fit must not see.
// skip settles the rows that are labelled and placed as summaries, but whose numbers say otherwise.
func (g *Grid) dropSummaries(skip Answer) error {
	suspects := g.suspects()
	if len(suspects) == 0 || len(suspects) > g.Rows()-2 {
		return nil
	}
	g.weigh(suspects)
	uses, fits := map[string]int{}, map[string]int{}
	for _, s := range suspects {
		uses[s.key()]++
		if s.borneOut {
			fits[s.key()]++
		}
	}

	var summaries []label
	for _, s := range suspects {
		uses, fits := uses[s.key()], fits[s.key()]
		underSummary := len(summaries) > 0 && summaries[len(summaries)-1].row == s.row-1
		isCategory := uses > 1 && 2*fits < uses
		looksLikeOne := s.statistic == subtotal || !isCategory && fits > 0 ||
			s.statistic != totalInName && (underSummary || s.atEdge && !isCategory)
		switch {
		case s.borneOut && !isCategory:
			summaries = append(summaries, s.label)
		case !looksLikeOne || !g.leads(s.label):
		case !g.couldBeName(s) || skip == Yes:
			summaries = append(summaries, s.label)
		case skip == Unsaid:
			return fmt.Errorf("%s: %s may label a summary of other rows, but the numbers do not bear that out; "+
				"give --summaries skip or --summaries keep", g.Place(s.line), message.Quote(s.text))
		}
	}
	g.passOver(summaries)
	return nil
}

// suspects returns, in order, the rows that hold numbers and the name of a statistic.
func (g *Grid) suspects() (suspects []suspect) {
	for i := range g.Columns {
		c := &g.Columns[i]
		uses := map[*statistic]int{}
		for w := range c.Words() {
			if s := statisticOf(c.Word(w)); s != nil {
				uses[s]++
			}
		}
		// Too common to be summaries, like the N of a column of Y and N.
		maps.DeleteFunc(uses, func(_ *statistic, n int) bool { return n > 20 && 3*n > g.Rows()+3 })
		for row := 0; row < g.Rows() && len(uses) > 0; row++ {
			w, ok := c.WordAt(row)
			if !ok {
				continue
			}
			if s := statisticOf(c.Word(w)); s != nil && uses[s] > 0 && g.hasNumber(row) {
				suspects = append(suspects, suspect{label: label{c.Word(w), row, i, c.Line(w)}, statistic: s})
			}
		}
	}
	slices.SortStableFunc(suspects, func(a, b suspect) int { return a.row - b.row })
	suspects = slices.CompactFunc(suspects, func(a, b suspect) bool { return a.row == b.row })
	for i, s := range suspects {
		suspects[i].atEdge = s.row == i || g.Rows()-s.row == len(suspects)-i
	}
	return suspects
}

func (g *Grid) hasNumber(row int) bool {
	return slices.ContainsFunc(g.Columns, func(c cells.Column) bool { return !math.IsNaN(c.Values[row]) })
}

// leads reports whether a label stands before a column of numbers, or in one.
// One that stands after them all may be a remark, or part of a sum in the margin.
func (g *Grid) leads(l label) bool {
	return slices.ContainsFunc(g.Columns[l.column:], func(c cells.Column) bool { return 2*c.Numbers() > g.Rows() })
}

// weigh tries each suspect against its group and against all the rows above it, or if it is at the top, below it.
func (g *Grid) weigh(suspects []suspect) {
	group, above := make([]measures, len(g.Columns)), make([]measures, len(g.Columns))
	top := 0
	for top < len(suspects) && suspects[top].row == top {
		top++
	}
	next, groupEnded := suspects[top:], false
	for row := top; row < g.Rows(); row++ {
		if len(next) > 0 && next[0].row == row {
			s := &next[0]
			next = next[1:]
			s.borneOut = g.bearsOut(s, group) || g.bearsOut(s, above)
			groupEnded = groupEnded || s.borneOut || s.isTotal()
			if s.borneOut || s.atEdge && !g.couldBeName(*s) {
				continue
			}
		} else if groupEnded {
			clear(group)
			groupEnded = false
		}
		for i := range g.Columns {
			group[i].add(g.Columns[i].Values[row])
			above[i].add(g.Columns[i].Values[row])
		}
	}
	for i := range top {
		suspects[i].borneOut = g.bearsOut(&suspects[i], above)
	}
}

func (s *statistic) isTotal() bool { return s == total || s == subtotal || s == totalInName }

// bearsOut reports whether the numbers of a row are the statistic that it is named after.
// In a total of several rows some columns tell, since the others may hold rates or years.
func (g *Grid) bearsOut(s *suspect, tally []measures) bool {
	numbers, fits, sums, telling := 0, 0, 0, false
	for i := range tally {
		v, m := g.Columns[i].Values[s.row], &tally[i]
		if math.IsNaN(v) {
			continue
		}
		numbers++
		if !s.fits(v, m) {
			continue
		}
		fits++
		telling = telling || v != 0 || !s.isTotal() && m.n > 1
		if s.isTotal() && m.n > 2 && v > m.max {
			sums++
		}
	}
	return telling && fits == numbers || sums > 0 && (s.atEdge || 2*sums > numbers)
}

// dropLastSums removes a last row that is the sum of four or more rows, whatever
// it is called, if a word, an empty cell or an empty line sets it apart.
func (g *Grid) dropLastSums() {
	const fewestRows = 4
	last := g.Rows() - 1
	words, numbers := g.contents(last)
	inUse := cells.Count(g.Columns, func(c cells.Column) bool { return !c.IsEmpty() })
	apart := len(words) > 0 || numbers > 1 && numbers < inUse || slices.Contains(g.Gaps, last)
	isNonzero := func(c cells.Column) bool { return math.Abs(c.Values[last]) > 0 }
	isNoSum := func(c cells.Column) bool {
		sum := 0.0
		for _, v := range c.Values[:last] {
			if !math.IsNaN(v) {
				sum += v
			}
		}
		return math.Abs(sum-c.Values[last]) > 1e-9*math.Abs(c.Values[last])+1e-12
	}
	if !apart || last < fewestRows || slices.ContainsFunc(g.Columns, isNoSum) {
		return
	}
	if slices.ContainsFunc(g.Columns, isNonzero) {
		g.Notef("passed over the last row, a row of totals")
		g.dropRows([]int{last})
	}
}

func (g *Grid) passOver(summaries []label) {
	if len(summaries) == 0 {
		return
	}
	var rows []int
	var names []string
	for _, l := range summaries {
		rows, names = append(rows, l.row), append(names, string(l.text))
	}
	place, labels := g.Line(summaries[0].line), message.QuoteAll(slices.Compact(names))
	if len(rows) == 1 {
		g.Notef("passed over %s, a summary row (%s)", place, labels)
	} else {
		g.Notef("passed over %d summary rows, from %s (%s)", len(rows), place, labels)
	}
	g.dropRows(rows)
}
