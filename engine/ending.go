package engine

import (
	"math"

	"github.com/descent/descent/engine/solver"
)

// An Ending is the reason why a run takes no more steps.
type Ending int

// The endings.
const (
	NotEnded   Ending = iota
	Arrived           // θ is at the minimum
	ItersDone         // it took the steps asked for
	TolMet            // a step changed J by less than Tol
	Spent             // the budget of arithmetic ran out
	Hopeless          // the forecast is far beyond that budget
	Settled           // J had long stopped reaching new lows
	Levelled          // a network's J hardly fell while the steps doubled
	Separated         // J has no least value to arrive at, and θ would grow for ever
	Overflow          // the next J would not be a finite number
	LeftDomain        // the next θ would be outside the function's domain
)

// budget is how many multiplications a run may spend: a few seconds' worth. On very many rows,
// it is given 1,000 passes over them instead, or for a network up to 200.
func (r *Run) budget() int {
	if r.Network != nil {
		return max(4_000_000_000, min(200*r.evalWork, 25_000_000_000), 5*r.evalWork)
	}
	if r.Convex != nil && r.Batches == nil { // a loss's logs and branches are slower than a bowl's sums
		return max(3_000_000_000, 1000*r.evalWork)
	}
	return max(10_000_000_000, 1000*r.evalWork)
}

// Ending is NotEnded unless the run stands at its last step.
func (r *Run) Ending() Ending {
	if r.state.Step < r.last {
		return NotEnded
	}
	return r.ending
}

// Ended reports whether the run stands at its last step.
func (r *Run) Ended() bool { return r.Ending() != NotEnded }

// Halted reports whether the run ended because its next step has no finite cost.
func (r *Run) Halted() bool { return r.Ending() == Overflow || r.Ending() == LeftDomain }

// stoppedShort reports whether the run has ended where more steps might have lowered J.
func (r *Run) stoppedShort() bool {
	return r.Ended() && !r.Halted() && r.Ending() != Arrived && math.Abs(r.gap) > 1e-15*math.Abs(r.startGap)
}

// review notes the progress of a step that began at the given gap, and ends the run if it is time.
func (r *Run) review(before float64) {
	step := r.state.Step
	r.noteLow()
	if r.reached < 0 && r.gap <= r.target {
		r.reached = step
	} else if r.Batches != nil && r.gap > r.target && !r.Classic { // that touch was luck
		r.reached = -1
	}
	doubled := step&(step-1) == 0
	if doubled {
		r.halfway, r.fell = r.lowest, r.halfway-r.lowest
	}
	switch {
	case step == r.stepsAsked:
		r.ending = ItersDone
	case r.Tol > 0 && math.Abs(r.gap-before) < r.Tol:
		r.ending = TolMet
	case r.Iters != UntilConverged:
		return
	case r.gap <= r.nearGap && r.Arrived():
		r.ending = Arrived
	case r.Separable() && r.hasShownSeparation():
		r.ending = Separated
	case doubled && r.Network != nil && r.hasLevelled():
		r.ending = Levelled
	case doubled && r.isHopeless():
		r.ending = Hopeless
	case step*r.work >= r.budget():
		r.ending = Spent
	case step >= 10_000 && (step >= 4*r.lowestAt || doubled && r.hopsInPlace()) && r.settles():
		r.ending = Settled
	default:
		return
	}
	r.last = step
}

// isHopeless reports whether a run that has had a fair start is forecast to need many times its budget.
func (r *Run) isHopeless() bool {
	affordable := r.budget() / r.work
	return r.state.Step >= affordable/64 && r.Tol == 0 && len(r.Coming()) == 0 && r.alpha < r.Limit() &&
		r.forecast() > 10*float64(affordable)
}

// hasLevelled reports whether the fall in J, over the last half of a network's run, is too little to go on for.
// It gives a network time to leave the plateau that it may start on, and a new α time to work.
func (r *Run) hasLevelled() bool {
	patience := max(8192, 64*r.StepsPerPass())
	if r.Solver.NoAlpha {
		patience = 256 * r.stepsPerRound()
	}
	return r.state.Step >= patience && r.fell < 1e-3*r.Network.Ignorance() && !r.changedLately() && !r.blownUp()
}

