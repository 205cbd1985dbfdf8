// Package penalty holds the costs of large parameters, one short file a penalty.
package penalty

// Penalties lists them all, in the order that menus show them.
var Penalties = []*Penalty{
	Ridge,
}

// A Penalty adds λ/m times its cost to J, for each scaled parameter but a bias.
type Penalty struct {
	Name string // as typed after --penalty
	Of   func(theta float64) (cost, slope float64)
}
