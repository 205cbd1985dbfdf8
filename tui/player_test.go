package tui_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
	"github.com/descent/descent/tui"
	"github.com/descent/descent/tui/lesson"
	"github.com/descent/descent/tui/options"
	"github.com/descent/descent/tui/study"
	"github.com/descent/descent/tui/text"
	"github.com/descent/descent/tui/theme"
)

// A lessonStudent sits at an explorer of 80×24.
type lessonStudent struct {
	*testing.T
	model *tui.Model
	lab   *study.Set
}

func lessonExplorer(t *testing.T) *lessonStudent {
	t.Helper()
	l, err := study.Open(options.For([]string{"outlier"}, ""))
	if err != nil {
		t.Fatal(err)
	}
	return &lessonStudent{t, tui.New(l, theme.Theme{}, true), l}
}

// lessonTake runs a story on a fake clock, so that a run plays out tick by tick in no time.
func lessonTake(t *testing.T, l *lesson.Lesson, story func(s *lessonStudent)) {
	synctest.Test(t, func(t *testing.T) {
		s := lessonExplorer(t)
		s.model.Teach(l)
		s.send(tea.WindowSizeMsg{Width: 80, Height: 24})
		story(s)
	})
}

func lessonOf(t *testing.T, pages string) *lesson.Lesson {
	t.Helper()
	l, err := lesson.Parse("descent lesson 1\n"+pages, "")
	if err != nil {
		t.Fatal(err)
	}
	return l
}

// send delivers a message, and all that follow from it.
func (s *lessonStudent) send(msg tea.Msg) {
	for queue := []tea.Cmd{func() tea.Msg { return msg }}; len(queue) > 0; queue = queue[1:] {
		switch next := queue[0]().(type) {
		case tea.BatchMsg:
			queue = append(queue, next...)
		default:
			if _, cmd := s.model.Update(next); cmd != nil {
				queue = append(queue, cmd)
			}
		}
	}
	s.model.View()
}

func (s *lessonStudent) press(keys ...string) *lessonStudent {
	named := map[string]rune{"space": tea.KeySpace, "right": tea.KeyRight, "end": tea.KeyEnd, "esc": tea.KeyEscape, "enter": tea.KeyEnter}
	for _, key := range keys {
		if code, ok := named[key]; ok {
			s.send(tea.KeyPressMsg{Code: code})
		} else {
			s.send(tea.KeyPressMsg{Code: rune(key[0]), Text: key})
		}
	}
	return s
}

func (s *lessonStudent) frame() string { return ansi.Strip(s.model.View().Content) }

// box is the words in the lesson's box, with the line breaks taken out.
func (s *lessonStudent) box() (words string) {
	for line := range strings.SplitSeq(s.frame(), "\n") {
		words += " " + ansi.Cut(line, 1, 35)
	}
	return lessonPlain(words)
}

func lessonPlain(s string) string {
	return strings.Join(strings.Fields(strings.NewReplacer(string(text.KeyOn), "", string(text.KeyOff), "").Replace(s)), " ")
}

func (s *lessonStudent) reads(phrases ...string) *lessonStudent {
	s.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(s.box(), lessonPlain(phrase)) {
			s.Errorf("the box does not show %q:\n%s", phrase, s.frame())
		}
	}
	return s
}

func (s *lessonStudent) sees(phrase string, want bool) *lessonStudent {
	s.Helper()
	if strings.Contains(s.frame(), phrase) != want {
		s.Errorf("%q on the screen should be %v:\n%s", phrase, want, s.frame())
	}
	return s
}

func (s *lessonStudent) click(phrase string) *lessonStudent {
	s.Helper()
	s.sees(phrase, true)
	for y, line := range strings.Split(s.frame(), "\n") {
		if before, _, found := strings.Cut(line, phrase); found {
			s.send(tea.MouseClickMsg{X: text.Width(before), Y: y, Button: tea.MouseLeft})
			break
		}
	}
	return s
}

