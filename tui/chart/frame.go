package chart

import (
	"cmp"
	"slices"
)

// axes draws the axes inside a box, and returns the plots that they leave room for.
func (c Canvas) axes(f *Figure, roomy bool) (plots []plot, x Axis) {
	inside := c.Inset(1, 1)
	rows, right := inside.Height(), 0
	if roomy {
		rows -= 2
	}
	if roomy && f.Field == nil && f.Regions == nil {
		right = 1
	}
	strips := slices.Clone(f.Strips[:min(len(f.Strips), rows)])
	for _, strip := range strips {
		right = max(right, c.Measure(strip.Y.Label)+1)
	}
	if f.Strips == nil {
		strips = []Strip{{Marks: f.Marks}}
	}
	gap := 0
	if 2*(rows+1) >= 7*len(strips) {
		gap = 1
	}
	topOf := func(i int) int { return i * (rows + gap) / len(strips) }
	heightOf := func(i int) int { return topOf(i+1) - topOf(i) - gap }

	// The labels take their room from the plot, whose shape in turn decides an Equal figure's labels.
	left, ticks := 4, make([][]Tick, len(strips))
	for range 2 {
		var y Axis
		x, y = f.Axes(float64(inside.Width()-left) / float64(2*rows))
		for i := range strips {
			if f.Strips != nil {
				y = strips[i].Y.sound()
			}
			strips[i].Y, ticks[i] = y, y.Ticks(min((heightOf(i)+1)/2, 4+rows/6))
			for _, tick := range ticks[i] {
				left = min(max(left, len(tick.Label)+1), inside.Width()/2)
			}
		}
	}
	if roomy {
		left++
	}
	for i, strip := range strips {
		area := inside.Part(0, topOf(i), inside.Width(), heightOf(i))
		p := plot{newDots(area.Part(left, 0, area.Width()-left-right, area.Height())), strip}
		area.Part(0, 0, left, area.Height()).yAxis(p.dots, ticks[i], cmp.Or(Style(strip.Role), Muted))
		if i > 0 && gap > 0 {
			inside.Part(0, topOf(i)-1, inside.Width(), 1).Fill("─", Faint)
		}
		if f.Strips != nil {
			area.Right(area.Width(), (area.Height()-1)/2, strip.Y.Label, Style(strip.Role)|Bold)
		}
		plots = append(plots, p)
	}
	c.xAxis(plots[0].dots, x, left, roomy)
	return plots, x
}

// yAxis fills the margin to the left of a plot.
func (c Canvas) yAxis(beside *dots, ticks []Tick, style Style) {
	edge := c.Width() - 1
	c.Part(edge, 0, 1, c.Height()).Fill("│", Faint)
	for _, tick := range ticks {
		_, row := beside.cell(Point{0, tick.At})
		c.Part(0, row, edge, 1).Fill(" ", Plain)
		c.Right(edge, row, tick.Label, style)
		c.Glyph(edge, row, "┤", Faint)
	}
}

// xAxis takes the last two rows of a roomy box, and the bottom edge of any other.
func (c Canvas) xAxis(above *dots, x Axis, left int, roomy bool) {
	labels, rule := c.Part(1, c.Height()-1, c.Width()-2, 1), Canvas{}
	if roomy {
		labels, rule = c.Part(1, c.Height()-2, c.Width()-2, 1), c.Part(left, c.Height()-3, above.Width()+1, 1)
		rule.Fill("─", Faint)
		rule.Glyph(0, 0, "╰", Faint)
	}
	ticks := x.Ticks(min(max(above.Width()/7, 3), 3+above.Width()/20))
	slices.SortFunc(ticks, func(a, b Tick) int { return cmp.Compare(a.At, b.At) })
	free := 0
	for _, tick := range ticks {
		column, _ := above.cell(Point{tick.At, 0})
		start := min(left+column-(len(tick.Label)-1)/2, labels.Width()-len(tick.Label))
		if start >= free {
			free = labels.Text(start, 0, tick.Label, Muted) + 1
			rule.Glyph(column+1, 0, "┬", Faint)
		}
	}
}
