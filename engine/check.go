package engine

import (
	"math"
	"slices"

	"github.com/descent/descent/engine/linear"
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
	Scaling linear.Scaling
	Step    int
}

// Check replays the run, right and with each classic mistake, under each of the scalings, and
// returns whatever gives the answer. Without an α it can try only the exact answers. Without
// Iters, any step counts.
func (p *Problem) Check(answer Answer, s Settings, scalings []linear.Scaling) ([]Match, error) {
	var matches []Match
	for _, mistake := range slices.Concat([]*Mistake{nil}, Mistakes) {
		for _, scaling := range scalingsFor(mistake, scalings) {
			s.Scaling = scaling
			step, found, err := p.replay(answer, s, mistake)
			if err != nil {
				return nil, err
			}
			if found {
				match := Match{Correct, mistake, scaling, step}
				if mistake != nil {
					match.Name = mistake.Name
				}
				matches = append(matches, match)
				break
			}
		}
	}
	if s.Iters == UntilConverged || len(matches) > 0 && matches[0].Name == Correct {
		return matches, nil
	}
	s.Iters = UntilConverged
	for _, s.Scaling = range scalings {
		if step, found, _ := p.replay(answer, s, nil); found {
			return append(matches, Match{OtherStep, nil, s.Scaling, step}), nil
		}
	}
	return matches, nil
}

// scalingsFor keeps the scalings under which a mistake can happen.
func scalingsFor(m *Mistake, scalings []linear.Scaling) []linear.Scaling {
	switch {
	case m != nil && m.Scaling != "" && slices.Contains(scalings, linear.Std):
		return []linear.Scaling{m.Scaling}
	case m != nil && m.Scaling != "":
		return nil
	case m != nil && m.Name == "scaled-units":
		return slices.DeleteFunc(slices.Clone(scalings), func(s linear.Scaling) bool { return s == linear.None })
	}
	return scalings
}

// replay looks for the answer along one run.
func (p *Problem) replay(answer Answer, s Settings, mistake *Mistake) (step int, found bool, err error) {
	read := (*linear.Model).Unscale
	if s.Mistake = nil; mistake != nil && mistake.Read != nil {
		read = mistake.Read
	} else if s.Mistake = mistake; mistake != nil && (s.Solver != solver.GD || s.NoIntercept && mistake.Name == "no-intercept") {
		return 0, false, nil
	}
	run, err := p.Start(s)
	if err != nil {
		return 0, false, err
	}
	gives := func(position []float64) bool {
		theta := read(run.Model, position)
		if mistake == nil || mistake.Name != "no-intercept" {
			return answer.Matches(theta)
		}
		// With no column of ones there is no θ0 to report, and the slopes may be in either units.
		return answer.Matches(theta) || answer.Matches(theta[1:]) || answer.Matches(position) || answer.Matches(position[1:])
	}

	switch {
	case s.Mistake == nil && gives(run.Model.Solution()):
		return AtMinimum, true, nil
	case s.Mistake != nil && mistake.Name == "no-intercept":
		s.NoIntercept, s.Scaling = true, linear.None
		if through, err := (&Problem{Data: p.Data}).Model(s); err == nil && gives(run.Model.Scale(slices.Concat([]float64{0}, through.Exact.Theta))) {
			return AtMinimum, true, nil
		}
	}
	if s.Alpha == Auto {
		return 0, false, nil
	}
	if s.Iters != UntilConverged || s.Tol > 0 {
		run.Finish()
		return run.Step(), gives(run.Position()), nil
	}
	for patience := run.trialSteps(50_000_000, 200_000); !run.Ended() && run.Step() < patience; {
		if run.Advance(1); gives(run.Position()) {
			return run.Step(), true, nil
		}
	}
	return 0, false, nil
}
