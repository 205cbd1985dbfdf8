package screen_test

import (
	"image"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"github.com/descent/descent/tui/chart"
	"github.com/descent/descent/tui/options"
	"github.com/descent/descent/tui/screen"
	"github.com/descent/descent/tui/study"
	"github.com/descent/descent/tui/theme"
)

func screensOf(t *testing.T, o options.Options) []*screen.Screen {
	t.Helper()
	set, err := study.Open(o)
	if err != nil {
		t.Fatal(err)
	}
	screens := screen.All(set)
	for _, s := range screens {
		if s.Prepare != nil {
			s.Prepare()
		}
	}
	if err := set.Settle(); err != nil {
		t.Fatal(err)
	}
	return screens
}

func drawn(s *screen.Screen, width, height int) string {
	c := chart.New(width, height, theme.Theme{})
	s.Draw(c)
	return ansi.Strip(c.String())
}

func TestASmallWindowShowsTwoChartsAtATimeBesideTheNumbers(t *testing.T) {
	s := screensOf(t, options.For([]string{"heights"}, ""))[0]
	first, second := []string{"Fit ", "Cost J "}, []string{"Contour ", "Parameters "}
	for presses, want := range [][]string{first, first, second, second, second, first} {
		shown := drawn(s, 80, 20)
		for _, words := range append(want, "step 0", "θ1", "α 0.07") {
			if !strings.Contains(shown, words) || strings.Count(shown, "╭") != 3 {
				t.Fatalf("after %d moves of the focus, want three boxes and %q:\n%s", presses, words, shown)
			}
		}
		s.Cycle(1)
	}
	if shown := drawn(s, 120, 32); strings.Count(shown, "╭") != 5 {
		t.Errorf("a large window has\n%s", shown)
	}
}

func TestThePaneWithTheFocusIsAlwaysOnShow(t *testing.T) {
	for _, o := range []options.Options{options.For([]string{"houses"}, ""), options.For(nil, "saddle")} {
		for _, s := range screensOf(t, o) {
			for _, size := range []image.Point{{40, 12}, {60, 20}, {80, 20}, {100, 26}, {160, 50}} {
				for range s.Panes {
					s.Cycle(1)
					drawn(s, size.X, size.Y)
					if s.At(image.Pt(size.X-1, size.Y-1)) == nil || !covers(s, size) {
						t.Errorf("%s at %v has a gap, or hides the focus", s.Title, size)
					}
				}
			}
		}
	}
}

func covers(s *screen.Screen, size image.Point) bool {
	for cell := range size.X * size.Y {
		if s.At(image.Pt(cell%size.X, cell/size.X)) == s.Focused() {
			return true
		}
	}
	return false
}
