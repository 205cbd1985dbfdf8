package export

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/descent/descent/tui/chart"
	"github.com/descent/descent/tui/text"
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
		c.DrawImage(c.Rectangle, f.bands(1100, int(1100*c.Size().Y/c.Size().X)))
	}
	at := func(p chart.Point) vg.Point { return vg.Point{X: c.X(p.X), Y: c.Y(p.Y)} }
	var tagged []vg.Point
	for _, m := range f.Marks {
		points := chart.Place(m.Points, f.x, f.y)
		switch m.Kind {
		case chart.Series:
			if len(points) > 300 { // else every step has a point of its own
				points = chart.Sampled(m.Reduce(f.x, f.y, 600))
			}
		case chart.Level:
			points = []chart.Point{{X: 0, Y: points[0].Y}, {X: 1, Y: points[0].Y}}
		case chart.Moment:
			points = []chart.Point{{X: points[0].X, Y: 0}, {X: points[0].X, Y: 1}}
		}

		var line []vg.Point
		var end *vg.Point
		for i, p := range points {
			if m.Kind == chart.Dots || m.Kind == chart.Symbol {
				if edge, _, ok := chart.Edge(p); p.Inside() {
					end = new(at(p))
					drawSymbol(c, &m, *end, weightOf(&m, i))
				} else if ok && m.Glyph == chart.Here {
					drawArrowhead(c, m.Role, at(chart.Point{X: 0.5, Y: 0.5}), at(edge))
				}
			} else if from, to, visible := chart.Clip(points[max(i-1, 0)], p); visible {
				if len(line) == 0 || line[len(line)-1] != at(from) {
					c.StrokeLines(stroke(&m), line)
					line = []vg.Point{at(from)}
				}
				line, end = append(line, at(to)), new(at(to))
			}
		}
		if c.StrokeLines(stroke(&m), line); m.Kind == chart.Arrow && end != nil {
			drawArrowhead(c, m.Role, line[0], *end)
		}
		if m.Tag != "" && end != nil {
			style := lettering(14, m.Role)
			place := vg.Point{X: min(end.X+6, c.Max.X-style.Width(m.Tag)), Y: min(end.Y+10, c.Max.Y-8)}
			for slices.ContainsFunc(tagged, func(p vg.Point) bool {
				return math.Abs(float64(p.X-place.X)) < 13 && math.Abs(float64(p.Y-place.Y)) < 13
			}) {
				place.X -= 14
			}
			c.FillText(style, place, m.Tag)
			tagged = append(tagged, place)
		}
	}
}

func weightOf(m *chart.Mark, i int) float64 {
	if m.Weights == nil {
		return 1
	}
	return m.Weights[i]
}

func (f marks) bands(width, height int) image.Image {
	colours := color.Palette{color.White}
	for band := range chart.Bands + 1 {
		colours = append(colours, color.RGBAModel.Convert(chart.BandColour(palette, band)))
	}
	picture := image.NewPaletted(image.Rect(0, 0, width, height), colours)
	bandOf, xs := f.Field.Bander(), f.x.Samples(width)
	for row, y := range f.y.Samples(height) {
		for column, x := range xs {
			picture.SetColorIndex(column, height-1-row, uint8(bandOf(f.Field.At(x, y))+1))
		}
	}
	return picture
}

// drawBands is the key to a field's colours.
func drawBands(c draw.Canvas, f *chart.Field, top vg.Point) {
	const side = 14
	c.FillText(lettering(13, theme.Text), top, "J")
	for band := range chart.Bands {
		corner := top.Add(vg.Point{Y: -10 - side*vg.Length(chart.Bands-band)})
		c.SetColor(chart.BandColour(palette, band))
		c.Fill(vg.Rectangle{Min: corner, Max: corner.Add(vg.Point{X: 22, Y: side})}.Path())
		if band%2 == 0 {
			c.FillText(lettering(12, theme.Muted), corner.Add(vg.Point{X: 29}), text.Short(f.Base+f.Height(float64(band)/chart.Bands), 2))
		}
	}
}

func stroke(m *chart.Mark) draw.LineStyle {
	style := draw.LineStyle{Color: palette.Colour(m.Role), Width: 2}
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

// drawRelief paints the surface and what lies on it from far to near, so that near hides far.
func drawRelief(c draw.Canvas, f *chart.Figure) {
	type layer struct {
		near  float64
		paint func()
	}
	var layers []layer
	scene := f.Scene()
	mesh := scene.Mesh(60)
	middle, halfWidth, halfHeight := scene.Frame(mesh)
	scale := min(float64(c.Size().X)/halfWidth, float64(c.Size().Y)/halfHeight) / 2
	at := func(v chart.Vertex) vg.Point {
		return c.Center().Add(vg.Point{X: vg.Length((v.X - middle.X) * scale), Y: vg.Length((v.Y - middle.Y) * scale)})
	}
	scene.Facets(mesh, func(facet chart.Facet) {
		var outline []vg.Point
		var near, height float64
		for _, v := range facet.Corners {
			outline, near, height = append(outline, at(v)), near+v.Near, height+v.Height
		}
		n := float64(len(outline))
		fill, edge := palette.Relief(1-height/n, facet.Light), palette.Relief(1-height/n, facet.Light-0.15)
		layers = append(layers, layer{near / n, func() {
			c.FillPolygon(fill, c.ClipPolygonXY(outline))
			c.StrokeLines(draw.LineStyle{Color: edge, Width: 0.5}, c.ClipLinesXY(append(outline, outline[0]))...)
		}})
	})
	for _, m := range f.Marks {
		if m.Kind == chart.Line {
			scene.Drape(m.Points, func(from, to chart.Vertex) {
				piece, faint := c.ClipLinesXY([]vg.Point{at(from), at(to)}), stroke(&m)
				faint.Width = 0.5
				layers = append(layers,
					layer{from.Near + 0.1, func() { c.StrokeLines(stroke(&m), piece...) }},
					layer{math.MaxFloat64, func() { c.StrokeLines(faint, piece...) }}) // a trace of what is hidden
			})
			continue
		}
		for _, p := range m.Points {
			if v, ok := scene.Spot(p); ok && c.Contains(at(v)) {
				layers = append(layers, layer{math.Inf(1), func() { drawSymbol(c, &m, at(v), 1) }})
			}
		}
	}
	slices.SortStableFunc(layers, func(a, b layer) int { return cmp.Compare(a.near, b.near) })
	for _, l := range layers {
		l.paint()
	}
	x, y := scene.Signposts()
	c.FillText(lettering(17, theme.Text), at(x), f.X.Label)
	c.FillText(lettering(17, theme.Text), at(y), f.Y.Label)
}
