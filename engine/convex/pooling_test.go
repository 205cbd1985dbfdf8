package convex

import (
	"math"
	"slices"
	"testing"

	"github.com/descent/descent/engine/data"
	"github.com/descent/descent/engine/fit"
	made "github.com/descent/descent/engine/internal/sample"
	"github.com/descent/descent/engine/loss"
	"github.com/descent/descent/engine/model"
	"github.com/descent/descent/engine/penalty"
	"gonum.org/v1/gonum/floats"
)

func absoluteOn(rows *data.Data, p *penalty.Penalty, lambda float64) *fit.Objective {
	design, _ := data.NewDesign(rows, nil, data.Shape{})
	o, _ := fit.New(design.Scale(data.Std), fit.Parts{Model: model.Linear{}, Loss: loss.Absolute, Penalty: p,
		Lambda: lambda})
	return o
}

func TestPooledRowsHaveTheMinimumOfThemAll(t *testing.T) {
	for _, p := range penalty.Penalties {
		o := absoluteOn(made.Noisy(1, 70_000, 2), p, 3000)
		pooled, whole := newSearch(o), newSearch(o)
		if !pooled.byFewRows() || !whole.sharpen() || !floats.EqualApprox(pooled.theta, whole.theta, 1e-10) {
			t.Errorf("%s: θ is %v, want %v", p.Name, pooled.theta, whole.theta)
		}
	}
}

// With one 0/1 feature, the least absolute loss is at each group's median.
func TestASampleThatMisleadsDoesNotMoveTheMinimum(t *testing.T) {
	for _, misleads := range []bool{false, true} {
		rows, groups := made.Noisy(2, 70_002, 1), [2][]float64{}
		for i := range rows.Y {
			rows.X[0][i] = float64(i % 2)
			if misleads && i/data.BlockRows%32 == 0 {
				rows.Y[i] += 9
			}
			groups[i%2] = append(groups[i%2], rows.Y[i])
		}
		o := absoluteOn(rows, penalty.Ridge, 0)
		theta := o.Unscale(New(o).Exact)
		for x, ys := range groups {
			slices.Sort(ys)
			if got, median := theta[0]+float64(x)*theta[1], ys[len(ys)/2]; math.Abs(got-median) > 1e-10 {
				t.Errorf("the fit at %d is %v, and the median %v", x, got, median)
			}
		}
		if newSearch(o).byFewRows() == misleads {
			t.Errorf("the sample misleads: %v, but pooling did not tell", misleads)
		}
	}
}
