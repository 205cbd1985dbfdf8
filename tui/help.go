package tui

import (
	"slices"

	tea "charm.land/bubbletea/v2"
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

// keysByUse returns the keys that work now: the ten that matter most, and the rest.
func (m *Model) keysByUse() (first, rest []*binding) {
	for _, key := range append(m.mainKeys(), "m", ":", "1", "q") {
		if b, _ := m.find(bindings, key); b != nil {
			first = append(first, b)
		}
	}
	for _, b := range bindings {
		if b.works(m) && !slices.Contains(first, b) {
			rest = append(rest, b)
		}
	}
	return first, rest
}

func (h *helpPage) draw(m *Model, whole chart.Canvas) {
	first, rest := m.keysByUse()
	columns := min(max(whole.Width()/40, 1), 2)
	rows := func(keys []*binding) int { return (len(keys) + columns - 1) / columns }
	width, note := min(44*columns, whole.Width()), "[esc] close"
	heading := rows(first) + 1
	mouse := heading + 1 + rows(rest) + min(whole.Height()/26, 1)
	height := mouse + len(text.Wrap(mouseHelp, width-4))
	if height+2 > whole.Height() {
		note = "[↑↓] more  " + note
	}
	c := popup(whole, width, height+2, "Keys on "+m.screen().Title, note)
	h.top = max(min(h.top, height-c.Height()), 0)
	drawKeys := func(keys []*binding, top int, style chart.Style) {
		for i, b := range keys {
			line := c.Part(i/rows(keys)*c.Width()/columns, top+i%rows(keys)-h.top, c.Width()/columns, 1)
			end := max(line.Measure(b.Help().Key), 9)
			line.Right(end, 0, b.Help().Key, chart.Accent|chart.Bold)
			line.Text(end+1, 0, b.Help().Desc, style)
		}
	}
	drawKeys(first, 0, chart.Plain)
	c.Rule(heading-h.top, "More keys")
	drawKeys(rest, heading+1, chart.Muted)
	c.Paragraph(mouse-h.top, mouseHelp, chart.Muted)
}
