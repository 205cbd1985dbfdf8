package export

import (
	"strings"

	"github.com/descent/descent/tui/chart"
	"github.com/descent/descent/tui/figure"
	"github.com/descent/descent/tui/text"
	"github.com/descent/descent/tui/theme"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// drawHeading writes the title, and the caption below it. It returns the room that is left.
func drawHeading(c draw.Canvas, slide *figure.Slide) draw.Canvas {
	if slide.Title != "" {
		at := vg.Point{X: c.Min.X, Y: c.Max.Y - 12}
		title, note := shrunk(lettering(22, theme.Text), slide.Title, c.Size().X), lettering(16, theme.Muted)
		after := title.Width(slide.Title) + 14
		c.FillText(title, at, fitted(title, slide.Title, c.Size().X))
		c.FillText(note, at.Add(vg.Point{X: after, Y: -2}), fitted(note, slide.Note(), c.Size().X-after))
		c.Max.Y -= 28
	}
	if slide.Caption() != "" {
		moment, now := figure.Phrase(slide.Rate, slide.Moment), lettering(15, theme.Text)
		now.XAlign = draw.XRight
		c.FillText(now, vg.Point{X: c.Max.X, Y: c.Max.Y - 8}, moment)
		style, room := lettering(13, theme.Muted), c.Size().X
		if moment != "" {
			room -= 215 // as much in every frame, so that the rest keeps still
		}
		for _, line := range twoLines(style, figure.Phrase(slide.About...), room) {
			small := shrunk(style, line, room)
			c.FillText(small, vg.Point{X: c.Min.X, Y: c.Max.Y - 8}, fitted(small, line, room))
			c.Max.Y -= 17
		}
	}
	c.Max.Y -= 9
	return c
}

// twoLines breaks a text that is too wide, after the last phrase that fits, or else the last word.
func twoLines(style draw.TextStyle, s string, width vg.Length) []string {
	first := fitted(style, s, width)
	for _, between := range []string{" · ", " "} {
		if at := strings.LastIndex(first, between); at > 0 && first != s {
			return []string{s[:at], s[at+len(between):]}
		}
	}
	return []string{s}
}

// shrunk makes the lettering smaller, by up to a third, for a text to fit in a width.
func shrunk(style draw.TextStyle, s string, width vg.Length) draw.TextStyle {
	style.Font.Size *= min(max(0.99*width/style.Width(s), 2.0/3), 1)
	return style
}

// fitted shortens a text until it fits in a width.
func fitted(style draw.TextStyle, s string, width vg.Length, among ...string) string {
	for cells := min(text.Width(s), 300); ; cells-- {
		if short := text.Cut(s, cells, among...); style.Width(short) <= width || short == "" {
			return short
		}
	}
}

// The room beside a legend, and that of the sample before each label.
const gap, sample = 20, 29

func legendWidth(f *chart.Figure) vg.Length {
	width := vg.Length(50)
	for _, m := range f.Legend() {
		width = max(width, legendLettering.Width(m.Label))
	}
	return min(width, 190)
}

// drawLegend takes room on the right, and returns the rest.
func drawLegend(c draw.Canvas, f *chart.Figure, width vg.Length) draw.Canvas {
	marks := f.Legend()
	rowHeight := min(22, c.Size().Y/vg.Length(len(marks)+1))
	at := vg.Point{X: c.Max.X - sample - width, Y: c.Max.Y - 10}
	rest := draw.Crop(c, 0, -gap-sample-width, 0, 0)
	for _, m := range marks {
		drawEntry(c, &m, at, width)
		at.Y -= rowHeight
	}
	if f.Field != nil && f.Relief == nil {
		drawBands(c, f.Field, at.Add(vg.Point{Y: -10}), min(14, (at.Y-c.Min.Y-20)/chart.Bands))
	}
	return rest
}

// drawLegendBelow takes one line, and returns the rest.
func drawLegendBelow(c draw.Canvas, slide *figure.Slide) draw.Canvas {
	at, rows := c.Min.Add(vg.Point{Y: 5}), chart.Figure{Marks: slide.Rows}
	for _, m := range append(slide.Legend(), rows.Legend()...) {
		drawEntry(c, &m, at, c.Size().X)
		at.X += sample + legendLettering.Width(m.Label) + gap
	}
	return draw.Crop(c, 0, 0, 16, 0)
}

func drawEntry(c draw.Canvas, m *chart.Mark, at vg.Point, width vg.Length) {
	if m.Kind == chart.Dots || m.Kind == chart.Symbol {
		drawSymbol(c, m, at.Add(vg.Point{X: 11}), 1)
	} else {
		c.StrokeLine2(stroke(m), at.X, at.Y, at.X+22, at.Y)
	}
	small := shrunk(legendLettering, m.Label, width)
	c.FillText(small, at.Add(vg.Point{X: sample, Y: 1.5}), fitted(small, m.Label, width))
}

// CodesNote names a text of the slide that a format does not show as it is, if there is one.
func CodesNote(s figure.Slide, format string) (note string) {
	reworded(s, func(some string) string {
		if format != "svg" && !isPrintable(some) {
			note = "the fonts lack some of “" + text.Cut(some, 30) + "”, so it has codes; an .svg keeps it"
		}
		return some
	})
	return note
}
