package solver

// SGD is stochastic gradient descent: the plain rule, with the gradient of one row.
var SGD = &Rule{
	Name:      "sgd",
	Title:     "Stochastic",
	About:     "one shuffled row a step: cheap and noisy",
	Formula:   GD.Formula,
	Update:    GD.Update,
	Rows:      OneRow,
	NeedsData: true,
}