func (s *lessonStudent) holds(page *lesson.Page, c lesson.Condition) {
	s.Helper()
	if err := c.Unmet(s.lab); err != nil || s.lab.Err != nil {
		s.Errorf("%s: %v, %v", page.Title, err, s.lab.Err)
	}
}

func TestEveryLessonPlaysToItsEndAndFitsItsBox(t *testing.T) {
	all := lesson.Builtins()
	for n, l := range all {
		t.Run(l.Name, func(t *testing.T) {
			if err := lessonExplorer(t).model.Rehearse(l); err != nil {
				t.Error(err)
			}
			lessonTake(t, l, func(s *lessonStudent) {
				for i, page := range l.Pages {
					s.reads(l.Title, fmt.Sprintf("%d/%d", i+1, len(l.Pages)), page.Title, page.Text, page.Question, page.Task).reads(page.Choices...)
					s.sees("✓", false).holds(page, page.Check)
					if page.Goal != nil {
						s.press(page.Keys...).reads("✓ " + page.Task)
					} else {
						wrong := lessonLongestWrongChoice(page)
						s.press(string(rune('A'+wrong))).reads("✗ "+page.Choices[wrong], "✓ "+page.Choices[page.Right])
					}
					s.reads(page.Answer).holds(page, page.Then)
					s.press(".")
				}
				s.sees("Lessons", true).press("enter").reads(all[(n+1)%len(all)].Title, "1/")
			})
		})
	}
}

func lessonLongestWrongChoice(page *lesson.Page) int {
	wrong := slices.Delete(slices.Clone(page.Choices), page.Right, page.Right+1)
	return slices.Index(page.Choices, slices.MaxFunc(wrong, func(a, b string) int { return text.Width(a) - text.Width(b) }))
}

const lessonSample = `
== Guess
scene: line
zoom: fit
question: Up or down?
* It rises
- It falls
keys: right
answer: To 1.2.
== Try
task: Get low.
goal: cost < 1
keys: * right
answer: Well done.
`

func TestALessonsSceneWaitsForTheAnswer(t *testing.T) {
	lessonTake(t, lessonOf(t, lessonSample), func(s *lessonStudent) {
		s.press("+", "right", "enter", "s", "end").sees("step 0", true).sees("α 0.02", true).sees("Make your guess", true)
		s.press("6", "C", "d", "!").sees("✓", false).sees("Fit", true).sees("synthetic", false)
		s.click("It rises").reads("✓ It rises", "To 1.2.").sees("θ0 1.20000", true).sees("Make your guess", false)
		s.press("B").sees("✗", false).sees("step 1", true)
	})
}

func TestALowerCaseLetterAnswers(t *testing.T) {
	lessonTake(t, lessonOf(t, lessonSample), func(s *lessonStudent) {
		s.press("b", "enter").reads("✗ It falls").sees("α 0.02", true).sees("θ0 1.20000", true).sees("edits", false)
	})
}

func TestFormat1ScenesKeepTheirDefaults(t *testing.T) {
	l := lessonOf(t, `
== Adam has the set's α
scene: houses --solver adam
check: alpha = 0.10000
== The start is the origin
scene: --function x^2-y^2
check: theta0 = 0.0000
== Iters counts steps
scene: houses --solver gd,sgd --passes --iters 50
question: Which is closer?
* gd
- sgd
keys: end
then: behind2 > 1e6
`)
	if err := lessonExplorer(t).model.Rehearse(l); err != nil {
		t.Error(err)
	}
}

func TestALessonCanBeShownRetakenAndLeft(t *testing.T) {
	lessonTake(t, lessonOf(t, lessonSample), func(s *lessonStudent) {
		s.press("A", ".").reads("○ Get low.").sees("step 0", true).sees("Cost J", true)
		s.press("/", "right").click("show me").reads("✓ Get low.", "Well done.").sees("One way to do it: * →", true)
		s.press(",").reads("1/2", "B It falls").sees("α 0.02", true)
		s.press(".", "right", "esc").sees("Get low.", false).sees("step 1", true)
	})
}

