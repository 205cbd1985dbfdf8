package chart

import (
	"fmt"
	"slices"
	"strings"

	"github.com/descent/descent/tui/text"
	"github.com/descent/descent/tui/theme"
)

// MostShapes is how many classes can have a shape each. Any more have letters.
const MostShapes = 5

// caption draws the box, with the longest note that fits and, in a roomy box, the legend. It returns how many
// of the rows inside it has taken.
func (c Canvas) caption(f *Figure, roomy, focused bool) (note string, rows int) {
	labelled, taken := f.Legend(), c.Measure(f.Title)+6
	isClass := func(m Mark) bool { return m.Kind == Dots && m.Class }
	classes := slices.DeleteFunc(slices.Clone(labelled), func(m Mark) bool { return !isClass(m) })
	var apart []Mark // too many for an edge
	if len(classes) > MostShapes {
		apart, classes, labelled = classes, nil, slices.DeleteFunc(labelled, isClass)
	}
	for _, m := range classes { // nothing else says what their shapes mean, so a small box has them beside its title
		if !roomy {
			taken += c.Measure(m.Label) + 4
		}
	}
	if i := slices.IndexFunc(f.Notes, func(n string) bool { return taken+c.Measure(n) <= c.Width() }); i >= 0 {
		note = f.Notes[i]
	}
	inside := c.Box(f.Title, note, focused)
	rows = inside.Part(1, 0, inside.Width()-2, max(inside.Height()/4, min(inside.Height()/3, 2))).names(apart)
	if !roomy || f.Empty != "" {
		c.Part(c.Measure(f.Title)+2, 0, c.Width()-c.Measure(f.Title)-3, 1).classes(classes)
		return note, rows
	}
	edge, used := c.Part(2, c.Height()-1, c.Width()-3, 1), 0
	if f.Diagram != nil && c.colourless(f.Diagram) {
		labelled = c.shapesKey(labelled)
	} else if f.Hatched != nil && !c.Theme.Shades() {
		labelled = slices.Insert(labelled, 0, Mark{Glyph: hatching, Label: "high"})
	}
	for _, m := range labelled {
		used += c.Measure(m.Label) + 4
	}
	if f.Field != nil && f.Relief == nil && c.Theme.Shades() {
		// On a large map the bands' key comes first. On a small one it takes what room is left.
		low, high := " J "+text.Short(f.Field.Base, 2)+" ", " "+text.Short(f.Field.Base+f.Field.Top, 2)+" "
		if high == low[len(" J"):] {
			high = " +" + text.Short(f.Field.Top, 2) + " "
		}
		if start := edge.Width() - len(low+high) - Bands; start > used || start >= 0 && c.Height() >= 19 {
			x := edge.Text(start, 0, low, Muted)
			for band := range Bands {
				edge.split(x+band, 0, BandColour(c.Theme, band), theme.Default, 0)
			}
			edge.Text(x+Bands, 0, high, Muted)
			edge = edge.Part(0, 0, start, 1)
		}
	}
	if used > edge.Width() && slices.ContainsFunc(labelled, func(m Mark) bool { return m.Tag != "" }) {
		return note, rows // the marks have tags, and half a key would mislead
	}
	edge.legend(labelled)
	return note, rows
}

// names is a legend of classes that are told by letters, and returns the rows that it takes. Each name is in its
// colour, and starts with its letter. They are cut as far as it takes to show them all.
func (c Canvas) names(classes []Mark) (rows int) {
	for widest := 14; len(classes) > 0 && c.Height() > 0; widest-- {
		x, y, left := 0, 0, len(classes)
		c.Clear()
		for _, m := range classes {
			name := m.Glyph + ":" + text.Cut(m.Label, widest)
			if strings.EqualFold(m.Glyph, m.Label[:1]) {
				name = m.Glyph + text.Cut(m.Label, widest)[1:]
			}
			if x > 0 && x+c.Measure(name) > c.Width() && y < c.Height()-1 {
				x, y = 0, y+1
			}
			if y == c.Height()-1 && x+c.Measure(name)+min(left-1, 1)*len(" +00") > c.Width() {
				c.Text(x, y, "+"+text.Count(left), Muted)
				break
			}
			x, left = c.Text(x, y, name, Style(m.Role))+1, left-1
		}
		if left == 0 || widest == 4 {
			return y + 1
		}
	}
	return 0
}

// axisNames takes the top row. Where both names are long, each has half of it.
func (c Canvas) axisNames(f *Figure) {
	up, across, room := c.Spell(f.Y.Label), c.Spell(f.X.Label), c.Width()-c.Measure("↑  →")
	short := text.Cut(up, max(room/2, room-c.Measure(across)), across)
	c.Text(0, 0, "↑"+short, Muted)
	c.Right(c.Width(), 0, text.Cut(across, room-c.Measure(short), up)+"→", Muted)
}

// classes is a legend that closes up and cuts the names, if it can then show them all.
func (c Canvas) classes(marks []Mark) {
	for widest := 14; widest > 4; widest-- {
		spare := c.Width() - 1
		for _, m := range marks {
			spare -= 3 + c.Measure(text.Cut(m.Label, widest))
		}
		if spare < 0 {
			continue
		}
		x := 0
		for _, m := range marks {
			x = c.entry(x, &m, text.Cut(m.Label, widest)) - 1 + min(spare/len(marks), 1)
		}
		return
	}
	c.legend(marks)
}

// entry writes one of a legend, and returns the column after it.
func (c Canvas) entry(x int, m *Mark, label string) int {
	c.Glyph(x, 0, " ", Plain)
	c.Glyph(x+1, 0, m.key(c.Theme), Style(m.Role)|Bold)
	return c.Text(x+2, 0, " "+label+" ", Muted)
}

// legend writes as many of the marks' labels as fit in a row, and counts any classes that do not.
func (c Canvas) legend(marks []Mark) {
	x, left := 0, 0
	for i, m := range marks {
		room := c.Width()
		if m.Class && i+1 < len(marks) && marks[i+1].Class {
			room -= len(" +00")
		}
		switch {
		case x+c.Measure(m.Label)+4 <= room && left == 0:
			x = c.entry(x, &m, m.Label)
		case m.Class:
			left++
		}
	}
	if left > 0 {
		c.Text(x, 0, c.Longest([]string{fmt.Sprintf(" %d more ", left), fmt.Sprintf("…%d", left)}, c.Width()-x), Muted)
	}
}

// key is the mark's sample in a legend.
func (m *Mark) key(t theme.Theme) string {
	switch {
	case m.Glyph != "":
		return m.Glyph
	case m.Kind == Dots && t.Braille():
		return "⠶"
	case m.Kind == Dots && t.ASCII:
		return "o"
	case m.Kind == Dots:
		return "•"
	case m.dashed():
		return "┄"
	case m.Kind == Arrow:
		return "→"
	case m.Kind == Moment || m.Kind == Sticks:
		return "┊"
	}
	return "━"
}
