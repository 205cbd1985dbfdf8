package engine

import (
	"math"

	"github.com/descent/descent/engine/surface"
	"gonum.org/v1/gonum/floats"
)

// Status is how a run is moving, in a word.
type Status string

// The statuses.
const (
	Ready       Status = "ready"
	Descending  Status = "descending"
	Crawling    Status = "crawling"
	Oscillating Status = "oscillating"
	Diverging   Status = "diverging"
	Converged   Status = "converged"
)

// A Diagnosis is what can be measured about a run where it stands.
type Diagnosis struct {
	Status Status
	// Growth is the factor by which each of the next two steps multiplies J − J*.
	Growth float64
	// Rises says that J goes up on the first of them, and Reverses that θ turns back on the second.
	Rises, Reverses bool
	// LookedBack says that steps are slow, so Growth, Rises and Stride are those of the last ones.
	LookedBack bool
	// RightAngle says that the second step is square to the first.
	RightAngle bool
	// Stride is the most that the next step moves any parameter.
	Stride float64
	// StepsToGo is a forecast: +Inf if the run will not arrive, NaN if no formula tells.
	StepsToGo float64

	// Where there is an exact θ: the coefficient that is furthest off, its value and the exact one in the
	// data's units, and its error as a share of the exact one.
	Worst            int
	Now, Goal, Share float64

	// On a function: the lie of the land, and why the next step would leave the domain.
	Ground surface.Ground
	Fault  string
}

// crawl is the Growth above which progress is too slow to see.
const crawl = 0.98

// Diagnose looks two steps ahead, without moving the run.
func (r *Run) Diagnose() Diagnosis {
	d := Diagnosis{StepsToGo: r.forecast()}
	if r.Heavy() || (r.bend != nil || r.Batches != nil) && r.work > 1_000_000 {
		r.lookBack(&d)
	} else {
		r.lookAhead(&d)
	}
	if r.Bowl != nil {
		d.Worst, d.Now, d.Goal, d.Share = r.arrival.Off(r.state.Theta)
	} else if r.Exact() != nil {
		d.Worst, d.Now, d.Goal, d.Share = r.Convex.Off(r.state.Theta)
	}
	if r.Function != nil {
		d.Ground = r.Function.Ground(r.state.Theta, r.state.Gradient)
	}
	if r.Ending() == LeftDomain {
		_, next := r.Peek()
		d.Fault = r.fault(next.Theta)
	}

	step := r.state.Step
	switch {
	case r.Ending() == Overflow:
		d.Status = Diverging
	case r.Arrived():
		d.Status, d.StepsToGo = Converged, 0
	case step == 0:
		d.Status = Ready
	case r.diverging(d):
		d.Status = Diverging
	case r.Batches != nil && (step-r.lowestAt > 8+step/8 || r.gap > r.startGap):
		d.Status = Oscillating
	case r.Batches != nil: // single steps are too noisy to judge by
		d.Status = Descending
	case d.Rises || d.Reverses && !r.Solver.NoAlpha || r.swingsBack():
		d.Status = Oscillating
	case r.crawls(d) || d.Ground == surface.Plateau || d.Ground == surface.Saddle:
		d.Status = Crawling
	default:
		d.Status = Descending
	}
	return d
}

// crawls reports whether progress is too slow to see. A rule with a memory also slows for a moment at the end of
// each swing, so it must have been slow for a while, and not be about to arrive.
func (r *Run) crawls(d Diagnosis) bool {
	const while, soon = 16, 200
	if r.Network != nil { // with no least J to close on, it crawls only if J itself all but stands still
		return d.Growth > 1-1e-7
	}
	slow := d.Growth > crawl && r.KnowsLeast()
	if !slow || r.Solver.Memory() == 0 {
		return slow
	}
	i := r.saved - 1
	for i > 0 && r.history.saves[i].step > r.state.Step-while {
		i--
	}
	then := r.history.saves[i]
	return r.gap >= then.gap*math.Pow(crawl, float64(r.state.Step-then.step)) && !(d.StepsToGo < soon)
}

