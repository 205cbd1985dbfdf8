package coach_test

import (
	"math"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/descent/descent/engine"
	"github.com/descent/descent/tui/coach"
	"github.com/descent/descent/tui/text"
	"gonum.org/v1/gonum/floats"
)

// examples are scenes with the rule that must speak, and words that it must say.
var examples = map[string][]string{
	"heights --solver momentum --alpha 0.01 --step 12":                             {"momentum swings", "--beta 0.94"},
	"heights --solver adam --alpha 0.1 --step 40":                                  {"adaptive swings", "by 0.01"},
	"--function ravine --alpha 0.041 --step 5":                                     {"thrown out"},
	"--function bowl --alpha 0.001 --step 5":                                       {"tiny steps", "--alpha 0.01"},
	"--function ravine --alpha 0.004 --step 200":                                   {"gentle floor"},
	"--function saddle --step 200":                                                 {"falls away"},
	"--function (x-10)^2+y^2 --step 999":                                           {"minimum", "(10, 0)"},
	"--function x^2+y^2":                                                           {"ready on a slope"},
	"--function x^2+y^2 --start 0,0":                                               {"starts in a valley"},
	"--function abs(x)+2*abs(y)+0.1*x*y --start 2,3 --solver linesearch --step 50": {"kink"},
	"--function saddle --start 1,0 --step 20000":                                   {"stuck on a saddle"},
	"--function -x^2-y^2 --start 0,0 --step 1":                                     {"stuck on a hilltop"},
	"--function 0*x+1 --step 1":                                                    {"level ground"},
	"--function log(x)+y^2 --step 999":                                             {"leaves the domain"},
	"--function abs(x)+abs(y) --alpha 0.3 --step 99999":                            {"hops"},
	"--function (x/3)^4-2*(x/3)^2+x/6+(y/3)^2 --start 4,3 --step 9999":             {"local minimum"},
	"--function sqrt(1+x^2)+sqrt(1+y^2) --start 2,2 --solver newton --step 3":      {"flies off"},
	"--function (x/3)^4-2*(x/3)^2+x/6+(y/3)^2 --alpha 2 --solver nesterov --beta 0.5 --warmup 10 --step 40": {
		"swings",
	},
	"--function abs(x)+2*abs(y)+0.1*x*y --alpha 4 --warmup 10 --step 1": {
		"swings",
	},
	"heights --scale std --alpha 2 --warmup 10 --step 12":  {"past the limit by luck"},
	"sparse --alpha 1e-9 --warmup 10 --step 300":           {"crawls", "--alpha best"},
	"exams --alpha 4000 --warmup 10 --lambda 0.1 --step 1": {"thrown up"},
	"heights --alpha 0.001 --alpha-at 100:0.07 --iters 50 --step 50": {
		"steps done, with a forecast", "About 2,800",
	},
	"heights --alpha-at 100:0.08 --step 5":                             {"will cross the limit"},
	"heights --alpha 0.08 --alpha-at 9:0.01 --step 5":                  {"over the limit for now"},
	"heights --scale std --alpha 2 --step 5":                           {"at the limit"},
	"heights --alpha 1e300 --step 1":                                   {"overflows at once"},
	"heights --solver adam --alpha 1e300 --step 1":                     {"too large to hold"},
	"heights --tol 1e-6 --step 9999":                                   {"flat cost"},
	"collinear --alpha 0.4 --lambda 0.1 --step 3":                      {"descends", "About 3"},
	"--function rosenbrock --solver newton --step 2":                   {"newton"},
	"heights --solver sgd --alpha 0.06 --start 0.75,0.06 --step 9":     {"rows throw J up"},
	"line --alpha 1e-18 --start 0,0 --step 1":                          {"no longer falls"},
	"--function abs(x)+abs(y) --solver linesearch --step 99":           {"minimum"},
	"--function exp(x)+exp(y) --solver newton --start 1,1 --step 2000": {"level ground"},
	"heights --alpha 0.08 --decay 0.1 --step 5000": {
		"hardly falls", "--decay 0 --alpha best",
	},
	"heights --solver linesearch --step 1":                            {"line search"},
	"testdata/level.csv --step 9999":                                  {"constant target"},
	"exams --alpha 1e12 --step 2":                                     {"cannot settle", "cannot blow up"},
	"exams --alpha 12 --step 0":                                       {"over the limit here", "moves"},
	"exams --lambda 1e5 --holdout 0.3 --solver newton --step 99":      {"no better than the commonest class"},
	"sparse --loss absolute --alpha 1e-9 --step 99999999":             {"gave up", "--alpha"},
	"heights --schedule cosine --iters 300 --step 300":                {"steps done", "cosine schedule's 300"},
	"exams --step 99999":                                              {"accuracy"},
	"exams --lambda 10 --alpha 50 --step 20":                          {"the ridge overshoots"},
	"exams --lambda 10 --solver nesterov --alpha 18 --step 40":        {"the ridge overshoots"},
	"exams --loss squared --alpha auto --step 9999":                   {"least squares on classes", "--loss logistic"},
	"exams --loss squared --solver normal --step 1":                   {"least squares on classes", "--solver newton"},
	"exams --scale none --alpha auto --step 300":                      {"crawls", "--scale std"},
	"testdata/apart.csv --y passed --step 50":                         {"separable", "--lambda 1"},
	"flowers --alpha 1000 --decay 0.1 --step 2":                       {"thrown up"},
	"sparse --step 9999":                                              {"the lasso's zeros", "17 of 20"},
	"sparse --alpha 3 --step 30":                                      {"diverging"},
	"outlier --loss huber --scale std --alpha auto --step 9999":       {"beside least squares"},
	"outlier --loss absolute":                                         {"ready, beside least squares"},
	"outlier --loss absolute --scale std --alpha 0.1 --step 999999":   {"hops about a corner", "--decay"},
	"collinear --loss huber --alpha auto --step 99999":                {"one of many minima"},
	"collinear --penalty lasso --lambda 1 --start 0,1,0 --step 99999": {"another minimum"},
	"wave --loss huber --degree 20 --alpha auto --step 3":             {"no exact answer", "--lambda 1"},
	"exams --solver newton --start -9,0.3,0.3 --step 3":               {"runs away"},
	"outlier --loss huber --alpha 1e-9 --step 99999999":               {"gave up"},
	"--function ravine --alpha 0.3 --decay 0.001 --step 5":            {"thrown out, with decay"},
	"line --start 3,7":                                                {"starts at the minimum"},
	"line --alpha 1e-30 --step 1":                                     {"lost in rounding"},
	"line --solver adam --alpha 1e-30 --step 99999":                   {"no longer moves"},
	"line --mistake no-intercept --step 99999":                        {"bug rests"},
	"outlier --holdout 0.3 --seed 3 --step 99999": {
		"held-out rows fare worse", "One of those, with y -5",
	},
	"wave --degree 12 --holdout 0.5 --solver normal --step 1": {
		"held-out rows fare worse", "fits noise",
	},
}

