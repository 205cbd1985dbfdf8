// Package penalty holds the costs of large parameters, one short file a penalty.
package penalty

// Penalties lists them all, in the order that menus show them.
var Penalties = []*Penalty{
	Ridge,
	Lasso,
}

// A Penalty adds λ/m times its cost to J, for each scaled parameter but a bias.
type Penalty struct {
	Name string // as typed after --penalty
	// Of returns the cost, and the slope that it adds to the gradient.
	Of func(theta float64) (cost, slope float64)
	// Shrink, for a penalty with a corner, ends each step instead of adding to the gradient.
	Shrink func(theta, by float64) float64
}
