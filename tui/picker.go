package tui

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/descent/descent/tui/chart"
)

// An item is one line of a picker: a choice or, with no act, a heading.
type item struct {
	name, about string
	act         func()
}

// A picker is a list to choose from, which typing narrows.
type picker struct {
	field
	title       string
	items       []item
	other       func(typed string) item // what text that matches nothing stands for; optional
	chosen, top int                     // among the matches
}

// pick opens a picker on the item of that name, or else on the first.
func (m *Model) pick(title string, items []item, current string) *picker {
	p := &picker{field: newField(""), title: title, items: items}
	p.chosen = max(slices.IndexFunc(items, func(i item) bool { return i.name == current }), 0)
	p.move(0)
	m.dialog = p
	return p
}

// matches puts the names that start with what was typed before those that only hold it.
func (p *picker) matches() []item {
	typed := strings.ToLower(strings.TrimSpace(p.Value()))
	if typed == "" {
		return p.items
	}
	var starting, holding []item
	for _, i := range p.items {
		switch at := strings.Index(strings.ToLower(i.name), typed); {
		case i.act != nil && at == 0:
			starting = append(starting, i)
		case i.act != nil && at > 0:
			holding = append(holding, i)
		}
	}
	if p.other != nil && starting == nil {
		holding = append(holding, p.other(strings.TrimSpace(p.Value())))
	}
	return append(starting, holding...)
}

// move goes so many lines down the list, and on past any heading.
func (p *picker) move(by int) {
	matches, way := p.matches(), 1
	if by < 0 {
		way = -1
	}
	for at := min(max(p.chosen+by, 0), len(matches)-1); at >= 0 && at < len(matches); at += way {
		if matches[at].act != nil {
			p.chosen = at
			return
		}
	}
}

func (p *picker) update(m *Model, msg tea.Msg) {
	switch key, matches := keyName(msg), p.matches(); {
	case scrollKeys[key] != 0:
		p.move(scrollKeys[key])
	case key != "enter":
		p.field.update(msg)
		p.chosen = 0
		p.move(0)
	case p.chosen < len(matches) && matches[p.chosen].act != nil:
		m.dialog = nil
		matches[p.chosen].act()
	}
}

func (p *picker) draw(m *Model, whole chart.Canvas) {
	height := min(len(p.items)+3, max(whole.Height()-2, 6))
	c := popup(whole, 70, height, p.title, "[↑↓] choose  [enter] take  [esc] close")
	matches, rows, widest := p.matches(), c.Height()-1, 8
	if x := p.field.draw(c.Part(2, 0, c.Width(), 1)); x == 0 && p.Value() == "" {
		c.Text(4, 0, "type to search", chart.Faint)
	}
	for _, i := range matches {
		if i.act != nil {
			widest = max(widest, len(i.name))
		}
	}
	widest = min(widest, c.Width()*2/3)
	p.top = max(min(p.top, p.chosen-1, len(matches)-rows), p.chosen-rows+1, 0)
	if p.top+rows < len(matches) {
		c.Right(c.Width(), 0, "↓ more", chart.Muted)
	}
	for y, i := range matches[min(p.top, len(matches)):] {
		if y >= rows {
			break
		}
		line, style := c.Part(0, 1+y, c.Width(), 1), chart.Plain
		if i.act == nil {
			line.Text(0, 0, i.name, chart.Muted|chart.Bold)
			continue
		}
		if p.top+y == p.chosen {
			style = chart.Accent | chart.Bold
			line.Glyph(0, 0, "▸", style)
		}
		line.Text(max(line.Text(2, 0, i.name, style), widest+2)+2, 0, i.about, chart.Muted)
		m.addButton(line, func() { m.dialog = nil; i.act() })
	}
}
