// Package chart draws text, axes, lines, contours and surfaces in terminal cells.
// It knows nothing of regression: a Figure says what to draw.
package chart

import (
	"image"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
	"github.com/descent/descent/tui/text"
	"github.com/descent/descent/tui/theme"
)

// A Style is a role, and how strongly to say it.
type Style uint16

// Emphasis, to be joined to a role with |.
const (
	Bold Style = 1 << (8 + iota)
	Reverse
	dim
)

// The roles as styles.
const (
	Plain  = Style(theme.Text)
	Muted  = Style(theme.Muted)
	Faint  = Style(theme.Faint)
	Accent = Style(theme.Accent)
	Data   = Style(theme.Data)
	Run    = Style(theme.Run)
	Exact  = Style(theme.Exact)
	Danger = Style(theme.Danger)
	Test   = Style(theme.Test)
)

type look struct {
	ink, paper theme.Colour
	emphasis   Style
}

type cell struct {
	glyph string // empty for a space
	look
	ground  theme.Colour // the paper to use if something is drawn over a part-filled cell
	covered bool         // by the wide glyph to its left
}

// A Canvas is a rectangle of cells. Whatever is drawn outside it is dropped.
type Canvas struct {
	Theme theme.Theme
	// Area is where the canvas lies on the whole screen. Drawing counts from its top left corner.
	Area image.Rectangle

	cells  []cell
	stride int
}

// Blank returns an empty canvas, in c's memory if that is enough.
func (c Canvas) Blank(width, height int, t theme.Theme) Canvas {
	width, height = max(width, 0), max(height, 0)
	if cap(c.cells) < width*height {
		c.cells = make([]cell, width*height)
	}
	clear(c.cells[:width*height])
	return Canvas{t, image.Rect(0, 0, width, height), c.cells[:width*height], width}
}

// New returns an empty canvas.
func New(width, height int, t theme.Theme) Canvas { return Canvas{}.Blank(width, height, t) }

// Width is the number of columns.
func (c Canvas) Width() int { return c.Area.Dx() }

// Height is the number of rows.
func (c Canvas) Height() int { return c.Area.Dy() }

// Part returns a canvas that draws on part of this one.
func (c Canvas) Part(x, y, width, height int) Canvas {
	corner := c.Area.Min.Add(image.Pt(x, y))
	c.Area = image.Rectangle{corner, corner.Add(image.Pt(width, height))}.Intersect(c.Area)
	return c
}

// Inset returns the canvas less a margin.
func (c Canvas) Inset(x, y int) Canvas { return c.Part(x, y, c.Width()-2*x, c.Height()-2*y) }

func (c Canvas) at(x, y int) *cell {
	if x < 0 || y < 0 || x >= c.Width() || y >= c.Height() {
		return nil
	}
	return &c.cells[(c.Area.Min.Y+y)*c.stride+c.Area.Min.X+x]
}

// Clear empties every cell.
func (c Canvas) Clear() {
	for y := range c.Height() {
		for x := range c.Width() {
			*c.at(x, y) = cell{}
		}
	}
}

func (c Canvas) look(style Style) look {
	role := theme.Role(style & 0xff)
	if c.Theme.Dims(role) {
		style |= dim
	}
	return look{ink: c.Theme.Colour(role), emphasis: style &^ 0xff}
}

// put draws over a cell and keeps its background.
func (c Canvas) put(x, y int, glyph string, l look) {
	if target := c.at(x, y); target != nil {
		l.paper = target.ground
		target.glyph, target.look, target.covered = glyph, l, false
	}
}

