package tui

import (
	"image"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/descent/descent/tui/chart"
	"github.com/descent/descent/tui/screen"
	"github.com/descent/descent/tui/text"
)

type mouse struct {
	buttons []button // of the last frame
	held    *screen.Pane
	at      image.Point
	dragged bool
}

// A button is a part of the frame that can be clicked.
type button struct {
	area image.Rectangle
	act  func()
}

func (m *Model) addButton(c chart.Canvas, act func()) {
	m.mouse.buttons = append(m.mouse.buttons, button{c.Area, act})
}

// drawLinks writes phrases in a row. A click on one that starts with a [key] presses it.
func (m *Model) drawLinks(c chart.Canvas, phrases []string) {
	for _, phrase := range phrases {
		end := c.Text(0, 0, " "+text.Keys(phrase)+" ", chart.Muted)
		if key, _, _ := strings.Cut(phrase, "] "); key[0] == '[' {
			m.addButton(c.Part(0, 0, end, 1), func() { m.press(key[1:]) })
		}
		c = c.Part(end, 0, c.Width(), 1)
	}
}

func (m *Model) onMouse(msg tea.MouseMsg) {
	event, state := msg.Mouse(), &m.mouse
	at := image.Pt(event.X, event.Y)
	switch msg.(type) {
	case tea.MouseWheelMsg:
		m.onWheel(at, event.Button)
	case tea.MouseClickMsg:
		if event.Button == tea.MouseLeft {
			m.onClick(at)
		}
	case tea.MouseMotionMsg:
		if state.held != nil && at != state.at {
			if state.held.Drag != nil {
				state.held.Drag(at, at.Sub(state.at))
			}
			state.at, state.dragged = at, true
		}
	case tea.MouseReleaseMsg: // only now is it known to be a click and not a drag
		if state.held != nil && !state.dragged && state.held.Click != nil && m.screen().At(at) == state.held {
			state.held.Click(at)
		}
		state.held = nil
	}
}

func (m *Model) onClick(at image.Point) {
	m.lab.Notice, m.lab.Err, m.mouse.held = "", nil, nil
	for _, b := range m.mouse.buttons {
		if at.In(b.area) {
			b.act()
			return
		}
	}
	if m.dialog != nil {
		m.dialog = nil
		return
	}
	if m.waitsForAnswer() {
		return
	}
	m.mouse.held, m.mouse.at, m.mouse.dragged = m.screen().At(at), at, false
	m.screen().Focus(m.mouse.held)
}

func (m *Model) onWheel(at image.Point, wheel tea.MouseButton) {
	by, key := 1, tea.KeyDown
	if wheel == tea.MouseWheelUp {
		by, key = -1, tea.KeyUp
	} else if wheel != tea.MouseWheelDown {
		return
	}
	switch pane := m.screen().At(at); {
	case m.dialog != nil:
		m.dialog.update(m, tea.KeyPressMsg{Code: key})
	case m.waitsForAnswer():
	case m.panel.open && at.In(m.panel.area):
		m.chooseSetting(max(by, 0))
	case pane != nil && pane.Zoom != nil:
		pane.Zoom(-by)
	case pane != nil && pane.Scroll != nil:
		pane.Scroll(by)
	}
}
