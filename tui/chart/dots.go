package chart

import (
	"math"

	"github.com/descent/descent/tui/theme"
)

// dots draws on a canvas with braille, which has 2 × 4 nearly square dots in each cell.
type dots struct {
	Canvas
	width, height int
	bits          []uint8
	owner         []uint16 // the mark that last drew in each cell
	mark          uint16
	ink           look
	stroke        string // stands in for the dots where there is no braille
}

var braille = func() (glyphs [256]string) {
	for bits := range glyphs {
		glyphs[bits] = string(rune(0x2800 + bits))
	}
	return glyphs
}()

var dotBits = [4][2]uint8{{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}}

func newDots(c Canvas) *dots {
	n := c.Width() * c.Height()
	return &dots{Canvas: c, width: 2 * c.Width(), height: 4 * c.Height(), bits: make([]uint8, n),
		owner: make([]uint16, n)}
}

// begin starts a new mark. A cell has one colour, so the mark takes over each cell that it enters.
func (d *dots) begin(style Style, stroke string) {
	d.mark++
	d.ink, d.stroke = d.look(style), d.safe(stroke)
}

// vacant reports whether no other mark is in a cell. Half of a dashed line's dashes give way to them.
func (d *dots) vacant(x, y int) bool {
	return d.at(x, y).glyph == "" || d.owner[y*d.Width()+x] == d.mark
}

// fade dims the mark that is being drawn.
func (d *dots) fade(m Mark) {
	m.Faded = true
	d.ink.ink = m.Colour(d.Theme)
	if d.Theme.Dims(theme.Ghost) {
		d.ink.emphasis = dim
	}
}

func (d *dots) set(x, y int) {
	if x < 0 || y < 0 || x >= d.width || y >= d.height {
		return
	}
	i := y/4*d.Width() + x/2
	if d.owner[i] != d.mark {
		d.owner[i], d.bits[i] = d.mark, 0
	} else if d.bits[i]&dotBits[y%4][x%2] != 0 {
		return
	}
	d.bits[i] |= dotBits[y%4][x%2]
	if d.Theme.Braille() {
		d.put(x/2, y/4, braille[d.bits[i]], d.ink)
	} else {
		d.put(x/2, y/4, d.stroke, d.ink)
	}
}

// dot returns the dot at a placed point.
func (d *dots) dot(p Point) (x, y int) {
	return min(int(p.X*float64(d.width)), d.width-1), min(int((1-p.Y)*float64(d.height)), d.height-1)
}

// cell returns the cell at a placed point.
func (d *dots) cell(p Point) (x, y int) {
	x, y = d.dot(p)
	return x / 2, y / 4
}

// line joins placed points.
func (d *dots) line(points []Point, dashed bool) {
	for i := range points {
		from, to, visible := Clip(points[max(i-1, 0)], points[i])
		if !visible {
			continue
		}
		x0, y0 := d.dot(from)
		x1, y1 := d.dot(to)
		steep := abs(y1-y0) > abs(x1-x0)
		walk(x0, y0, x1, y1, func(x, y int, _ float64) {
			if !dashed || steep && y%4 < 2 || !steep && x%4 < 2 && (x%8 < 2 || d.vacant(x/2, y/4)) {
				d.set(x, y)
			}
		})
	}
}

// walk visits each dot of a straight line, with its share of the way.
func walk(x0, y0, x1, y1 int, visit func(x, y int, share float64)) {
	n := max(abs(x1-x0), abs(y1-y0))
	perDot := 1 / float64(max(n, 1))
	for i := range n + 1 {
		share := float64(i) * perDot
		visit(x0+int(math.Floor(share*float64(x1-x0)+0.5)), y0+int(math.Floor(share*float64(y1-y0)+0.5)), share)
	}
}

func abs(n int) int { return max(n, -n) }
