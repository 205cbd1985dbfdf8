package screen

import (
	"github.com/descent/descent/engine"
	"github.com/descent/descent/engine/data"
	"github.com/descent/descent/engine/fit"
	"github.com/descent/descent/tui/text"
	"gonum.org/v1/gonum/floats"
)

// A measure is one way to judge a θ, as a row of the numbers.
type measure struct {
	spare  int
	label  string
	tested bool // it is of the test rows
	show   func(theta []float64) string
}

// measuresOf lists those that suit a run on data.
func measuresOf(run *engine.Run) (all []measure) {
	rows := run.Data
	if rows.Lambda > 0 {
		all = append(all, measure{5, "train", false, func(theta []float64) string { return trainCost(run, theta) }})
	}
	if run.HoldsOut() {
		all = append(all, measure{1, "test", true, func(theta []float64) string { return testCost(run, theta) }})
	}
	right := func(sketch, whole *data.Data) func([]float64) string {
		return func(theta []float64) string {
			return about(sketch, whole) + text.Short(100*rows.Measure(theta, sketch).Accuracy, 3) + "%"
		}
	}
	switch {
	case run.Bowl != nil:
		r2 := func(theta []float64) string { return text.Digits(run.Bowl.R2(theta), 4) }
		all = append(all, measure{10, "R²", false, r2})
	case rows.Classify:
		all = append(all, measure{0, "accuracy", false, right(rows.TrainSketch, rows.Train)})
	}
	if rows.Classify && run.HoldsOut() {
		all = append(all, measure{1, "on test", true, right(rows.TestSketch, rows.Test)})
	}
	if rows.Shrinks() {
		all = append(all, measure{0, "zeros", false, func(theta []float64) string {
			zeros := floats.Count(func(t float64) bool { return t == 0 }, theta)
			return text.Count(zeros) + " of " + text.Count(len(theta))
		}})
	}
	return all
}

// about marks a figure that comes from a sample, so that a frame need not read every row.
func about(sketch, whole *data.Data) string {
	if sketch == whole {
		return ""
	}
	return "≈"
}

func trainCost(run *engine.Run, theta []float64) string {
	if run.Bowl != nil {
		return text.Digits(run.Bowl.TrainCost(theta), 4)
	}
	return sketchedCost(run.Data, theta, run.Data.TrainSketch, run.Data.Train)
}

func testCost(run *engine.Run, theta []float64) string {
	if run.Bowl != nil {
		return text.Digits(run.Bowl.TestCost(theta), 4)
	}
	return sketchedCost(run.Data, theta, run.Data.TestSketch, run.Data.Test)
}

func sketchedCost(rows *fit.Objective, theta []float64, sketch, whole *data.Data) string {
	if sketch == whole {
		return text.Digits(rows.MeanLoss(theta, rows.BlocksOf(whole), nil), 4)
	}
	return "≈" + text.Digits(rows.MeanLoss(theta, rows.BlocksOf(sketch), nil), 2)
}
