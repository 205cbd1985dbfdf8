package chart

import (
	"cmp"
	"image"
	"slices"
)

// A Plot is where a figure's marks were drawn, so that a click can be turned into a point.
type Plot struct {
	Area image.Rectangle
	X, Y Axis
}

// Point returns the values at the middle of a cell of the screen.
func (p Plot) Point(cell image.Point) Point {
	cell = cell.Sub(p.Area.Min)
	return Point{
		p.X.Value((float64(cell.X) + 0.5) / float64(p.Area.Dx())),
		p.Y.Value(1 - (float64(cell.Y)+0.5)/float64(p.Area.Dy())),
	}
}

// Draw fills the canvas with a figure in its box. A small box lends its bottom edge to the x axis.
func (c Canvas) Draw(f Figure, focused bool) Plot {
	roomy := c.Height() >= 14
	inside := c.caption(&f, roomy, focused)
	switch {
	case f.Empty != "":
		inside.Message(f.Empty)
		return Plot{}
	case inside.Width() < 8 || inside.Height() < 1:
		return Plot{}
	case f.Relief != nil:
		inside.relief(&f)
		return Plot{Area: inside.Area}
	}

	d, x, y := c.axes(&f, roomy)
	plot := d.Canvas
	if f.Field != nil && c.Theme.Shades() {
		plot.shade(f.Field, x, y)
	} else if f.Field != nil {
		d.contour(f.Field, x, y)
	}
	// A line still reads with a few points on top of it, and those points would be lost beneath it.
	layer := func(m Mark) int {
		if m.Kind == Symbol || m.Kind == Dots && len(m.Points) <= plot.Width() {
			return 1
		}
		return 0
	}
	f.Marks = slices.SortedStableFunc(slices.Values(f.Marks), func(a, b Mark) int { return layer(a) - layer(b) })
	var tags []tag
	for i := range f.Marks {
		m := &f.Marks[i]
		column, row, seen := d.draw(m, x, y)
		if m.TagAt != nil {
			at := Place([]Point{*m.TagAt}, x, y)[0]
			column, row = d.cell(at)
			seen = at.Inside()
		}
		if seen && m.Tag != "" {
			tags = append(tags, tag{image.Pt(column, row), m.TagRank(x, y), m})
		}
	}
	plot.tags(tags)
	return Plot{plot.Area, x, y}
}

// axes draws the axes inside a box, and returns the plot that they leave room for.
func (c Canvas) axes(f *Figure, roomy bool) (d *dots, x, y Axis) {
	inside := c.Inset(1, 1)
	rows := inside.Height()
	if roomy {
		rows -= 2
	}
	// The labels take their room from the plot, whose shape in turn decides an Equal figure's labels.
	margin := 4
	var yTicks []Tick
	for range 2 {
		x, y = f.Axes(float64(inside.Width()-margin) / float64(2*rows))
		yTicks = y.Ticks(min((rows+1)/2, 4+rows/6))
		for _, tick := range yTicks {
			margin = min(max(margin, len(tick.Label)+1), inside.Width()/2)
		}
	}
	left := margin
	if roomy {
		left++
	}
	plot := inside.Part(left, 0, inside.Width()-left, rows)
	if roomy && f.Field == nil {
		plot = plot.Part(0, 0, plot.Width()-1, rows)
	}

	d = newDots(plot)
	inside.Part(left-1, 0, 1, rows).Fill("│", Faint)
	for _, tick := range yTicks {
		_, row := d.cell(Point{0, tick.At})
		inside.Part(0, row, left, 1).Fill(" ", Plain)
		inside.Right(left-1, row, tick.Label, Muted)
		inside.Glyph(left-1, row, "┤", Faint)
	}
	labels := c.Part(1, c.Height()-1, c.Width()-2, 1)
	if roomy {
		inside.Part(left, rows, plot.Width(), 1).Fill("─", Faint)
		inside.Glyph(left-1, rows, "╰", Faint)
		labels = inside.Part(0, rows+1, inside.Width(), 1)
	}
	xTicks := x.Ticks(min(max(plot.Width()/7, 3), 3+plot.Width()/20))
	slices.SortFunc(xTicks, func(a, b Tick) int { return cmp.Compare(a.At, b.At) })
	free := 0
	for _, tick := range xTicks {
		column, _ := d.cell(Point{tick.At, 0})
		start := min(left+column-(len(tick.Label)-1)/2, labels.Width()-len(tick.Label))
		if start >= free {
			free = labels.Text(start, 0, tick.Label, Muted) + 1
			inside.Glyph(left+column, rows, "┬", Faint)
		}
	}
	return d, x, y
}
