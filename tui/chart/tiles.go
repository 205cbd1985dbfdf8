package chart

import (
	"image"
	"math"
	"slices"
	"strconv"

	"github.com/descent/descent/tui/text"
	"github.com/descent/descent/tui/theme"
)

// diagram draws the wires, and then the tiles with their names. It returns where those are on the screen.
func (c Canvas) diagram(d *Diagram) map[NodeAt]image.Rectangle {
	room := image.Rect(1, 1, c.Width()-1, c.Height())
	if c.Height() >= 8 && d.Captions != nil {
		room.Max.Y--
		c.Inset(1, 0).Centre(room.Max.Y, c.Longest(d.Captions, c.Width()-2), Plain)
	}
	if room.Dy() < 1 {
		return nil
	}
	blocks, places := layOut(d, room), map[NodeAt]image.Rectangle{}
	for column := range blocks[1:] {
		c.wires(d, column, &blocks[column], &blocks[column+1])
	}
	tallest := slices.MaxFunc(blocks, func(a, b block) int { return a.tall - b.tall }).tall
	for column, tiles := range d.Tiles(min(4*tallest+1, 12)) { // small tiles need fewer samples
		b := &blocks[column]
		reach := c.Width() / 4 // of a name, which must not touch the next column
		for _, other := range blocks[max(column-1, 0):min(column+2, len(blocks))] {
			if other.left != b.left {
				reach = min(reach, b.width()+max(other.left-b.left-b.width(), b.left-other.left-other.width())-1)
			}
		}
		if b.edge && b.tall == 1 { // a name has nowhere else to go, so it takes the margin and all of the gap
			reach += 2
		}
		if b.across > 1 {
			c.bracket(b)
		}
		for node := b.first; node < b.end; node++ {
			at, place, style := NodeAt{column, node}, b.tile(node), Muted
			tile := c.Part(place.Min.X, place.Min.Y, place.Dx(), place.Dy())
			tile.tile(&tiles[node])
			places[at] = tile.Area
			if d.Chosen != nil && *d.Chosen == at {
				c.Part(place.Min.X-1, place.Min.Y, 1, place.Dy()).Fill("▌", Accent)
				style = Accent | Bold
			}
			c.Part(0, 0, c.Width(), room.Max.Y).name(d.Columns[column].Names, node, b, reach, style)
		}
		places[NodeAt{column, -1}] = c.heading(&d.Columns[column], blocks, column)
	}
	return places
}

// bracket shows that several files are one column. Its sides are where their wires meet them.
func (c Canvas) bracket(b *block) {
	for side, glyphs := range [2][3]string{{"⎡", "⎢", "⎣"}, {"⎤", "⎥", "⎦"}} {
		edge := c.Part(b.left+side*(b.width()-1), b.top, 1, b.height())
		edge.Fill(glyphs[1], Muted)
		edge.Glyph(0, 0, glyphs[0], Muted)
		edge.Glyph(0, edge.Height()-1, glyphs[2], Muted)
	}
}

// name goes beside a tile if its block has a margin for that, and else under it if every tile has room.
func (c Canvas) name(names []string, node int, b *block, reach int, style Style) {
	tile := b.tile(node)
	within := func(width int) string { return text.Cut(c.Spell(names[node]), width, names...) }
	switch {
	case b.before > 1:
		c.Right(tile.Min.X-1, tile.Min.Y, within(b.before-1), style)
	case b.after > 1:
		c.Text(tile.Max.X+1, tile.Min.Y, within(b.after-1), style)
	case b.gap > 0 && (b.tall > 1 || b.edge) && b.top+b.height() < c.Height():
		room := tile.Dx()
		if b.across == 1 {
			room = max(room, reach)
		}
		name := within(room)
		start := tile.Min.X + (tile.Dx()-c.Measure(name))/2
		c.Text(max(min(start, c.Width()-c.Measure(name)), min(b.tall-1, 1)), tile.Max.Y, name, style)
	}
}

// heading stands over a column, and says if only some of its nodes are on show.
func (c Canvas) heading(column *Column, blocks []block, i int) image.Rectangle {
	b, headings := &blocks[i], column.Headings
	if b.end-b.first < len(column.Names) {
		all, some := strconv.Itoa(len(column.Names)), strconv.Itoa(b.first+1)+"–"+strconv.Itoa(b.end)
		more := "↓"
		if b.end == len(column.Names) {
			more = "↑"
		}
		headings = []string{some + " of " + all, strconv.Itoa(b.end-b.first) + "/" + all, all + more}
	}
	left, right := 1, c.Width()-1
	if i > 0 {
		left = (blocks[i-1].left+blocks[i-1].width()+b.left)/2 + 1
	}
	if i+1 < len(blocks) {
		right = (b.left + b.width() + blocks[i+1].left + 1) / 2
	}
	heading := c.Longest(headings, right-left-1)
	start := min(max(b.left+(b.width()-c.Measure(heading))/2, left), right-c.Measure(heading))
	place := c.Part(max(start, left), 0, min(c.Measure(heading), right-left), 1)
	place.Text(0, 0, heading, Muted)
	return place.Area
}

