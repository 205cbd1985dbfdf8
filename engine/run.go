package engine

import (
	"cmp"
	"math"
	"slices"

	"github.com/descent/descent/engine/data"
	"github.com/descent/descent/engine/fit"
	"github.com/descent/descent/engine/leastsq"
	"github.com/descent/descent/engine/schedule"
	"github.com/descent/descent/engine/solver"
	"gonum.org/v1/gonum/floats"
)

// A Run is one descent, standing at one of its steps. Its exported fields are for reading.
type Run struct {
	Settings
	Abilities
	Problem *Problem
	Batches *fit.Batches // nil if every step uses every row
	// Standardised is the Bowl with scaling on, to tell what scaling would change.
	Standardised *leastsq.Objective
	// LeastSquares is the fit that a robust loss is compared with. It is nil for other losses.
	LeastSquares data.Hypothesis

	height                func(theta, gradient []float64) float64 // J − J*, or J where J* is not known
	schedule              *schedule.Schedule                      // nil for a constant α, which spares each step a call
	plan                  schedule.Params
	spoil                 func(*solver.State) // nil without a mistake
	arrival               *leastsq.Arrival    // on a bowl
	nearGap               float64             // above which θ cannot have arrived
	firstAlpha            float64
	least                 float64 // J*
	startGap              float64
	target                float64 // the gap that wins a race
	work                  int     // about how many multiplications a step costs
	evalWork              int     // and how many J does
	watchEvery, watchFrom int     // a stochastic run looks at J on these steps: see watched
	shrinks               bool
	stepsAsked            int     // Iters in steps
	mayBlowUp             bool    // α has been large enough for a stochastic step to overshoot
	safeSize              float64 // no θ with a smaller ‖θ‖² can make J overflow

	cursor
	history    history
	alpha      float64 // before the schedule
	nextChange int     // the step at which alpha is next replaced
	furthest   int
	last       int // the step at which the run ends, once that is known
	ending     Ending
}

// Advance takes up to n steps, and fewer if the run ends.
func (r *Run) Advance(n int) {
	if n > 2*shortReplay {
		r.takeSteps(n - shortReplay)
		r.history.bookmark(&r.cursor)
		n = shortReplay
	}
	r.takeSteps(n)
}

// Finish runs to the end.
func (r *Run) Finish() { r.Advance(math.MaxInt) }

func (r *Run) takeSteps(n int) {
	s := &r.state
	for ; n > 0 && s.Step < r.last; n-- {
		r.update()
		watched := r.watched()
		if !watched && n > 1 && s.Step < r.last {
			continue
		}
		before := r.gap
		r.evaluate()
		if !r.finite() {
			r.halt()
			return
		}
		if watched {
			r.review(before)
			if r.record() {
				r.history.save(&r.cursor, r.TestCost)
			}
		}
	}
	r.furthest = max(r.furthest, s.Step)
}

// update takes one step, and leaves J and the gradient as they were.
func (r *Run) update() {
	s := &r.state
	r.prepare(s)
	if r.next == nil {
		r.Solver.Update(s, &r.tools)
	} else {
		r.takeNext()
	}
	if r.EndsByShrinking() {
		r.shrink(s)
	}
	s.Step++
	if s.Step == r.nextChange {
		r.loadAlpha()
	}
}

// EndsByShrinking reports whether each step ends with the lasso's shrinking.
func (r *Run) EndsByShrinking() bool { return r.shrinks && !r.Solver.FindsZeros }

// shrink ends a step of the lasso: θj moves towards zero by αλ/m. A rule that magnifies the gradient
// has that magnified too, or it would come to rest at the minimum of another λ.
func (r *Run) shrink(s *solver.State) {
	for j, theta := range s.Theta {
		s.Theta[j] = r.Penalty.Shrink(theta, r.shrinkBy(s, j))
	}
}

func (r *Run) shrinkBy(s *solver.State, j int) float64 {
	gain := s.Alpha
	if r.Solver.Gain != nil {
		gain = r.Solver.Gain(s, j)
	}
	return gain * r.Data.Strength(j) / r.Data.M()
}

// prepare sets the α and the gradient that the next update uses.
func (r *Run) prepare(s *solver.State) {
	s.Alpha = r.scheduled(r.alpha, s.Step)
	if r.Batches != nil {
		r.Batches.Gradient(s.Step, s.Theta, s.Gradient)
	}
	if r.spoil != nil {
		r.spoil(s)
	}
}

// evaluate takes J and the gradient at θ.
func (r *Run) evaluate() { r.gap = r.height(r.state.Theta, r.state.Gradient) }

// fault says why θ is outside a formula's domain, or is empty.
func (r *Run) fault(theta []float64) string {
	if r.Function == nil {
		return ""
	}
	return r.Function.Fault(theta)
}

// watched says whether J is looked at on this step. J costs more than a stochastic step does,
// so a long stochastic run looks only now and then, and whenever it is about to pause. It never
// looks away when J could overflow, or where the run ends would depend on where it paused.
func (r *Run) watched() bool {
	step := r.state.Step
	regular := step < r.watchFrom || step&(r.watchEvery-1) == 0 || step&(step-1) == 0
	return r.Batches == nil || regular || r.Tol > 0 || step == r.stepsAsked ||
		r.mayBlowUp && !(floats.Dot(r.state.Theta, r.state.Theta) < r.safeSize)
}

func (r *Run) finite() bool { return math.Abs(r.gap+r.least) <= math.MaxFloat64 }

// halt goes back to the last step whose J was finite, and ends the run there.
func (r *Run) halt() {
	r.last, r.ending = r.state.Step-1, Overflow
	if r.fault(r.state.Theta) != "" {
		r.ending = LeftDomain
	}
	r.Seek(r.last)
}

