package tui

import (
	"slices"
	"strings"

	"charm.land/bubbles/v2/help"
	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"
	"github.com/descent/descent/tui/chart"
	"github.com/descent/descent/tui/text"
)

const mouseHelp = "Mouse: click a tab or a hint, the map to start there, or the fit to add or remove a point. " +
	"Drag the gauge, the map or the surface."

// A helpPage lists the keys that work on this screen.
type helpPage struct{ top int }

func (h *helpPage) update(m *Model, msg tea.Msg) {
	h.top += scrollKeys[keyName(msg)]
	if scrollKeys[keyName(msg)] == 0 {
		m.dialog = nil
	}
	if keyName(msg) == "q" {
		m.press("q")
	}
}

func (h *helpPage) draw(m *Model, whole chart.Canvas) {
	var keys []key.Binding
	for _, b := range bindings {
		if b.works(m) {
			keys = append(keys, b.Binding)
			keys[len(keys)-1].SetHelp(text.Key(whole.Spell(b.Help().Key)), whole.Spell(b.Help().Desc))
		}
	}
	columns := min(max(whole.Width()/40, 1), 2)
	layout := help.Model{FullSeparator: " ", Styles: help.Styles{FullKey: lipgloss.NewStyle().Align(lipgloss.Right)}}
	lines := strings.Split(layout.FullHelpView(slices.Collect(slices.Chunk(keys, (len(keys)+columns-1)/columns))), "\n")
	note := "[esc] close"
	if len(lines)+5 > whole.Height() {
		note = "[↑↓] more  " + note
	}
	c := popup(whole, 42*columns, len(lines)+5, "Keys on "+m.screen().Title, note)
	h.top = max(min(h.top, len(lines)+3-c.Height()), 0)
	for y, line := range lines {
		c.Text(0, y-h.top, strings.TrimRight(line, " "), chart.Plain)
	}
	c.Paragraph(len(lines)+1-h.top, mouseHelp, chart.Muted)
}
