package tui

import (
	tea "charm.land/bubbletea/v2"
	"github.com/descent/descent/tui/chart"
)

// help lists the keys that work on this screen.
type help struct{ top int }

func (h *help) update(m *Model, msg tea.Msg) {
	switch key, _ := msg.(tea.KeyPressMsg); key.Code {
	case tea.KeyUp, tea.KeyPgUp:
		h.top--
	case tea.KeyDown, tea.KeyPgDown:
		h.top++
	default:
		if m.dialog = nil; key.Text == "q" {
			m.press("q")
		}
	}
}

func (h *help) draw(m *Model, whole chart.Canvas) {
	var shown []*binding
	for i := range bindings {
		if bindings[i].works(m) {
			shown = append(shown, &bindings[i])
		}
	}
	columns := min(max(whole.Width()/40, 1), 2)
	rows, note := (len(shown)+columns-1)/columns, "[esc] close"
	if rows+5 > whole.Height() {
		note = "[↑↓] more  " + note
	}
	c := popup(whole, 47*columns, rows+5, "Keys on "+m.screen().Title, note)
	h.top = max(min(h.top, rows+3-c.Height()), 0)
	for i, b := range shown {
		// The keys stand right-aligned against what they do.
		line := c.Part(i/rows*c.Width()/columns, i%rows-h.top, c.Width()/columns, 1)
		end := max(line.Measure(b.label()), 7)
		line.Right(end, 0, b.label(), chart.Accent|chart.Bold)
		line.Text(end+1, 0, b.help, chart.Plain)
	}
	c.Paragraph(rows+1-h.top, "Mouse: click a tab or a hint, the map to start there, or the fit to add or remove a point. Drag the gauge, the map or the surface.", chart.Muted)
}
