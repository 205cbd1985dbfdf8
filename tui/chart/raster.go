package chart

import (
	"math"

	"github.com/descent/descent/tui/theme"
)

// A raster holds, for each dot, the nearest piece of surface: that is what hides the rest.
type raster struct {
	*dots
	pixels []pixel
	middle Point
	scale  float64 // dots to a unit of the picture
}

type pixel struct {
	near, height, light float32
	drawn               bool
}

// relief draws a figure as a 3D surface.
func (c Canvas) relief(f *Figure) {
	scene := f.Scene()
	cells := 12 * min(max(min(c.Width()/14, c.Height()/6), 3), 6)
	mesh := scene.Mesh(cells)
	r := &raster{dots: newDots(c)}
	r.pixels = make([]pixel, r.width*r.height)
	middle, halfWidth, halfHeight := scene.Frame(mesh)
	r.middle, r.scale = middle, min(float64(r.width)/halfWidth, float64(r.height)/halfHeight)/2*0.98

	scene.Facets(mesh, func(facet Facet) {
		for k := 2; k < len(facet.Corners); k++ {
			r.triangle(facet.Corners[0], facet.Corners[k-1], facet.Corners[k], facet.Light)
		}
	})
	if c.Theme.Shades() {
		r.paint()
	} else {
		r.wires(mesh, cells)
	}

	x, y := scene.Signposts()
	r.label(x, f.X.Label)
	r.label(y, f.Y.Label)
	for _, m := range f.Marks {
		r.begin(Style(m.Role), ".")
		if faded := m.Faded; m.Kind == Line { // first faded, hidden or not, and then what can be seen
			m.Faded = true
			r.fade(&m)
			scene.Drape(m.Points, func(from, to Vertex) { r.line(from, to, true) })
			if !faded {
				r.begin(Style(m.Role)|Bold, "*")
				scene.Drape(m.Points, func(from, to Vertex) { r.line(from, to, false) })
			}
		} else if m.Kind == Symbol {
			style := Style(m.Role) | Bold
			if m.Glyph == Minimum && c.Theme.Shades() { // its colour is close to the valley's
				style |= Reverse
			}
			for _, p := range m.Points {
				if v, ok := scene.Spot(p); ok {
					x, y := r.position(v)
					c.Glyph(int(math.Floor(x/2)), int(math.Floor(y/4)), m.Glyph, style)
				}
			}
		}
	}
}

func (r *raster) position(v Vertex) (x, y float64) {
	return float64(r.width)/2 + (v.X-r.middle.X)*r.scale, float64(r.height)/2 - (v.Y-r.middle.Y)*r.scale
}

func (r *raster) triangle(a, b, c Vertex, light float64) {
	ax, ay := r.position(a)
	bx, by := r.position(b)
	cx, cy := r.position(c)
	perArea := 1 / ((bx-ax)*(cy-ay) - (cx-ax)*(by-ay))
	for y := max(int(math.Ceil(min(ay, by, cy)-0.5)), 0); y < r.height && float64(y)+0.5 <= max(ay, by, cy); y++ {
		for x := max(int(math.Ceil(min(ax, bx, cx)-0.5)), 0); x < r.width && float64(x)+0.5 <= max(ax, bx, cx); x++ {
			px, py := float64(x)+0.5-ax, float64(y)+0.5-ay
			u, v := (px*(cy-ay)-(cx-ax)*py)*perArea, ((bx-ax)*py-px*(by-ay))*perArea
			if !(u >= -1e-9 && v >= -1e-9 && u+v <= 1+1e-9) {
				continue
			}
			near := float32(a.Near + u*(b.Near-a.Near) + v*(c.Near-a.Near))
			if p := &r.pixels[y*r.width+x]; !p.drawn || near > p.near {
				*p = pixel{near, float32(a.Height + u*(b.Height-a.Height) + v*(c.Height-a.Height)), float32(light), true}
			}
		}
	}
}

