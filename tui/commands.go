package tui

import (
	"cmp"
	"image"
	"slices"
	"strings"

	"github.com/descent/descent/tui/options"
)

// pickCommand lists every action and setting, each with its key.
func (m *Model) pickCommand(int) {
	here, elsewhere := []item{{name: "On this screen"}}, []item{{name: "On other screens"}}
	for i, s := range m.screens {
		if name := options.Screens[i]; name != m.current {
			show := func() { m.show(name) }
			elsewhere = append(elsewhere, item{name: "go to " + s.Title, key: screenKey(name), act: show})
		}
	}
	for _, b := range bindings {
		switch {
		case b.Help().Key == ":" || b.Help().Key == "esc": // these only open and close this list
		case b.works(m):
			here = append(here, m.actions(b, m.current)...)
		case !m.on(b.screens) && (b.when == nil || b.when(m)):
			elsewhere = append(elsewhere, m.actions(b, b.screens[0])...)
		}
	}
	settings, values := m.settingCommands()
	m.pick("Commands", slices.Concat(here, settings, elsewhere, values), "").size = image.Pt(62, 20)
}

// actions returns a command for each of a binding's keys, which first goes to a screen where it works.
func (m *Model) actions(b *binding, screen string) (items []item) {
	labels := strings.Fields(b.Help().Key)
	if len(b.actions) != len(labels) || len(b.Keys()) > 2 { // a row of digits, or of arrows, is no one action
		return nil
	}
	remark := ""
	if screen != m.current {
		remark = "on " + m.screens[slices.Index(options.Screens, screen)].Title
	}
	for i, name := range b.actions {
		items = append(items, item{name: name, about: remark, key: labels[i], act: func() {
			m.show(screen)
			m.screen().Prepare()
			m.perform(b.Keys()[i])
		}})
	}
	return items
}

// settingCommands returns one that opens the panel at each setting, and one that takes each of its choices.
func (m *Model) settingCommands() (settings, values []item) {
	settings, values = []item{{name: "Settings"}}, []item{{name: "Values"}}
	for _, s := range m.settings() {
		key, lacking := cmp.Or(s.key, "m"), m.lacks(s)
		show := func() { m.panel.choose(s) }
		if lacking != "" {
			show = func() { m.lab.Notice = options.NoEffect(s.Name, lacking) + "." }
		}
		settings = append(settings, item{name: s.Label, about: s.flag, act: show, key: key, topics: s.About})
		if !s.Choices || lacking != "" {
			continue
		}
		for _, value := range s.Steps {
			take := func() { m.setOrFail(s, value) }
			values = append(values, item{name: s.Label + ": " + value, about: s.flag, act: take, key: key})
		}
	}
	if len(values) == 1 {
		return settings, nil
	}
	return settings, values
}

func screenKey(name string) string { return options.ScreenKeys()[slices.Index(options.Screens, name)] }
