package engine

import (
	"sync"

	"github.com/descent/descent/engine/linear"
	"github.com/descent/descent/engine/surface"
)

// A Problem is what to descend: the least-squares cost of Data, or else a Function. It remembers
// the work done on the rows, so that later runs start at once. It is safe for concurrent use.
type Problem struct {
	Data     *linear.Data
	Function *surface.Function

	lock   sync.Mutex
	design *linear.Design
	lambda float64
	models map[linear.Scaling]*linear.Model
}

// Model returns the cost that runs with these settings descend. It is nil for a function.
func (p *Problem) Model(s Settings) (*linear.Model, error) {
	if p.Function != nil {
		return nil, nil
	}
	p.lock.Lock()
	defer p.lock.Unlock()
	if s.Degree = max(s.Degree, 1); s.Holdout == 0 {
		s.Seed = 0 // it chooses no rows
	}
	if p.design == nil || p.design.Shape != s.Shape {
		design, err := linear.NewDesign(p.Data, s.Shape)
		if err != nil {
			return nil, err
		}
		p.design, p.models = design, nil
	}
	if p.models == nil || p.lambda != s.Lambda {
		p.lambda, p.models = s.Lambda, map[linear.Scaling]*linear.Model{}
	}
	if p.models[s.Scaling] == nil {
		p.models[s.Scaling] = p.design.Model(s.Scaling, s.Lambda)
	}
	return p.models[s.Scaling], nil
}
