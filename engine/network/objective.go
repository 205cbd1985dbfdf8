package network

import (
	"cmp"
	"errors"
	"slices"
	"sync"

	"github.com/descent/descent/engine/data"
	"github.com/descent/descent/engine/fit"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// An Objective is the cost of a network on some rows. It has many valleys, so no least J is known.
// It is safe for concurrent use.
type Objective struct {
	*fit.Objective
	Net *Network

	ignorance         func() float64
	shares            sync.Pool
	bends, firstBends fit.Memo[float64]
	healths           fit.Memo[Health]
	influences        fit.Memo[[]float64]
}

// NewObjective puts a network in the place of the cost's model. With scaling on, the network learns a
// standardised target, as its first weights are of a size to suit one.
func NewObjective(byRows *fit.Objective, design Design) (*Objective, error) {
	rows := byRows.Scaled
	if rows.NoIntercept {
		return nil, errors.New("each unit of a network has a bias: leave out --no-intercept, or --hidden")
	}
	net, err := New(len(rows.Terms)-1, design.Hidden, byRows.Outputs(), design.Activation)
	if err != nil {
		return nil, err
	}
	if rows.Scaling != data.None && !rows.Classify {
		net.Centre, net.Size = rows.Target.Mean, cmp.Or(rows.Target.Deviation, 1)
	}
	byRows.Layered, byRows.Unit = net, net.Size
	if byRows.Loss.Smooth() { // it is in the target's units squared
		byRows.Unit *= net.Size
	}
	o := &Objective{Objective: byRows, Net: net}
	o.shares.New = o.newShares
	o.ignorance = sync.OnceValue(o.guessCost)
	return o, nil
}

// Floor says that J* is not known.
func (o *Objective) Floor() (least float64, known bool) { return 0, false }

// Above is Eval with J in the data's units. The gradient stays in the solver's.
func (o *Objective) Above(theta, gradient []float64) float64 { return o.Unit * o.Eval(theta, gradient) }

// Work is about how many multiplications an Eval costs, counting those that are done several at a time as less.
func (o *Objective) Work() int {
	perRow := 10 + 20*o.Outputs() + o.Parameters()/2
	for _, layer := range o.Net.Layers {
		perRow += 4 * layer.Inputs
	}
	return 1000 + 10*o.Parameters() + o.Train.Rows()*perRow
}

// Scale turns θ from the data's units into the solver's. Only the first and the last layer differ.
func (o *Objective) Scale(theta []float64) []float64 {
	first, last := o.Net.Layers[0], o.Net.Output()
	theta = slices.Clone(theta)
	copy(theta, o.ScaleTheta(first.Of(theta)))
	last.Of(theta)[0] -= o.Net.Centre
	floats.Scale(1/o.Net.Size, last.Of(theta))
	return theta
}

// Unscale returns θ in the data's units.
func (o *Objective) Unscale(theta []float64) []float64 {
	first, last := o.Net.Layers[0], o.Net.Output()
	theta = slices.Clone(theta)
	o.UnscaleTheta(theta, first.Of(theta))
	floats.Scale(o.Net.Size, last.Of(theta))
	last.Of(theta)[0] += o.Net.Centre
	return theta
}

// Ignorance is the J of a constant guess: the target's mean, or each class's share. It is never 0.
func (o *Objective) Ignorance() float64 { return o.ignorance() }

func (o *Objective) guessCost() float64 {
	if o.Classify {
		shares := make([]float64, len(o.Classes))
		for _, y := range o.Train.Y {
			shares[int(y)] += 1 / o.M()
		}
		return cmp.Or(stat.Entropy(shares), 1)
	}
	if o.Target.Deviation == 0 { // then its size stands in for its spread
		cost, _ := o.Loss.Row(cmp.Or(o.Target.Mean, 1), 0, o.Delta)
		return cost
	}
	total := 0.0
	for _, y := range o.Train.Y {
		cost, _ := o.Loss.Row(o.Target.Mean, y, o.Delta)
		total += cost
	}
	return total / o.M()
}