func TestEachClaimIsTrueAndEachFixHelps(t *testing.T) {
	var lock sync.Mutex
	spoke, fixes := map[string]bool{}, 0
	judge := func(t *testing.T, m moment) {
		says := m.ForKeys()
		if len(text.Wrap(says, 77)) > 2 || regexp.MustCompile(`NaN|Inf|%!| – |\[`).MatchString(says+m.Flags) {
			t.Errorf("it does not fit two lines, or is garbled: %v", m)
		}
		if !claims[m.Rule](m) {
			t.Errorf("it is false: %v", m)
		}
		if m.Edit != nil && !m.helps(m.byKeys(t)) {
			t.Errorf("its keys do not help: %v", m)
		}
		if m.Edit != nil && m.Ended() && !m.helps(m.byFlags(t)) {
			t.Errorf("its flags do not help: %v", m)
		}
		lock.Lock()
		defer lock.Unlock()
		spoke[m.Rule] = true
		if m.Edit != nil {
			fixes++
		}
	}
	for line, want := range examples {
		o := sceneOf(t, strings.Fields(line)...)
		m := momentOf(t, problemOf(t, o), o, o.Step)
		judge(t, m)
		if m.Rule != want[0] || len(want) > 1 && !strings.Contains(m.ForFlags(), want[1]) {
			t.Errorf("want %q: %v", want, m)
		}
	}
	for _, m := range madeMoments(t) {
		judge(t, m)
	}
	sweep(t, judge)
	sweepNetworks(t, judge)
	for _, rule := range coach.Rules {
		if !spoke[rule.Name] {
			t.Logf("%q did not speak", rule.Name)
		}
	}
	if len(spoke) < len(coach.Rules)-3 || fixes < 200 {
		t.Errorf("only %d rules of %d spoke, with %d fixes", len(spoke), len(coach.Rules), fixes)
	}
}

