package tui

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/descent/descent/tui/chart"
	"github.com/descent/descent/tui/lesson"
	"github.com/descent/descent/tui/screen"
	"github.com/descent/descent/tui/text"
)

// A player takes the explorer through a lesson. Unless a question waits, every other key works as usual.
type player struct {
	*lesson.Lesson
	at       int
	loaded   bool     // the page's scene has been asked for
	arranged bool     // its screen and focus have been set
	subject  string   // the name of its data or function: a goal met on any other does not count
	done     bool     // its question was answered, or its goal met
	answered bool     // by the last key
	picked   int      // the answer given
	script   []string // keys still to press

	top, rows, more int // the lines above the view, in it and below it
}

// Teach starts a lesson.
func (m *Model) Teach(l *lesson.Lesson) { m.lesson = &player{Lesson: l} }

func (p *player) page() *lesson.Page { return p.Pages[p.at] }

func (p *player) open(at int) { *p = player{Lesson: p.Lesson, at: at} }

// holdsBack reports whether a question waits, so that the coach must not give its answer away.
func (p *player) holdsBack() bool { return !p.done && p.page().Question != "" }

// turnPage reads on or back: first through a long page, then to the next one, and at last to the menu.
func (m *Model) turnPage(i int) {
	p, by := m.lesson, upOrDown(i)
	switch {
	case by > 0 && p.more > 0:
		p.top += min(p.more, max(p.rows-1, 1))
	case by < 0 && p.top > 0:
		p.top = 0
	case p.at+by < len(p.Pages):
		p.open(max(p.at+by, 0))
	default:
		all := builtinLessons()
		next := slices.IndexFunc(all, func(l *lesson.Lesson) bool { return l.Name == p.Name }) + 1
		m.lesson, m.nextLesson = nil, all[next%len(all)].Name
		m.pickLesson(0)
	}
}

// answer plays the reveal.
func (m *Model) answer(i int) {
	p, choice := m.lesson, i%4
	if page := p.page(); choice < len(page.Choices) {
		p.done, p.answered, p.picked, p.script, p.top = true, true, choice, page.Keys, 0
	}
}

// swallows drops the enter that often follows a typed answer.
func (p *player) swallows(key string) bool {
	swallowed := p.answered && key == "enter"
	p.answered = swallowed
	return swallowed
}

// demonstrate sets the scene again, and presses the keys that meet the goal.
func (m *Model) demonstrate(int) {
	p := m.lesson
	if page := p.page(); page.Goal != nil && page.Keys != nil {
		p.open(p.at)
		p.script = page.Keys
		pressed := text.List(page.Keys, func(key string) string { return text.Key(keyNames.Replace(key)) }, " ")
		m.lab.Notice = "One way to do it: " + pressed
	}
}

// follow does what is due: it sets the scene and then the screen, presses keys and checks the goal.
func (p *player) follow(m *Model) {
	if !p.loaded {
		p.loaded, m.panel.open = true, false
		m.clock.stop()
		m.lab.Load(*p.page().Scene)
	}
	if m.lab.Changing() {
		return
	}
	if !p.arranged {
		p.arrange(m)
	}
	for len(p.script) > 0 && !m.lab.Jobs.Busy() && !m.moving() {
		m.act(p.script[0])
		p.script = p.script[1:]
		m.screen().Prepare()
	}
	counts := !p.done && !m.lab.Changing() && m.lab.Source.Name == p.subject
	if goal := p.page().Goal; counts && goal != nil && goal.Unmet(m.lab) == nil {
		p.done, p.top = true, 0
	}
}

// arrange starts from new screens, so that no zoom, focus or cursor is left from the page before.
func (p *player) arrange(m *Model) {
	page := p.page()
	p.arranged, p.subject, m.screens = true, m.lab.Source.Name, screen.All(m.lab)
	m.show(page.Screen)
	s := m.screen()
	s.Prepare()
	s.Focus(s.Find(func(pane *screen.Pane) bool { return pane.Name == page.Focus }))
	s.Zoomed = page.Zoomed
}

type passage struct {
	words  string
	style  chart.Style
	prefix string // hangs to the left of the words
	key    string // what a click on it presses
}

// passages is what follows the page's text: its question or its task, and then the answer.
func (p *player) passages() (all []passage) {
	switch page := p.page(); {
	case p.holdsBack():
		all = append(all, passage{words: page.Question, style: chart.Bold})
		for i, choice := range page.Choices {
			all = append(all, passage{choice, chart.Plain, text.Key(letter(i)) + " ", letter(i)})
		}
	case page.Question != "":
		all = append(all, passage{words: page.Question, style: chart.Muted})
		if p.picked != page.Right {
			all = append(all, passage{page.Choices[p.picked], chart.Danger, "✗ ", ""})
		}
		all = append(all, passage{page.Choices[page.Right], chart.Exact | chart.Bold, "✓ ", ""})
	case p.done:
		all = append(all, passage{page.Task, chart.Exact | chart.Bold, "✓ ", ""})
	case page.Goal != nil:
		all = append(all, passage{page.Task, chart.Bold, "○ ", ""})
	}
	if answer := p.page().Answer; p.done && answer != "" {
		all = append(all, passage{}, passage{words: answer})
	}
	return all
}

