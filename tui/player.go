package tui

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/descent/descent/tui/chart"
	"github.com/descent/descent/tui/lesson"
	"github.com/descent/descent/tui/screen"
	"github.com/descent/descent/tui/text"
)

// A player takes the explorer through a lesson. Every other key works as it does without one.
type player struct {
	*lesson.Lesson
	at       int
	arranged bool     // the page's screen and focus have been set
	done     bool     // its question was answered, or its goal met
	picked   int      // the answer given
	script   []string // keys still to press
	top      int      // the first line in view, of a page too long for its box
	more     int      // how many lines are below the view
}

// Teach starts a lesson.
func (m *Model) Teach(l *lesson.Lesson) {
	m.lesson = &player{Lesson: l}
	m.lesson.open(m, 0)
}

func (p *player) page() *lesson.Page { return p.Pages[p.at] }

func (p *player) open(m *Model, at int) {
	*p = player{Lesson: p.Lesson, at: at}
	m.clock.stop()
	if scene := p.page().Scene; scene != nil {
		m.lab.Load(*scene)
	}
}

// turn reads on or back: first through a long page, then to the next one, and at last to the menu.
func (p *player) turn(m *Model, by int) {
	switch {
	case by > 0 && p.more > 0:
		p.top += min(p.more, max(m.size.Y/2, 1))
	case by < 0 && p.top > 0:
		p.top = 0
	case p.at+by < len(p.Pages):
		p.open(m, max(p.at+by, 0))
	default:
		all := lesson.Builtins()
		next := slices.IndexFunc(all, func(l *lesson.Lesson) bool { return l.Name == p.Name }) + 1
		m.lesson, m.nextLesson = nil, all[next%len(all)].Name
		m.pickLesson()
	}
}

func (p *player) answer(choice int) {
	if !p.done && choice < len(p.page().Choices) {
		p.done, p.picked, p.script, p.top = true, choice, p.page().Keys, 0
	}
}

// demonstrate sets the scene again, and presses the keys that meet the goal.
func (p *player) demonstrate(m *Model) {
	if p.page().Question == "" {
		p.open(m, p.at)
		p.script = p.page().Keys
	}
}

// follow does what is due once the Lab has caught up: it sets the screen, presses keys and checks the goal.
func (p *player) follow(m *Model) {
	page := p.page()
	if m.lab.Changing() {
		return
	}
	if !p.arranged {
		if p.arranged = true; page.Screen >= 0 {
			m.show(page.Screen)
		}
		s := m.screen()
		s.Prepare()
		s.Zoomed = false
		s.Focus(s.Panes[0])
		s.Focus(s.Find(func(pane *screen.Pane) bool { return pane.Name == page.Focus }))
	}
	for len(p.script) > 0 && !m.lab.Busy() && !m.moving() {
		m.press(p.script[0])
		p.script = p.script[1:]
		m.screen().Prepare()
	}
	if !p.done && page.Goal != nil && !m.lab.Changing() && page.Goal.Unmet(m.lab) == nil {
		p.done, p.top = true, 0
	}
}

type passage struct {
	words  string
	style  chart.Style
	prefix string // hangs to the left of the words
	key    string // what a click on it presses
}

// passages is the page as it now reads. Once it is done, the answer takes the place of the text.
func (p *player) passages() []passage {
	page, blank := p.page(), passage{}
	all := []passage{{words: page.Title, style: chart.Accent | chart.Bold}}
	switch {
	case p.done && page.Question != "":
		if all = append(all, blank, passage{words: page.Question, style: chart.Muted}, blank); p.picked != page.Right {
			all = append(all, passage{page.Choices[p.picked], chart.Danger, "✗ ", ""})
		}
		all = append(all, passage{page.Choices[page.Right], chart.Exact | chart.Bold, "✓ ", ""})
	case p.done:
		all = append(all, blank, passage{page.Task, chart.Exact | chart.Bold, "✓ ", ""})
	case page.Question != "":
		all = append(all, passage{words: page.Text}, blank, passage{words: page.Question, style: chart.Bold})
		for i, choice := range page.Choices {
			key := string(rune('A' + i))
			all = append(all, passage{choice, chart.Plain, text.Keys("[" + key + "] "), key})
		}
	case page.Goal != nil:
		all = append(all, passage{words: page.Text}, blank, passage{page.Task, chart.Bold, "○ ", ""})
	default:
		all = append(all, passage{words: page.Text})
	}
	if p.done {
		all = append(all, blank, passage{words: page.Answer})
	}
	return all
}

// draw puts the page beside the screen, or above it where the frame is narrow, and returns what is left.
func (p *player) draw(m *Model, body chart.Canvas) chart.Canvas {
	width := min(max(body.Width()*3/10, 36), 48)
	box, rest := body.Part(0, 0, width, body.Height()), body.Part(width, 0, body.Width(), body.Height())
	if body.Width() < 64 {
		box, rest = body.Part(0, 0, body.Width(), body.Height()/2), body.Part(0, body.Height()/2, body.Width(), body.Height())
	}
	c := box.Box(text.Cut(p.Title, box.Width()-11), fmt.Sprintf("%d/%d", p.at+1, len(p.Pages)), false).Inset(1, 0)
	y := -p.top
	for _, passage := range p.passages() {
		c.Text(0, y, passage.prefix, passage.style)
		column := c.Part(c.Measure(passage.prefix), 0, c.Width(), c.Height())
		for _, line := range column.Wrap(passage.words) {
			if column.Text(0, y, line, passage.style); passage.key != "" {
				m.addButton(c.Part(0, y, c.Width(), 1), func() { m.press(passage.key) })
			}
			y++
		}
	}
	p.more = max(y-c.Height(), 0)
	footer := "[.] next  [esc] leave"
	switch page := p.page(); {
	case p.more > 0:
		footer = "[.] read on"
	case !p.done && page.Question != "":
		footer = "[A]–[" + string(rune('A'+len(page.Choices)-1)) + "] answer, in capitals"
	case !p.done && page.Keys != nil:
		footer = "[!] show me  [.] skip"
	}
	box.Part(0, 0, box.Width()-1, box.Height()).Text(2, box.Height()-1, " "+text.Keys(footer)+" ", chart.Muted)
	return rest
}

// Rehearse plays a lesson to its end with no one watching, and returns the first claim that fails.
func (m *Model) Rehearse(l *lesson.Lesson) error {
	settle := func() {
		for m.screen().Prepare(); ; m.screen().Prepare() {
			_ = m.lab.Settle() // the error stays in the Lab
			if m.lesson.follow(m); m.moving() {
				m.press("end")
			} else if !m.lab.Busy() && len(m.lesson.script) == 0 {
				return
			}
		}
	}
	m.Teach(l)
	for i, page := range l.Pages {
		m.lesson.open(m, i)
		settle()
		problems := []error{m.lab.Err, page.Check.Unmet(m.lab)}
		if m.lesson.done {
			problems = append(problems, errors.New("the goal is met before anything is done"))
		}
		m.lesson.script = page.Keys
		if settle(); page.Keys != nil {
			problems = append(problems, page.Goal.Unmet(m.lab))
		}
		if err := cmp.Or(append(problems, m.lab.Err, page.Then.Unmet(m.lab))...); err != nil {
			return fmt.Errorf("line %d, page %q: %w", page.Line, page.Title, err)
		}
	}
	return nil
}

// holdsBack reports whether a question waits, so that the coach must not give its answer away.
func (p *player) holdsBack() bool { return !p.done && p.page().Question != "" }
