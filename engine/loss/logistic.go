package loss

import "math"

// Logistic is the cost of a probability for a target of 0 or 1: log(1 + eᶻ) − y·z.
var Logistic = &Loss{
	Name: "logistic",
	Row: func(z, y float64) (cost, slope float64) {
		return max(z, 0) - y*z + math.Log1p(math.Exp(-math.Abs(z))), sigmoid(z) - y // eᶻ itself may overflow
	},
	Predict:    sigmoid,
	Activation: "sigmoid",
	Shape:      "∫",
	Curvature:  0.25,
	Symbol:     "loss",
	Times:      1,
	Accepts:    func(y float64) bool { return y == 0 || y == 1 },
	Targets:    "0 or 1",
}

func sigmoid(z float64) float64 { return 1 / (1 + math.Exp(-z)) }
