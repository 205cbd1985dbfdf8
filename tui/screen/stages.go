package screen

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/descent/descent/tui/chart"
	"github.com/descent/descent/tui/text"
)

// sums writes a bias, if there is one, and then products: all of them, and then ever fewer. The last is their
// total alone.
func sums(bias, weights, values []float64, total float64) (ways []string) {
	const most = 8
	largest := 0.0
	for i, weight := range weights {
		largest = max(largest, math.Abs(weight*values[i]))
	}
	digits := digitsFor(total, largest)
	for shown := min(len(weights), most); shown > 0 && digits <= mostDigits; shown-- {
		sum := text.List(bias, func(b float64) string { return text.Short(b, digits) }, "")
		for i, weight := range weights[:shown] {
			if sum == "" {
				sum = text.Short(weight, digits) + "·" + factor(values[i], digits)
			} else {
				sum += text.Signed(weight, digits) + "·" + factor(values[i], digits)
			}
		}
		if shown < len(weights) {
			sum += " + …"
		}
		ways = append(ways, sum)
	}
	return append(ways, four(total))
}

// A unitLine is one equation: its ways to be written, longest first, and what it comes to.
type unitLine struct {
	label  string
	ways   []string
	result float64
}

// add takes the longest way that fits so many rows. A sum that would be cut short gives way to its total.
func (e unitLine) add(r *rows, c chart.Canvas, lines int, label, result chart.Style) {
	indent, answer := c.Measure(e.label)+1, " = "+four(e.result)
	c = c.Part(0, 0, c.Width()-indent, 1)
	way := e.ways[len(e.ways)-1]
	if i := slices.IndexFunc(e.ways, func(way string) bool {
		return len(c.Wrap("= "+way+answer)) <= lines && (lines > 2 || !strings.Contains(way, "…"))
	}); i >= 0 {
		way = e.ways[i]
	}
	if way == four(e.result) {
		way = ""
	} else {
		way = "= " + way
	}
	parts := c.Wrap(strings.TrimSpace(way + answer))
	if last := len(parts) - 1; last > 0 && strings.HasSuffix(parts[last-1], " =") {
		parts[last-1], parts[last] = strings.TrimSuffix(parts[last-1], " ="), "= "+parts[last]
	}
	for i, part := range parts {
		r.add(0, func(c chart.Canvas) {
			if i == 0 {
				c.Text(0, 0, e.label, label)
			}
			end := c.Text(indent, 0, part, chart.Plain)
			if i == len(parts)-1 {
				c.Right(end, 0, four(e.result), result)
			}
		})
	}
}

// A stage is a layer's headings, longest first, and the equation of each of its units.
type stage struct {
	headings []string
	units    int
	followed int // the unit on the way to the followed weight, or −1
	line     func(unit int) unitLine
}

// addStages shares the rows that are left among the layers. The followed unit gets more, to show its whole sum,
// and so do all if there is room. Headings are the first to go.
func addStages(r *rows, c chart.Canvas, height int, stages []stage, result chart.Style) {
	from, to := leftOut(stages, height)
	headed := 2*len(stages) <= height
	gaps := 0
	if headed {
		gaps = len(stages)
	}
	each := unitsEach(stages, height-gaps-2)
	build := func(followed, others int) (built rows) {
		for i, s := range stages {
			if i == from {
				words := fmt.Sprintf(text.Keys("⋯ %d more layers; [z] zooms"), to-from)
				built.add(0, func(c chart.Canvas) { c.Text(0, 0, words, chart.Muted) })
			}
			if i >= from && i < to {
				continue
			}
			if headed {
				s.addHeading(&built, each)
			}
			first := clamp(s.followed-each+1, 0, s.units-each)
			for unit := first; unit < min(first+each, s.units); unit++ {
				if unit == s.followed {
					s.line(unit).add(&built, c, followed, chart.Accent|chart.Bold, result)
				} else {
					s.line(unit).add(&built, c, others, chart.Plain|chart.Bold, result)
				}
			}
		}
		return built
	}
	var built rows
	for _, lines := range [][2]int{{4, 2}, {3, 1}, {1, 1}} {
		built = build(lines[0], lines[1])
		if len(built)-gaps <= height {
			break
		}
	}
	*r = append(*r, built...)
}

// addHeading says so if only some units are shown.
func (s stage) addHeading(r *rows, shown int) {
	r.gap(2)
	r.add(1, func(c chart.Canvas) {
		if shown < s.units {
			c = c.Part(0, 0, c.Right(c.Width(), 0, fmt.Sprintf(" %d of %d", shown, s.units), chart.Muted), 1)
		}
		c.Text(0, 0, c.Longest(s.headings, c.Width()), chart.Muted)
	})
}

// unitsEach is the most units of every stage that fit so many rows, and at least one.
func unitsEach(stages []stage, spare int) (each int) {
	for more := len(stages); more > 0 && (each == 0 || more <= spare); {
		each, spare, more = each+1, spare-more, 0
		for _, s := range stages {
			more += min(max(s.units-each, 0), 1)
		}
	}
	return each
}

// leftOut chooses stages from the middle to give way to one row, where there is not a row for each. It spares the
// first and the last and, if it can, the followed one. With room for all, it returns −1 twice.
func leftOut(stages []stage, height int) (from, to int) {
	count := min(len(stages)-height+1, len(stages)-2)
	if count < 2 {
		return -1, -1
	}
	from = len(stages) - 1 - count
	if slices.ContainsFunc(stages[from:from+count], func(s stage) bool { return s.followed >= 0 }) {
		from = 1
	}
	return from, from + count
}

func wrapEach(ways []string, before, after string) []string {
	for i, way := range ways {
		ways[i] = before + way + after
	}
	return ways
}
