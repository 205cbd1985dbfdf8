package fit

import (
	"cmp"
	"iter"
	"math"

	"github.com/descent/descent/engine/data"
	"github.com/descent/descent/engine/model"
	"github.com/tphakala/simd/f64"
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
	// Baseline is the accuracy of always naming the Commonest class of these rows.
	Baseline  float64
	Commonest int
}

// Measure reads every row, unless it has just done so. Without an intercept, R² measures variation from zero.
func (o *Objective) Measure(theta []float64, rows *data.Data) Measures {
	memo := cmp.Or(o.measures[rows], new(Memo[Measures]))
	return memo.At(theta, func(theta []float64) Measures { return o.measure(theta, rows) })
}

func (o *Objective) measure(theta []float64, rows *data.Data) Measures {
	var measures Measures
	for range o.Classes {
		measures.Confusion = append(measures.Confusion, make([]int, len(o.Classes)))
	}
	var centre, squares, variation, right float64
	if !o.NoIntercept {
		centre = stat.Mean(rows.Y, nil)
	}
	m := float64(rows.Rows())
	for ys, z := range o.outputs(theta, rows) {
		for i, y := range ys {
			if o.Classes != nil {
				measures.Confusion[int(y)][likeliest(z, i, len(ys))]++
				continue
			}
			squares, variation = squares+(z[i]-y)*(z[i]-y), variation+(y-centre)*(y-centre)
			measures.MAE += math.Abs(z[i] - y)
		}
		measures.Cost += o.Slopes(z, ys)
	}
	measures.Cost, measures.MAE = measures.Cost/m, measures.MAE/m
	for class, counts := range measures.Confusion {
		right += float64(counts[class])
		members := 0
		for _, count := range counts {
			members += count
		}
		if share := float64(members) / m; share > measures.Baseline {
			measures.Baseline, measures.Commonest = share, class
		}
	}
	measures.Accuracy, measures.RMSE, measures.R2 = right/m, math.Sqrt(squares/m), math.NaN()
	if variation > 0 {
		measures.R2 = 1 - squares/variation
	}
	return measures
}

// outputs gives each block's targets, and Forward's outputs for it. A linear model reads the columns where they
// lie, as least squares has no other need to lay the rows out.
func (o *Objective) outputs(theta []float64, rows *data.Data) iter.Seq2[[]float64, []float64] {
	return func(yield func(ys, z []float64) bool) {
		room, column := make([]float64, o.Outputs()*data.BlockRows), make([]float64, data.BlockRows)
		var blocks []data.Block
		if o.Layered != nil || o.Cross || o.Model != (model.Linear{}) {
			blocks = o.BlocksOf(rows)
		}
		for from := 0; from < rows.Rows(); from += data.BlockRows {
			to := min(from+data.BlockRows, rows.Rows())
			z := room[:o.Outputs()*(to-from)]
			if blocks != nil {
				o.Forward(theta, blocks[from/data.BlockRows], z)
			} else {
				o.addColumns(theta, z, func(j int) []float64 { return o.CentredColumn(column, rows, j, from, to) })
			}
			if !yield(rows.Y[from:to], z) {
				return
			}
		}
	}
}

func (o *Objective) addColumns(theta, z []float64, centred func(j int) []float64) {
	clear(z)
	for j, size := range o.Size {
		x := centred(j)
		for k := range o.Outputs() {
			f64.AddScaled(z[k*len(x):][:len(x)], theta[k*len(o.Size)+j]/size, x)
		}
	}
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
