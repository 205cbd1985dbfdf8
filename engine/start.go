package engine

import (
	"math"
	"slices"

	"github.com/descent/descent/engine/linear"
	"github.com/descent/descent/engine/solver"
)

// Start returns a run at step 0.
func (p *Problem) Start(s Settings) (*Run, error) {
	model, err := p.Model(s)
	if err != nil {
		return nil, err
	}
	standardised := model
	if s.Scaling == linear.None {
		std := s
		std.Scaling = linear.Std
		if standardised, err = p.Model(std); err != nil {
			return nil, err
		}
	}
	return p.startOn(model, standardised, s)
}

func (p *Problem) startOn(model, standardised *linear.Model, s Settings) (*Run, error) {
	r := &Run{Settings: s, Problem: p, Model: model, Standardised: standardised, Function: p.Function, last: math.MaxInt}
	if s.Mistake != nil && s.Solver != solver.GD {
		return nil, unsuitable("--mistake works with --solver gd only")
	}
	setUp := r.setUpData
	if p.Function != nil {
		setUp = r.setUpFunction
	}
	start, err := setUp()
	if err != nil {
		return nil, err
	}
	r.stepsAsked = s.Iters
	if s.InPasses && s.Iters > 0 {
		r.stepsAsked = min(s.Iters, math.MaxInt/r.StepsPerPass()) * r.StepsPerPass()
	}
	r.history.begin(&r.cursor, start, s.Solver)
	r.state.Beta = s.Beta
	if r.gap = r.objective.Eval(r.state.Theta, r.state.Gradient); !r.finite() {
		if r.Function != nil && r.Function.Fault(start) != "" {
			return nil, unsuitable("the formula has no slope at the start, for %s: choose another with --start", r.Function.Fault(start))
		}
		return nil, unsuitable("J overflows at the start: choose a smaller --start")
	}
	r.startGap, r.lowest, r.reached = r.gap, r.gap, -1
	r.target = math.Inf(-1)
	if r.Function == nil || r.Function.Bounded {
		r.target = 1e-6 * r.gap
	}
	if r.gap <= r.target {
		r.reached = 0
	}

	r.history.save(&r.cursor, r.TestCost())
	r.firstAlpha = float64(s.Alpha)
	if s.Alpha <= 0 {
		if r.firstAlpha, err = r.chooseAlpha(); err != nil {
			return nil, err
		}
	}
	r.loadAlpha()
	r.review(math.Inf(1))
	return r, nil
}

func (r *Run) setUpData() (start []float64, err error) {
	p := len(r.Model.Terms)
	start = make([]float64, p)
	if r.Start != nil {
		if len(r.Start) != p {
			return nil, unsuitable("--start needs %d numbers, one for each parameter, and has %d", p, len(r.Start))
		}
		start = r.Model.Scale(r.Start)
	}
	r.objective, r.least, r.arrival = r.Model, r.Model.Exact.Cost, r.Model.Arrival(start)
	r.work = r.Model.Work()

	size := r.Batch
	if r.Solver.Rows == solver.OneRow {
		size = 1
	}
	if r.Solver.Rows != solver.AllRows && size < r.Model.Train.Rows() {
		r.Batches = r.Model.Batches(size, r.Seed)
		r.work += size * (100 + 4*p)
		r.safeSize = 1e140 / math.Sqrt(max(r.Model.Steepest, 1)*float64(r.Model.Train.Rows()))
	} else if r.Solver != solver.GD {
		r.work *= 4
	}
	return start, nil
}

func (r *Run) setUpFunction() ([]float64, error) {
	switch {
	case r.Solver.NeedsData:
		return nil, unsuitable("%s needs rows of data, and a function has none", r.Solver.Name)
	case r.Mistake != nil:
		return nil, unsuitable("--mistake needs data, not a function")
	case r.Start != nil && len(r.Start) != 2:
		return nil, unsuitable("--start needs 2 numbers, x and y, and has %d", len(r.Start))
	}
	r.objective, r.least = r.Function, r.Function.Least
	r.work = 8 * r.Function.Work()
	if r.Solver.NoAlpha {
		r.work *= 30
	}
	if r.Start != nil {
		return slices.Clone(r.Start), nil
	}
	return r.Function.Start[:], nil
}
