package chart

import (
	"image"
	"math"

	"github.com/descent/descent/tui/theme"
)

// draw draws one mark, and returns the cell where it ends.
func (d *dots) draw(m *Mark, x, y Axis) (column, row int, seen bool) {
	style, stroke := Style(m.Role), "*"
	if m.Kind == Dashed || m.Role == theme.Ghost || m.Faded {
		stroke = "."
	}
	d.begin(style, stroke)
	if m.Faded {
		d.fade(m)
	}
	if m.Kind == Series && !m.Fine {
		return d.steps(m.Reduce(x, y, d.Width()), style)
	}
	var points []Point
	if m.Kind == Series {
		points = Sampled(m.Reduce(x, y, d.width))
	} else {
		points = Place(m.Points, x, y)
	}

	var end Point
	switch m.Kind {
	case Dots:
		d.scatter(m, points)
	case Symbol:
		for _, p := range points {
			glyph := m.Glyph
			if end, seen = p, p.Inside(); !seen && m.Glyph == Here {
				end, glyph, seen = m.Exit(p, x, y)
			}
			if column, row = d.cell(end); seen {
				d.Glyph(column, row, glyph, style|Bold)
			}
		}
	case Level:
		if end, seen = (Point{1, points[0].Y}), (Point{1, points[0].Y}).Inside(); seen {
			_, row = d.cell(end)
			d.Part(0, row, d.Width(), 1).Fill("┄", style)
		}
	case Moment:
		if end, seen = (Point{points[0].X, 1}), (Point{points[0].X, 1}).Inside(); seen {
			column, _ = d.cell(end)
			d.Part(column, 0, 1, d.Height()).Fill("┊", style)
		}
	default:
		end, seen = d.path(points, m.Kind == Dashed)
	}
	column, row = d.cell(end)
	if m.Kind == Arrow && seen {
		d.Glyph(column, row, arrowFor((points[1].X-points[0].X)*float64(d.width), (points[1].Y-points[0].Y)*float64(d.height)), style|Bold)
	}
	return column, row, seen
}

// scatter draws a few points as bullets, and a crowd as finer dots.
func (d *dots) scatter(m *Mark, points []Point) {
	room := d.Width() * d.Height() / 6
	if d.ink.ink == theme.Default { // without colour, only their shape tells points from lines
		room *= 3
	}
	crowd := len(points) > room && !d.Theme.ASCII
	bullet := m.key()
	if d.Theme.ASCII && m.Glyph == "" {
		bullet = "o"
	} else if len(points) <= 8 && m.Glyph == "" {
		bullet = Here
	}
	for i, p := range points {
		if !p.Inside() {
			continue
		}
		glyph := bullet
		if m.Weights != nil {
			d.ink.ink = d.Theme.Fade(m.Role, 0.4+0.6*math.Sqrt(m.Weights[i]))
			if m.Weights[i] > 0.3 {
				glyph = Here
			} else if m.Weights[i] < 0.02 && !d.Theme.Shades() {
				glyph = "·"
			}
		}
		if x, y := d.dot(p); crowd && (m.Glyph == "" || len(points) > 60) {
			d.set(x, y)
		} else {
			d.put(x/2, y/4, d.safe(glyph), d.ink)
		}
	}
}

type tag struct {
	at   image.Point
	rank float64
	mark *Mark
}

// tags writes each tag at the end of its mark, or as near as the others allow.
func (c Canvas) tags(tags []tag) {
	var labels []Label
	top := c.Height() - 1
	for _, t := range tags {
		width := c.Measure(t.mark.Tag)
		if !t.mark.Fine {
			t.at.X++
		}
		labels = append(labels, Label{float64(min(t.at.X, c.Width()-width)), float64(top - t.at.Y), float64(width), t.rank})
	}
	Stack(labels, float64(top))
	for i, l := range labels {
		c.Text(int(l.X), top-int(l.Y), tags[i].mark.Tag, Style(tags[i].mark.Role)|Bold)
	}
}
