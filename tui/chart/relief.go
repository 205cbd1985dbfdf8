package chart

import "math"

// A Relief is a way of looking at a field as a 3D surface.
type Relief struct {
	Turn, Tilt float64 // in degrees: about the vertical, and down from the horizon
	Zoom       float64
	Log        bool // heights follow the bands' scale
	// Rim is the height at which the surface is cut off.
	Rim float64
}

// A Vertex is a point of the surface as the eye sees it.
type Vertex struct {
	Point          // on the picture, from its middle, in units that fit within ±1
	Near   float64 // greater is closer to the eye
	Height float64 // from 0 at the bottom to 1 at the rim
}

// A Facet is one flat piece of the surface.
type Facet struct {
	Corners []Vertex
	Light   float64 // from 0 to 1
}

// A Scene projects a figure's relief.
type Scene struct {
	field            *Field
	relief           *Relief
	x, y             Axis
	sinTurn, cosTurn float64
	sinTilt, cosTilt float64
	rimLevel         float64
}

// tallness is the surface's height, where its base runs from −1 to 1.
const tallness = 1.2

// Scene returns the projection of a figure that has a Relief.
func (f *Figure) Scene() *Scene {
	s := &Scene{field: f.Field, relief: f.Relief, rimLevel: f.Field.Level(f.Relief.Rim)}
	s.x, s.y = f.Axes(1)
	s.sinTurn, s.cosTurn = math.Sincos(f.Relief.Turn * math.Pi / 180)
	s.sinTilt, s.cosTilt = math.Sincos(f.Relief.Tilt * math.Pi / 180)
	return s
}

// Project views the place p, as shares of the axes, at a height.
func (s *Scene) Project(p Point, height float64) Vertex {
	x, y, z := 2*p.X-1, 2*p.Y-1, (height-0.5)*tallness
	across, away := x*s.cosTurn-y*s.sinTurn, x*s.sinTurn+y*s.cosTurn
	return Vertex{Point{across, away*s.sinTilt + z*s.cosTilt}, z*s.sinTilt - away*s.cosTilt, height}
}

// On views the surface above a place. Its Height is NaN where there is no surface.
func (s *Scene) On(p Point) Vertex {
	height := s.field.At(s.x.Value(p.X), s.y.Value(p.Y))
	if s.relief.Log {
		return s.Project(p, s.field.Level(height)/s.rimLevel)
	}
	return s.Project(p, min(height/s.relief.Rim, 1e6))
}

// Mesh returns the (n+1)² vertices of a grid over the surface, row by row.
func (s *Scene) Mesh(n int) []Vertex {
	mesh := make([]Vertex, 0, (n+1)*(n+1))
	for j := range n + 1 {
		for i := range n + 1 {
			mesh = append(mesh, s.On(Point{float64(i) / float64(n), float64(j) / float64(n)}))
		}
	}
	return mesh
}

// Fit returns the map from the scene to a picture of some size, whose y counts up. It holds the
// surface and its rulers, until it is zoomed.
func (s *Scene) Fit(mesh []Vertex, width, height float64) (place func(Vertex) Point, scale float64) {
	x, y := Over(""), Over("")
	for _, v := range append(s.Base(), s.Rulers()[0].To) {
		x, y = x.Holding(v.X), y.Holding(v.Y)
	}
	for _, v := range mesh {
		if v.Height <= 1.05 {
			x.Min, x.Max, y.Min, y.Max = min(x.Min, v.X), max(x.Max, v.X), min(y.Min, v.Y), max(y.Max, v.Y)
		}
	}
	const stretch = 1.4 // the most that it is pulled out of shape to fill the picture
	across, up := s.relief.Zoom*width/(x.Max-x.Min), s.relief.Zoom*height/(y.Max-y.Min)
	across, up = min(across, stretch*up), min(up, stretch*across)
	return func(v Vertex) Point {
		return Point{width/2 + (v.X-x.Value(0.5))*across, height/2 + (v.Y-y.Value(0.5))*up}
	}, min(across, up)
}

// Facets visits each piece of the mesh that lies below the rim. Its Corners must not be kept.
func (s *Scene) Facets(mesh []Vertex, visit func(Facet)) {
	n := int(math.Sqrt(float64(len(mesh)))) - 1
	corners := make([]Vertex, 0, 8)
	for j := range n {
		for i := range n {
			quad := [4]Vertex{mesh[j*(n+1)+i], mesh[j*(n+1)+i+1], mesh[(j+1)*(n+1)+i+1], mesh[(j+1)*(n+1)+i]}
			if math.IsNaN(quad[0].Height + quad[1].Height + quad[2].Height + quad[3].Height) {
				continue
			}
			corners = corners[:0]
			for k, a := range quad {
				b := quad[(k+1)%4]
				if a.Height <= 1 {
					corners = append(corners, a)
				}
				if (a.Height <= 1) != (b.Height <= 1) {
					corners = append(corners, a.toward(b, (1-a.Height)/(b.Height-a.Height)))
				}
			}
			if len(corners) >= 3 {
				visit(Facet{corners, lighting(quad)})
			}
		}
	}
}

func (a Vertex) toward(b Vertex, share float64) Vertex {
	mix := func(a, b float64) float64 { return a + share*(b-a) }
	return Vertex{Point{mix(a.X, b.X), mix(a.Y, b.Y)}, mix(a.Near, b.Near), mix(a.Height, b.Height)}
}

// lighting shines a lamp from above the eye's left shoulder.
func lighting(q [4]Vertex) float64 {
	ax, ay, az := q[2].X-q[0].X, q[2].Y-q[0].Y, q[2].Near-q[0].Near
	bx, by, bz := q[3].X-q[1].X, q[3].Y-q[1].Y, q[3].Near-q[1].Near
	nx, ny, nz := ay*bz-az*by, az*bx-ax*bz, ax*by-ay*bx
	facing := (-0.55*nx + 0.45*ny + 0.7*nz) / math.Sqrt(nx*nx+ny*ny+nz*nz)
	if nz < 0 { // the eye sees the underside
		return 0.25 - 0.35*facing
	}
	return 0.25 + 0.75*max(facing, 0)
}

// Resolve is a mark's Drawing on a base that is so many dots wide.
func (s *Scene) Resolve(m *Mark, dots int) Drawing { return m.Resolve(s.x, s.y, Grain{dots, dots}) }

// Drape lays a placed line on the surface, and visits its pieces.
func (s *Scene) Drape(placed []Point, visit func(from, to Vertex)) {
	const piece = 0.02
	for i, last := 1, 0; i < len(placed); i++ {
		a, b, visible := Clip(placed[last], placed[i])
		length := math.Abs(b.X-a.X) + math.Abs(b.Y-a.Y)
		if visible && length < piece/4 && i < len(placed)-1 {
			continue
		}
		last = i
		if !visible {
			continue
		}
		from, pieces := s.On(a), math.Ceil(length/piece)
		for k := 1.0; k <= pieces; k++ {
			to := s.On(Point{a.X + (b.X-a.X)*k/pieces, a.Y + (b.Y-a.Y)*k/pieces})
			if from.Height <= 1 && to.Height <= 1 {
				visit(from, to)
			}
			from = to
		}
	}
}

// Spot views a placed point, if it is on the part of the surface that is shown.
func (s *Scene) Spot(placed Point) (Vertex, bool) {
	v := s.On(placed)
	return v, placed.Inside() && v.Height <= 1
}
