package export

import (
	"image/color"
	"math"

	"github.com/descent/descent/tui/chart"
	"github.com/descent/descent/tui/theme"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// marks draws a figure's field and marks on a plot whose axes run from 0 to 1.
type marks struct {
	*chart.Figure
	x, y chart.Axis
}

func (f marks) Plot(c draw.Canvas, _ *plot.Plot) {
	if f.Field != nil {
		const across = 1300
		c.DrawImage(c.Rectangle, f.bands(across, int(across*c.Size().Y/c.Size().X)))
	}
	var tags []tag
	for _, m := range f.Marks {
		paint := drawLines
		if m.Kind == chart.Dots || m.Kind == chart.Symbol {
			paint = f.drawSymbols
		}
		end := paint(c, &m, f.place(&m))
		if m.TagAt != nil {
			if at := chart.Place([]chart.Point{*m.TagAt}, f.x, f.y)[0]; at.Inside() {
				end = new(onCanvas(c, at))
			}
		}
		if end != nil && m.Tag != "" {
			tags = append(tags, tag{m.Tag, lettering(14, m.Role), end.Add(vg.Point{X: 6, Y: 10})})
		}
	}
	drawTags(c, tags)
}

// place returns the points to draw for a mark, as shares of the axes.
func (f marks) place(m *chart.Mark) []chart.Point {
	if m.Kind == chart.Series {
		return chart.Place(withSwings(m), f.x, f.y)
	}
	points := chart.Place(m.Points, f.x, f.y)
	switch m.Kind {
	case chart.Level:
		return []chart.Point{{X: 0, Y: points[0].Y}, {X: 1, Y: points[0].Y}}
	case chart.Moment:
		return []chart.Point{{X: points[0].X, Y: 0}, {X: points[0].X, Y: 1}}
	}
	return points
}

// withSwings adds the extremes that lie between a series' points, so that a zigzag never looks smooth.
func withSwings(m *chart.Mark) (points []chart.Point) {
	for i, p := range m.Points {
		before := m.Points[max(i-1, 0)]
		if m.Low[i] < min(before.Y, p.Y) || m.High[i] > max(before.Y, p.Y) {
			third := (p.X - before.X) / 3
			points = append(points, chart.Point{X: before.X + third, Y: m.Low[i]}, chart.Point{X: p.X - third, Y: m.High[i]})
		}
		points = append(points, p)
	}
	return points
}

func onCanvas(c draw.Canvas, p chart.Point) vg.Point { return vg.Point{X: c.X(p.X), Y: c.Y(p.Y)} }

// drawSymbols returns the last point that is on the chart, if any is.
func (f marks) drawSymbols(c draw.Canvas, m *chart.Mark, points []chart.Point) (end *vg.Point) {
	for i, p := range points {
		if edge, _, ok := m.Exit(p, f.x, f.y); p.Inside() {
			end = new(onCanvas(c, p))
			drawSymbol(c, m, *end, weightOf(m, i))
		} else if ok && m.Glyph == chart.Here {
			from := c.Center()
			if m.From != nil {
				if before, _, crosses := chart.Clip(chart.Place([]chart.Point{*m.From}, f.x, f.y)[0], p); crosses && before != edge {
					from = onCanvas(c, before)
				}
			}
			drawArrowhead(c, m.Role, from, onCanvas(c, edge))
		}
	}
	return end
}

// drawLines returns the last point that is on the chart, if any is.
func drawLines(c draw.Canvas, m *chart.Mark, points []chart.Point) (end *vg.Point) {
	var lines [][]vg.Point
	var length float64
	for i, p := range points {
		from, to, visible := chart.Clip(points[max(i-1, 0)], p)
		if !visible {
			continue
		}
		if end == nil || *end != onCanvas(c, from) {
			lines = append(lines, []vg.Point{onCanvas(c, from)})
		}
		end, length = new(onCanvas(c, to)), length+math.Hypot(to.X-from.X, to.Y-from.Y)
		lines[len(lines)-1] = append(lines[len(lines)-1], *end)
	}
	style := stroke(m)
	style.Width *= vg.Length(min(max(8/length, 0.3), 1)) // a long zigzag would be a blot
	if c.StrokeLines(style, lines...); m.Kind == chart.Arrow && end != nil {
		drawArrowhead(c, m.Role, lines[0][0], *end)
	}
	return end
}

// A tag is a short text that names the thing beside it.
type tag struct {
	text  string
	style draw.TextStyle
	at    vg.Point
}

// drawTags keeps each tag on the canvas, clear of the others, and on a white patch.
func drawTags(c draw.Canvas, tags []tag) {
	var labels []chart.Label
	var height vg.Length
	for _, t := range tags {
		height = max(height, t.style.Font.Size+2)
	}
	bottom := c.Min.Y + 1
	for _, t := range tags {
		width := t.style.Width(t.text) + 4
		x, y := max(min(t.at.X, c.Max.X-width), c.Min.X), (t.at.Y-height/2-bottom)/height
		labels = append(labels, chart.Label{X: float64(x), Y: float64(y), Width: float64(width), Rank: float64(t.at.Y)})
	}
	chart.Stack(labels, float64((c.Max.Y-bottom)/height-1))
	for i, l := range labels {
		corner := vg.Point{X: vg.Length(l.X), Y: bottom + vg.Length(l.Y)*height}
		c.SetColor(color.White)
		c.Fill(vg.Rectangle{Min: corner, Max: corner.Add(vg.Point{X: vg.Length(l.Width), Y: height})}.Path())
		c.FillText(tags[i].style, corner.Add(vg.Point{X: 2, Y: height/2 + 1}), tags[i].text)
	}
}

func weightOf(m *chart.Mark, i int) float64 {
	if m.Weights == nil {
		return 1
	}
	return m.Weights[i]
}

func stroke(m *chart.Mark) draw.LineStyle {
	style := draw.LineStyle{Color: m.Colour(palette), Width: 2}
	if m.Kind == chart.Dashed || m.Kind == chart.Level || m.Kind == chart.Moment {
		style.Width, style.Dashes = 1.4, []vg.Length{6, 4}
	} else if m.Role == theme.Ghost {
		style.Width = 1.2
	}
	return style
}

func drawSymbol(c draw.Canvas, m *chart.Mark, at vg.Point, weight float64) {
	style := draw.GlyphStyle{Color: palette.Fade(m.Role, math.Sqrt(weight)), Radius: 5.5, Shape: draw.CircleGlyph{}}
	if m.Kind == chart.Dots {
		style.Radius = vg.Length(min(max(25/math.Sqrt(float64(len(m.Points))), 1.5), 3.5))
	}
	cross := func(a, b vg.Point) {
		c.StrokeLines(draw.LineStyle{Color: style.Color, Width: 2}, []vg.Point{at.Sub(a), at.Add(a)}, []vg.Point{at.Sub(b), at.Add(b)})
	}
	switch r := style.Radius; m.Glyph {
	case "", chart.Here:
		c.DrawGlyphNoClip(style, at)
	case chart.Start:
		c.DrawGlyphNoClip(style, at)
		style.Color, style.Radius = color.White, r-1.5
		c.DrawGlyphNoClip(style, at)
	case chart.Minimum:
		cross(vg.Point{X: r, Y: r}, vg.Point{X: r, Y: -r})
	case chart.Cursor:
		cross(vg.Point{X: r + 1}, vg.Point{Y: r + 1})
	case chart.Query:
		r += 2
		c.FillPolygon(style.Color, []vg.Point{{X: at.X - r, Y: at.Y}, {X: at.X, Y: at.Y + r}, {X: at.X + r, Y: at.Y}, {X: at.X, Y: at.Y - r}})
	default:
		letter := lettering(15, m.Role)
		letter.XAlign = draw.XCenter
		c.FillText(letter, at, m.Glyph)
	}
}

func drawArrowhead(c draw.Canvas, role theme.Role, from, tip vg.Point) {
	way := tip.Sub(from)
	if length := vg.Length(math.Sqrt(float64(way.Dot(way)))); length > 0 {
		way = way.Scale(14 / length)
		base, side := tip.Sub(way), vg.Point{X: -way.Y / 2, Y: way.X / 2}
		c.FillPolygon(palette.Colour(role), []vg.Point{tip, base.Add(side), base.Sub(side)})
	}
}