func letter(choice int) string { return string(rune('A' + choice)) }

const noBreak = "\u00a0"

// glue keeps a line from breaking inside the likes of "θ1 = 7".
var glue = strings.NewReplacer(" = ", noBreak+"="+noBreak)

// lines wraps the page. Once it is done, its text gives way to the answer if the two do not fit.
func (p *player) lines(c chart.Canvas) []passage {
	wrap := func(passages ...passage) (lines []passage) {
		for _, whole := range passages {
			indent := c.Measure(whole.prefix)
			for _, words := range text.Wrap(glue.Replace(c.Spell(whole.words)), c.Width()-indent) {
				whole.words = strings.ReplaceAll(words, noBreak, " ")
				lines = append(lines, whole)
				whole.prefix = strings.Repeat(" ", indent)
			}
		}
		return lines
	}
	title, rest := wrap(passage{words: p.page().Title, style: chart.Accent | chart.Bold}), wrap(p.passages()...)
	prose := wrap(passage{words: p.page().Text})
	if rest != nil {
		prose = append(prose, passage{})
	}
	if p.page().Text == "" || p.done && len(title)+len(prose)+len(rest) > c.Height() {
		prose = nil
	}
	return slices.Concat(title, prose, rest)
}

// draw puts the page beside the screen, or above it where the frame is narrow, and returns what is left.
func (p *player) draw(m *Model, body chart.Canvas) chart.Canvas {
	width := min(max(body.Width()-80, 36), 52)
	box, rest := body.Part(0, 0, width, body.Height()), body.Part(width, 0, body.Width(), body.Height())
	if body.Width() < 64 {
		half := body.Height() / 2
		box, rest = body.Part(0, 0, body.Width(), half), body.Part(0, half, body.Width(), body.Height())
	}
	c := box.Box(text.Cut(p.Title, box.Width()-11), fmt.Sprintf("%d/%d", p.at+1, len(p.Pages)), false).Inset(1, 0)
	lines := p.lines(c)
	p.top = max(min(p.top, len(lines)-c.Height()), 0)
	p.rows = min(c.Height(), len(lines))
	p.more = len(lines) - p.top - p.rows
	for y, line := range lines[p.top : p.top+p.rows] {
		c.Text(c.Text(0, y, line.prefix, line.style), y, line.words, line.style)
		if line.key != "" {
			m.addButton(c.Part(0, y, c.Width(), 1), func() { m.press(line.key) })
		}
	}
	m.drawLinks(box.Part(2, box.Height()-1, box.Width()-3, 1), p.footer(m))
	return rest
}

// footer is what to press next.
func (p *player) footer(m *Model) []string {
	switch page := p.page(); {
	case p.more > 0:
		return []string{"[.] read on"}
	case p.holdsBack():
		return []string{"answer with [a]–[" + strings.ToLower(letter(len(page.Choices)-1)) + "]"}
	case !p.done && page.Keys != nil:
		return []string{"[!] show me", "[.] skip"}
	case p.at == len(p.Pages)-1:
		return []string{"[.] finish", "[,] back"}
	case m.screen().Zoomed: // esc would only undo the zoom
		return []string{"[.] next", "[,] back"}
	}
	return []string{"[.] next", "[,] back", "[esc] leave"}
}

// Rehearse plays a lesson to its end with no one watching, and returns the first claim that fails.
func (m *Model) Rehearse(l *lesson.Lesson) error {
	m.Teach(l)
	for i, page := range l.Pages {
		m.lesson.open(i)
		if err := m.lesson.rehearse(m); err != nil {
			return fmt.Errorf("line %d, page %q: %w", page.Line, page.Title, err)
		}
	}
	return nil
}

func (p *player) rehearse(m *Model) error {
	page := p.page()
	switch err := cmp.Or(p.settle(m), page.Check.Unmet(m.lab)); {
	case err != nil:
		return err
	case page.Focus != "" && m.screen().Focused().Name != page.Focus:
		return fmt.Errorf("the %s screen has no pane %q", m.screen().Title, page.Focus)
	case p.done:
		return errors.New("the goal is met before anything is done")
	case page.Goal != nil && page.Keys == nil:
		return errors.New(`a goal needs "keys:" that meet it, to be verified`)
	}
	p.script, p.done = page.Keys, page.Question != ""
	return cmp.Or(p.settle(m), page.Goal.Unmet(m.lab), page.Then.Unmet(m.lab))
}

// settle does at once all that the jobs and the clock would do in time.
func (p *player) settle(m *Model) error {
	for {
		m.screen().Prepare()
		if err := m.lab.Settle(); err != nil {
			return err
		}
		p.follow(m)
		if m.moving() {
			m.press("end")
		} else if !m.lab.Jobs.Busy() && len(p.script) == 0 {
			return m.lab.Err
		}
	}
}
