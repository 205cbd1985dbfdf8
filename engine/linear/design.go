package linear

import (
	"cmp"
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

// A Design is the rows of a model, reduced to a triangle.
type Design struct {
	Shape
	Terms  []Term
	Target Spread
	// Test is nil unless rows are held out.
	Train, Test *Data
	// The sketches are the same rows or, where there are very many, a sample to draw.
	TrainSketch, TestSketch *Data

	all         *Data
	basis       basis
	train, test triangle // of the basis and y
	powers      triangle // of [X y], in the data's units
	plain       Exact    // the minimum without ridge
}

// NewDesign reads the rows, and solves for the exact θ.
func NewDesign(data *Data, shape Shape) (*Design, error) {
	shape.Degree = max(shape.Degree, 1)
	d := &Design{Shape: shape, all: data, Train: data, Terms: termsOf(data, shape.Degree)}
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
		d.TestSketch = d.Test.sketch()
	}
	d.TrainSketch = d.Train.sketch()
	if err := d.read(); err != nil {
		return nil, err
	}
	d.powers = d.triangleWith(d.columnsIn(d.units(None)))
	d.plain = d.solve(make([]float64, d.basis.size()))
	if size := floats.Norm(d.plain.Theta, 1); math.IsNaN(size) || math.IsInf(size, 0) {
		return nil, errors.New("θ is too large to hold in the data's units: subtract a round number from each feature")
	}
	return d, nil
}

// read reduces the rows to their triangles, and measures each term.
func (d *Design) read() error {
	d.basis = newBasis(d.Train, d.Degree)
	var seen []extremes
	d.train, seen = factor(d.Train, d.basis)
	if err := d.checkSizes(seen); err != nil {
		return err
	}
	d.measure(seen)
	if d.Test == nil {
		return nil
	}
	d.test, seen = factor(d.Test, d.basis)
	return d.checkSizes(seen)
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
func (d *Design) checkSizes(seen []extremes) error {
	for _, term := range append(slices.Clip(d.Terms), Term{Name: d.Train.Target, Feature: len(seen) - 1, Power: 1}) {
		size := max(-seen[term.Feature].low, seen[term.Feature].high)
		if err := checkSize(term.Name, power(size, term.Power)); err != nil {
			return err
		}
	}
	return nil
}

// measure finds the spread of each term, and of y.
func (d *Design) measure(seen []extremes) {
	nearest := make([]float64, len(d.Train.X)) // to zero, where an even power is least
	for j, x := range d.Train.X {
		nearest[j] = seen[j].low
		if d.Degree > 1 {
			nearest[j] = slices.MinFunc(x, func(a, b float64) int { return cmp.Compare(math.Abs(a), math.Abs(b)) })
		} else if nodes := d.basis.features[j].nodes; nodes[0]-seen[j].low > seen[j].high-nodes[0] {
			nodes[1] = seen[j].low
		} else {
			nodes[1] = seen[j].high
		}
	}
	for j, term := range d.Terms {
		e, theta := seen[term.Feature], make(preciseVector, d.basis.size())
		theta[len(theta)-len(d.Terms)+j].hi = 1
		coefficients := d.basis.fromPowers(theta).rounded()
		constant := coefficients[0]
		coefficients[0] = 0
		d.Terms[j].Spread = d.spread(constant, d.train.times(coefficients),
			power(e.low, term.Power), power(e.high, term.Power), power(nearest[term.Feature], term.Power))
	}
	y := seen[len(seen)-1]
	d.Target = d.spread(0, d.train[d.basis.size()], y.low, y.high)
}

// spread summarises a constant plus a column of the triangle, given values that include its extremes.
func (d *Design) spread(constant float64, column []float64, values ...float64) Spread {
	s := Spread{Min: slices.Min(values), Max: slices.Max(values)}
	s.Mean = min(max(constant+column[0]/d.train[0][0], s.Min), s.Max)
	s.Deviation = floats.Norm(column[1:], 2) / math.Sqrt(max(d.count()-1, 1))
	return s
}

// count is m, the number of training rows.
func (d *Design) count() float64 { return float64(d.Train.Rows()) }

// ownTerms rounds a θ that has a place for the intercept, and leaves that out if the model does.
func (d *Design) ownTerms(theta preciseVector) []float64 {
	return theta[len(theta)-len(d.Terms):].rounded()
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

// Gram returns entry (i, j) of [X y]ᵀ[X y], in the data's units: XᵀX, with Xᵀy as a last column.
func (d *Design) Gram(i, j int) float64 { return d.powers.dot(i, j) }

func power(x float64, n int) float64 {
	product := 1.0
	for range n {
		product *= x
	}
	return product
}
