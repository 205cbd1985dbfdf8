package data

import (
	"errors"
	"fmt"
	"math"
	"slices"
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

// A Design is the matrix X and the target y of a model.
type Design struct {
	Shape
	Terms  []Term
	Target Spread
	// Test is nil unless some of All are held out.
	All, Train, Test *Data
	// The sketches are the same rows or, where there are very many, a sample to draw.
	TrainSketch, TestSketch *Data
}

// NewDesign parts the rows, and measures each term.
func NewDesign(all *Data, shape Shape) (*Design, error) {
	shape.Degree = max(shape.Degree, 1)
	d := &Design{Shape: shape, All: all, Train: all, Terms: termsOf(all, shape)}
	switch {
	case all.Rows() == 0 || len(all.X) == 0:
		return nil, errors.New("a fit needs at least one row and one feature")
	case len(d.Terms) > MaxParameters:
		return nil, fmt.Errorf("the model has %d parameters, and the limit is %d: choose fewer with --x or --degree",
			len(d.Terms), MaxParameters)
	case shape.Holdout > 0 && all.Rows() < 2:
		return nil, errors.New("--holdout needs at least two rows")
	case shape.Holdout > 0:
		held := int(math.Round(shape.Holdout * float64(all.Rows())))
		d.Train, d.Test = all.split(min(max(held, 1), all.Rows()-1), shape.Seed)
		d.TestSketch = d.Test.sketch()
		if _, err := measure(d.Test, d.Terms); err != nil {
			return nil, err
		}
	}
	spreads, err := measure(d.Train, d.Terms)
	if err != nil {
		return nil, err
	}
	for j := range d.Terms {
		d.Terms[j].Spread = spreads[j]
	}
	d.Target, d.TrainSketch = spreads[len(d.Terms)], d.Train.sketch()
	return d, nil
}

// termsOf lists the constant, and then each feature's powers.
func termsOf(d *Data, shape Shape) (terms []Term) {
	if !shape.NoIntercept {
		terms = append(terms, Term{Name: "1"})
	}
	for j, name := range d.Features {
		terms = append(terms, Term{Name: name, Feature: j, Power: 1})
		for power := 2; power <= shape.Degree; power++ {
			terms = append(terms, Term{Name: fmt.Sprintf("%s^%d", name, power), Feature: j, Power: power})
		}
	}
	return terms
}

// M is the number of training rows.
func (d *Design) M() float64 { return float64(d.Train.Rows()) }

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

// Of is the term's value for some features.
func (t Term) Of(x []float64) float64 { return power(x[t.Feature], t.Power) }

// column returns the term's values at some rows: the data itself, or else room filled in.
func (t Term) column(room []float64, d *Data, from, to int) []float64 {
	x := d.X[t.Feature][from:to]
	if t.Power == 1 {
		return x
	}
	room = slices.Grow(room[:0], len(x))[:len(x)]
	for i := range x {
		room[i] = power(x[i], t.Power)
	}
	return room
}

func power(x float64, n int) float64 {
	product := 1.0
	for range n {
		product *= x
	}
	return product
}
