package engine

import "gonum.org/v1/gonum/floats"

// A RowWork is one row's part in the next step, in the solver's units.
type RowWork struct {
	Index       int // among the training rows
	X           []float64
	Y, H, Error float64 // Error is H − Y
}

// Rows is how many rows the next step uses. The run must be on data.
func (r *Run) Rows() int {
	if r.Batches != nil {
		return r.Batches.Count(r.state.Step)
	}
	return r.Model.Train.Rows()
}

// RowWork works out the k-th of those rows.
func (r *Run) RowWork(k int) RowWork {
	w := RowWork{Index: k}
	if r.Batches != nil {
		w.Index = r.Batches.Row(r.state.Step, k)
	}
	w.X, w.Y = r.Model.Row(w.Index)
	w.H = floats.Dot(w.X, r.state.Theta)
	w.Error = w.H - w.Y
	return w
}

// Workings are the sums over the rows of the next step.
type Workings struct {
	Sums    []float64 // Σ error·x, for each parameter
	Squares float64   // Σ error²
}

// Workings adds up a batch row by row. The sums of all the rows come from the triangle instead,
// which gives the same numbers at once.
func (r *Run) Workings() Workings {
	theta := r.state.Theta
	w := Workings{Sums: make([]float64, len(theta))}
	if r.Batches != nil {
		for k := range r.Rows() {
			row := r.RowWork(k)
			floats.AddScaled(w.Sums, row.Error, row.X)
			w.Squares += row.Error * row.Error
		}
		return w
	}
	m := float64(r.Rows())
	for j, g := range r.state.Gradient {
		w.Sums[j] = m*g - r.Model.Penalty(j)*theta[j]
	}
	w.Squares = 2 * m * r.Model.TrainCost(theta)
	return w
}
