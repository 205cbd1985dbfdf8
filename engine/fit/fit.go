// Package fit joins rows, a model, a loss and a penalty into one cost:
//
//	J(θ) = 1/m·Σ loss(model(x), y) + λ/m·Σ penalty(θj)
package fit

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/descent/descent/engine/data"
	"github.com/descent/descent/engine/loss"
	"github.com/descent/descent/engine/model"
	"github.com/descent/descent/engine/penalty"
	"gonum.org/v1/gonum/floats"
)

// Parts are the pieces of a cost, apart from its rows.
type Parts struct {
	Model   model.Model
	Loss    *loss.Loss
	Delta   float64 // where a loss that uses it turns straight
	Penalty *penalty.Penalty
	Lambda  float64
}

// An Objective is the cost, worked out row by row. Its θ are in scaled units unless a method says
// otherwise. It is safe for concurrent use.
type Objective struct {
	*data.Scaled
	Parts
	// Layered, unless it is nil, stands in for the Model. The solver's J is then that in the data's units over Unit.
	Layered model.Layered
	Unit    float64

	measures map[*data.Data]*Memo[Measures] // for each set of the Design's rows
}

// New refuses more classes than the loss can tell apart.
func New(rows *data.Scaled, parts Parts) (*Objective, error) {
	if len(rows.Classes) > parts.Loss.Classes {
		return nil, fmt.Errorf("--loss %s tells %d classes apart, and %s has %d: use --loss softmax",
			parts.Loss.Name, parts.Loss.Classes, rows.All.Target, len(rows.Classes))
	}
	o := &Objective{Scaled: rows, Parts: parts, measures: map[*data.Data]*Memo[Measures]{}}
	for _, part := range []*data.Data{rows.Train, rows.Test, rows.TrainSketch, rows.TestSketch} {
		o.measures[part] = new(Memo[Measures])
	}
	return o, nil
}

// Outputs is how many z the model gives for a row: one, or one for each class.
func (o *Objective) Outputs() int {
	if o.Loss.PerClass != nil {
		return len(o.Classes)
	}
	return 1
}

// Parameters is the length of θ.
func (o *Objective) Parameters() int {
	if o.Layered != nil {
		return o.Layered.Parameters()
	}
	return o.Outputs() * len(o.Terms)
}

// Term is what θj multiplies, unless the model is Layered.
func (o *Objective) Term(j int) *data.Term { return &o.Terms[j%len(o.Terms)] }

// Rows is the objective itself, for one that embeds it.
func (o *Objective) Rows() *Objective { return o }

// Eval returns J(θ), and fills in its gradient. That leaves out a penalty that Shrinks.
func (o *Objective) Eval(theta, gradient []float64) float64 {
	return o.MeanLoss(theta, o.Blocks(), gradient)/cmp.Or(o.Unit, 1) + o.AddPenalty(theta, gradient)
}

// MeanLoss is the mean loss of some rows. It fills in the gradient of that, unless that is nil.
func (o *Objective) MeanLoss(theta []float64, blocks []data.Block, gradient []float64) float64 {
	p, m := len(gradient), float64(data.CountRows(blocks))
	shares := data.InShares(len(blocks), 32, func(from, to int) []float64 {
		sums, room := make([]float64, p+1), make([]float64, o.Outputs()*blocks[from].Rows)
		for _, block := range blocks[from:to] {
			sums[p] += o.addRows(theta, block, 1/m, room[:o.Outputs()*block.Rows], sums[:p])
		}
		return sums
	})
	for _, share := range shares[1:] {
		floats.Add(shares[0], share)
	}
	copy(gradient, shares[0])
	return shares[0][p] / m
}

// addRows adds a block's gradient, times a weight, and returns its total loss. z is room for its outputs.
func (o *Objective) addRows(theta []float64, rows data.Block, weight float64, z, gradient []float64) float64 {
	if o.Layered != nil {
		pass := o.Layered.Borrow()
		defer o.Layered.Return(pass)
		return o.Propagate(pass, theta, rows, weight, z, gradient)
	}
	n, terms := rows.Rows, len(theta)/o.Outputs()
	o.Forward(theta, rows, z)
	total := o.Slopes(z, rows.Y())
	floats.Scale(weight, z)
	for k := range len(gradient) / terms {
		o.Model.Backward(theta[k*terms:][:terms], rows, z[k*n:][:n], gradient[k*terms:][:terms])
	}
	return total
}

