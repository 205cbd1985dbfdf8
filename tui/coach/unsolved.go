package coach

import (
	"github.com/descent/descent/engine"
	"github.com/descent/descent/tui/text"
)

// unsolvedRules are for a fit that has no exact answer to arrive at.
var unsolvedRules = only(func(o observed) bool { return o.Exact() == nil }, []Rule{
	{
		"separable",
		func(o observed) bool { return o.Separable() },
		func(o observed) Advice {
			a := Say("%s, so J has no least value and θ grows for ever.", o.parted()).then(penalise)
			if o.Status == engine.Ready && !o.Ended() {
				a.Keys = text.Keys("Press [space] to watch, or [)] four times for λ 1.")
			}
			return a
		},
	},
	{
		"no exact answer",
		always,
		func(o observed) Advice {
			a := Say("J is %s, but no exact answer was found to judge it by, as when terms are nearly dependent.",
				cost(o.Cost()))
			if o.Lambda == 0 {
				a.Fix = o.firstToHelp(penalise)
			}
			return a
		},
	},
})

// penalise needs no trial where classes are separable: with any λ, J rises again far enough out.
// It goes on to 1, as the λ of a single press leaves a valley too flat to descend.
var penalise = restart("A penalty mends that: press [)] four times for λ 1.", "A penalty mends that: use --lambda 1.",
	func(s *engine.Settings) { s.Lambda = 1 })

func (o observed) parted() string {
	switch separation := o.Convex.Separated; {
	case separation.Complete:
		return "The classes can be parted without a miss"
	case separation.Class >= 0:
		return "A boundary parts " + name(o.Data.Classes[separation.Class]) + " from the rest"
	}
	return "Some rows can be parted from another class"
}
