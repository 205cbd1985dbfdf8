package chart

import (
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/descent/descent/tui/text"
	"github.com/descent/descent/tui/theme"
)

// String returns the rows, with an escape sequence only where the look changes.
func (c Canvas) String() string {
	var out strings.Builder
	out.Grow(6 * len(c.cells))
	for y := range c.Height() {
		if y > 0 {
			out.WriteByte('\n')
		}
		var last look
		row := c.row(y)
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
