package coach

import (
	"github.com/descent/descent/engine"
	"github.com/descent/descent/engine/solver"
	"github.com/descent/descent/tui/text"
)

// mistakeRules say what a bug does and, once that shows, what comes of it.
var mistakeRules = only(func(o observed) bool { return o.Mistake != nil }, []Rule{
	{
		"bug and α diverge",
		func(o observed) bool {
			return o.Status == engine.Diverging && o.StepRate() > o.correctLimit()*atTheLimit
		},
		func(o observed) Advice {
			return Say("This run diverges, and would without the bug %s: %s is over the limit of %s.",
				o.Mistake.Name, o.alpha(), text.Brief(o.correctLimit()))
		},
	},
	{
		"bug diverges",
		has(engine.Diverging),
		func(o observed) Advice {
			return Say("With the bug %s, J has grown to %s and is rising.", o.Mistake.Name, cost(o.Cost())).
				then(o.mend())
		},
	},
	{
		"bug arrives",
		has(engine.Converged),
		func(o observed) Advice {
			return Say("The bug %s does not show in the end: θ has 8 correct digits after %s.", o.Mistake.Name,
				o.steps()).then(o.mend())
		},
	},
	{
		"bug rests",
		endedBy(engine.Settled),
		func(o observed) Advice {
			return Say("With the bug %s, J has long ceased to fall, and %s.", o.Mistake.Name, o.off()).then(o.mend())
		},
	},
	{"bug", always, func(o observed) Advice { return Say("This run %s.", o.Mistake.Did).then(o.mend()) }},
})

func (o observed) correctLimit() float64 { return solver.GD.Limit(o.Bowl.Steepest, 0) }

func (o observed) mend() Fix {
	return Fix{Keys: "The ghost is the correct run.", Flags: o.Mistake.Mend}
}
