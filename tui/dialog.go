package tui

import (
	"errors"
	"strings"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"
	"github.com/descent/descent/datasets"
	"github.com/descent/descent/engine/surface"
	"github.com/descent/descent/tui/chart"
	"github.com/descent/descent/tui/text"
)

// A dialog takes every key until it closes itself, or esc does.
type dialog interface {
	update(m *Model, msg tea.Msg)
	draw(m *Model, whole chart.Canvas)
}

// keyName is empty unless msg is a key. A key on the keypad has the same name as its twin, but not the same code.
func keyName(msg tea.Msg) string {
	key, pressed := msg.(tea.KeyPressMsg)
	if !pressed {
		return ""
	}
	return key.String()
}

var scrollKeys = map[string]int{"up": -1, "down": 1, "tab": 1, "pgup": -8, "pgdown": 8}

// popup clears a box in the middle of the frame, and returns its inside.
func popup(whole chart.Canvas, width, height int, title, note string) chart.Canvas {
	width, height = min(width, whole.Width()), min(height, whole.Height())
	c := whole.Part((whole.Width()-width)/2, (whole.Height()-height)/2, width, height)
	whole.Dim()
	c.Clear()
	return c.Box(title, text.Keys(note), true).Inset(1, 0)
}

// A field is a line of text being typed.
type field struct{ textinput.Model }

func newField(value string) field {
	f := field{textinput.New()}
	f.CharLimit = 4 * surface.MaxFormula
	f.SetValue(value)
	f.Focus()
	return f
}

func (f *field) update(msg tea.Msg) { f.Model, _ = f.Update(msg) }

// draw shows the text, scrolled so that the cursor is in view, and returns the cursor's column.
func (f *field) draw(c chart.Canvas) int {
	runes := []rune(f.Value() + " ")
	at := min(f.Position(), len(runes)-1)
	before := runes[max(at-c.Width(), 0):at]
	for len(before) > 0 && c.Measure(string(before)) >= c.Width()-1 {
		before = before[1:]
	}
	cursor := c.Text(0, 0, string(before), chart.Plain|chart.Bold)
	after := c.Text(cursor, 0, string(runes[at]), chart.Accent|chart.Reverse)
	c.Text(after, 0, string(runes[at+1:]), chart.Plain|chart.Bold)
	return cursor
}

// A prompt asks for one line at the foot of the frame, so that the charts stay in view.
type prompt struct {
	field
	label, hint string
	accept      func(typed string) error
	err         error
}

var errOneNumber = errors.New("expected one number, with a point for decimals")

// ask opens a prompt. It stays open, with the text as typed, while accept returns an error.
func (m *Model) ask(label, hint, value string, accept func(typed string) error) {
	m.dialog = &prompt{field: newField(value), label: label, hint: hint, accept: accept}
}

func (p *prompt) update(m *Model, msg tea.Msg) {
	if keyName(msg) != "enter" {
		p.field.update(msg)
		p.err = nil
		return
	}
	m.dialog = nil
	if strings.TrimSpace(p.Value()) == "" {
		return
	}
	p.err = p.accept(p.Value())
	if p.err != nil {
		m.dialog = p
	}
	if syntax, ok := errors.AsType[*surface.SyntaxError](p.err); ok {
		p.SetCursor(syntax.At)
	}
}

func (p *prompt) draw(_ *Model, whole chart.Canvas) {
	c := whole.Part(0, max(whole.Height()-3, 0), whole.Width(), 3)
	c.Clear()
	c.Part(0, 0, 1, 2).Fill("▌", chart.Accent)
	x := c.Part(0, 0, c.Width()*2/3, 1).Text(2, 0, p.label+": ", chart.Plain)
	cursor := x + p.field.draw(c.Part(x, 0, c.Width(), 1))
	syntax, pointed := errors.AsType[*surface.SyntaxError](p.err)
	switch {
	case pointed:
		c.Glyph(cursor, 1, "^", chart.Danger|chart.Bold)
		c.Text(2, 2, datasets.Clean(syntax.Problem), chart.Danger)
	case p.err != nil:
		c.Part(2, 1, c.Width()-2, 2).Paragraph(0, sentence(p.err), chart.Danger)
	default:
		c.Text(2, 1, p.hint, chart.Muted)
		c.Text(1, 2, text.Keys("[enter] accept  [esc] cancel"), chart.Muted)
	}
}
