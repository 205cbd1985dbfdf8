package tui

import (
	"slices"
	"strings"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"
	"github.com/descent/descent/tui/options"
)

// A binding is one line of the table that drives the keys, the hints, the help and the docs.
type binding struct {
	key.Binding
	hint    string   // its word in the bottom row
	screens []string // those that it works on
	when    func(*Model) bool
	act     func(m *Model, i int) // i says which of its keys was pressed, from 0
}

func bind(keys, help, hint string, screens []string, when func(*Model) bool, act func(*Model, int)) *binding {
	described := key.NewBinding(key.WithKeys(strings.Fields(keys)...), key.WithHelp(keyNames.Replace(keys), help))
	return &binding{described, hint, screens, when, act}
}

var (
	compare, local, data = on(options.Compare), on(options.Local), on(options.Data)

	mapped     = on(options.Descent, options.Surface)
	charted    = on(options.Descent, options.Surface, options.Compare)
	running    = on(options.Descent, options.Surface, options.Step)
	stepping   = slices.Concat(running, compare)
	fitting    = slices.Concat(stepping, local)
	scrolling  = on(options.Descent, options.Step, options.Data)
	everywhere = options.Screens
)

func on(screens ...string) []string { return screens }

func (m *Model) on(screens []string) bool { return slices.Contains(screens, m.current) }
func (m *Model) racing() bool             { return m.current == options.Compare }

func hasData(m *Model) bool     { return m.lab.Source.Table != nil }
func hasFunction(m *Model) bool { return !hasData(m) }
func hasBowl(m *Model) bool     { return m.lab.Run.Bowl != nil }
func hasMany(m *Model) bool     { return len(m.lab.Run.Position()) > 2 }
func hasRace(m *Model) bool     { return m.racing() && m.lab.Race.Field != nil }
func hasPasses(m *Model) bool   { return hasRace(m) && hasData(m) }
func hasList(m *Model) bool     { return hasData(m) || m.racing() }
func inLesson(m *Model) bool    { return m.lesson != nil }

// upOrDown turns the first of two keys into +1 and the second into −1.
func upOrDown(i int) int { return 1 - 2*i }

const (
	shiftedArrows = "shift+left shift+right shift+up shift+down"
	answers       = "a b c d A B C D"
)

var (
	digits   = strings.Join(options.ScreenKeys(), " ")
	keyNames = strings.NewReplacer(
		shiftedArrows, "⇧arrows", answers, "a–d", digits, "1–"+digits[len(digits)-1:], "tab shift+tab", "tab",
		"pgup pgdown", "PgUp PgDn", "home end", "Home End", "left", "←", "right", "→", "up", "↑", "down", "↓",
	)
)

// bindings is set in init because some of its keys lead back to it.
var bindings []*binding

