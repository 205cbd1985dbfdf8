package tui

import (
	"image"
	"slices"
	"strings"

	"charm.land/bubbles/v2/list"
	tea "charm.land/bubbletea/v2"
	"github.com/descent/descent/tui/chart"
	"github.com/descent/descent/tui/text"
)

// An item is one line of a picker: a choice or, with no act, a heading.
type item struct {
	name, about string
	act         func()
	key         string // that does the same
	topics      string // more words to find it by
}

func choice(name, about string, act func()) item { return item{name: name, about: about, act: act} }

// A picker is a list to choose from, which typing narrows.
type picker struct {
	field
	title       string
	size        image.Point // at most
	items       []item
	other       func(typed string) item // what text that matches nothing stands for; optional
	chosen, top int                     // among the matches
}

// pick opens a picker on the item of that name, or else on the first.
func (m *Model) pick(title string, items []item, current string) *picker {
	p := &picker{field: newField(""), title: title, size: image.Pt(70, len(items)+3), items: items}
	p.chosen = max(slices.IndexFunc(items, func(i item) bool { return i.name == current }), 0)
	p.move(0)
	m.dialog = p
	return p
}

// matches ranks the names that are what was typed, then those that start with it or hold it, and then the lines
// that hold each of its words. Failing all that, it takes the names that have its letters in order.
func (p *picker) matches() []item {
	typed := strings.ToLower(strings.TrimSpace(p.Value()))
	if typed == "" {
		return p.items
	}
	choices := slices.DeleteFunc(slices.Clone(p.items), func(i item) bool { return i.act == nil })
	var names []string
	var same, starting, holding, described []item
	for _, i := range choices {
		name := strings.ToLower(i.name)
		names = append(names, name)
		switch {
		case name == typed:
			same = append(same, i)
		case strings.HasPrefix(name, typed):
			starting = append(starting, i)
		case strings.Contains(name, typed):
			holding = append(holding, i)
		case p.other == nil && holdsWords(name+" "+i.about+" "+i.key+" "+i.topics, typed):
			described = append(described, i)
		}
	}
	if p.other != nil && same == nil && starting == nil {
		described = append(described, p.other(strings.TrimSpace(p.Value())))
	}
	found := slices.Concat(same, starting, holding, described)
	if len(found) == 0 {
		for _, rank := range list.DefaultFilter(typed, names) {
			found = append(found, choices[rank.Index])
		}
	}
	return found
}

// holdsWords spells out symbols, so that "alpha" finds α.
func holdsWords(line, words string) bool {
	line = strings.ToLower(text.ASCII(line))
	lacks := func(word string) bool { return !strings.Contains(line, word) }
	return !slices.ContainsFunc(strings.Fields(text.ASCII(words)), lacks)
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
	height := min(p.size.Y, max(whole.Height()-2, 6))
	c := popup(whole, p.size.X, height, p.title, "[↑↓] choose  [enter] take  [esc] close")
	matches, rows, widest := p.matches(), c.Height()-1, 8
	if x := p.field.draw(c.Part(2, 0, c.Width(), 1)); x == 0 && p.Value() == "" {
		c.Text(4, 0, "type to search", chart.Faint)
	}
	if len(matches) == 0 {
		c.Text(2, 1, "Nothing matches.", chart.Muted)
	}
	for _, i := range matches {
		if i.act != nil {
			widest = max(widest, c.Measure(i.name))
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
			line.Highlight()
			line.Glyph(0, 0, "▸", style)
		}
		end := line.Right(line.Width(), 0, i.key, chart.Accent|chart.Bold)
		words := line.Part(0, 0, end-min(len(i.key), 1), 1)
		words.Text(max(words.Text(2, 0, i.name, style), widest+2)+2, 0, i.about, chart.Muted)
		m.addButton(line, func() { m.dialog = nil; i.act() })
	}
}
