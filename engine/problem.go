package engine

import (
	"sync"

	"github.com/descent/descent/engine/data"
	"github.com/descent/descent/engine/fit"
	"github.com/descent/descent/engine/leastsq"
	"github.com/descent/descent/engine/solver"
)

// A Problem is what to descend: a cost that the settings build on Data, or else a fixed Objective.
// It remembers the work done on the rows, so that later runs start at once. It is safe for concurrent use.
type Problem struct {
	Data      *data.Data
	Objective solver.Objective

	lock     sync.Mutex
	design   *data.Design
	factored *leastsq.Factored // of the design, once least squares has needed it
	parts    fit.Parts
	costs    map[data.Scaling]solver.Objective // of the design and the parts
}

// objective returns the cost that runs with these settings descend.
func (p *Problem) objective(s Settings) (solver.Objective, error) {
	if p.Data == nil {
		return p.Objective, nil
	}
	p.lock.Lock()
	defer p.lock.Unlock()
	s.Degree = max(s.Degree, 1)
	if s.Holdout == 0 {
		s.Seed = 0 // it chooses no rows
	}
	if p.design == nil || p.design.Shape != s.Shape {
		design, err := data.NewDesign(p.Data, s.Shape)
		if err != nil {
			return nil, err
		}
		p.design, p.factored, p.costs = design, nil, nil
	}
	if p.costs == nil || p.parts != s.Parts {
		p.parts, p.costs = s.Parts, map[data.Scaling]solver.Objective{}
	}
	if p.costs[s.Scaling] == nil {
		cost, err := p.build(s.Scaling)
		if err != nil {
			return nil, err
		}
		p.costs[s.Scaling] = cost
	}
	return p.costs[s.Scaling], nil
}

// build takes the fast objective where it gives the same cost.
func (p *Problem) build(scaling data.Scaling) (solver.Objective, error) {
	byRows, err := fit.New(p.design.Scale(scaling), p.parts)
	if err != nil || !leastsq.Suits(p.parts) {
		return byRows, err
	}
	if p.factored == nil {
		p.factored, err = leastsq.Factor(p.design)
		if err != nil {
			return nil, err
		}
	}
	return p.factored.Objective(byRows), nil
}
