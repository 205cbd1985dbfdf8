package check_test

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"testing"

	"github.com/descent/descent/engine"
	"github.com/descent/descent/engine/check"
	"github.com/descent/descent/engine/data"
	"github.com/descent/descent/engine/internal/sample"
)

func finish(t *testing.T, p *engine.Problem, s engine.Settings) *engine.Run {
	t.Helper()
	run, err := p.Start(s)
	if err != nil {
		t.Fatal(err)
	}
	run.Finish()
	return run
}

func fiveDigits(theta []float64) (a check.Answer) {
	for _, t := range theta {
		rounded, _ := strconv.ParseFloat(fmt.Sprintf("%.4e", t), 64)
		a.Theta, a.Unit = append(a.Theta, rounded), append(a.Unit, math.Pow(10, math.Floor(math.Log10(math.Abs(t)))-4))
	}
	return a
}

func TestCheckNamesEachMistake(t *testing.T) {
	for seed := range uint64(5) {
		p := &engine.Problem{Data: sample.Noisy(seed, 30, 2+int(seed%2))}
		s := engine.Defaults()
		s.Alpha, s.Iters = 0.02, 25
		names := func(theta []float64) (names []string) {
			matches, err := check.Explain(p, fiveDigits(theta), s, data.Scalings)
			if err != nil {
				t.Fatal(err)
			}
			for _, m := range matches {
				names = append(names, m.Name)
			}
			return names
		}
		with := func(change func(*engine.Settings)) *engine.Run {
			changed := s
			change(&changed)
			return finish(t, p, changed)
		}
		right := finish(t, p, s)
		reversed := right.Theta()
		slices.Reverse(reversed)
		answers := map[string][]float64{
			"correct":        right.Theta(),
			"scaled-units":   right.Position(),
			"reversed":       reversed,
			"population-std": with(func(s *engine.Settings) { s.Scaling = data.PopulationStd }).Position(),
			"other-step":     with(func(s *engine.Settings) { s.Iters-- }).Theta(),
			"no-intercept":   with(func(s *engine.Settings) { s.Scaling, s.NoIntercept = data.None, true }).Theta(),
			"no-half":        with(func(s *engine.Settings) { s.Alpha *= 2 }).Theta(),
			"no-mean":        with(func(s *engine.Settings) { s.Alpha *= 30 }).Theta(),
			"wrong-sign":     with(func(s *engine.Settings) { s.Mistake = check.Runnable()[3] }).Theta(),
			"sequential": with(func(s *engine.Settings) {
				s.Scaling, s.Mistake = data.None, check.Runnable()[0]
			}).Theta(),
		}
		for want, theta := range answers {
			if got := names(theta); len(got) == 0 ||
				got[0] != want && (want != "no-mean" || !slices.Contains(got, want)) {
				t.Errorf("seed %d: %s was named %v", seed, want, got)
			}
		}
		if got := names(sample.Noisy(seed+99, len(reversed), 1).Y); got != nil {
			t.Errorf("seed %d: a random θ was named %v", seed, got)
		}
	}
}
