package export

import (
	"errors"
	"image/color"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/charmbracelet/colorprofile"
	"github.com/descent/descent/tui/chart"
	"github.com/descent/descent/tui/text"
	"github.com/descent/descent/tui/theme"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Formats lists the kinds of picture, by their extensions.
var Formats = []string{"png", "svg", "pdf"}

// FormatOf returns the kind of picture that a file's name asks for.
func FormatOf(path string) (string, error) {
	format := strings.ToLower(strings.TrimPrefix(filepath.Ext(path), "."))
	if !slices.Contains(Formats, format) {
		return "", errors.New("a picture's name must end in .png, .svg or .pdf")
	}
	return format, nil
}

// A picture has the shape of a slide, and the colours of a light terminal.
const pictureWidth, pictureHeight = 10 * vg.Inch, 5.625 * vg.Inch

var (
	palette = theme.Theme{Light: true, Profile: colorprofile.TrueColor}
	sans    = font.Font{Typeface: "Liberation", Variant: "Sans"}

	axisLettering = lettering(17, theme.Text)
)

func lettering(size vg.Length, role theme.Role) draw.TextStyle {
	return draw.TextStyle{Color: palette.Colour(role), Font: font.From(sans, size), Handler: plot.DefaultTextHandler,
		YAlign: draw.YCenter}
}

// Picture draws a figure. gonum/plot is only ever given axes from 0 to 1 and clipped lines,
// so no value of a run, however wild, can upset it.
func Picture(w io.Writer, f chart.Figure, format string) error {
	if f.Empty != "" {
		return errors.New(f.Empty)
	}
	page, spell := newPage(format)
	c := draw.New(page)
	c.SetColor(color.White)
	c.Fill(c.Path())
	c = draw.Crop(c, 18, -18, 14, -14)

	top := vg.Point{X: c.Min.X, Y: c.Max.Y - 12}
	title := lettering(22, theme.Text)
	c.FillText(title, top, f.Title)
	note, after := lettering(16, theme.Muted), title.Width(f.Title)+14
	c.FillText(note, top.Add(vg.Point{X: after, Y: -2}), fitted(note, spell(f.Note()), c.Size().X-after))
	c = drawLegend(draw.Crop(c, 0, 0, 0, -40), &f)

	f.X.Label = fitted(axisLettering, spell(f.X.Label), c.Size().X-80)
	f.Y.Label = fitted(axisLettering, spell(f.Y.Label), c.Size().Y-50)
	switch {
	case f.Relief != nil:
		drawRelief(c, &f)
	case f.Strips != nil:
		drawStrips(c, &f)
	default:
		drawPlot(c, &f)
	}
	_, err := page.WriteTo(w)
	return err
}

// fitted shortens a text until it fits in a width.
func fitted(style draw.TextStyle, s string, width vg.Length) string {
	for cells := min(text.Width(s), 200); ; cells-- {
		if short := text.Cut(s, cells); style.Width(short) <= width || short == "" {
			return short
		}
	}
}

func drawPlot(c draw.Canvas, f *chart.Figure) {
	p := plot.New()
	p.BackgroundColor = nil
	x, y := f.Axes(1)
	for range 2 { // the labels decide the plot's shape, which decides an Equal figure's labels
		styleAxis(&p.X, x, 7)
		styleAxis(&p.Y, y, 6)
		data := p.DataCanvas(c)
		x, y = f.Axes(float64(data.Size().X / data.Size().Y))
	}
	styleAxis(&p.X, x, ticksAcross(x, p.DataCanvas(c).Size().X))
	styleAxis(&p.Y, y, 6)
	p.Add(marks{*f, x, y})
	p.Draw(c)
}

// drawStrips gives each strip a plot of its own, and only the last an x axis.
func drawStrips(c draw.Canvas, f *chart.Figure) {
	var plots [][]*plot.Plot
	for i, strip := range f.Strips {
		one := chart.Figure{X: f.X, Y: strip.Y, Marks: strip.Marks}
		x, y := one.Axes(1)
		p := plot.New()
		p.BackgroundColor = nil
		styleAxis(&p.X, x, 7)
		styleAxis(&p.Y, y, 1+6/len(f.Strips))
		p.Y.Label.TextStyle.Color = palette.Colour(strip.Role)
		if i < len(f.Strips)-1 {
			p.X.Label.Text = ""
			p.HideX()
		}
		p.Add(marks{one, x, y})
		plots = append(plots, []*plot.Plot{p})
	}
	tiles := plot.Align(plots, draw.Tiles{Rows: len(plots), Cols: 1, PadY: 10}, c)
	for i, row := range plots {
		row[0].Draw(tiles[i][0])
	}
}

// ticksAcross is the most ticks whose labels stay apart.
func ticksAcross(axis chart.Axis, width vg.Length) int {
	for count := 7; count > 1; count-- {
		ticks, widest := axis.Ticks(count), vg.Length(0)
		for _, tick := range ticks {
			widest = max(widest, lettering(14, theme.Muted).Width(tick.Label))
		}
		if vg.Length(len(ticks))*(widest+20) <= width {
			return count
		}
	}
	return 1
}

func styleAxis(a *plot.Axis, axis chart.Axis, ticks int) {
	a.Min, a.Max, a.Padding = 0, 1, 0
	a.Label.Text, a.Label.Padding = axis.Label, 8
	a.Label.TextStyle.Font, a.Tick.Label.Font = axisLettering.Font, font.From(sans, 14)
	a.Label.TextStyle.Color, a.Tick.Label.Color = palette.Colour(theme.Text), palette.Colour(theme.Muted)
	a.Color, a.Tick.Color, a.Tick.Length = palette.Colour(theme.Muted), palette.Colour(theme.Muted), 5
	var marked plot.ConstantTicks
	for _, tick := range axis.Ticks(ticks) {
		marked = append(marked, plot.Tick{Value: min(max(tick.At, 0), 1), Label: tick.Label})
	}
	a.Tick.Marker = marked
}

// drawLegend takes the room that it needs on the right, and returns the rest.
func drawLegend(c draw.Canvas, f *chart.Figure) draw.Canvas {
	const gap, sample, rowHeight = 20, 29, 22
	marks := f.Legend()
	style, width := lettering(13, theme.Text), vg.Length(50)
	for _, m := range marks {
		width = max(width, style.Width(m.Label))
	}
	at := vg.Point{X: c.Max.X - sample - width, Y: c.Max.Y - 10}
	rest := draw.Crop(c, 0, -gap-sample-width, 0, 0)
	for _, m := range marks {
		if m.Kind == chart.Dots || m.Kind == chart.Symbol {
			drawSymbol(c, &m, at.Add(vg.Point{X: 11}), 1)
		} else {
			c.StrokeLine2(stroke(&m), at.X, at.Y, at.X+22, at.Y)
		}
		c.FillText(style, at.Add(vg.Point{X: sample}), m.Label)
		at.Y -= rowHeight
	}
	if f.Field != nil && f.Relief == nil {
		drawBands(c, f.Field, at.Add(vg.Point{Y: -10}), min(14, (at.Y-c.Min.Y-20)/chart.Bands))
	}
	return rest
}