// Propagate is addRows for a Layered model, with a pass that it has lent.
func (o *Objective) Propagate(pass model.Model, theta []float64, rows data.Block, weight float64,
	z, gradient []float64) float64 {
	pass.Forward(theta, rows, z)
	total := o.Slopes(z, rows.Y())
	if len(gradient) > 0 {
		floats.Scale(weight/o.Unit, z)
		pass.Backward(theta, rows, z, gradient)
	}
	return total
}

// Slopes replaces Forward's outputs by their slopes, and returns the total loss.
func (o *Objective) Slopes(z, ys []float64) (total float64) {
	const manyRows = 8 // on fewer, the plain loops are quicker
	switch {
	case o.Loss.Rows != nil && len(ys) >= manyRows:
		return o.Loss.Rows(z, ys, o.Delta)
	case o.Loss.PerClass != nil:
		return o.slopesPerClass(z, ys)
	}
	for i, y := range ys {
		cost, slope := o.Loss.Row(z[i], y, o.Delta)
		total, z[i] = total+cost, slope
	}
	return total
}

// Forward fills in the first output of each row, then the second, and so on.
func (o *Objective) Forward(theta []float64, rows data.Block, z []float64) {
	if o.Layered != nil {
		pass := o.Layered.Borrow()
		defer o.Layered.Return(pass)
		pass.Forward(theta, rows, z)
		return
	}
	n, terms := len(z)/o.Outputs(), len(o.Terms)
	for k := range o.Outputs() {
		o.Model.Forward(theta[k*terms:][:terms], rows, z[k*n:][:n])
	}
}

func (o *Objective) slopesPerClass(z, ys []float64) (total float64) {
	n, own := len(ys), make([]float64, o.Outputs())
	for i, y := range ys {
		for k := range own {
			own[k] = z[k*n+i]
		}
		total += o.Loss.PerClass(own, int(y))
		for k, slope := range own {
			z[k*n+i] = slope
		}
	}
	return total
}

// AddPenalty adds the penalty's gradient, and returns its cost.
func (o *Objective) AddPenalty(theta, gradient []float64) (total float64) {
	for j := 0; j < len(theta) && o.Lambda > 0; j++ {
		cost, slope := o.Penalty.Of(theta[j])
		share := o.Strength(j) / o.M()
		total += share * cost
		gradient[j] += share * slope
	}
	return total
}

// Strength is the λ of θj. An intercept or a bias goes free.
func (o *Objective) Strength(j int) float64 {
	if o.Layered == nil && o.Term(j).Power == 0 || o.Layered != nil && o.Layered.IsBias(j) {
		return 0
	}
	return o.Lambda
}

// Shrinks reports whether each step ends by shrinking θ.
func (o *Objective) Shrinks() bool { return o.Lambda > 0 && o.Penalty.Shrink != nil }

// Slope returns the whole gradient of J, from Eval's. At a corner of the penalty it is the least that it can be.
func (o *Objective) Slope(theta, gradient []float64) []float64 {
	slope := slices.Clone(gradient)
	for j := 0; j < len(theta) && o.Shrinks(); j++ {
		pull := o.Strength(j) / o.M()
		if theta[j] == 0 {
			slope[j] = o.Penalty.Shrink(slope[j], pull)
		} else {
			slope[j] += math.Copysign(pull, theta[j])
		}
	}
	return slope
}

// DefaultStart is all zeros.
func (o *Objective) DefaultStart() []float64 { return make([]float64, o.Parameters()) }

// Work is about how many multiplications an Eval costs.
func (o *Objective) Work() int { return 1000 + o.Train.Rows()*o.Outputs()*(40+2*len(o.Terms)) }

// SteepestNear is at least the greatest curvature of J: the sum of the curvatures along all the axes.
func (o *Objective) SteepestNear([]float64) (trace float64) {
	for j, term := range o.Terms {
		mean, deviation := (term.Mean-o.Centre[j])/o.Size[j], term.Deviation/o.Size[j]
		trace += o.Loss.Curvature*(mean*mean+deviation*deviation*(o.M()-1)/o.M()) + o.Strength(j)/o.M()
	}
	return trace
}

// SteepestRow is the greatest curvature that a single row's cost has.
func (o *Objective) SteepestRow() float64 { return o.Loss.Curvature*o.LongestRow() + o.Lambda/o.M() }

// Scale turns θ from the data's units into the solver's.
func (o *Objective) Scale(theta []float64) []float64 { return o.ScaleTheta(theta) }

// Unscale returns θ in the data's units.
func (o *Objective) Unscale(theta []float64) []float64 { return o.UnscaleTheta(nil, theta) }
