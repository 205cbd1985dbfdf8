package chart

import (
	"image"
	"math"
	"slices"
	"strings"

	"github.com/descent/descent/tui/text"
	"github.com/descent/descent/tui/theme"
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

	rows := inside.Height()
	if roomy {
		rows -= 2
	}
	// The labels take their room from the plot, whose shape in turn decides an Equal figure's labels.
	margin := 4
	var x, y Axis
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

	d := newDots(plot)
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
	slices.SortFunc(xTicks, func(a, b Tick) int { return int(math.Copysign(1, a.At-b.At)) })
	free := 0
	for _, tick := range xTicks {
		column, _ := d.cell(Point{tick.At, 0})
		start := min(left+column-(len(tick.Label)-1)/2, labels.Width()-len(tick.Label))
		if start >= free {
			free = labels.Text(start, 0, tick.Label, Muted) + 1
			inside.Glyph(left+column, rows, "┬", Faint)
		}
	}

	if f.Field != nil && c.Theme.Shades() {
		plot.shade(f.Field, x, y)
	} else if f.Field != nil {
		d.contour(f.Field, x, y)
	}
	// A line still reads with a few points on top of it, and those points would be lost beneath it.
	layer := func(m Mark) int {
		if m.Kind == Symbol || m.Kind == Dots && len(m.Points) <= plot.Width()*2/3 {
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
			tags = append(tags, tag{image.Pt(column, row), m})
		}
	}
	plot.tags(tags)
	return Plot{plot.Area, x, y}
}

// Message writes a few words in the middle of the canvas.
func (c Canvas) Message(words string) {
	c = c.Inset(min(c.Width()/12, 4), 0)
	lines := c.Wrap(words)
	for i, line := range lines {
		c.Centre(max(c.Height()-len(lines), 0)/2+i, line, Muted)
	}
}

// caption draws the box, with the longest note that fits and, in a roomy box, the legend.
func (c Canvas) caption(f *Figure, roomy, focused bool) Canvas {
	note := ""
	if i := slices.IndexFunc(f.Notes, func(n string) bool { return c.Measure(f.Title+n)+6 <= c.Width() }); i >= 0 {
		note = f.Notes[i]
	}
	inside := c.Box(f.Title, note, focused)
	if !roomy || f.Empty != "" {
		return inside
	}
	edge, used := c.Part(2, c.Height()-1, c.Width()-3, 1), 0
	labelled := slices.DeleteFunc(slices.Clone(f.Marks), func(m Mark) bool { return m.Label == "" })
	slices.SortStableFunc(labelled, func(a, b Mark) int { return strings.Compare(a.Tag, b.Tag) })
	for _, m := range labelled {
		used += c.Measure(m.Label) + 4
	}
	if f.Field != nil && f.Relief == nil && c.Theme.Shades() {
		// On a large map the bands' key comes first. On a small one it takes what room is left.
		low, high := " J "+text.Short(f.Field.Base, 2)+" ", " "+text.Short(f.Field.Base+f.Field.Top, 2)+" "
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
		return inside // the marks have tags, and half a key would mislead
	}
	x := 0
	for _, m := range labelled {
		if x+c.Measure(m.Label)+4 <= edge.Width() {
			edge.Glyph(x, 0, " ", Plain)
			edge.Glyph(x+1, 0, m.key(), Style(m.Role)|Bold)
			x = edge.Text(x+2, 0, " "+m.Label+" ", Muted)
		}
	}
	return inside
}

// key is the mark's sample in a legend.
func (m *Mark) key() string {
	switch {
	case m.Glyph != "":
		return m.Glyph
	case m.Kind == Dots:
		return "•"
	case m.Kind == Dashed || m.Kind == Level:
		return "┄"
	case m.Kind == Arrow:
		return "→"
	case m.Kind == Moment:
		return "┊"
	}
	return "━"
}