func TestEachRuleHasItsClaimChecked(t *testing.T) {
	for _, rule := range coach.Rules {
		if claims[rule.Name] == nil {
			t.Errorf("nothing checks %q", rule.Name)
		}
	}
}

// byKeys does what the explorer does with a fix.
func (m moment) byKeys(t *testing.T) *engine.Run {
	s := m.Settings
	if len(s.Changes) > 0 {
		s.Alpha, s.Changes = engine.Rate(m.FirstRate()), nil
		if !m.Solver.NoAlpha {
			s.Alpha = engine.Rate(m.Rate())
		}
	}
	s.Iters = engine.UntilConverged
	m.Edit(&s)
	restarts := m.Restarts || m.Ended() || m.Step() == 0
	if !restarts {
		s = s.Retuned(s.Alpha)
	}
	run, err := m.Problem.Start(s)
	if err != nil {
		t.Fatal(err)
	}
	if restarts {
		return run
	}
	goingOn := m.after(0, untilConverged)
	goingOn.SetAlpha(run.FirstRate())
	return goingOn
}

var advisedFlag = regexp.MustCompile(`--([a-z]+) ([\w.+-]*\w)`)

// byFlags reads the flags out of the sentence, as a user would.
func (m moment) byFlags(t *testing.T) *engine.Run {
	o := m.scene
	o.Iters, o.Horizon = engine.UntilConverged, m.Horizon
	for _, match := range advisedFlag.FindAllStringSubmatch(m.Flags, -1) {
		if err := o.Set(match[1], match[2]); err != nil {
			t.Fatal(err)
		}
	}
	if strings.Contains(m.Flags, "--alpha-at") {
		o.Changes = nil
	}
	return momentOf(t, m.Problem, o, 0).Run
}

// helps says whether a run arrives sooner or has more digits of J from here on than the moment's own, or does better
// on the held-out rows if that was the fault, or has the probabilities or the least J that it lacked.
// A run that has ended stays as it is.
func (m moment) helps(other *engine.Run) bool {
	if m.Network != nil && other.Iters == engine.UntilConverged {
		return m.cures(other)
	}
	if other.Degree != m.Degree {
		return other.Bowl.TestCost(other.Bowl.Solution()) < m.TestCost()
	}
	switch {
	case other.Iters != engine.UntilConverged:
		other.Finish()
		return other.TestCost() < m.TestCost()
	case other.Loss != m.Loss:
		other.Advance(100)
		chances := other.Data.Chances(other.Position(), m.Data.Train.Row(0))
		return floats.Min(chances) >= 0 && about(floats.Sum(chances), 1)
	case other.Lambda != m.Lambda:
		return other.KnowsLeast() && !m.KnowsLeast()
	}
	if m.Function != nil && !m.Function.Bounded { // there is no gap to close
		other.Advance(200)
		return !blowsUp(other) || other.Gap() < other.StartGap()
	}
	own := m.Clone()
	if !m.Ended() {
		own = m.after(0, untilConverged)
	}
	for _, horizon := range []int{2000, 30_000, 2_000_000} {
		theirs, ours := other.Clone(), own.Clone()
		more := digits(theirs, horizon) > digits(ours, horizon)
		if more || theirs.Arrived() && ours.Arrived() && theirs.Step()-other.Step() < ours.Step()-own.Step() {
			return true
		}
	}
	return false
}

// digits is how many digits of the first gap have been closed, on average over the next steps.
func digits(run *engine.Run, steps int) (mean float64) {
	const looks = 500
	for range looks {
		run.Advance(steps / looks)
		if run.Ending() == engine.Arrived {
			mean += 20.0 / looks
		} else {
			mean += min(-math.Log10(run.Gap()/run.StartGap()), 20) / looks
		}
	}
	return mean
}
