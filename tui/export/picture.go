package export

import (
	"errors"
	"fmt"
	"image/color"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/charmbracelet/colorprofile"
	"github.com/descent/descent/tui/chart"
	"github.com/descent/descent/tui/theme"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgpdf"
	"gonum.org/v1/plot/vg/vgsvg"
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
const (
	pictureWidth, pictureHeight = 10 * vg.Inch, 5.625 * vg.Inch
	legendWidth                 = 2 * vg.Inch
)

var (
	palette = theme.Theme{Light: true, Profile: colorprofile.TrueColor}
	sans    = font.Font{Typeface: "Liberation", Variant: "Sans"}
)

func lettering(size vg.Length, role theme.Role) draw.TextStyle {
	return draw.TextStyle{Color: palette.Colour(role), Font: font.From(sans, size), Handler: plot.DefaultTextHandler, YAlign: draw.YCenter}
}

// Picture draws a figure. gonum/plot is only ever given axes from 0 to 1 and clipped lines,
// so no value of a run, however wild, can upset it.
func Picture(w io.Writer, f chart.Figure, format string) error {
	if f.Empty != "" {
		return errors.New(f.Empty)
	}
	var page vg.CanvasWriterTo
	spell := printable
	switch format {
	case "svg":
		page, spell = vgsvg.New(pictureWidth, pictureHeight), strings.Clone // the viewer has its own fonts
	case "pdf":
		page = vgpdf.New(pictureWidth, pictureHeight)
	default:
		page = vgimg.PngCanvas{Canvas: vgimg.NewWith(vgimg.UseWH(pictureWidth, pictureHeight), vgimg.UseDPI(192))}
	}
	c := draw.New(page)
	c.SetColor(color.White)
	c.Fill(c.Path())
	c = draw.Crop(c, 18, -18, 14, -14)

	top := vg.Point{X: c.Min.X, Y: c.Max.Y - 12}
	title := lettering(22, theme.Text)
	c.FillText(title, top, f.Title)
	c.FillText(lettering(16, theme.Muted), top.Add(vg.Point{X: title.Width(f.Title) + 14, Y: -2}), spell(f.Note()))
	c = draw.Crop(c, 0, 0, 0, -40)
	drawLegend(draw.Crop(c, c.Size().X-legendWidth+16, 0, 0, 0), &f)
	c = draw.Crop(c, 0, -legendWidth, 0, 0)

	if f.Relief != nil {
		drawRelief(c, &f)
	} else {
		drawPlot(c, &f, spell)
	}
	_, err := page.WriteTo(w)
	return err
}

// printable writes a character that the font lacks as its code, rather than as an empty box.
func printable(s string) string {
	face := font.DefaultCache.Lookup(sans, 12).Face
	var out strings.Builder
	for _, r := range s {
		if glyph, _ := face.GlyphIndex(nil, r); glyph == 0 {
			fmt.Fprintf(&out, "<U+%04X>", r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

func drawPlot(c draw.Canvas, f *chart.Figure, spell func(string) string) {
	p := plot.New()
	p.BackgroundColor = nil
	x, y := f.Axes(1)
	for range 2 { // the labels decide the plot's shape, which decides an Equal figure's labels
		styleAxis(&p.X, x, 7, spell)
		styleAxis(&p.Y, y, 6, spell)
		data := p.DataCanvas(c)
		x, y = f.Axes(float64(data.Size().X / data.Size().Y))
	}
	styleAxis(&p.X, x, 7, spell)
	styleAxis(&p.Y, y, 6, spell)
	p.Add(marks{f, x, y})
	p.Draw(c)
}

func styleAxis(a *plot.Axis, axis chart.Axis, ticks int, spell func(string) string) {
	a.Min, a.Max, a.Padding = 0, 1, 0
	a.Label.Text, a.Label.Padding = spell(axis.Label), 8
	a.Label.TextStyle.Font, a.Tick.Label.Font = font.From(sans, 17), font.From(sans, 14)
	a.Label.TextStyle.Color, a.Tick.Label.Color = palette.Colour(theme.Text), palette.Colour(theme.Muted)
	a.Color, a.Tick.Color, a.Tick.Length = palette.Colour(theme.Muted), palette.Colour(theme.Muted), 5
	var marked plot.ConstantTicks
	for _, tick := range axis.Ticks(ticks) {
		marked = append(marked, plot.Tick{Value: min(max(tick.At, 0), 1), Label: tick.Label})
	}
	a.Tick.Marker = marked
}

func drawLegend(c draw.Canvas, f *chart.Figure) {
	marks := slices.DeleteFunc(slices.Clone(f.Marks), func(m chart.Mark) bool { return m.Label == "" })
	slices.SortStableFunc(marks, func(a, b chart.Mark) int { return strings.Compare(a.Tag, b.Tag) })
	at := vg.Point{X: c.Min.X, Y: c.Max.Y - 10}
	for _, m := range marks {
		if m.Kind == chart.Dots || m.Kind == chart.Symbol {
			drawSymbol(c, &m, at.Add(vg.Point{X: 11}), 1)
		} else {
			c.StrokeLine2(stroke(&m), at.X, at.Y, at.X+22, at.Y)
		}
		c.FillText(lettering(13, theme.Text), at.Add(vg.Point{X: 29}), m.Label)
		at.Y -= 22
	}
	if f.Field != nil && f.Relief == nil {
		drawBands(c, f.Field, at.Add(vg.Point{Y: -10}))
	}
}
