package coach_test

import (
	"fmt"
	"math"
	"regexp"
	"strings"
	"testing"

	"github.com/descent/descent/datasets"
	"github.com/descent/descent/engine"
	"github.com/descent/descent/engine/linear"
	"github.com/descent/descent/engine/solver"
	"github.com/descent/descent/engine/surface"
	"github.com/descent/descent/tui/coach"
	"github.com/descent/descent/tui/options"
	"github.com/descent/descent/tui/text"
)

// eachMoment visits many runs at several steps.
func eachMoment(t *testing.T, visit func(name string, run *engine.Run, says string)) {
	var scenes []options.Options
	for _, b := range datasets.Builtins {
		for _, scaling := range []linear.Scaling{linear.None, linear.Std} {
			o := options.For([]string{b.Name}, "")
			o.Scaling = scaling
			scenes = append(scenes, o)
		}
	}
	for _, p := range surface.Presets {
		scenes = append(scenes, options.For(nil, p.Name))
	}
	for _, o := range scenes {
		source, err := o.Open(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		for _, o.Solver = range solver.Rules {
			for _, o.Alpha = range []engine.Rate{1e-9, 0.003, 0.07, 0.4, 1.9, 1e300} {
				if o.Solver.NeedsData && o.Function != "" || o.Solver.NoAlpha && o.Alpha != 0.07 {
					continue
				}
				run, err := source.Problem.Start(o.Settings)
				if err != nil {
					t.Fatal(err)
				}
				for _, step := range []int{0, 1, 7, 60, 900} {
					run.Seek(step)
					name := fmt.Sprintf("%s at step %d", o.CommandLine(), run.Step())
					visit(name, run, coach.Run(run, run.Diagnose()).ForKeys())
				}
			}
		}
	}
}

func TestAdviceFitsTwoLines(t *testing.T) {
	digits, seen := regexp.MustCompile(`[-\d.,e]*\d`), map[string]bool{}
	eachMoment(t, func(name string, _ *engine.Run, says string) {
		if kind := digits.ReplaceAllString(says, ""); !seen[kind] && (len(text.Wrap(says, 77)) > 2 || regexp.MustCompile(`NaN|Inf|%!| – |\[`).MatchString(says)) {
			seen[kind] = true
			t.Errorf("%s: %s", name, says)
		}
	})
}

// Each prediction of the coach's is put to the test, by taking the steps.
func TestAdviceComesTrue(t *testing.T) {
	tried := map[string]int{}
	eachMoment(t, func(name string, run *engine.Run, says string) {
		// later is the gap many steps on, or +Inf if J overflows before then.
		later := func(edit func(*engine.Settings)) float64 {
			s := run.Settings
			edit(&s)
			again, err := run.Problem.Start(s)
			if err != nil {
				t.Fatal(err)
			}
			if again.Seek(run.Step() + 5000); again.Ending() == engine.Overflow {
				return math.Inf(1)
			}
			return again.Gap()
		}
		for claim, holds := range map[string]func() bool{
			"will diverge":                  func() bool { return later(func(*engine.Settings) {}) > run.StartGap() },
			"overshoots more than the last": func() bool { return later(func(*engine.Settings) {}) > run.Gap() },
			"and J grows":                   func() bool { return later(func(*engine.Settings) {}) > run.StartGap() },
			"lift the limit":                func() bool { return later(func(s *engine.Settings) { s.Scaling = linear.Std }) < run.StartGap() },
			"to cross the limit": func() bool {
				return later(func(s *engine.Settings) { s.Alpha = engine.Rate(engine.LadderUp(run.Rate())) }) > run.StartGap()
			},
			"by rounding alone": func() bool { return run.Gap() < 1e-12*run.StartGap() },
			"to 8 digits,":      func() bool { return run.Diagnose().Share < 1e-8 },
			"falls without end": func() bool { return !run.Function.Bounded },
		} {
			if strings.Contains(says, claim) {
				if tried[claim]++; !holds() {
					t.Errorf("%s: %s", name, says)
				}
			}
		}
	})
	if len(tried) < 7 {
		t.Errorf("only these claims came up: %v", tried)
	}
}
