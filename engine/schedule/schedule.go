// Package schedule holds the ways in which α changes by step, one short file a schedule.
package schedule

// Params are the settings that a schedule may use.
type Params struct {
	Decay float64
	Steps int // those asked for, or −1
}

// A Schedule gives the α of step k, counted from 0.
type Schedule struct {
	Name string
	Rate func(alpha float64, k int, p Params) float64
}

// Constant leaves α as it is.
var Constant = &Schedule{
	Name: "constant",
	Rate: func(alpha float64, _ int, _ Params) float64 { return alpha },
}
