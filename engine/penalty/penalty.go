// Package penalty holds the costs of large parameters, one short file a penalty.
package penalty

// A Penalty adds λ/m times its cost to J, for each scaled parameter but a bias.
type Penalty struct {
	Name string
	Of   func(theta float64) (cost, slope float64)
}