// Seek goes to any step, or to the end if that comes first. Going back is exact: it replays
// from a saved state.
func (r *Run) Seek(step int) {
	step = min(max(step, 0), r.last)
	if step < r.state.Step && r.state.Step == r.furthest {
		r.history.front = new(r.clone())
	}
	if end := r.history.endAt(step); end != nil {
		r.cursor = end.clone()
		r.loadAlpha()
	} else if r.history.restore(&r.cursor, step) {
		r.evaluate()
		r.loadAlpha()
	}
	r.Advance(step - r.state.Step)
	r.rest()
}

// loadAlpha finds the α in force at this step.
func (r *Run) loadAlpha() {
	r.alpha, r.nextChange = r.firstAlpha, -1
	greatest := r.alpha
	for _, change := range r.Changes {
		if r.liesAhead(change) {
			r.nextChange = change.Step
			break
		}
		r.alpha, greatest = change.Alpha, max(greatest, change.Alpha)
	}
	r.mayBlowUp = r.Batches != nil && (r.RowsMayOvershoot(greatest) || r.startGap > 1e200)
}

// RowsMayOvershoot reports whether steps on batches can blow J up with this α. Plain ones must be over
// the limit for some row. A rule with a memory has no such bound.
func (r *Run) RowsMayOvershoot(alpha float64) bool {
	return r.Solver.Memory() > 0 || alpha*r.Data.SteepestRow() > 2
}

// liesAhead reports whether a change is not yet in force. One at the last step asked for never is.
func (r *Run) liesAhead(c Change) bool { return c.Step > r.state.Step || c.Step == r.stepsAsked }

// SetAlpha goes on from the current θ with another α, and forgets any steps beyond it.
func (r *Run) SetAlpha(alpha float64) {
	step := r.state.Step
	r.Changes = slices.DeleteFunc(slices.Clone(r.Changes), func(c Change) bool { return c.Step >= step })
	r.loadAlpha()
	if step == 0 {
		r.Alpha, r.firstAlpha = Rate(alpha), alpha
	} else if alpha != r.alpha {
		r.Changes = append(r.Changes, Change{step, alpha})
	}
	r.loadAlpha()
	r.history.truncate(r.saved)
	r.furthest = step
	if step < r.last || r.Halted() {
		r.last = math.MaxInt
	}
}

// Clone returns a run that goes on independently.
func (r *Run) Clone() *Run {
	c := *r
	c.cursor = r.clone()
	c.history.truncate(len(r.history.saves))
	c.history.recent, c.history.front = r.history.recent, r.history.front
	if r.Batches != nil {
		c.Batches = r.Data.InBatches(r.Batches.Size, r.luck())
	}
	return &c
}

// Peek works out the next step without taking it. Both states hold the α and the gradient used.
func (r *Run) Peek() (before, after solver.State) {
	from, to := r.clone(), r.scout()
	r.prepare(&from.state)
	to.update()
	return from.state, to.state
}

// Step is the number of steps taken.
func (r *Run) Step() int { return r.state.Step }

// Furthest is the last step that the run has been to. It is above Step after a rewind.
func (r *Run) Furthest() int { return r.furthest }

// Position is θ in the solver's units. The caller must not change or keep it.
func (r *Run) Position() []float64 { return r.state.Theta }

// Gradient is that of all the rows at Position, as the solver is given it. The caller must not change or keep it.
func (r *Run) Gradient() []float64 { return r.state.Gradient }

// Slope is the gradient of J. It differs from Gradient only for a penalty that shrinks.
func (r *Run) Slope() []float64 {
	if r.shrinks {
		return r.Data.Slope(r.state.Theta, r.state.Gradient)
	}
	return slices.Clone(r.state.Gradient)
}

// Theta is θ in the data's units.
func (r *Run) Theta() []float64 { return r.Unscale(r.state.Theta) }

// Unscale turns any position into the data's units.
func (r *Run) Unscale(position []float64) []float64 {
	if r.Fit == nil {
		return slices.Clone(position)
	}
	return r.Fit.Unscale(position)
}

// Hypothesis is h at the run's θ. The run must be on data.
func (r *Run) Hypothesis() data.Hypothesis { return r.Fit.Hypothesis(r.state.Theta) }

// Predict is h(x) on data. With no rows, x is a θ, and it is J there.
func (r *Run) Predict(x []float64) float64 {
	if r.Fit == nil {
		return r.tools.Eval(x, make([]float64, len(x)))
	}
	return r.Hypothesis()(x)
}

// Cost is J(θ).
func (r *Run) Cost() float64 { return r.gap + r.least }

// Gap is J − J*, computed without subtracting them.
func (r *Run) Gap() float64 { return r.gap }

// Least is J*, or 0 where that is not known.
func (r *Run) Least() float64 { return r.least }

// CostWithoutPenalty is the training rows' mean loss. The run must be on data.
func (r *Run) CostWithoutPenalty() float64 {
	penalty := r.Data.AddPenalty(r.state.Theta, make([]float64, len(r.state.Theta)))
	return r.Cost() - penalty*cmp.Or(r.Data.Unit, 1)
}

// TestCost is J on the held-out rows, or NaN if there are none.
func (r *Run) TestCost() float64 {
	switch {
	case r.Fit == nil:
		return math.NaN()
	case r.saved > 0 && r.step == r.state.Step:
		return r.testCost
	}
	return r.Fit.TestCost(r.state.Theta)
}

// Rate is the α in force, before the schedule. It is NaN for a solver that has none.
func (r *Run) Rate() float64 {
	if r.Solver.NoAlpha {
		return math.NaN()
	}
	return r.alpha
}

// FirstRate is the α that the run began with.
func (r *Run) FirstRate() float64 { return r.firstAlpha }
