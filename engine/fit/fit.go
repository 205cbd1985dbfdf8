// Package fit joins rows, a model, a loss and a penalty into one cost:
//
//	J(θ) = 1/m·Σ loss(model(x), y) + λ/m·Σ penalty(θj)
package fit

import (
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
	Penalty *penalty.Penalty
	Lambda  float64
}

// An Objective is the cost, worked out row by row. Its θ are in scaled units unless a method says
// otherwise. It is safe for concurrent use.
type Objective struct {
	*data.Scaled
	Parts
}

// New refuses a target that the loss cannot take.
func New(rows *data.Scaled, parts Parts) (*Objective, error) {
	if accepts := parts.Loss.Accepts; accepts != nil {
		if i := slices.IndexFunc(rows.All.Y, func(y float64) bool { return !accepts(y) }); i >= 0 {
			return nil, fmt.Errorf("--loss %s needs a target of %s, and %s holds %v",
				parts.Loss.Name, parts.Loss.Targets, rows.All.Target, rows.All.Y[i])
		}
	}
	return &Objective{rows, parts}, nil
}

// Rows is the objective itself, for one that embeds it.
func (o *Objective) Rows() *Objective { return o }

// Eval returns J(θ), and fills in its gradient.
func (o *Objective) Eval(theta, gradient []float64) float64 {
	blocks, p := o.Blocks(), len(theta)
	shares := data.InShares(len(blocks), 16, func(from, to int) []float64 {
		sums, room := make([]float64, p+1), [data.BlockRows]float64{}
		for _, block := range blocks[from:to] {
			sums[p] += o.addRows(theta, block, 1/o.M(), room[:block.Rows()], sums[:p])
		}
		return sums
	})
	for _, share := range shares[1:] {
		floats.Add(shares[0], share)
	}
	copy(gradient, shares[0])
	return shares[0][p]/o.M() + o.addPenalty(theta, gradient)
}

// addRows adds a block's gradient, times a weight, and returns its total loss. z is room for a number a row.
func (o *Objective) addRows(theta []float64, rows data.Block, weight float64, z, gradient []float64) (total float64) {
	o.Model.Forward(theta, rows, z)
	for i := range z {
		_, y := rows.Row(i)
		cost, slope := o.Loss.Row(z[i], y)
		total, z[i] = total+cost, weight*slope
	}
	o.Model.Backward(theta, rows, z, gradient)
	return total
}

// addPenalty adds the penalty's gradient, and returns its cost.
func (o *Objective) addPenalty(theta, gradient []float64) (total float64) {
	for j := 0; j < len(theta) && o.Lambda > 0; j++ {
		cost, slope := o.Penalty.Of(theta[j])
		total += o.Strength(j) / o.M() * cost
		gradient[j] += o.Strength(j) / o.M() * slope
	}
	return total
}

// Strength is the λ of θj. The intercept goes free.
func (o *Objective) Strength(j int) float64 {
	if o.Terms[j].Power == 0 {
		return 0
	}
	return o.Lambda
}

// DefaultStart is all zeros.
func (o *Objective) DefaultStart() []float64 { return make([]float64, len(o.Terms)) }

// Work is about how many multiplications an Eval costs.
func (o *Objective) Work() int { return 1000 + o.Train.Rows()*(60+4*len(o.Terms)) }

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

// Hypothesis is h for a θ.
func (o *Objective) Hypothesis(theta []float64) data.Hypothesis {
	theta = slices.Clone(theta)
	return func(x []float64) float64 { return o.Row(theta, x, 0).H }
}

// TrainCost is J without the penalty.
func (o *Objective) TrainCost(theta []float64) float64 { return o.meanLoss(theta, o.Train) }

// TestCost is J on the held-out rows, without the penalty, or NaN if there are none.
func (o *Objective) TestCost(theta []float64) float64 {
	if o.Test == nil {
		return math.NaN()
	}
	return o.meanLoss(theta, o.Test)
}

func (o *Objective) meanLoss(theta []float64, rows *data.Data) (mean float64) {
	for i, y := range rows.Y {
		mean += o.Row(theta, rows.Row(i), y).Cost / float64(rows.Rows())
	}
	return mean
}

// A Row is one row's part in J, worked out.
type Row struct {
	X                 []float64 // its scaled terms
	Y, H, Error, Cost float64   // Error is the slope of Cost with respect to z
}

// Row works out a row, from its features in the data's units.
func (o *Objective) Row(theta, x []float64, y float64) Row {
	values, z := append(o.Expand(x), y), []float64{0}
	o.Model.Forward(theta, data.Block{Values: values, Width: len(values)}, z)
	cost, slope := o.Loss.Row(z[0], y)
	return Row{values[:len(o.Terms)], y, o.Loss.Predict(z[0]), slope, cost}
}
