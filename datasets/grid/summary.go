package grid

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/descent/descent/datasets/cells"
	"github.com/descent/descent/datasets/message"
)

// suspect is a row that holds numbers and the name of a statistic.
type suspect struct {
	*statistic
	label             string
	family            string // its label, but "North Total" and "South Total" are judged together
	row, column, line int
	atEdge            bool // only suspects lie between it and the top, or the foot
	borneOut          bool // by its numbers
}

// dropSummaries removes the labelled rows that sum up others, which a fit must not see. The
// answer, "skip" or "keep", settles those that stand where summaries do but whose numbers say otherwise.
func (g *Grid) dropSummaries(answer string) error {
	suspects := g.suspects()
	if len(suspects) == 0 {
		return nil
	}
	uses, fits := g.weigh(suspects)
	var rows, lines []int
	var labels []string
	for _, s := range suspects {
		isCategory := uses[s.family] > 1 && 2*fits[s.family] < uses[s.family]
		underSummary := len(rows) > 0 && rows[len(rows)-1] == s.row-1
		isPlaced := s.statistic == subtotal || !isCategory && fits[s.family] > 0 ||
			s.statistic != totalInName && (underSummary || s.atEdge && !isCategory)
		// A word in the mostly empty columns beside the table is a remark, or part of a sum in the margin.
		inDoubt := isPlaced && slices.ContainsFunc(g.Columns[s.column:], isFilled)
		if s.borneOut && !isCategory || inDoubt && (answer == "skip" || !g.couldBeName(s)) {
			rows, lines, labels = append(rows, s.row), append(lines, s.line), append(labels, s.label)
		} else if inDoubt && answer == "" {
			return fmt.Errorf("%s: %s may label a summary of other rows, but the numbers do not bear that out; "+
				"give --summaries skip or --summaries keep", g.Place(s.line), message.Quote(s.label))
		}
	}
	if len(rows) > g.Rows()-2 { // then the table is one of statistics
		return nil
	}
	quoted := message.QuoteAll(slices.Compact(labels))
	if len(rows) == 1 {
		g.Notef("passed over %s, a summary row (%s)", g.Line(lines[0]), quoted)
	} else if len(rows) > 1 {
		g.Notef("passed over %d summary rows, from %s (%s)", len(rows), g.Line(lines[0]), quoted)
	}
	g.dropRows(rows)
	return nil
}

func isFilled(c cells.Column) bool { return 2*c.Missing < len(c.Values) }

// nameLike matches the labels that could also name a firm, a person, a state or a grade.
var nameLike = regexp.MustCompile(`(?i)^(totale?|sum|average|s\.?d|sem?|min(imum)?|max(imum)?|count|n)\b`)

// couldBeName holds for no label in a column of numbers, and for any that follows them all, as a class does.
func (g *Grid) couldBeName(s suspect) bool {
	nextNumbers := slices.IndexFunc(g.Columns[s.column:], func(c cells.Column) bool { return 2*c.Numbers() > g.Rows() })
	return nextNumbers < 0 || nextNumbers > 0 && (s.statistic == totalInName || nameLike.MatchString(s.label))
}

// suspects returns them in the order of the rows. A label that keeps following
// itself, like the N of a column of Y and N, is a category and not worth weighing.
func (g *Grid) suspects() (all []suspect) {
	const often = 2
	repeats := map[string]int{}
	for i, c := range g.Columns {
		for row, w := range c.AllWords() {
			named := statisticOf(c.Word(w))
			if named == nil || repeats[string(c.Word(w))] > often || g.numbersIn(row) == 0 {
				continue
			}
			s := suspect{statistic: named, label: string(c.Word(w)), row: row, column: i, line: c.Line(w)}
			if named != totalInName {
				s.family = s.label
			}
			back := 1
			if named.isTotal() { // a total may follow the total of its last group
				back = 2
			}
			if k := len(all) - back; k >= 0 && all[k].row == row-back && all[k].label == s.label && named != subtotal {
				repeats[s.label]++
			}
			all = append(all, s)
		}
	}
	all = slices.DeleteFunc(all, func(s suspect) bool { return repeats[s.label] > often })
	slices.SortStableFunc(all, func(a, b suspect) int { return a.row - b.row })
	all = slices.CompactFunc(all, func(a, b suspect) bool { return a.row == b.row })
	for i, s := range all {
		all[i].atEdge = s.row == i || g.Rows()-s.row == len(all)-i
	}
	return all
}

// weigh tries each suspect against its group and against all the rows above it, or if it is at the top, below it.
// It counts the suspects in each family, and those of them that are borne out.
func (g *Grid) weigh(suspects []suspect) (uses, fits map[string]int) {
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
			s.borneOut = g.bearsOut(*s, group) || g.bearsOut(*s, above)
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
	uses, fits = map[string]int{}, map[string]int{}
	for i, s := range suspects {
		uses[s.family]++
		if s.borneOut || i < top && g.bearsOut(s, above) {
			suspects[i].borneOut = true
			fits[s.family]++
		}
	}
	return uses, fits
}

// bearsOut reports whether the numbers of a row are the statistic that it is named after.
// In a total of several rows some columns tell, since the others may hold rates or years.
func (g *Grid) bearsOut(s suspect, tally []measures) bool {
	fits, sums, telling := 0, 0, false
	for i := range tally {
		if v, m := g.Columns[i].Values[s.row], &tally[i]; s.fits(v, m) {
			fits++
			telling = telling || v != 0 || !s.isTotal() && m.n > 1
			if s.isTotal() && m.n > 2 && v > m.max {
				sums++
			}
		}
	}
	numbers := g.numbersIn(s.row)
	return telling && fits == numbers || sums > 0 && (s.atEdge || 2*sums > numbers)
}