func init() {
	bindings = []*binding{
		bind("space", "run or pause", "run", stepping, nil, onClock((*Model).playOrPause)),
		bind("left right", "one step back, forward", "step", stepping, nil, onClock((*Model).stepOnce)),
		bind("left right", "move the query", "query", local, hasData, (*Model).move),
		bind("left right", "choose a column", "column", data, hasData, (*Model).move),
		bind("home end", "to step 0, to the end", "", stepping, nil, onClock((*Model).jump)),
		bind("home end", "first row, last row", "", data, hasData, func(m *Model, i int) { m.scroll(-upOrDown(i) << 30) }),
		bind("[ ]", "slower, faster", "speed", stepping, nil, (*Model).changeSpeed),
		bind("r", "restart", "restart", stepping, nil, (*Model).restart),

		bind("+ -", "next α up, down", "alpha", stepping, nil, (*Model).climb),
		bind("* /", "α times ten, over ten", "", stepping, nil, (*Model).tenfold),
		bind("a", "type α", "", stepping, nil, (*Model).askRate),
		bind("b", "take the best α", "best", stepping, nil, (*Model).takeBest),
		bind("+ -", "wider, narrower τ", "tau", local, hasData, (*Model).climb),
		bind("* /", "τ times ten, over ten", "", local, hasData, (*Model).tenfold),
		bind("a", "type τ", "", local, hasData, (*Model).askRate),
		bind("b", "take the best τ", "best", local, hasData, (*Model).takeBest),
		bind("s", "scaling: none, std, mean", "scaling", stepping, hasData, func(m *Model, _ int) { m.lab.CycleScaling() }),
		bind("n", "normal equation, and back", "normal", mapped, hasBowl, (*Model).toggleNormal),
		bind("o", "pick or set up a solver", "solver", running, nil, (*Model).pickSolver),
		bind("} {", "higher, lower degree", "", fitting, hasData, func(m *Model, i int) { m.lab.ShiftDegree(upOrDown(i)) }),
		bind(") (", "more, less ridge penalty λ", "", fitting, hasData, (*Model).shiftLambda),
		bind("%", "hold rows out for a test", "", fitting, hasData, func(m *Model, _ int) { m.lab.CycleHoldout() }),
		bind("p", "predict for a typed input", "predict", on(options.Descent, options.Local), nil, (*Model).askPrediction),
		bind("g", "drop a grid of starts", "grid", mapped, hasFunction, func(m *Model, _ int) { m.lab.Starts.Toggle() }),

		bind("S R", "race solvers, or rates", "race", compare, nil, (*Model).startRace),
		bind("o", "add a run; solver settings", "add", compare, hasRace, (*Model).pickSolver),
		bind("backspace", "remove the chosen run", "", compare, hasRace, func(m *Model, _ int) { m.lab.Race.Remove() }),
		bind("u", "count steps or passes", "passes", compare, hasPasses, (*Model).toggleUnit),
		bind("enter", "take the run to screen 1", "open", compare, hasRace, (*Model).takeRacer),
		bind("enter", "add or drop the feature", "feature", data, hasData, (*Model).enter),
		bind("y", "make the column the target", "target", data, hasData, (*Model).makeTarget),

		bind(shiftedArrows, "turn; move a cursor (HJKL)", "turn", mapped, nil, (*Model).move),
		bind("enter", "start or edit at the cursor", "", mapped, nil, (*Model).enter),
		bind("> <", "zoom the map in, out", "zoom", mapped, nil, (*Model).zoom),
		bind("e", "true aspect on the map", "aspect", charted, nil, (*Model).toggleAspect),
		bind("0", "reset the view", "", mapped, nil, (*Model).resetView),
		bind("l", "log or linear cost", "log", charted, nil, (*Model).toggleLog),
		bind("f", "next feature, residuals", "", on(options.Descent, options.Step, options.Compare, options.Local),
			hasData, (*Model).nextFeature),
		bind("c v", "the map's θ across, up", "", charted, hasMany, (*Model).nextParameter),
		bind("up down", "move through a list", "choose", slices.Concat(scrolling, compare), hasList, (*Model).scrollLine),
		bind("pgup pgdown", "by pages", "", scrolling, hasList, (*Model).scrollPage),
		bind("tab shift+tab", "move the focus", "focus", everywhere, nil, (*Model).moveFocus),
		bind("z", "zoom the focused pane", "", everywhere, nil, (*Model).toggleZoomed),

		bind(". ,", "lesson: next page, back", "page", everywhere, inLesson, (*Model).turnPage),
		bind(answers, "lesson: answer", "answer", everywhere, (*Model).waitsForAnswer, (*Model).answer),
		bind("!", "lesson: show me", "", everywhere, inLesson, (*Model).demonstrate),
		bind("d", "pick data or a function", "data", everywhere, nil, (*Model).pickData),
		bind("t", "pick a lesson", "lessons", everywhere, nil, (*Model).pickLesson),
		bind("x", "export", "export", everywhere, nil, (*Model).pickExport),
		bind(digits, "screens", "", everywhere, nil, func(m *Model, i int) { m.show(options.Screens[i]) }),
		bind("esc", "close what is open", "", everywhere, nil, (*Model).escape),
		bind("?", "help", "help", everywhere, nil, func(m *Model, _ int) { m.dialog = &helpPage{} }),
		bind("q", "quit (ctrl+c too)", "quit", everywhere, nil, func(m *Model, _ int) { m.send(tea.Quit) }),
	}
}

// hinted lists, for each screen, the keys of its bottom row. The last go first where room is short.
var hinted = map[string]string{
	options.Descent: "space right + s n g d r o t ] b p x tab",
	options.Surface: "space shift+left > + g s l e tab right d x",
	options.Step:    "right down space + s o r d tab x",
	options.Compare: "space S down + enter o u tab s x",
	options.Local:   "right + b p d tab x",
	options.Data:    "right down enter y d tab",
}

// KeyTable is the bindings as a Markdown table, for the docs.
func KeyTable() string {
	table := "| Keys | Does | Screens |\n|---|---|---|\n"
	for _, b := range bindings {
		screens := strings.Join(b.screens, ", ")
		if len(b.screens) == len(everywhere) {
			screens = "all"
		}
		table += "| `" + strings.ReplaceAll(b.Help().Key, " ", "` `") + "` | " + b.Help().Desc + " | " + screens + " |\n"
	}
	return table
}
