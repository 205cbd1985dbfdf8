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
}

func (d *Design) units(scaling Scaling) Units {
	u := Units{make([]float64, len(d.Terms)), slices.Repeat([]float64{1}, len(d.Terms))}
	for j, term := range d.Terms {
		if scaling == None || term.Power == 0 {
			continue
		}
		if !d.NoIntercept {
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

// Scale turns θ from the data's units into the solver's.
func (u Units) Scale(theta []float64) []float64 {
	scaled := make([]float64, len(theta))
	for j, t := range theta {
		scaled[j] += t * u.Size[j]
		scaled[0] += t * u.Centre[j]
	}
	return scaled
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

// apply scales the columns of X by scaling those of its triangle.
func (u Units) apply(r triangle) triangle {
	r = r.clone()
	for j := range u.Size {
		r[j][0] -= float64(u.Centre[j] * r[0][0])
		for i := range r[j] {
			r[j][i] /= u.Size[j]
		}
	}
	return r
}
