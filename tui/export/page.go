package export

import (
	"fmt"
	"image"
	"io"
	"strings"

	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgpdf"
	"gonum.org/v1/plot/vg/vgsvg"
)

// newPage returns an empty picture, and the way to spell a user's text on it.
func newPage(format string) (page vg.CanvasWriterTo, spell func(string) string) {
	switch format {
	case "svg":
		return svgPage{vgsvg.New(pictureWidth, pictureHeight)}, strings.Clone // the viewer has its own fonts
	case "pdf":
		return pdfPage{vgpdf.New(pictureWidth, pictureHeight)}, printable
	}
	return vgimg.PngCanvas{Canvas: vgimg.NewWith(vgimg.UseWH(pictureWidth, pictureHeight), vgimg.UseDPI(192))},
		printable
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

// svgPage mends gonum's SVG, which calls its PNG images JPEG, and names a font that only Linux has.
// A user's text has its quotes escaped, so these patterns never match it.
type svgPage struct{ *vgsvg.Canvas }

func (p svgPage) WriteTo(w io.Writer) (int64, error) {
	var svg strings.Builder
	if _, err := p.Canvas.WriteTo(&svg); err != nil {
		return 0, err
	}
	n, err := strings.NewReplacer(
		`"data:image/jpg`, `"data:image/png`,
		`"font-family:Liberation Sans`, `"font-family:Liberation Sans,Arial,sans-serif`,
	).WriteString(w, svg.String())
	return int64(n), err
}

// pdfPage draws letters as shapes, because gonum's PDF text garbles all but ASCII, and so θ and α.
type pdfPage struct{ *vgpdf.Canvas }

// DrawImage mends gonum's PDF, which draws images upside down.
func (p pdfPage) DrawImage(area vg.Rectangle, picture image.Image) {
	p.Push()
	defer p.Pop()
	p.Translate(vg.Point{Y: area.Min.Y + area.Max.Y})
	p.Scale(1, -1)
	p.Canvas.DrawImage(area, picture)
}

func (p pdfPage) FillString(face font.Face, at vg.Point, s string) {
	const em = 2048 // large, so that the outlines are not rounded
	scale := face.Font.Size / vg.Length(fixed.I(em))
	var path vg.Path
	for i, r := range s {
		left := at.X + face.Width(s[:i+len(string(r))]) - face.Width(string(r))
		glyph, _ := face.Face.GlyphIndex(nil, r)
		segments, _ := face.Face.LoadGlyph(nil, glyph, fixed.I(em), nil) // the font is built in
		var pen vg.Point
		for _, segment := range segments {
			point := func(k int) vg.Point {
				return vg.Point{X: left + scale*vg.Length(segment.Args[k].X),
					Y: at.Y - scale*vg.Length(segment.Args[k].Y)}
			}
			switch segment.Op {
			case sfnt.SegmentOpMoveTo:
				path.Move(point(0))
			case sfnt.SegmentOpLineTo:
				path.Line(point(0))
			default: // TrueType's curves are quadratic, and PDF's cubic
				control := point(0).Scale(2)
				path.CubeTo(pen.Add(control).Scale(1.0/3), point(1).Add(control).Scale(1.0/3), point(1))
			}
			pen = path[len(path)-1].Pos
		}
	}
	p.Fill(path)
}
