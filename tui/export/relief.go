package export

import (
	"cmp"
	"math"
	"slices"

	"github.com/descent/descent/tui/chart"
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
	x, y := scene.Signposts()
	low, high := x, x // a picture holds the whole surface, and needs no room to turn in
	hold := func(vertices ...chart.Vertex) {
		for _, v := range vertices {
			low.X, low.Y, high.X, high.Y = min(low.X, v.X), min(low.Y, v.Y), max(high.X, v.X), max(high.Y, v.Y)
		}
	}
	hold(y)
	scene.Facets(mesh, func(facet chart.Facet) { hold(facet.Corners...) })
	scale := min(float64(c.Size().X)/(high.X-low.X), float64(c.Size().Y)/(high.Y-low.Y))
	at := func(v chart.Vertex) vg.Point {
		return c.Center().Add(vg.Point{X: vg.Length((v.X - (low.X+high.X)/2) * scale), Y: vg.Length((v.Y - (low.Y+high.Y)/2) * scale)})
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
	drawTags(c, []tag{{f.X.Label, axisLettering, at(x)}, {f.Y.Label, axisLettering, at(y)}})
}