// wires joins two columns. A weak wire is faint and broken. Without colours it is left out, and a negative one is
// broken instead.
func (c Canvas) wires(d *Diagram, column int, from, to *block) {
	left := from.left + from.width()
	plot := newDots(c.Part(left, 0, to.left-left, c.Height()))
	if plot.Width() == 0 {
		return
	}
	middle := func(b *block, node int) int { return 2 * (b.tile(node).Min.Y + b.tile(node).Max.Y) }
	most := max(min(plot.Width()*c.Height()/8, 32), 6) // any more would only fill the gap
	colourless := c.colourless(d)
	if colourless {
		most = max(most/3, 6)
	}
	links := d.Links(column, [2]int{from.first, from.end}, [2]int{to.first, to.end}, most)
	singled := slices.ContainsFunc(links, d.Touches)
	for _, link := range links {
		strength, stride := math.Abs(link.Strength), 1
		aside := singled && !d.Touches(link) || strength == 0
		switch {
		case colourless && (strength < weak || aside):
			continue
		case strength < weak:
			stride = 4
		case colourless && link.Strength < 0 && c.Theme.Braille():
			stride = 3
		}
		plot.begin(Style(d.Role(link)), c.wireGlyph(link))
		plot.ink.ink = c.Theme.Fade(d.Role(link), 0.15+0.85*strength)
		if aside {
			plot.ink = c.look(Faint)
		}
		count := 0
		walk(0, middle(from, link.From.Node), plot.width-1, middle(to, link.To), func(x, y int, _ float64) {
			if count%stride == 0 {
				plot.set(x, y)
			}
			count++
		})
	}
}

// weak is the strength under which a wire hardly counts.
const weak = 0.25

func (c Canvas) colourless(d *Diagram) bool { return c.Theme.Colour(d.Negative) == theme.Default }

// wireGlyph stands for a wire's dots where there is no braille.
func (c Canvas) wireGlyph(l Link) string {
	switch {
	case math.Abs(l.Strength) < weak:
		return "·"
	case l.Strength < 0:
		return "-"
	}
	return "+"
}

// shapesKey turns a diagram's legend, which starts with its two signs, into one that needs no colours.
func (c Canvas) shapesKey(legend []Mark) []Mark {
	if len(legend) < 2 {
		return legend
	} else if c.Theme.Braille() {
		legend[0].Glyph, legend[1].Glyph = "━", "┄"
	}
	return append(legend[:2], Mark{Glyph: "█", Label: "high"}, Mark{Glyph: "░", Label: "low"})
}

// tile fills the canvas with a picture. Without shades, a greater value is denser.
func (c Canvas) tile(t *Tile) {
	across, up := float64(c.Width()), float64(c.Height())
	if t.IsCurve() && c.Height() > 1 {
		c.curveTile(t)
		return
	}
	shade := func(x, y float64) theme.Colour {
		role, strength := t.Look(t.At(x/across, y/up))
		return c.Theme.Shade(role, math.Round(8*strength)/8)
	}
	for row := range c.Height() {
		for column := range c.Width() {
			x, y := float64(column)+0.5, up-float64(row)
			if c.Theme.Shades() {
				c.split(column, row, shade(x, y-0.25), shade(x, y-0.75), 4)
				continue
			}
			value := t.At(x/across, (y-0.5)/up)
			role, _ := t.Look(value)
			c.Glyph(column, row, []string{"░", "▒", "▓", "█"}[min(max(int(2*value+2), 0), 3)], Style(role))
		}
	}
}

// curveTile draws a value along one input, on a ground that is tinted by it. Past ±1 it leaves the tile.
func (c Canvas) curveTile(t *Tile) {
	for column := 0; column < c.Width() && c.Theme.Shades(); column++ {
		role, strength := t.Look(t.At((float64(column)+0.5)/float64(c.Width()), 0))
		ground := c.Theme.Shade(role, math.Round(8*strength)/32)
		for row := range c.Height() {
			c.split(column, row, ground, ground, 0)
		}
	}
	plot := newDots(c)
	points := make([]Point, plot.width)
	for i := range points {
		u := (float64(i) + 0.5) / float64(len(points))
		points[i] = Point{u, 0.5 + 0.49*t.At(u, 0)}
	}
	style := Plain | Bold
	if !c.Theme.Shades() { // or it would be taken for a wire
		style |= Reverse
		c.Fill(" ", style)
	}
	plot.begin(style, "*")
	plot.line(points, false)
}