// stepsPerRound is how many steps it takes to move every parameter.
func (r *Run) stepsPerRound() int {
	if r.Solver == solver.Coordinate {
		return len(r.state.Theta)
	}
	return 1
}

func (r *Run) changedLately() bool {
	return r.Scheduled() && r.state.Step < 2*r.Warmup ||
		len(r.Changes) > 0 && r.state.Step < 2*r.Changes[len(r.Changes)-1].Step
}

// hasShownSeparation reports whether a run with no minimum has gone on long enough. A rule that picks
// its own steps soon leaves nothing of J but rounding, which would then steer it.
func (r *Run) hasShownSeparation() bool {
	spent := r.gap < 1e-15*r.startGap || r.state.Step > r.lowestAt+10*r.stepsPerRound()
	return r.state.Step >= 10_000*r.StepsPerPass() || r.Solver.NoAlpha && spent && r.lowest < r.startGap
}

func (r *Run) noteLow() {
	if r.gap < r.lowest {
		r.lowest, r.lowestAt = r.gap, r.state.Step
	}
}

// Arrived reports whether θ agrees with the minimum to 8 significant digits, or as closely as
// rounding lets descent come.
func (r *Run) Arrived() bool {
	stalled := r.state.Step-r.lowestAt > 16+r.state.Step/16 || r.gap == 0
	return r.judge != nil && r.judge.Arrived(r.state.Theta, r.state.Gradient, r.gap, stalled)
}

// settles says whether a long wait for a new low means that none is coming. Runs with a known
// limit of α do arrive or overflow, and are left to; so is a run that α was changed in lately.
func (r *Run) settles() bool {
	return !r.changedLately() && r.Network == nil && math.IsNaN(r.Limit()) && !r.blownUp() &&
		r.state.Step >= 3*r.StepsPerPass()
}

// Cornered reports whether steps of a set length meet a corner of the loss, which they can only hop over.
func (r *Run) Cornered() bool { return r.Convex != nil && !r.Loss.Smooth() && !r.Solver.NoAlpha }

// hopsInPlace reports whether hops about a corner go as high as they did when the run was half as long.
// Their lows tell nothing, as luck sets a new one now and then.
func (r *Run) hopsInPlace() bool {
	if !r.Cornered() || r.Varies() {
		return false
	}
	before, high, low := 0.0, 0.0, math.Inf(1)
	r.Spans(func(s *Span) {
		switch {
		case s.Step > r.state.Step/2:
			high, low = max(high, s.HighGap()), min(low, s.LowGap())
		case s.Step > r.state.Step/4:
			before = max(before, s.HighGap())
		}
	})
	return high > 0.9*before && high > 2*low
}

// blownUp says whether J is far above where it began, and is not merely bouncing.
func (r *Run) blownUp() bool {
	return !r.OnlyBounces() && !r.takesSetStrides() && r.gap > 1e4*(math.Abs(r.startGap)+math.Abs(r.least))
}

// takesSetStrides reports whether a step's length is about α whatever the slope, so that J cannot blow up.
func (r *Run) takesSetStrides() bool {
	return r.Solver.Adaptive && !(r.DecaysWeights() && r.StepRate() > r.RidgeLimit())
}

// OnlyBounces reports whether steps cannot grow without end: each row's slope is bounded, and the
// ridge's own pull, which is not, does not overshoot.
func (r *Run) OnlyBounces() bool {
	return r.Convex != nil && r.Loss.Bounded() && r.StepRate() <= r.RidgeLimit()
}

// StepsPerPass is how many steps it takes to use every row once.
func (r *Run) StepsPerPass() int {
	if r.Batches == nil {
		return 1
	}
	return r.Batches.PerPass
}

// Reached returns the first step at which J − J* was a millionth of what it was at the start or, on batches, the
// step since which it has been. A run that has ended above that has not reached it.
func (r *Run) Reached() (step int, ok bool) {
	if r.Ended() && !(r.gap <= r.target) && !r.Classic {
		return -1, false
	}
	return r.reached, r.reached >= 0
}

// Target is the gap that Reached waits for. It is −∞ where J* is not known.
func (r *Run) Target() float64 { return r.target }