// asciiGlyphs stand in for symbols where there is only one cell.
var asciiGlyphs = map[string]string{
	"Σ": "+", "←": "<", "→": ">", "↖": `\`, "↗": "/", "↘": `\`, "↙": "/", "▼": "v", "▲": "^", "▌": "|", "┊": ":", "┄": ".", "·": ".",
	"┬": "+", "┴": "+", "┼": "+", "└": "+", "╴": "-", "╶": "-", "▁": "_", "▂": ".", "▃": ":", "▄": "-", "▅": "=", "▆": "+", "▇": "*", "█": "#",
}

// Glyph draws one symbol, one cell wide.
func (c Canvas) Glyph(x, y int, glyph string, style Style) {
	c.put(x, y, c.safe(glyph), c.look(style))
}

func (c Canvas) safe(glyph string) string {
	if !c.Theme.ASCII || len(glyph) == 1 {
		return glyph
	}
	if plain, ok := asciiGlyphs[glyph]; ok {
		return plain
	}
	return text.ASCII(glyph)[:1]
}

// Fill draws a symbol in every cell.
func (c Canvas) Fill(glyph string, style Style) {
	glyph, l := c.safe(glyph), c.look(style)
	for y := range c.Height() {
		for x := range c.Width() {
			c.put(x, y, glyph, l)
		}
	}
}

// Spell returns s as this canvas writes it.
func (c Canvas) Spell(s string) string {
	if c.Theme.ASCII {
		return text.ASCII(s)
	}
	return s
}

// Measure is the number of cells that Text would use.
func (c Canvas) Measure(s string) int { return text.Width(c.Spell(s)) }

// Text writes one line, cut to fit, and returns the column after it.
func (c Canvas) Text(x, y int, s string, style Style) int {
	if s = c.Spell(s); len(s) > c.Width()-x {
		s = c.Spell(text.Cut(s, c.Width()-x))
	}
	l := c.look(style)
	for s != "" {
		glyph, width := s[:1], 1
		if s[0] >= utf8.RuneSelf || len(s) > 1 && s[1] >= utf8.RuneSelf && s[0] >= ' ' {
			glyph, width = ansi.FirstGraphemeCluster(s, ansi.WcWidth)
		}
		switch s = s[len(glyph):]; {
		case glyph[0] == text.KeyOn:
			l = c.look(Accent | Bold)
		case glyph[0] == text.KeyOff:
			l = c.look(style)
		case glyph[0] >= ' ' && glyph[0] != 0x7f && width > 0:
			for i := range width {
				if c.put(x+i, y, glyph, l); i > 0 && c.at(x+i, y) != nil {
					c.at(x+i, y).covered = true
				}
			}
			x += width
		}
	}
	return x
}

// Right writes one line that ends before column x, and returns the column where it starts.
func (c Canvas) Right(x, y int, s string, style Style) int {
	start := max(x-c.Measure(s), 0)
	c.Part(0, 0, x, c.Height()).Text(start, y, s, style)
	return start
}

// Centre writes one line in the middle of a row.
func (c Canvas) Centre(y int, s string, style Style) {
	c.Text(max(c.Width()-c.Measure(s), 0)/2, y, s, style)
}

// Wrap breaks s into lines of the canvas's width.
func (c Canvas) Wrap(s string) []string { return text.Wrap(c.Spell(s), c.Width()) }

// Paragraph writes wrapped text from row y, and returns the row after it.
func (c Canvas) Paragraph(y int, s string, style Style) int {
	lines := c.Wrap(s)
	for i, line := range lines {
		if y == c.Height()-1 && i < len(lines)-1 {
			line += " " + lines[i+1] // so that it is cut, and shows that it was
		}
		c.Text(0, y, line, style)
		y++
	}
	return y
}

// Box draws a rounded border with a title and, if there is room, a note. It returns the inside.
func (c Canvas) Box(title, note string, focused bool) Canvas {
	w, h, border, heading := c.Width(), c.Height(), Faint, Plain|Bold
	if focused {
		border, heading = Muted, Accent|Bold
		title = "▸" + title
	}
	c.Part(0, 0, w, 1).Fill("─", border)
	c.Part(0, h-1, w, 1).Fill("─", border)
	c.Part(0, 0, 1, h).Fill("│", border)
	c.Part(w-1, 0, 1, h).Fill("│", border)
	for i, corner := range []string{"╭", "╮", "╰", "╯"} {
		c.Glyph(i%2*(w-1), i/2*(h-1), corner, border)
	}
	top := c.Part(1, 0, w-2, 1)
	if !focused {
		title = " " + title
	}
	if end := top.Text(0, 0, title+" ", heading); note != "" && end+c.Measure(note)+2 <= top.Width() {
		top.Right(top.Width(), 0, " "+note+" ", Muted)
	}
	return c.Inset(1, 1)
}

// String returns the rows, with an escape sequence only where the look changes.
func (c Canvas) String() string {
	var out strings.Builder
	out.Grow(6 * len(c.cells))
	for y := range c.Height() {
		if y > 0 {
			out.WriteByte('\n')
		}
		var last look
		row := c.cells[(c.Area.Min.Y+y)*c.stride+c.Area.Min.X:][:c.Width()]
		for x := 0; x < len(row); x++ {
			glyph, l := row[x].glyph, row[x].look
			if len(glyph) > 2 && (row[x].covered || x+1 < len(row) && row[x+1].covered || glyph[0] > 0xe2) {
				// Half of a wide glyph, left by something drawn over it, becomes a space.
				if w := text.Width(glyph); row[x].covered || w > 1 && (x+w > len(row) || !row[x+w-1].covered) {
					glyph = ""
				} else {
					x += w - 1
				}
			}
			if glyph == "" {
				glyph, l.ink, l.emphasis = " ", last.ink, last.emphasis&^Reverse
			}
			if l != last {
				l.writeAfter(last, &out)
				last = l
			}
			out.WriteString(glyph)
		}
		if last != (look{}) {
			out.WriteString(ansi.ResetStyle)
		}
	}
	return out.String()
}

func (l look) writeAfter(last look, out *strings.Builder) {
	var room [64]byte
	codes := append(room[:0], "\x1b["...)
	if l.emphasis != last.emphasis {
		codes, last = append(codes, "0;"...), look{}
		for i, code := range []string{"1;", "7;", "2;"} {
			if l.emphasis&(Bold<<i) != 0 {
				codes = append(codes, code...)
			}
		}
	}
	if l.ink != last.ink {
		codes = appendColour(codes, 30, l.ink)
	}
	if l.paper != last.paper {
		codes = appendColour(codes, 40, l.paper)
	}
	codes[len(codes)-1] = 'm'
	out.Write(codes)
}

func appendColour(codes []byte, base int, c theme.Colour) []byte {
	add := func(numbers ...int) []byte {
		for _, n := range numbers {
			codes = append(strconv.AppendInt(codes, int64(n), 10), ';')
		}
		return codes
	}
	switch n := int(c & 0xffffff); {
	case c == theme.Default:
		return add(base + 9)
	case c&theme.RGB != 0:
		return add(base+8, 2, n>>16, n>>8&0xff, n&0xff)
	case n < 16:
		return add(base + n%8 + n/8*60)
	default:
		return add(base+8, 5, n)
	}
}
