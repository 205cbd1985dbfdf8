package linear

import (
	"math"
	"slices"
)

// Scaling is how features are brought to a common size before descent. The target is never scaled.
type Scaling string

// The scalings. Without an intercept, they divide but do not centre.
const (
	None Scaling = "none"
	Std  Scaling = "std"  // (x − mean)/s, with the sample deviation
	Mean Scaling = "mean" // (x − mean)/(max − min)
	// PopulationStd is Std with m in place of m − 1, as NumPy's std has it.
	PopulationStd Scaling = "population"
)

// Scalings lists those that a user chooses from.
var Scalings = []Scaling{None, Std, Mean}

// Units convert between the data's units and the solver's, where term j is (x − Centre[j])/Size[j].
type Units struct {
	Centre, Size []float64
	centred      bool
}

func (d *Design) units(scaling Scaling) Units {
	u := Units{make([]float64, len(d.Terms)), slices.Repeat([]float64{1}, len(d.Terms)), scaling != None && !d.NoIntercept}
	for j, term := range d.Terms {
		if scaling == None || term.Power == 0 {
			continue
		}
		if u.centred {
			u.Centre[j] = term.Mean
		}
		switch m := float64(d.Train.Rows()); {
		case term.Min == term.Max: // a constant has no spread to divide by
		case scaling == Mean:
			u.Size[j] = term.Max - term.Min
		case scaling == PopulationStd:
			u.Size[j] = term.Deviation * math.Sqrt((m-1)/m)
		default:
			u.Size[j] = term.Deviation
		}
	}
	return u
}

// Convert returns θj in these units, for a θ given in others.
func (u Units) Convert(from Units, theta []float64, j int) float64 {
	converted := theta[j] * (u.Size[j] / from.Size[j])
	for k := 1; j == 0 && k < len(theta); k++ {
		converted += theta[k] / from.Size[k] * (u.Centre[k] - from.Centre[k])
	}
	return converted
}

// unscale writes θ in the data's units.
func (u Units) unscale(theta, scaled []float64) {
	for j, t := range scaled {
		if theta[j] = t / u.Size[j]; u.Centre[j] != 0 {
			theta[0] -= theta[j] * u.Centre[j]
		}
	}
}

// hypothesis is h for a θ in some units. Centred terms have a mean of exactly zero, whatever
// rounding Centre has, so there θ0 is the mean of h.
func (d *Design) hypothesis(u Units, scaled []float64) Hypothesis {
	theta := make(preciseVector, d.basis.size())
	own := theta[len(theta)-len(scaled):]
	for j, t := range scaled {
		if t != 0 {
			own[j] = doubleDouble{hi: t}.over(doubleDouble{hi: u.Size[j]})
		}
	}
	coefficients := d.basis.fromPowers(theta)
	if u.centred {
		coefficients[0] = doubleDouble{}
		coefficients[0] = theta[0].plus(d.mean(coefficients).scaled(-1))
	}
	return Hypothesis{d.basis, coefficients}
}

// mean is that of h over the rows.
func (d *Design) mean(coefficients preciseVector) (sum doubleDouble) {
	for k, c := range coefficients {
		sum = sum.plus(c.scaled(d.train[k][0] / d.train[0][0]))
	}
	return sum
}

// Scale turns θ from the data's units into the solver's.
func (m *Model) Scale(theta []float64) []float64 {
	whole := slices.Concat(make(preciseVector, m.basis.size()-len(theta)), precise(theta))
	return m.scale(direction{m.basis.fromPowers(whole), whole})
}

func (m *Model) scale(way direction) []float64 {
	scaled := make([]float64, len(m.Terms))
	for j, t := range way.theta[len(way.theta)-len(scaled):] {
		scaled[j] = t.scaled(m.Size[j]).rounded()
	}
	if m.centred {
		scaled[0] = m.mean(way.coefficients).hi
	}
	return scaled
}

// columnsIn returns X in some units, with the Design's triangle standing in for the rows.
func (d *Design) columnsIn(u Units) (columns triangle) {
	p, n := len(d.Terms), d.basis.size()
	for j := range p {
		unit := make([]float64, p)
		unit[j] = 1
		columns = append(columns, d.train.times(d.hypothesis(u, unit).coefficients.rounded())[:n-p+j+1])
	}
	return columns
}

// triangleWith returns the triangle of those columns and y.
func (d *Design) triangleWith(columns triangle) triangle {
	n := d.basis.size()
	columns = append(slices.Clip(columns), d.train[n])
	if d.NoIntercept { // each column has one entry too many
		return triangleOf(columns.square(n + 1))
	}
	return columns
}
