package linear

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// The largest models that are accepted.
const (
	MaxParameters = 500
	MaxDegree     = 20
)

// Shape says which terms the model has, and which rows it learns from.
type Shape struct {
	Degree      int // powers of each feature; 0 means 1
	NoIntercept bool
	Holdout     float64 // the share of rows kept for a test cost
	Seed        uint64  // chooses those rows
}

// A Term is one column of X: a power of a feature or, with power 0, the constant 1.
type Term struct {
	Name           string
	Feature, Power int
	Spread
}

// Spread summarises a column of the training rows.
type Spread struct {
	Mean, Deviation, Min, Max float64
}

// A Design is the matrix [X y] of a model, reduced to its triangle.
type Design struct {
	Shape
	Terms  []Term
	Target Spread
	// Test is nil unless rows are held out.
	Train, Test *Data
	// The sketches are the same rows or, where there are very many, a sample to draw.
	TrainSketch, TestSketch *Data

	train, test triangle
	plain       Exact // the minimum without ridge
}

// NewDesign reads the rows, and solves for the exact θ.
func NewDesign(data *Data, shape Shape) (*Design, error) {
	shape.Degree = max(shape.Degree, 1)
	d := &Design{Shape: shape, Train: data, Terms: termsOf(data, shape.Degree)}
	if shape.NoIntercept {
		d.Terms = d.Terms[1:]
	}
	switch {
	case data.Rows() == 0 || len(data.X) == 0:
		return nil, errors.New("a fit needs at least one row and one feature")
	case len(d.Terms) > MaxParameters:
		return nil, fmt.Errorf("the model has %d parameters, and the limit is %d: choose fewer with --x or --degree",
			len(d.Terms), MaxParameters)
	case shape.Holdout > 0 && data.Rows() < 2:
		return nil, errors.New("--holdout needs at least two rows")
	case shape.Holdout > 0:
		held := int(math.Round(shape.Holdout * float64(data.Rows())))
		d.Train, d.Test = data.split(min(max(held, 1), data.Rows()-1), shape.Seed)
		d.test, _ = factor(d.Test, shape)
		d.TestSketch = d.Test.sketch()
	}

	var spreads []Spread
	d.train, spreads = factor(d.Train, shape)
	for j := range d.Terms {
		d.Terms[j].Spread = spreads[j]
	}
	d.Target = spreads[len(d.Terms)]
	if err := d.checkSizes(); err != nil {
		return nil, err
	}
	d.TrainSketch = d.Train.sketch()
	d.plain = d.solve(make([]float64, len(d.Terms)))
	return d, nil
}

// termsOf lists the constant, and then each feature's powers.
func termsOf(data *Data, degree int) []Term {
	terms := []Term{{Name: "1"}}
	for j, name := range data.Features {
		terms = append(terms, Term{Name: name, Feature: j, Power: 1})
		for power := 2; power <= degree; power++ {
			terms = append(terms, Term{Name: fmt.Sprintf("%s^%d", name, power), Feature: j, Power: power})
		}
	}
	return terms
}

// checkSizes is Data.Check for the powers too, without reading the rows again.
func (d *Design) checkSizes() error {
	for j, term := range append(d.Terms[:len(d.Terms):len(d.Terms)], Term{Name: d.Train.Target, Spread: d.Target}) {
		size := max(-term.Min, term.Max)
		if d.Test != nil {
			size = max(size, d.test.columnLength(j))
		}
		if err := checkSize(term.Name, size); err != nil {
			return err
		}
	}
	return nil
}

// Expand turns features into the terms of one row of X.
func (d *Design) Expand(x []float64) []float64 {
	row := make([]float64, len(d.Terms))
	for j, term := range d.Terms {
		row[j] = power(x[term.Feature], term.Power)
	}
	return row
}

// Predict is h(x), for x and θ in the data's units.
func (d *Design) Predict(theta, x []float64) float64 { return floats.Dot(theta, d.Expand(x)) }

// PredictAll is h(x) for every row of data.
func (d *Design) PredictAll(theta []float64, data *Data) []float64 {
	h := make([]float64, data.Rows())
	for j, term := range d.Terms {
		for i, x := range data.X[term.Feature] {
			h[i] += theta[j] * power(x, term.Power)
		}
	}
	return h
}

// Feature returns the term that is feature j itself.
func (d *Design) Feature(j int) Term { return d.Terms[len(d.Terms)-(len(d.Train.X)-j)*d.Degree] }

// Means returns the mean of each feature.
func (d *Design) Means() []float64 {
	means := make([]float64, len(d.Train.X))
	for j := range means {
		means[j] = d.Feature(j).Mean
	}
	return means
}

// Rank is the number of independent columns in X.
func (d *Design) Rank() int { return d.plain.Rank }

// Dependent names the terms that are combinations of each other.
func (d *Design) Dependent() []string {
	var names []string
	for j, term := range d.Terms {
		for _, direction := range d.plain.flat {
			if direction[j] == 0 {
				continue
			}
			if term.Power == 0 {
				term.Name = "the intercept"
			}
			names = append(names, term.Name)
			break
		}
	}
	return names
}

// Blurred returns a feature whose powers count as dependent only because float64 cannot tell them
// apart: it has more distinct values than the degree. The fit is then not the best there is.
func (d *Design) Blurred() (feature Term, found bool) {
	for _, direction := range d.plain.flat {
		involved := map[int]bool{}
		for j, term := range d.Terms {
			if direction[j] != 0 && term.Power > 0 {
				feature, involved[term.Feature] = d.Feature(term.Feature), true
			}
		}
		if distinct := slices.Compact(slices.Sorted(slices.Values(d.TrainSketch.X[feature.Feature]))); len(involved) == 1 && len(distinct) > d.Degree {
			return feature, true
		}
	}
	return Term{}, false
}

// Gram returns entry (i, j) of [X y]ᵀ[X y], in the data's units: XᵀX, with Xᵀy as a last column.
func (d *Design) Gram(i, j int) float64 { return d.train.dot(i, j) }

func power(x float64, n int) float64 {
	product := 1.0
	for range n {
		product *= x
	}
	return product
}
