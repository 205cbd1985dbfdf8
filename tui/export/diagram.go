package export

import (
	"image/color"
	"math"
	"strconv"

	"github.com/descent/descent/tui/chart"
	"github.com/descent/descent/tui/figure"
	"github.com/descent/descent/tui/theme"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// The most nodes of a column that are drawn, and the most wires between two columns.
const mostNodes, mostWires = 64, 128

// A block is the place of a diagram's column. A long one is folded into a grid.
type block struct {
	centre        vg.Point
	nodes, across int
	side, pitch   vg.Length // of a tile, and from one row to the next
}

// blockOf fits a column's nodes into some room, with at most so many above one another.
func blockOf(nodes, tallest int, room vg.Point) block {
	b := block{nodes: min(nodes, mostNodes)}
	b.across = (b.nodes + tallest - 1) / tallest
	b.pitch = room.Y / vg.Length(b.rows())
	b.side = min(0.9*b.pitch, room.X/(1.1*vg.Length(b.across)-0.1))
	if b.across > 1 {
		b.pitch = 1.1 * b.side
	} else if b.namedBelow() {
		b.side = min(b.side, b.pitch-18)
		b.pitch = min(b.pitch, b.side+50)
	}
	return b
}

func (b block) namedBelow() bool { return b.across == 1 && b.pitch >= 45 }
func (b block) rows() int        { return (b.nodes + b.across - 1) / b.across }
func (b block) width() vg.Length { return b.side * (1.1*vg.Length(b.across) - 0.1) }

func (b block) tile(node int) vg.Rectangle {
	corner := b.centre.Add(vg.Point{
		X: 1.1*b.side*vg.Length(node%b.across) - b.width()/2,
		Y: b.pitch*(vg.Length(b.rows()-1)/2-vg.Length(node/b.across)) - b.side/2,
	})
	return vg.Rectangle{Min: corner, Max: corner.Add(vg.Point{X: b.side, Y: b.side})}
}

// socket is where a node's wires meet the block: on the left for a side of −1, and on the right for 1.
func (b block) socket(node int, side vg.Length) vg.Point {
	share := (vg.Length(node%b.across) + 0.5) / vg.Length(b.across)
	return vg.Point{X: b.centre.X + side*b.width()/2, Y: b.tile(node).Max.Y - share*b.side}
}

func (p *painter) diagram(c draw.Canvas, d *chart.Diagram, rows []chart.Mark) {
	if len(d.Captions) > 0 {
		style := shrunk(centred(14, theme.Accent), d.Captions[0], c.Size().X)
		c.FillText(style, vg.Point{X: c.Center().X, Y: c.Min.Y + 8}, fitted(style, d.Captions[0], c.Size().X))
		c.Min.Y += 18
	}
	blocks := arrange(draw.Crop(c, 0, 0, 6, -20), d.Columns)
	drawHeadings(c, blocks, d.Columns)
	for i, b := range blocks[:len(blocks)-1] {
		for _, link := range d.Links(i, [2]int{0, b.nodes}, [2]int{0, blocks[i+1].nodes}, mostWires) {
			drawWire(c, d, link, b.socket(link.From.Node, 1), blocks[i+1].socket(link.To, -1))
		}
	}
	nodes := 0
	for _, column := range d.Columns {
		nodes += len(column.Names)
	}
	samples := min(max(600/math.Sqrt(float64(nodes)), 16), 100) // every unit is worked out at each
	for i, tiles := range d.Tiles(int(samples)) {
		b, column := blocks[i], d.Columns[i]
		for node := range b.nodes {
			p.tile(c, &tiles[node], b.tile(node), d.Chosen != nil && *d.Chosen == chart.NodeAt{Column: i, Node: node})
			drawName(c, b, node, column.Names, i == 0)
		}
	}
	drawRows(draw.Canvas{Canvas: c, Rectangle: blocks[len(blocks)-1].tile(0)}, rows)
}

// drawHeadings writes them all in one size, at which none touches the next.
func drawHeadings(c draw.Canvas, blocks []block, columns []chart.Column) {
	usual := centred(14, theme.Muted)
	style, headings := usual, make([]string, len(blocks))
	for i, b := range blocks {
		headings[i] = columns[i].Headings[0]
		if b.nodes < len(columns[i].Names) {
			headings[i] = strconv.Itoa(b.nodes) + " of " + headings[i]
		}
		if i > 0 {
			share := (b.centre.X - blocks[i-1].centre.X) / (usual.Width(headings[i-1]+headings[i])/2 + 10)
			style.Font.Size = min(style.Font.Size, share*usual.Font.Size)
		}
	}
	for i, b := range blocks {
		c.FillText(style, vg.Point{X: b.centre.X, Y: c.Max.Y - 8}, headings[i])
	}
}

// arrange leaves the same gap after each column.
func arrange(c draw.Canvas, columns []chart.Column) (blocks []block) {
	slot, last := c.Size().X/vg.Length(len(columns)), len(columns)-1
	spare := c.Size().X
	for i, column := range columns {
		nodes := len(column.Names)
		tallest, width := max(10, int(2*math.Sqrt(float64(min(nodes, mostNodes))))), 0.6*slot
		switch {
		case i == 0: // folded, they would lose their names
			tallest, width = max(tallest, 24), min(width, 70)
		case i == last:
			width = min(1.15*slot, 200)
		case nodes <= tallest:
			width = min(width, 90)
		}
		blocks = append(blocks, blockOf(nodes, tallest, vg.Point{X: width, Y: c.Size().Y}))
		spare -= blocks[i].width()
	}
	x := max(30-blocks[0].width()/2, 10)
	if !blocks[0].namedBelow() {
		x = nameWidth
	}
	spare -= x + max(40-blocks[last].width()/2, 0)
	for i, b := range blocks {
		blocks[i].centre = vg.Point{X: c.Min.X + x + b.width()/2, Y: c.Center().Y}
		x += b.width() + spare/vg.Length(last)
	}
	return blocks
}

const nameWidth = 90

// drawName writes below a tile if there is room, and else beside an input.
func drawName(c draw.Canvas, b block, node int, names []string, input bool) {
	area, name := b.tile(node), names[node]
	switch {
	case b.namedBelow():
		style := shrunk(centred(12, theme.Text), name, b.side+40)
		c.FillText(style, vg.Point{X: b.centre.X, Y: area.Min.Y - 7}, fitted(style, name, b.side+40, names...))
	case input && b.across == 1:
		style := lettering(min(b.side, 12), theme.Text)
		style.XAlign = draw.XRight
		name = fitted(style, name, nameWidth, names...)
		c.FillText(style, vg.Point{X: area.Min.X - 4, Y: area.Min.Y + b.side/2 + 1}, name)
	}
}

// drawRows rings each dot in white, as it lies on its own colour wherever the output is right.
func drawRows(c draw.Canvas, rows []chart.Mark) {
	for _, m := range rows {
		for _, p := range m.Points {
			dot := draw.GlyphStyle{Color: color.White, Radius: c.Size().X / 70, Shape: draw.CircleGlyph{}}
			c.DrawGlyph(dot, onCanvas(c, p))
			dot.Color, dot.Radius = palette.Colour(m.Role), 0.75*dot.Radius
			c.DrawGlyph(dot, onCanvas(c, p))
		}
	}
}

// drawWire is the wider and the darker for its strength. That goes by steps, so most wires keep still in a GIF.
func drawWire(c draw.Canvas, d *chart.Diagram, link chart.Link, from, to vg.Point) {
	strength := math.Round(10*math.Abs(link.Strength)) / 10
	opacity := 0.25 + 0.65*strength
	if d.Chosen != nil && !d.Touches(link) {
		opacity /= 3
	}
	style := draw.LineStyle{Color: translucent(d.Role(link), opacity), Width: vg.Length(0.4 + 3*strength*strength)}
	if strength < 0.3 {
		style.Dashes = []vg.Length{3, 3}
	}
	curve := make([]vg.Point, 25)
	for i := range curve {
		t := vg.Length(i) / vg.Length(len(curve)-1)
		curve[i] = vg.Point{X: from.X + t*(to.X-from.X), Y: from.Y + t*t*(3-2*t)*(to.Y-from.Y)}
	}
	c.StrokeLines(style, curve)
}

func (p *painter) tile(c draw.Canvas, t *chart.Tile, area vg.Rectangle, chosen bool) {
	if t.IsCurve() {
		drawCurve(draw.Canvas{Canvas: c, Rectangle: area}, t)
	} else {
		look := func(u, v float64) (theme.Role, float64) { return t.Look(t.At(min(u, 1), max(v, 0))) }
		whole, pixels := chart.Axis{Max: 1}, int(area.Size().X*p.fineness)+1
		c.DrawImage(area, tinted(look, palette.Shade, whole, whole, pixels, pixels))
	}
	edge := draw.LineStyle{Color: palette.Colour(theme.Muted), Width: 0.6}
	if chosen {
		edge = draw.LineStyle{Color: palette.Colour(theme.Accent), Width: 3}
	}
	c.SetLineStyle(edge)
	c.Stroke(area.Path())
}

// drawCurve fills the space between a tile's curve and zero, in the colour of its sign. Past the margin, the
// curve leaves the tile.
func drawCurve(c draw.Canvas, t *chart.Tile) {
	c.SetColor(color.White)
	c.Fill(c.Path())
	within := func(low, high float64) (points []vg.Point) {
		for i, value := range t.Values {
			across, up := float64(i)/float64(t.Across-1), 0.5+(0.5-figure.TileMargin)*min(max(value, low), high)
			points = append(points, vg.Point{X: c.X(across), Y: c.Y(up)})
		}
		return points
	}
	zero := []vg.Point{{X: c.Max.X, Y: c.Y(0.5)}, {X: c.Min.X, Y: c.Y(0.5)}}
	const edge = 0.5 / (0.5 - figure.TileMargin)
	c.FillPolygon(palette.Shade(t.Positive, 0.6), append(within(0, edge), zero...))
	c.FillPolygon(palette.Shade(t.Negative, 0.6), append(within(-edge, 0), zero...))
	line := draw.LineStyle{Color: palette.Colour(theme.Text), Width: min(c.Size().X/40, 1.4)}
	c.StrokeLines(line, c.ClipLinesY(within(-1e6, 1e6))...)
}