// paint gives each cell two colours, parted where its four rows of dots differ most.
func (r *raster) paint() {
	type sum struct{ count, height, light float32 }
	colour := func(rows []sum) theme.Colour {
		var s sum
		for _, row := range rows {
			s = sum{s.count + row.count, s.height + row.height, s.light + row.light}
		}
		if s.count < float32(len(rows)) {
			return theme.Default
		}
		return r.Theme.Relief(1-float64(s.height/s.count), float64(s.light/s.count))
	}
	for y := range r.Height() {
		for x := range r.Width() {
			var rows [4]sum
			for k := range 8 {
				if p := r.pixels[(4*y+k/2)*r.width+2*x+k%2]; p.drawn {
					rows[k/2] = sum{rows[k/2].count + 1, rows[k/2].height + p.height, rows[k/2].light + p.light}
				}
			}
			cut, sharpest := 2, 0.15
			for k := 1; k < 4; k++ {
				a, b := rows[k-1], rows[k]
				change := math.Abs(float64(a.light/a.count-b.light/b.count)) + math.Abs(float64(a.height/a.count-b.height/b.count))
				if (a.count == 0) != (b.count == 0) {
					change = 9
				}
				if change > sharpest {
					cut, sharpest = k, change
				}
			}
			r.split(x, y, colour(rows[:cut]), colour(rows[cut:]), 8-2*cut)
		}
	}
}

// wires draws the lines of a net thrown over the surface, and its outline, for terminals that cannot shade it.
func (r *raster) wires(mesh []Vertex, cells int) {
	if r.Theme.ASCII {
		const ramp = ".,-~:;=+"
		for y := range r.Height() {
			for x := range r.Width() {
				if p := r.pixels[(4*y+2)*r.width+2*x]; p.drawn {
					i := min(max(int((p.light+1-p.height)/2*float32(len(ramp))), 0), len(ramp)-1)
					r.Glyph(x, y, ramp[i:i+1], Faint)
				}
			}
		}
		return
	}
	r.begin(Faint, ".")
	for line := 0; line <= cells; line += 4 {
		for k := range cells {
			r.line(mesh[line*(cells+1)+k], mesh[line*(cells+1)+k+1], false)
			r.line(mesh[k*(cells+1)+line], mesh[(k+1)*(cells+1)+line], false)
		}
	}
	for i, p := range r.pixels {
		for _, beside := range []int{i - 1, i + 1, i - r.width, i + r.width} {
			if p.drawn && beside >= 0 && beside < len(r.pixels) && (!r.pixels[beside].drawn || r.pixels[beside].near < p.near-0.3) {
				r.set(i%r.width, i/r.width)
			}
		}
	}
}

// line draws what the surface does not hide of a segment, or the hidden part too.
func (r *raster) line(from, to Vertex, hidden bool) {
	if !(min(from.Height, to.Height) <= 1 && max(from.Height, to.Height) < 2) {
		return
	}
	x0, y0 := r.position(from)
	x1, y1 := r.position(to)
	walk(int(x0), int(y0), int(x1), int(y1), func(x, y int, share float64) {
		if v := from.toward(to, share); x >= 0 && y >= 0 && x < r.width && y < r.height && v.Height <= 1 {
			p := r.pixels[y*r.width+x]
			if !p.drawn || float64(p.near) < v.Near+0.04+3/r.scale || hidden {
				r.set(x, y)
			}
		}
	})
}

func (r *raster) label(v Vertex, name string) {
	x, y := r.position(v)
	width := r.Measure(name)
	column, row := min(max(int(x/2)-width/2, 0), r.Width()-width), min(max(int(y/4), 0), r.Height()-1)
	for row < r.Height()-1 && r.pixels[(4*row+2)*r.width+2*max(column, 0)].drawn { // step off the surface
		row++
	}
	r.Text(column, row, name, Muted)
}
