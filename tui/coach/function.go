package coach

import (
	"math"

	"github.com/descent/descent/engine"
	"github.com/descent/descent/engine/solver"
	"github.com/descent/descent/engine/surface"
	"github.com/descent/descent/tui/text"
)

var elsewhere = fix("Click the map, or press [⇧←→] and [enter], to start elsewhere.", "Try another --start.")

// place shows a coordinate, without the rounding that is left of a zero.
func place(x float64) string {
	if math.Abs(x) < 1e-9 {
		return "0"
	}
	return text.Brief(x)
}

func (o observed) onFunction() Advice {
	f, g := o.Function, o.Gradient()
	slope, here := text.Short(math.Hypot(g[0], g[1]), 2), "("+text.List(o.Position(), place, ", ")+")"
	stuck := o.Still || o.Ending() == engine.Settled
	switch {
	case o.Ending() == engine.LeftDomain:
		return Say("The next step leaves the formula's domain: %s.", o.Fault).then(fix("Press [-] for shorter steps.", ""))
	case o.Status == engine.Converged:
		return o.atMinimum(here)
	case o.Status == engine.Diverging && o.Gap() <= o.StartGap() && o.Step() > 0:
		return Say("J falls without end in this direction, so there is no minimum to reach.").then(elsewhere)
	case o.Status == engine.Diverging:
		return Say("%s is too large for slopes this steep: each step throws θ further up the far side.", o.alpha()).then(takeBest)
	case o.Ground == surface.Saddle && stuck:
		return Say("%s is a saddle: level, but J falls away to the sides.", here).then(elsewhere)
	case o.Ground == surface.Hilltop && stuck:
		return Say("%s is a hilltop: it is level, so no step leaves it.", here).then(elsewhere)
	case o.Ground == surface.Saddle:
		return Say("θ is near a saddle: J curves up one way and down the other. The slope is only %s, but this is no minimum.", slope)
	case o.Ground == surface.Plateau && g[0] == 0 && g[1] == 0:
		return Say("The ground is exactly level here, so there is no way down to follow.").then(elsewhere)
	case o.Ground == surface.Plateau:
		return Say("This is a plateau: the slope is only %s, with no minimum close by.", slope).then(fix("[o] has adam, whose steps do not shrink with it.", "Try --solver adam."))
	case o.Ending() == engine.Settled && !o.Solver.NoAlpha:
		return Say("Stopped near %s: θ hops from side to side, and J no longer falls.", here).
			then(fix("Press [-] for shorter steps, or [o] to add decay.", "Use a smaller --alpha, or --decay."))
	case o.Ended():
		return Say("Stopped after %s at %s, where the slope is still %s.", text.Plural(o.Step(), "step"), here, slope)
	case o.Status == engine.Ready && f.Valleys() > 1:
		return Say("This surface has %d valleys in view, and the start decides which one descent finds. Press [space] to run, or [g] to try a grid of starts.", f.Valleys())
	case o.Status == engine.Ready:
		return Say("θ starts at %s, where the slope is %s.", here, slope).then(begin)
	case o.Solver == solver.Newton:
		return Say("Newton's method heads for the nearest level point, be it a minimum, a saddle or a hilltop. The slope is now %s.", slope)
	case o.Status == engine.Oscillating && !o.Solver.NoAlpha:
		return Say("θ overshoots and swings back across the valley. The slope is %s.", slope).then(fix("Press [-] for a smoother path.", ""))
	case o.Status == engine.Crawling && o.Growth < 1:
		return Say("The floor is gentle here: a step closes only %s of the gap to the least J.", text.Percent(1-o.Growth)).
			then(fix("[o] has solvers that gather speed.", ""))
	}
	return Say("θ is at %s, where the slope is %s. Each step follows it downhill, and knows nothing of the ground further off.", here, slope)
}

func (o observed) atMinimum(here string) Advice {
	f := o.Function
	switch {
	case o.Step() == 0:
		return Say("The start %s is already a minimum.", here).then(elsewhere)
	case len(f.Minima) > 0 && o.Cost() > f.Minima[0].Cost+1e-9*math.Abs(o.StartGap()):
		return Say("%s is a local minimum: J is %s here, but %s in another valley.", here, text.Short(o.Cost(), 3), text.Short(f.Minima[0].Cost, 3)).
			then(fix("[g] tries a grid of starts.", "Try another --start."))
	case f.Valleys() > 1:
		return Say("%s is a minimum, one of %d in view: J rises on every side.", here, f.Valleys()).then(fix("Press [g] to see where other starts end.", ""))
	}
	return Say("%s is a minimum: the ground is level, and J falls in no direction. It took %s.", here, text.Plural(o.Step(), "step"))
}

// Drops advises on a grid of starts.
func Drops(drops []engine.Drop) Advice {
	reached, lost := map[int]bool{}, 0
	for _, drop := range drops {
		if drop.Minimum < 0 {
			lost++
		} else {
			reached[drop.Minimum] = true
		}
	}
	a := Say("%d starts end in %s, each marked with the number of its own.", len(drops)-lost, text.Plural(len(reached), "valley"))
	switch {
	case lost == len(drops):
		a = Say("None of the %d starts reaches a minimum in view.", lost)
	case lost > 0:
		a.Finding += " " + text.Count(lost) + ", marked ?, reached none."
	}
	return a.then(fix("[g] clears them.", ""))
}
