package loss

// Squared is least squares: (z − y)²/2.
var Squared = &Loss{
	Name:       "squared",
	Row:        func(z, y float64) (cost, slope float64) { return (z - y) * (z - y) / 2, z - y },
	Predict:    func(z float64) float64 { return z },
	Activation: "identity",
	Shape:      "╱",
	Curvature:  1,
	Symbol:     "e²",
	Times:      2,
}
