package engine_test

import (
	"math"
	"slices"
	"testing"

	"github.com/descent/descent/engine"
	"github.com/descent/descent/engine/data"
	"github.com/descent/descent/engine/internal/sample"
	"github.com/descent/descent/engine/loss"
	"github.com/descent/descent/engine/solver"
	"gonum.org/v1/gonum/floats"
)

func TestWhatARunKeepsForFramesChangesNoStep(t *testing.T) {
	p, s := &engine.Problem{Data: sample.Classes(1, 3000, 3)}, settings(solver.CG, data.None, 1, 9)
	s.Loss, s.Holdout = loss.Logistic, 0.25
	straight, run := start(t, p, s), start(t, p, s)
	var path [][]float64
	for ; len(path) < 6; straight.Advance(1) {
		path = append(path, slices.Clone(straight.Position()))
	}
	for _, step := range []int{1, 2, 4, 3, 0, 4, 1, 0, 2} {
		run.Seek(step)
		_, next := run.Peek()
		if !slices.Equal(run.Position(), path[step]) || !slices.Equal(next.Theta, path[step+1]) ||
			run.TestCost() != run.Fit.TestCost(path[step]) {
			t.Errorf("step %d differs", step)
		}
	}
	if run.Effort(0) != 0 || run.Effort(4) != 0 || run.Effort(3) == 0 {
		t.Error("only the two ends should be free to go to")
	}
}

// On so many rows, the search for the exact θ begins on a sample: the blocks at 0, 32, 64 and so on.
func TestASampleCannotMislead(t *testing.T) {
	sampled := func(i int) bool { return i/data.BlockRows%32 == 0 }
	for name, spoil := range map[string]func(d *data.Data, i int){
		"fair": func(*data.Data, int) {},
		"one class": func(d *data.Data, i int) {
			if sampled(i) {
				d.Y[i] = 1
			}
		},
		"a constant": func(d *data.Data, i int) {
			if sampled(i) {
				d.X[0][i] = 0
			}
		},
		"a copy": func(d *data.Data, i int) { d.X[0][i] = d.X[1][i] },
	} {
		rows, s := sample.Classes(2, 70_000, 3), engine.Defaults()
		for i := range rows.Y {
			spoil(rows, i)
		}
		s.Loss = loss.Logistic
		run := start(t, &engine.Problem{Data: rows}, s)
		if run.Exact() == nil || (run.Convex.Levels() == 1) != (name == "a copy") {
			t.Fatalf("%s: the exact θ is %v, with %d level directions", name, run.Exact(), run.Convex.Levels())
		}
		slope := make([]float64, 4)
		run.Data.Eval(run.Exact(), slope)
		if !(floats.Norm(slope, math.Inf(1)) < 1e-13) {
			t.Errorf("%s: the gradient at the exact θ is %v", name, slope)
		}
	}
}

func TestARateThatIsTunedOnASampleSuitsAllTheRows(t *testing.T) {
	s := settings(solver.GD, data.Std, 1, 20)
	s.Loss, s.Alpha = loss.Logistic, engine.Best
	run := finish(t, &engine.Problem{Data: sample.Classes(3, 100_000, 3)}, s)
	if _, ok := run.Reached(); !ok {
		t.Errorf("α = %v leaves a gap of %v", run.Rate(), run.Gap())
	}
}