// draw draws one mark, and returns the cell where it ends.
func (d *dots) draw(m *Mark, x, y Axis) (column, row int, seen bool) {
	style, stroke := Style(m.Role), "*"
	if m.Kind == Dashed || m.Role == theme.Ghost || m.Faded {
		stroke = "."
	}
	d.begin(style, stroke)
	if m.Faded {
		d.fade(m)
	}
	if m.Kind == Series && !m.Fine {
		return d.steps(m.Reduce(x, y, d.Width()), style)
	}
	var points []Point
	if m.Kind == Series {
		points = Sampled(m.Reduce(x, y, d.width))
	} else {
		points = Place(m.Points, x, y)
	}

	var end Point
	switch m.Kind {
	case Dots:
		d.scatter(m, points)
	case Symbol:
		for _, p := range points {
			glyph := m.Glyph
			if end, seen = p, p.Inside(); !seen && m.Glyph == Here {
				end, glyph, seen = m.Exit(p, x, y)
			}
			if column, row = d.cell(end); seen {
				d.Glyph(column, row, glyph, style|Bold)
			}
		}
	case Level:
		if end, seen = (Point{1, points[0].Y}), (Point{1, points[0].Y}).Inside(); seen {
			_, row = d.cell(end)
			d.Part(0, row, d.Width(), 1).Fill("┄", style)
		}
	case Moment:
		if end, seen = (Point{points[0].X, 1}), (Point{points[0].X, 1}).Inside(); seen {
			column, _ = d.cell(end)
			d.Part(column, 0, 1, d.Height()).Fill("┊", style)
		}
	default:
		end, seen = d.path(points, m.Kind == Dashed)
	}
	column, row = d.cell(end)
	if m.Kind == Arrow && seen {
		d.Glyph(column, row, arrowFor((points[1].X-points[0].X)*float64(d.width), (points[1].Y-points[0].Y)*float64(d.height)), style|Bold)
	}
	return column, row, seen
}

// scatter draws a few points as bullets, and a crowd as finer dots.
func (d *dots) scatter(m *Mark, points []Point) {
	room := d.Width() * d.Height() / 6
	if d.ink.ink == theme.Default { // without colour, only their shape tells points from lines
		room *= 3
	}
	crowd := len(points) > room && !d.Theme.ASCII
	bullet := m.key()
	if d.Theme.ASCII && m.Glyph == "" {
		bullet = "o"
	}
	for i, p := range points {
		if !p.Inside() {
			continue
		}
		glyph := bullet
		if m.Weights != nil {
			d.ink.ink = d.Theme.Fade(m.Role, 0.4+0.6*math.Sqrt(m.Weights[i]))
			if m.Weights[i] > 0.3 {
				glyph = Here
			} else if m.Weights[i] < 0.02 && !d.Theme.Shades() {
				glyph = "·"
			}
		}
		if x, y := d.dot(p); crowd && (m.Glyph == "" || len(points) > 60) {
			d.set(x, y)
		} else {
			d.put(x/2, y/4, d.safe(glyph), d.ink)
		}
	}
}

type tag struct {
	at   image.Point
	mark *Mark
}

// tags writes each tag at the end of its mark, or in the nearest place that no other has taken.
func (c Canvas) tags(tags []tag) {
	var taken []image.Rectangle
	for _, t := range tags {
		width := c.Measure(t.mark.Tag)
		if !t.mark.Fine {
			t.at.X++
		}
		t.at.X = min(t.at.X, c.Width()-width)
		for _, shift := range []image.Point{{0, 0}, {0, -1}, {0, 1}, {-width, 0}, {width, 0}, {0, -2}, {0, 2}, {-width, -1}, {-width, 1}, {-2 * width, 0}, {-3 * width, 0}, {0, 3}} {
			area := image.Rect(0, 0, width, 1).Add(t.at).Add(shift)
			if area.In(image.Rect(0, 0, c.Width(), c.Height())) && !slices.ContainsFunc(taken, area.Overlaps) {
				c.Text(area.Min.X, area.Min.Y, t.mark.Tag, Style(t.mark.Role)|Bold)
				taken = append(taken, area)
				break
			}
		}
	}
}
