package tui

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
)

// A binding is one line of the table that drives the keys, the hints, the help and the docs.
type binding struct {
	keys    string // with spaces between them; act is told which was pressed, from 0
	help    string
	hint    string // its word in the bottom row
	screens string // the numbers of those that it works on
	when    func(*Model) bool
	act     func(m *Model, key int)
}

const (
	running    = "123"
	stepping   = "1234"
	everywhere = "123456"
)

func hasData(m *Model) bool     { return m.lab.Run.Data != nil }
func hasFunction(m *Model) bool { return m.lab.Run.Data == nil }
func hasMany(m *Model) bool     { return len(m.lab.Run.Position()) > 2 }
func hasRace(m *Model) bool     { return m.lab.Race.Field != nil }
func hasList(m *Model) bool     { return hasData(m) || m.current == onCompare }
func inLesson(m *Model) bool    { return m.lesson != nil }

// upOrDown turns the first of two keys into +1 and the second into −1.
func upOrDown(key int) int { return 1 - 2*key }

// bindings is set in init because some of its keys lead back to it.
var bindings []binding

func init() {
	bindings = []binding{
		{"space", "run or pause", "run", stepping, nil, onClock((*Model).playOrPause)},
		{"left right", "one step back, forward", "step", stepping, nil, onClock((*Model).stepOnce)},
		{"left right", "move the query", "query", "5", hasData, func(m *Model, key int) { m.move(key) }},
		{"left right", "choose a column", "column", "6", hasData, func(m *Model, key int) { m.move(key) }},
		{"home end", "to step 0, to the end", "", stepping, nil, onClock((*Model).jump)},
		{"home end", "first row, last row", "", "6", hasData, func(m *Model, key int) { m.scroll(-upOrDown(key) << 30) }},
		{"[ ]", "slower, faster", "speed", stepping, nil, (*Model).changeSpeed},
		{"r", "restart", "restart", stepping, nil, (*Model).restart},

		{"+ -", "next α up, down", "alpha", stepping, nil, (*Model).climb},
		{"* /", "α times ten, over ten", "", stepping, nil, (*Model).tenfold},
		{"a", "type α", "", stepping, nil, (*Model).askRate},
		{"b", "take the best α", "best", stepping, nil, (*Model).takeBest},
		{"+ -", "wider, narrower τ", "tau", "5", hasData, (*Model).climb},
		{"* /", "τ times ten, over ten", "", "5", hasData, (*Model).tenfold},
		{"a", "type τ", "", "5", hasData, (*Model).askRate},
		{"b", "take the best τ", "best", "5", hasData, (*Model).takeBest},
		{"s", "scaling: none, std, mean", "scaling", stepping, hasData, func(m *Model, _ int) { m.lab.CycleScaling() }},
		{"n", "normal equation, and back", "normal", "12", func(m *Model) bool { return m.lab.Run.Bowl != nil }, func(m *Model, _ int) { m.lab.Normal = !m.lab.Normal }},
		{"o", "pick or set up a solver", "solver", running, nil, func(m *Model, _ int) { m.pickSolver() }},
		{"} {", "higher, lower degree", "", "12345", hasData, func(m *Model, key int) { m.lab.ShiftDegree(upOrDown(key)) }},
		{") (", "more, less ridge penalty λ", "", "12345", hasData, func(m *Model, key int) { m.lab.ShiftLambda(upOrDown(key)) }},
		{"%", "hold rows out for a test", "", "12345", hasData, func(m *Model, _ int) { m.lab.CycleHoldout() }},
		{"p", "predict for a typed input", "predict", "15", nil, func(m *Model, _ int) { m.askPrediction() }},
		{"g", "drop a grid of starts", "grid", "12", hasFunction, func(m *Model, _ int) { m.lab.Starts.Toggle() }},

		{"S R", "race solvers, or rates", "race", "4", nil, (*Model).startRace},
		{"o", "add a run; solver settings", "add", "4", hasRace, func(m *Model, _ int) { m.pickSolver() }},
		{"backspace", "remove the chosen run", "", "4", hasRace, func(m *Model, _ int) { m.lab.Race.Remove() }},
		{"u", "count steps or passes", "passes", "4", func(m *Model) bool { return hasRace(m) && hasData(m) }, (*Model).toggleUnit},
		{"enter", "take the run to screen 1", "open", "4", hasRace, func(m *Model, _ int) { m.lab.Take(m.lab.Race.Racer()); m.show(onDescent) }},
		{"enter", "add or drop the feature", "feature", "6", hasData, (*Model).enter},
		{"y", "make the column the target", "target", "6", hasData, func(m *Model, _ int) { m.screen().Panes[0].Target() }},

		{"shift+left shift+right shift+up shift+down", "turn; move a cursor (HJKL)", "turn", "12", nil, func(m *Model, key int) { m.move(key) }},
		{"enter", "start or edit at the cursor", "", "12", nil, (*Model).enter},
		{"> <", "zoom the map in, out", "zoom", "12", nil, (*Model).zoom},
		{"e", "true aspect on the map", "aspect", "124", nil, func(m *Model, _ int) { m.lab.OtherAspect, m.lab.Window = !m.lab.OtherAspect, nil }},
		{"0", "reset the view", "", "12", nil, (*Model).resetView},
		{"l", "log or linear cost", "log", "124", nil, (*Model).toggleLog},
		{"f", "next feature, residuals", "", "1345", hasData, (*Model).nextFeature},
		{"c v", "the map's θ across, up", "", "124", hasMany, (*Model).nextParameter},
		{"up down", "move through a list", "choose", "1346", hasList, func(m *Model, key int) { m.scroll(-upOrDown(key)) }},
		{"pgup pgdown", "by pages", "", "136", hasList, func(m *Model, key int) { m.scroll(-upOrDown(key) * max(m.size.Y/2-2, 1)) }},
		{"tab shift+tab", "move the focus", "focus", everywhere, nil, func(m *Model, key int) { m.screen().Cycle(upOrDown(key)) }},
		{"z", "zoom the focused pane", "", everywhere, nil, func(m *Model, _ int) { m.screen().Zoomed = !m.screen().Zoomed }},

		{". ,", "lesson: next page, back", "page", everywhere, inLesson, func(m *Model, key int) { m.lesson.turn(m, upOrDown(key)) }},
		{"a b c d A B C D", "lesson: answer", "answer", everywhere, (*Model).waitsForAnswer, func(m *Model, key int) { m.lesson.answer(key % 4) }},
		{"!", "lesson: show me", "", everywhere, inLesson, func(m *Model, _ int) { m.lesson.demonstrate(m) }},
		{"d", "pick data or a function", "data", everywhere, nil, func(m *Model, _ int) { m.pickData() }},
		{"t", "pick a lesson", "lessons", everywhere, nil, func(m *Model, _ int) { m.pickLesson() }},
		{"x", "export", "export", everywhere, nil, func(m *Model, _ int) { m.pickExport() }},
		{"1 2 3 4 5 6", "screens", "", everywhere, nil, (*Model).show},
		{"esc", "close what is open", "", everywhere, nil, (*Model).escape},
		{"?", "help", "help", everywhere, nil, func(m *Model, _ int) { m.dialog = &help{} }},
		{"q", "quit (ctrl+c too)", "quit", everywhere, nil, func(m *Model, _ int) { m.send(tea.Quit) }},
	}
}

