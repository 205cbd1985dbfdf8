package chart

import (
	"image"
	"math"
	"slices"

	"github.com/descent/descent/tui/theme"
)

// A raster holds, for each dot, the nearest piece of surface: that is what hides the rest.
type raster struct {
	*dots
	pixels []pixel
	place  func(Vertex) Point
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
	r.place, r.scale = scene.Fit(mesh, float64(max(r.width-leftMargin-rightMargin, 1)),
		float64(max(r.height-topMargin-bottomMargin, 1)))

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

	r.begin(Faint, "·")
	base := scene.Base()
	for i := range base[1:] {
		r.line(base[i], base[i+1], false)
	}
	r.rulers(scene.Rulers())
	for _, m := range f.Marks {
		drawing := scene.Resolve(&m, int(r.scale)+1)
		if m.Kind == Symbol {
			r.symbols(scene, &m, drawing.Strokes[0])
		} else {
			r.path(scene, &m, drawing)
		}
	}
}

// The room for the rulers' labels, in dots.
const leftMargin, rightMargin, topMargin, bottomMargin = 12, 10, 4, 8

// path draws all of a path faded, hidden or not, and then what can be seen of it.
func (r *raster) path(scene *Scene, m *Mark, drawing Drawing) {
	r.begin(Style(m.Role), "·")
	r.fade(*m)
	for _, line := range slices.Concat(drawing.Echoes, drawing.Strokes) {
		scene.Drape(line, func(from, to Vertex) { r.line(from, to, true) })
	}
	r.begin(Style(m.Role)|Bold, r.strokeFor(m))
	for _, line := range drawing.Strokes {
		scene.Drape(line, func(from, to Vertex) { r.line(from, to, false) })
	}
	for _, step := range drawing.Steps {
		v, shown := scene.Spot(step)
		if shown {
			r.line(v, v, true)
		}
	}
}

func (r *raster) symbols(scene *Scene, m *Mark, points []Point) {
	style := Style(m.Role) | Bold
	if m.Glyph == Minimum && r.Theme.Shades() { // its colour is close to the valley's
		style |= Reverse
	}
	for _, p := range points {
		v, shown := scene.Spot(p)
		if shown {
			x, y := r.position(v)
			r.Glyph(int(math.Floor(x/2)), int(math.Floor(y/4)), m.Glyph, style)
		}
	}
}

func (r *raster) position(v Vertex) (x, y float64) {
	p := r.place(v)
	return leftMargin + p.X, float64(r.height-bottomMargin) - p.Y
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
				*p = pixel{near, float32(a.Height + u*(b.Height-a.Height) + v*(c.Height-a.Height)),
					float32(light), true}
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
				change := math.Abs(float64(a.light/a.count-b.light/b.count)) +
					math.Abs(float64(a.height/a.count-b.height/b.count))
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
	if !r.Theme.Braille() {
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
			if p.drawn && beside >= 0 && beside < len(r.pixels) &&
				(!r.pixels[beside].drawn || r.pixels[beside].near < p.near-0.3) {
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

// rulers draws the axes, and those of their labels that find room.
func (r *raster) rulers(rulers []Ruler) {
	r.begin(Muted, "·")
	for _, ruler := range rulers {
		r.line(ruler.From, ruler.To, false)
		for _, tick := range ruler.Ticks {
			x, y := r.position(ruler.At(tick.At))
			r.set(int(x+1.4*ruler.Outward.X), int(y-1.4*ruler.Outward.Y))
		}
	}
	var taken []image.Rectangle
	write := func(v Vertex, outward Point, distance float64, label string, style Style) bool {
		x, y := r.position(v)
		width := r.Measure(label)
		column := int(math.Round(x/2 + outward.X*(2*distance-1+float64(width)/2) - float64(width)/2))
		row := int(math.Floor(y/4 - outward.Y*distance))
		if v.Height == 0 && outward.Y < -0.3 {
			row = max(row, int(y/4)+1)
		}
		column = min(max(column, 0), r.Width()-width)
		spot := image.Rect(column-2, row, column+width+2, row+1)
		free := row >= 0 && row < r.Height() && x >= 0 && x < float64(r.width) &&
			!slices.ContainsFunc(taken, spot.Overlaps)
		if free {
			taken = append(taken, image.Rect(column, row, column+width, row+1))
			r.Text(column, row, label, style)
		}
		return free
	}
	write(rulers[0].To, Point{0, 1}, 1, rulers[0].Label, Plain|Bold)
	for _, ruler := range rulers {
		for _, tick := range ruler.Ticks {
			write(ruler.At(tick.At), ruler.Outward, 1.2, tick.Label, Muted)
		}
	}
	for _, ruler := range rulers[1:] {
		_ = slices.ContainsFunc([]float64{3.2, 4.5, 2.2, 1.2}, func(distance float64) bool {
			return write(ruler.At(0.5), ruler.Outward, distance, ruler.Label, Plain|Bold)
		})
	}
}
