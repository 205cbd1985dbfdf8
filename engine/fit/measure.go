package fit

import (
	"math"

	"github.com/descent/descent/engine/data"
	"gonum.org/v1/gonum/stat"
)

// TrainCost is J without the penalty.
func (o *Objective) TrainCost(theta []float64) float64 { return o.MeanLoss(theta, o.Blocks(), nil) }

// TestCost is J on the test rows, without the penalty, or NaN if there are none.
func (o *Objective) TestCost(theta []float64) float64 {
	if o.Test == nil {
		return math.NaN()
	}
	return o.MeanLoss(theta, o.BlocksOf(o.Test), nil)
}

// Measures say how well a θ does on some rows.
type Measures struct {
	Cost float64 // without the penalty

	// For a target of numbers. R2 is NaN if the target does not vary.
	RMSE, MAE, R2 float64

	// For classes: the share of rows whose class is the likeliest, and the count of rows by their
	// true class and then by the likeliest. Of classes that are as likely, the first is taken.
	Accuracy  float64
	Confusion [][]int
}

// Measure reads every row. Without an intercept, R² measures variation from zero.
func (o *Objective) Measure(theta []float64, rows *data.Data) Measures {
	blocks, m := o.BlocksOf(rows), float64(rows.Rows())
	measures := Measures{Cost: o.MeanLoss(theta, blocks, nil)}
	for range o.Classes {
		measures.Confusion = append(measures.Confusion, make([]int, len(o.Classes)))
	}
	var centre, squares, variation, right float64
	if !o.NoIntercept {
		centre = stat.Mean(rows.Y, nil)
	}
	room := make([]float64, o.Outputs()*data.BlockRows)
	for _, block := range blocks {
		z := room[:o.Outputs()*block.Rows()]
		o.Forward(theta, block, z)
		for i := range block.Rows() {
			_, y := block.Row(i)
			if o.Classes != nil {
				measures.Confusion[int(y)][likeliest(z, i, block.Rows())]++
				continue
			}
			squares, variation = squares+(z[i]-y)*(z[i]-y), variation+(y-centre)*(y-centre)
			measures.MAE += math.Abs(z[i]-y) / m
		}
	}
	for class, counts := range measures.Confusion {
		right += float64(counts[class])
	}
	measures.Accuracy, measures.RMSE, measures.R2 = right/m, math.Sqrt(squares/m), math.NaN()
	if variation > 0 {
		measures.R2 = 1 - squares/variation
	}
	return measures
}

// likeliest is the class of row i, from Forward's outputs for n rows.
func likeliest(z []float64, i, n int) (class int) {
	if len(z) == n && z[i] > 0 {
		return 1
	}
	for k := 1; k*n < len(z); k++ {
		if z[k*n+i] > z[class*n+i] {
			class = k
		}
	}
	return class
}
