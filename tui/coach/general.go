package coach

import (
	"github.com/descent/descent/engine"
)

// generalRules need nothing but J and its gradient, so they say only what those show.
var generalRules = []Rule{
	{"J blows up", has(engine.Diverging), func(o observed) Advice {
		return Say("J has grown from %s to %s.", cost(o.Least()+o.StartGap()), cost(o.Cost()))
	}},
	{"J at the end", observed.Ended, func(o observed) Advice {
		return Say("Stopped after %s, where J is %s and its slope is %s.", o.steps(), cost(o.Cost()), o.slope())
	}},
	{"J at the start", has(engine.Ready), func(o observed) Advice {
		return Say("J is %s here, and its slope is %s.", cost(o.Cost()), o.slope()).then(begin)
	}},
	{"J so far", always, func(o observed) Advice {
		return Say("J has gone from %s to %s, and its slope is now %s.",
			cost(o.Least()+o.StartGap()), cost(o.Cost()), o.slope())
	}},
}
