package coach

import (
	"github.com/descent/descent/engine"
	"github.com/descent/descent/engine/data"
	"github.com/descent/descent/engine/network"
	"github.com/descent/descent/tui/text"
)

// curing offers no fix for a fault that came on the way, as a new start would say nothing of its return.
func (o observed) curing(f fault, fixes ...Fix) Fix {
	if !o.beganWith(f) {
		return Fix{}
	}
	return o.without(f, fixes...)
}

// without returns the first of the fixes with which the run would begin free of a fault.
func (o observed) without(f fault, fixes ...Fix) Fix {
	for _, fix := range fixes {
		if fix.Edit == nil {
			continue
		}
		if other := o.Tried(fix.Tweak); other != nil && !f(other, other.Origin()) {
			return fix
		}
	}
	return Fix{}
}

// bent offers tanh only where there is something left to learn, and its units would not be saturated, by the inputs
// or by α.
func (o observed) bent() Fix {
	if o.unlearned < 0.1 || o.isOddlySized() || o.rateIsRash() {
		return Fix{}
	}
	return o.without(saturated, o.tanh(" to let them bend"))
}

// revived blames α if that killed units that began alive.
func (o observed) revived(why string) Fix {
	if o.Network.Health(o.Origin()).Dead == 0 && o.isRash() {
		return o.gentler()
	}
	return o.tanh(why)
}

// lighter offers a λ that is small beside the number of rows. In a deep network, even that can hold the weights
// at zero.
func (o observed) lighter() Fix {
	lambda := engine.OnLadder(min(o.Lambda/10, o.Data.M()/200))
	if len(o.Hidden.Units()) > 2 {
		lambda = 0
	}
	return restart("In [m], set λ to %s.", "Use --lambda %s.", func(s *engine.Settings) { s.Lambda = lambda },
		text.Exact(lambda))
}

func (o observed) randomStart() Fix {
	if o.Start != nil || o.Init == network.Auto {
		return Fix{}
	}
	return restart("In [m], set first weights to auto.", "Use --init auto.",
		func(s *engine.Settings) { s.Init = network.Auto })
}

func (o observed) standardised() Fix {
	if o.Start != nil || o.Scaling != data.None {
		return Fix{}
	}
	return restart("Press [s] to scale the inputs.", "Use --scale std.", func(s *engine.Settings) {
		s.Scaling = data.Std
	})
}

// standardisedAfresh drops an α that was for the old units.
func (o observed) standardisedAfresh() Fix {
	keys, flags := "Press [s] to scale the data.", "Use --scale std."
	if o.Alpha != engine.Auto && !o.Solver.NoAlpha {
		keys, flags = "Press [s] to scale, then [a] and type auto.", "Use --scale std --alpha auto."
	}
	return o.unscheduled(restart(keys, flags, func(s *engine.Settings) { s.Scaling, s.Alpha = data.Std, engine.Auto }))
}

// tanh also mends first weights with which that would be level, or as good as straight.
func (o observed) tanh(why string) Fix {
	if o.Init == network.Auto || o.Start != nil {
		return toTanh(why)
	}
	return restart("In [m], choose tanh, and auto weights.", "Use --activation tanh --init auto.",
		func(s *engine.Settings) { s.Activation, s.Init = network.Tanh, network.Auto })
}

func toTanh(why string) Fix {
	return restart("In [m], choose tanh%s.", "Use --activation tanh%s.",
		func(s *engine.Settings) { s.Activation = network.Tanh }, why)
}

// gentler is the fix for a network that blows up. On data far from 1 in size, no α would fit well.
func (o observed) gentler() Fix {
	switch {
	case o.Solver.NoAlpha:
		return Fix{}
	case o.isOddlySized():
		return o.standardisedAfresh()
	}
	return o.restartAt(engine.OnLadder(min(o.LikelyRate(), o.Rate()/10)))
}

func (o observed) restartAt(alpha float64) Fix {
	keys := "Press [a] and type %s, then [r]."
	if o.Ended() {
		keys = "Press [a] and type %s."
	}
	return o.unscheduled(restart(keys, "Use --alpha %s.", func(s *engine.Settings) { s.Alpha = engine.Rate(alpha) },
		text.Exact(alpha)))
}
