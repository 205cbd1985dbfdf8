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

// appendBlock shares some keys out among columns, and pads those to one length.
func appendBlock(c chart.Canvas, columns [][]key.Binding, block []*binding, gap int) {
	rows := (len(block) + len(columns) - 1) / len(columns)
	for column := range columns {
		for row := range rows + gap {
			line := key.NewBinding(key.WithKeys(""))
			if i := column*rows + row; row < rows && i < len(block) {
				line.SetHelp(text.Key(c.Spell(block[i].Help().Key)), c.Spell(block[i].Help().Desc))
			}
			columns[column] = append(columns[column], line)
		}
	}
}

func (h *helpPage) draw(m *Model, whole chart.Canvas) {
	first, rest := m.keysByUse()
	columnWidth := 40
	if whole.Theme.ASCII { // symbols are spelled out
		columnWidth = 47
	}
	columns := make([][]key.Binding, min(max(whole.Width()/columnWidth, 1), 2))
	appendBlock(whole, columns, first, 2)
	heading := len(columns[0]) - 1
	appendBlock(whole, columns, rest, min(whole.Height()/26, 1))
	layout := help.Model{FullSeparator: "  ", Styles: help.Styles{FullKey: lipgloss.NewStyle().Align(lipgloss.Right)}}
	lines := strings.Split(layout.FullHelpView(columns), "\n")

	width, note := min(columnWidth*len(columns)+4, whole.Width()), "[esc] close"
	mouse := whole.Part(0, 0, width-4, 1).Wrap(mouseHelp)
	height := len(lines) + len(mouse)
	if height+2 > whole.Height() {
		note = "[↑↓] more  " + note
	}
	c := popup(whole, width, height+2, "Keys on "+m.screen().Title, note)
	h.top = max(min(h.top, height-c.Height()), 0)
	for y, line := range append(lines, mouse...) {
		style := chart.Muted
		if y < heading {
			style = chart.Plain
		}
		c.Text(0, y-h.top, strings.TrimRight(line, " "), style)
	}
	c.Rule(heading-h.top, "More keys")
}
