// Package check finds what explains a θ that differs from the expected one.
package check

import (
	"cmp"
	"math"
	"slices"

	"github.com/descent/descent/engine"
	"github.com/descent/descent/engine/data"
	"github.com/descent/descent/engine/solver"
)

// An Answer is a θ as someone typed it.
type Answer struct {
	Theta []float64
	Unit  []float64 // the value of each number's last digit
}

// Matches allows each number half a unit of its last digit, and the rounding of another program.
func (a Answer) Matches(theta []float64) bool {
	if len(theta) != len(a.Theta) {
		return false
	}
	for j, t := range theta {
		if !(math.Abs(t-a.Theta[j]) <= 0.51*a.Unit[j]+1e-10*math.Abs(t)) {
			return false
		}
	}
	return true
}

// Rough reports whether no number has three significant digits, so that much may match by chance.
func (a Answer) Rough() bool {
	for j, t := range a.Theta {
		if math.Abs(t) > 99.5*a.Unit[j] {
			return false
		}
	}
	return true
}

// Two explanations are no mistake in the code.
const (
	Correct   = "correct"
	OtherStep = "other-step"
)

// AtMinimum is the Step of a Match with the exact answer.
const AtMinimum = -1

// A Match is one way to arrive at an Answer.
type Match struct {
	Name    string
	Mistake *Mistake // nil for Correct and OtherStep
	Scaling data.Scaling
	Step    int
	// Limit is the α above which even a correct run diverges, if the run's α is above it, and else 0.
	Limit float64
}

// Explain replays the run, right and with each classic mistake, under each of the scalings, and
// returns whatever gives the answer. Without an α it can try only the exact answers. Without
// Iters, any step counts.
func Explain(p *engine.Problem, answer Answer, s engine.Settings, scalings []data.Scaling) ([]Match, error) {
	var matches []Match
	try := func(name string, mistake *Mistake) error {
		for _, s.Scaling = range scalings {
			step, found, err := replay(p, answer, s, mistake)
			if found {
				matches = append(matches,
					Match{name, mistake, s.Scaling, step, limitCrossed(p, s, step == AtMinimum && len(scalings) > 1)})
			}
			if found || err != nil {
				return err
			}
		}
		return nil
	}
	err := try(Correct, nil)
	correct := matches != nil
	for _, mistake := range Mistakes {
		err = cmp.Or(err, try(mistake.Name, mistake))
	}
	if !correct && s.Iters != engine.UntilConverged {
		s.Iters = engine.UntilConverged
		err = cmp.Or(err, try(OtherStep, nil))
	}
	return matches, err
}

// limitCrossed says nothing where the match does not tell which scaling was used.
func limitCrossed(p *engine.Problem, s engine.Settings, anyScaling bool) float64 {
	run, err := p.Start(s)
	if err != nil || anyScaling || !(run.Rate() > run.Limit()) {
		return 0
	}
	return run.Limit()
}

// replay looks for the answer along one run, which has no mistake if that is nil.
func replay(p *engine.Problem, answer Answer, s engine.Settings, mistake *Mistake) (step int, found bool, err error) {
	mistake = cmp.Or(mistake, &Mistake{})
	s.Mistake = nil
	if mistake.Spoil != nil {
		s.Mistake = &mistake.Mistake
	}
	if s.Mistake != nil && s.Solver != solver.GD || mistake.Arises != nil && !mistake.Arises(&s) {
		return 0, false, nil
	}
	run, err := p.Start(s)
	if err != nil {
		return 0, false, err
	}
	gives := func(position []float64) bool {
		if mistake.Reports == nil {
			return answer.Matches(run.Unscale(position))
		}
		return slices.ContainsFunc(mistake.Reports(run.Bowl, position), answer.Matches)
	}

	switch {
	case s.Mistake == nil && gives(run.Bowl.Solution()), mistake.Rest != nil && gives(mistake.Rest(run.Bowl)):
		return AtMinimum, true, nil
	case s.Alpha == engine.Auto:
		return 0, false, nil
	case s.Iters != engine.UntilConverged || s.Tol > 0:
		run.Finish()
		return run.Step(), gives(run.Position()), nil
	}
	for patience := min(max(50_000_000/run.Work(), 20), 200_000); !run.Ended() && run.Step() < patience; {
		run.Advance(1)
		if gives(run.Position()) {
			return run.Step(), true, nil
		}
	}
	return 0, false, nil
}