func TestALessonsGoalIsNotMetOnOtherData(t *testing.T) {
	lessonTake(t, lessonOf(t, lessonSample), func(s *lessonStudent) {
		s.press(".").lab.Load(options.For([]string{"heights"}, ""))
		s.press("1", "end").sees("converged", true).reads("○ Get low.")
	})
}

func TestALongLessonPageIsReadWithNoLineSkipped(t *testing.T) {
	const lines = 40
	pages := "== Long\nscene: line\n"
	for i := range lines {
		pages += fmt.Sprintf("> verse %d.\n", i)
	}
	for _, width := range []int{80, 50} {
		lessonTake(t, lessonOf(t, pages+"== After"), func(s *lessonStudent) {
			s.send(tea.WindowSizeMsg{Width: width, Height: 24})
			seen := s.frame()
			for strings.Contains(s.frame(), "read on") {
				seen += s.press(".").frame()
			}
			for i := range lines {
				if !strings.Contains(seen, fmt.Sprintf("verse %d.", i)) {
					s.Errorf("line %d was never shown at width %d", i, width)
				}
			}
			s.press(".").reads("After")
		})
	}
}

func TestALessonsFalseClaimIsReportedByLine(t *testing.T) {
	for page, want := range map[string]string{
		"check: cost = 55.4":                           "cost = 55.4 does not hold: it is 55.333333",
		"check: cost = least":                          "cost = least does not hold",
		"check: theta7 < 1":                            "theta7 < 1 does not hold",
		"scene: --function bowl\ncheck: error1 < 1":    "error1 < 1 does not hold",
		"goal: step > 1\nkeys: right":                  "step > 1 does not hold: it is 1",
		"goal: step > 0\nkeys: right\nthen: alpha > 1": "alpha > 1 does not hold",
		"goal: step = 0\nkeys: r":                      "the goal is met before",
		"goal: step > 0":                               `a goal needs "keys:"`,
		"focus: ranking":                               `the Descent screen has no pane "ranking"`,
		"scene: line --y weight":                       "weight",
	} {
		err := lessonExplorer(t).model.Rehearse(lessonOf(t, "== Fine\nscene: line\n== Faulty\n"+page))
		if got := fmt.Sprint(err); !strings.HasPrefix(got, `line 4, page "Faulty": `) || !strings.Contains(got, want) {
			t.Errorf("%q: got %s, want %s", page, got, want)
		}
	}
}

func TestALessonsKeysOpenNoDialog(t *testing.T) {
	for _, screen := range options.Screens {
		page := "== Keys\nscene: line --iters 3\nscreen: " + screen + "\ngoal: step > 9\nkeys: " + strings.Join(lesson.Keys, " ")
		lessonTake(t, lessonOf(t, page+"\n== After"), func(s *lessonStudent) {
			s.press("!", ".").reads("After") // a dialog would have taken the full stop
		})
	}
}

func TestFormat1LessonsStillHold(t *testing.T) {
	l, err := lesson.Open("lesson/testdata/format1.txt", "")
	if err == nil {
		err = lessonExplorer(t).model.Rehearse(l)
	}
	if err != nil {
		t.Error(err)
	}
}

func TestTheLessonManualIsTrue(t *testing.T) {
	content, err := os.ReadFile("../docs/teaching.md")
	if err != nil {
		t.Fatal(err)
	}
	_, example, _ := strings.Cut(string(content), "```text\ndescent lesson 1\n")
	example, _, _ = strings.Cut(example, "```")
	if err := lessonExplorer(t).model.Rehearse(lessonOf(t, example)); err != nil {
		t.Error(err)
	}
	var wanted []string
	for _, name := range slices.Concat(lesson.Measures(), lesson.Panes, lesson.Keys) {
		wanted = append(wanted, "`"+name+"`")
	}
	for _, l := range lesson.Builtins() {
		wanted = append(wanted, "| `"+l.Name+"` | "+l.Title+" |")
	}
	for _, words := range wanted {
		if !strings.Contains(string(content), words) {
			t.Errorf("the manual lacks %s", words)
		}
	}
}
