// Package loss holds the cost of one row, one short file a loss. Start with squared.go.
package loss

// Losses lists them all, in the order that menus show them.
var Losses = []*Loss{
	Squared,
	Logistic,
}

// A Loss compares the model's output z with a row's target y.
type Loss struct {
	Name string // as typed after --loss
	// Row returns the row's cost, and its slope with respect to z, which is the row's error.
	Row func(z, y float64) (cost, slope float64)
	// Predict turns z into h(x). Activation names it, and Shape draws it in one cell.
	Predict           func(z float64) float64
	Activation, Shape string
	// Curvature is the greatest second derivative of Row.
	Curvature float64

	// The worked step shows Times the cost, under the heading Symbol.
	Symbol string
	Times  float64

	// Accepts is nil if any target will do. Targets says which do.
	Accepts func(y float64) bool
	Targets string
}
