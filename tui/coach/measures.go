package coach

import (
	"fmt"
	"math"
	"slices"

	"github.com/descent/descent/engine"
	"github.com/descent/descent/engine/data"
	"github.com/descent/descent/tui/text"
)

// The figures here come from the sketch, so that a frame's cost does not grow with the rows.

func (o observed) sampled() bool { return o.Data.TrainSketch != o.Data.Train }

// rows names those of the sketch.
func (o observed) rows() string {
	if o.sampled() {
		return text.Plural(o.Data.TrainSketch.Rows(), "sampled row")
	}
	return text.Plural(o.Data.Train.Rows(), "row")
}

func (o observed) accuracy() string {
	rows := o.Data.TrainSketch
	share := o.Data.Measure(o.Position(), rows).Accuracy
	return fmt.Sprintf("It gets the class right in %s of %s (%s).",
		text.Count(int(math.Round(share*float64(rows.Rows())))), o.rows(), text.Percent(share))
}

func (o observed) zeros() string {
	var zeros, charged int
	for j, theta := range o.Position() {
		if o.Data.Strength(j) > 0 {
			charged++
		}
		if o.Data.Strength(j) > 0 && theta == 0 {
			zeros++
		}
	}
	return fmt.Sprintf("The lasso holds %d of %s at exactly zero.", zeros, text.Plural(charged, "coefficient"))
}

// besideLeastSquares compares median errors, which the far rows that pull least squares do not change.
func (o observed) besideLeastSquares(theta []float64, fit string) string {
	rows, half := o.Data.TrainSketch, "Half the rows lie"
	if o.sampled() {
		half = "Half of a sample is"
	}
	within := func(h data.Hypothesis) string {
		errors := h.Over(rows)
		for i, y := range rows.Y {
			errors[i] = math.Abs(errors[i] - y)
		}
		slices.Sort(errors)
		return text.Short(errors[(len(errors)-1)/2], 2)
	}
	return fmt.Sprintf("%s within %s of %s, and within %s of least squares.", half,
		within(o.Fit.Hypothesis(theta)), fit, within(o.LeastSquares))
}

// score is the share of rows in the right class, or R², on the training rows and on any test rows.
func (o observed) score() string {
	label, show := "R² is ", func(s engine.Score) string { return text.Short(s.Value, 3) }
	if o.Data.Classify {
		label, show = "Accuracy is ", func(s engine.Score) string { return text.Percent(s.Value) }
	}
	train, test := o.TrainScore(), engine.Score{Value: math.NaN()}
	if o.HoldsOut() {
		test = o.TestScore()
	}
	switch {
	case math.IsNaN(train.Value):
		return ""
	case train.Unskilled && train.Sampled:
		return label + show(train) + " on a sample, no better than the commonest class."
	case train.Unskilled:
		return label + show(train) + ", no better than the commonest class."
	case train.Sampled:
		return label + show(train) + " on a sample."
	case math.IsNaN(test.Value) || test.Sampled:
		return label + show(train) + "."
	case test.Unskilled:
		return label + show(train) + "; on test rows " + show(test) + ", no better than the commonest class."
	}
	return label + show(train) + ", and " + show(test) + " on the test rows."
}
