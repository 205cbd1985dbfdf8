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
	drawTags(c, []tag{{f.X.Label, axisLettering, at(x)}, {f.Y.Label, axisLettering, at(y)}})
}