// hinted lists, for each screen, the keys of its bottom row. The last go first where room is short.
var hinted = []string{
	onDescent: "space right + s n g d r o t ] b p x tab",
	onSurface: "space shift+left > + g s l e tab right d x",
	onStep:    "right down space + s o r d tab x",
	onCompare: "space S down + enter o u tab s x",
	onLocal:   "right + b p d tab x",
	onData:    "right down enter y d tab",
}

// aliases are other ways to press a key, for keyboards and terminals that lack the first.
var aliases = map[string]string{
	"=": "+", "_": "-", "delete": "backspace", "H": "shift+left", "L": "shift+right", "K": "shift+up", "J": "shift+down",
}

// duringQuestions lists the only keys that work while a question waits. None changes the scene.
var duringQuestions = []string{"a b c d A B C D", ". ,", "t", "esc", "?", "q"}

func (m *Model) waitsForAnswer() bool { return m.lesson != nil && m.lesson.holdsBack() }

func (b *binding) works(m *Model) bool {
	if m.waitsForAnswer() && !slices.Contains(duringQuestions, b.keys) {
		return false
	}
	return strings.ContainsRune(b.screens, rune('1'+m.current)) && (b.when == nil || b.when(m))
}

// find returns the binding that a key has now, and the key's place in it.
func (m *Model) find(key string) (*binding, int) {
	for i := range bindings {
		if b := &bindings[i]; strings.Contains(b.keys, key) && b.works(m) {
			if place := slices.Index(strings.Fields(b.keys), key); place >= 0 {
				return b, place
			}
		}
	}
	return nil, 0
}

var keyNames = strings.NewReplacer(
	"shift+left shift+right shift+up shift+down", "⇧arrows", "tab shift+tab", "tab", "1 2 3 4 5 6", "1–6", "a b c d A B C D", "a–d",
	"pgup pgdown", "PgUp PgDn", "left", "←", "right", "→", "up", "↑", "down", "↓", "home end", "Home End",
)

func (b *binding) label() string { return keyNames.Replace(b.keys) }

func (m *Model) onKey(msg tea.KeyPressMsg) {
	m.lab.Notice, m.lab.Err = "", nil
	switch key := msg.String(); {
	case key == "ctrl+c":
		m.send(tea.Quit)
	case key == "ctrl+z":
		m.send(tea.Suspend)
	case m.dialog != nil && key == "esc":
		m.dialog = nil
	case m.dialog != nil:
		m.dialog.update(m, msg)
	default:
		m.press(key)
	}
}

func (m *Model) press(key string) {
	if usual, ok := aliases[key]; ok {
		key = usual
	}
	if m.lesson != nil && m.lesson.swallows(key) {
		return
	}
	if slices.Contains(patient, key) && !m.waitsForAnswer() && (m.behind() || len(m.held) > 0) {
		m.held = append(m.held, key)
	} else {
		m.act(key)
	}
}

func (m *Model) act(key string) {
	if b, place := m.find(key); b != nil {
		b.act(m, place)
	}
}

// patient lists the keys that work on a run as it stands. While a new one is on its way, they wait for it.
var patient = strings.Fields("space left right home end + - * / b u enter backspace")

// behind reports whether the run or the race on show is about to be replaced.
func (m *Model) behind() bool {
	return m.lab.Changing() || m.current == onCompare && m.lab.Race.Entering()
}

// KeyTable is the bindings as a Markdown table, for the docs.
func KeyTable() string {
	table := "| Keys | Does | Screens |\n|---|---|---|\n"
	for _, b := range bindings {
		screens := strings.Join(strings.Split(b.screens, ""), " ")
		if b.screens == everywhere {
			screens = "all"
		}
		table += "| `" + strings.ReplaceAll(b.label(), " ", "` `") + "` | " + b.help + " | " + screens + " |\n"
	}
	return table
}