// lookAhead measures the next two steps.
func (r *Run) lookAhead(d *Diagnosis) {
	s, gap, steps := r.scout(), r.gap, 0
	theta := s.state.Theta
	move, lastMove := make([]float64, len(theta)), make([]float64, len(theta))
	for steps < 2 && (steps == 0 || math.Abs(gap) > 1e-12*math.Abs(r.gap)) { // past that, it is all rounding
		copy(move, theta)
		finite := s.step()
		floats.SubTo(move, theta, move)
		length := floats.Norm(move, 2)
		if steps == 0 {
			d.Stride = floats.Norm(move, math.Inf(1))
			d.Rises = !(s.gap <= gap+1e-12*math.Abs(gap)) && (r.Function == nil || !math.IsNaN(s.gap))
		}
		cosine := floats.Dot(move, lastMove) / length / floats.Norm(lastMove, 2)
		d.Reverses = cosine < -0.01 && length > 1e-13*floats.Norm(theta, 2)
		d.RightAngle = math.Abs(cosine) < 1e-4
		if !finite {
			break
		}
		gap, move, lastMove = s.gap, lastMove, move
		steps++
	}
	d.Growth = 1
	if steps > 0 && r.gap > 0 && gap >= 0 {
		d.Growth = math.Pow(gap/r.gap, 1/float64(steps))
	}
}

// lookBack measures the last two saves instead, where steps are too slow to take for a frame.
func (r *Run) lookBack(d *Diagnosis) {
	d.Growth, d.LookedBack = 1, true
	if r.saved < 2 {
		return
	}
	marks, positions := r.history.saves[r.saved-2:r.saved], r.Lately()
	before, after := positions[len(positions)-2], positions[len(positions)-1]
	steps := float64(marks[1].step - marks[0].step)
	if marks[0].gap > 0 {
		d.Growth = math.Pow(marks[1].gap/marks[0].gap, 1/steps)
	}
	d.Rises = marks[1].gap > marks[0].gap*(1+1e-12)
	d.Stride = floats.Distance(before, after, math.Inf(1)) / steps
}

// swingsBack reports whether the run is returning from an overshoot: of a solver with a memory, over a corner, or
// of a bounce to above the start.
func (r *Run) swingsBack() bool {
	return (r.Solver.UsesBeta || r.Solver.Adaptive || r.Cornered()) && r.gap > r.lowest ||
		r.OnlyBounces() && r.gap > r.startGap
}

func (r *Run) diverging(d Diagnosis) bool {
	switch {
	case r.plain(): // on a bowl, J rises only if α is over the limit
		return r.StepRate() > r.Limit() && d.Rises
	case r.theory() != nil:
		return r.StepRate() > r.Limit() && d.Rises && r.gap > r.startGap
	case r.Mistake != nil:
		return d.Growth > 1 && r.gap > r.startGap
	case r.Solver.Adaptive:
		return r.blownUp()
	case r.Function != nil: // thrown out of sight, falling out of sight, or on its way up
		w := r.Function.Window
		far := floats.Distance(r.state.Theta, r.Origin(), 2) > 100*(w.Right-w.Left)
		thrown := r.blownUp() && d.Growth > 1 && (len(r.Changes) == 0 || r.climbs()) // a later α may bring it back
		return far && (thrown || r.Function.FarBelow(r.Cost())) || d.Rises && r.climbs()
	case r.Batches != nil:
		return r.blownUp() && r.RowsMayOvershoot(r.StepRate())
	}
	return r.blownUp() && !(r.StepRate() < r.LimitHere()) // under it again, J is on its way back
}

// Outcome is the status of a finished run: "converged", "diverged" or "stopped".
func (d Diagnosis) Outcome() string {
	switch d.Status {
	case Converged:
		return "converged"
	case Diverging:
		return "diverged"
	}
	return "stopped"
}

// StatusWord is the status, or the Outcome of a run that has ended on its way down or has been given up.
func (r *Run) StatusWord(d Diagnosis) string {
	givenUp := r.Ending() != ItersDone && r.Ending() != TolMet && !r.Classic
	if r.Ended() && (d.Status == Descending || givenUp) {
		return d.Outcome()
	}
	return string(d.Status)
}
