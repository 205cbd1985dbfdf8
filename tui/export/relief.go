package export

import (
	"cmp"
	"math"
	"slices"

	"github.com/descent/descent/tui/chart"
	"github.com/descent/descent/tui/theme"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// drawRelief paints the surface and what lies on it from far to near, so that near hides far.
func drawRelief(c draw.Canvas, f *chart.Figure) {
	type layer struct {
		near  float64
		paint func()
	}
	var layers []layer
	scene := f.Scene()
	mesh := scene.Mesh(60)
	inner := draw.Crop(c, 60, -50, 50, -24) // the rest is for the rulers' labels
	place, scale := scene.Fit(mesh, float64(inner.Size().X), float64(inner.Size().Y))
	at := func(v chart.Vertex) vg.Point {
		return inner.Min.Add(vg.Point{X: vg.Length(place(v).X), Y: vg.Length(place(v).Y)})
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
	var base []vg.Point
	for _, corner := range scene.Base() {
		base = append(base, at(corner))
	}
	c.StrokeLines(draw.LineStyle{Color: palette.Colour(theme.Faint), Width: 0.8}, c.ClipLinesXY(base)...)
	for _, m := range f.Marks {
		drawing := scene.Resolve(&m, int(scale/float64(dot))+1)
		drape := func(lines [][]chart.Point, style draw.LineStyle) {
			for _, line := range lines {
				scene.Drape(line, func(from, to chart.Vertex) {
					piece, faint := c.ClipLinesXY([]vg.Point{at(from), at(to)}), style
					faint.Width = 0.5
					layers = append(layers,
						layer{from.Near + 0.1, func() { c.StrokeLines(style, piece...) }},
						layer{math.MaxFloat64, func() { c.StrokeLines(faint, piece...) }}) // a trace of what is hidden
				})
			}
		}
		points, paint := drawing.Steps, drawStep
		if m.Kind == chart.Symbol {
			points, paint = drawing.Strokes[0], func(c draw.Canvas, m *chart.Mark, at vg.Point) {
				drawSymbol(c, m, at, 1)
			}
		} else {
			drape(drawing.Echoes, echo(&m))
			drape(drawing.Strokes, stroke(&m))
		}
		for _, p := range points {
			v, shown := scene.Spot(p)
			if shown && c.Contains(at(v)) {
				layers = append(layers, layer{math.Inf(1), func() { paint(c, &m, at(v)) }})
			}
		}
	}
	slices.SortStableFunc(layers, func(a, b layer) int { return cmp.Compare(a.near, b.near) })
	for _, l := range layers {
		l.paint()
	}
	for i, ruler := range scene.Rulers() {
		drawRuler(c, ruler, at, i == 0)
	}
}

func drawRuler(c draw.Canvas, ruler chart.Ruler, at func(chart.Vertex) vg.Point, upright bool) {
	line := draw.LineStyle{Color: palette.Colour(theme.Muted), Width: 0.8}
	outward := vg.Point{X: vg.Length(ruler.Outward.X), Y: vg.Length(ruler.Outward.Y)}
	write := func(style draw.TextStyle, at vg.Point, label string) {
		style.XAlign = draw.XCenter + draw.XAlignment(ruler.Outward.X/2)
		if c.Contains(at) {
			c.FillText(style, at, label)
		}
	}
	c.StrokeLines(line, c.ClipLinesXY([]vg.Point{at(ruler.From), at(ruler.To)})...)
	for _, tick := range ruler.Ticks {
		foot := at(ruler.At(tick.At))
		c.StrokeLines(line, c.ClipLinesXY([]vg.Point{foot, foot.Add(outward.Scale(5))})...)
		write(lettering(14, theme.Muted), foot.Add(vg.Point{X: 9 * outward.X, Y: 16 * outward.Y}), tick.Label)
	}
	if upright {
		write(axisLettering, at(ruler.To).Add(vg.Point{X: 4, Y: 14}), ruler.Label)
	} else {
		write(axisLettering, at(ruler.At(0.5)).Add(outward.Scale(52)), ruler.Label)
	}
}
