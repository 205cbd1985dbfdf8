package lesson

import (
	"io/fs"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/descent/descent/tui/text"
)

func TestTheCourseIsWhole(t *testing.T) {
	var names []string
	right := map[int]int{}
	for _, l := range Builtins() {
		names = append(names, l.Name)
		for _, page := range l.Pages {
			if page.Question == "" && page.Goal == nil || page.Keys == nil || page.Answer == "" {
				t.Errorf("%s, %q: it needs a question or a goal, keys and an answer", l.Name, page.Title)
			}
			if page.Question != "" && page.Then == nil {
				t.Errorf("%s, %q: nothing checks the right choice", l.Name, page.Title)
			}
			if page.Question != "" {
				right[page.Right]++
			}
		}
	}
	if got := strings.Join(names, " "); got != "line step rate scaling normal start momentum local" {
		t.Errorf("the lessons are %s", got)
	}
	if total := right[0] + right[1] + right[2] + right[3]; 2*max(right[0], right[1], right[2]) > total {
		t.Errorf("always picking one letter would get most questions right: %v", right)
	}
}

var (
	// A digit that follows a letter is part of a name, as in θ0.
	figures    = regexp.MustCompile(`(?:^|[^\pL\d.])(-?\d+(?:\.\d+)?(?:e-?\d+)?)`)
	thousands  = regexp.MustCompile(`(\d),(\d{3})`)
	keyName    = regexp.MustCompile(string(text.KeyOn) + ".*?" + string(text.KeyOff))
	countWords = regexp.MustCompile(`(?i)\b(two|three|four|five|six|seven|eight|nine|ten)\b`)
	counts     = strings.Fields("zero one two three four five six seven eight nine ten")
)

func numbersIn(s string) (found []float64) {
	for _, match := range figures.FindAllStringSubmatch(s, -1) {
		x, _ := strconv.ParseFloat(match[1], 64)
		found = append(found, x)
	}
	return found
}

// unbacked returns the numbers that a page states, but neither sets nor checks.
// A wrong choice states nothing.
func unbacked(page *Page, scene string) []float64 {
	prose := []string{page.Title, page.Text, page.Question, page.Task, page.Answer}
	if page.Question != "" {
		prose = append(prose, page.Choices[page.Right])
	}
	said := keyName.ReplaceAllString(strings.ReplaceAll(strings.Join(prose, " "), "−", "-"), "")
	said = countWords.ReplaceAllStringFunc(thousands.ReplaceAllString(said, "$1$2"), func(word string) string {
		return strconv.Itoa(slices.Index(counts, strings.ToLower(word)))
	})
	backed := numbersIn(scene + " " + slices.Concat(page.Check, page.Goal, page.Then).String())
	return slices.DeleteFunc(numbersIn(said), func(x float64) bool { return slices.Contains(backed, x) })
}

func TestEveryNumberInTheProseIsSetOrChecked(t *testing.T) {
	paths, _ := fs.Glob(builtins, "lessons/*.txt")
	for i, l := range Builtins() {
		content, _ := builtins.ReadFile(paths[i])
		lines := strings.Split(string(content), "\n")
		for _, page := range l.Pages {
			scene := lines[page.Line] // the line under the title
			if !strings.HasPrefix(scene, "scene:") {
				scene = ""
			}
			if loose := unbacked(page, scene); len(loose) > 0 {
				t.Errorf("%s, line %d: nothing backs %v", paths[i], page.Line, loose)
			}
		}
	}
}

func TestALooseNumberIsCaught(t *testing.T) {
	page := parsed(t, "== P\nscene: line\nθ0 is −1.5 after 2,000 steps of 0.02, on three rows. Press [4].\ncheck: "+
		"theta0 = 1.5 and step = 2e3").Pages[0]
	if got := unbacked(page, "--alpha 0.02"); !slices.Equal(got, []float64{-1.5, 3}) {
		t.Errorf("found %v", got)
	}
}
