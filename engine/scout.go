package engine

import (
	"math"

	"github.com/descent/descent/engine/data"
	"github.com/descent/descent/engine/solver"
)

// A scout takes a run's next steps without moving it, and keeps no history.
type scout struct{ Run }

func (r *Run) scout() *scout {
	s := &scout{*r}
	s.cursor = r.clone()
	return s
}

// scoutWith keeps to one α from here on.
func (r *Run) scoutWith(alpha float64) *scout {
	s := r.scout()
	s.Changes, s.nextChange, s.alpha = nil, -1, alpha
	return s
}

// step reports whether J is still finite.
func (s *scout) step() bool {
	s.update()
	s.evaluate()
	s.noteLow()
	return s.finite()
}

// climbs reports whether J goes on rising, ever faster, to above where it began. A climb that is still slow may yet
// level off, so it is followed for longer.
func (r *Run) climbs() bool {
	s, peak, rise := r.scout(), 0.0, 0.0
	for stretch := 0; stretch < 4 || stretch < 12 && !s.blownUp(); stretch++ {
		next := math.Inf(-1)
		for range r.trialSteps(500_000, 200) {
			before := s.gap
			if !s.step() {
				return before > max(r.gap, r.startGap) && r.fault(s.state.Theta) == ""
			}
			next = max(next, s.gap)
		}
		switch {
		case stretch == 0:
			peak, rise = next, 1e-6*math.Abs(next)
		case next-peak > rise:
			peak, rise = next, next-peak
		default:
			return false
		}
	}
	return peak > r.startGap
}

// trialWork is how many multiplications a trial may take within a frame, and fewSteps too few to tell anything by.
const trialWork, fewSteps = 4_000_000, 30

// CostOnward is J after a short trial from here with another α, or NaN if steps are too slow for one.
func (r *Run) CostOnward(alpha float64) float64 {
	steps := min(trialWork/r.work, 1000)
	if steps < fewSteps {
		return math.NaN()
	}
	s := r.scoutWith(alpha)
	for steps > 0 && s.step() {
		steps--
	}
	return s.Cost()
}

// A Tweak is a change of settings that might help a run.
type Tweak struct {
	Edit func(*Settings)
	// Restarts says that the run begins again. Otherwise only α changes, from the current θ on.
	Restarts bool
}

// tweaked returns the run after a tweak, or nil if working that out would be slow.
func (r *Run) tweaked(t Tweak) *Run {
	s := r.Settings
	if len(s.Changes) > 0 {
		s.Alpha, s.Changes = Rate(r.alpha), nil
	}
	t.Edit(&s)
	if !t.Restarts && !r.Ended() {
		c := r.scoutWith(r.alphaToTry(s.Alpha))
		if c.alpha == 0 {
			return nil
		}
		return &c.Run
	}
	objective, rate := r.objectiveAtHand(s), s.Alpha
	if objective == nil {
		return nil
	}
	s.Alpha = 1
	c, err := r.Problem.startOn(objective, r.Standardised, s)
	if err != nil || c.alphaToTry(rate) == 0 {
		return nil
	}
	c.SetAlpha(c.alphaToTry(rate))
	return c
}

// alphaToTry is alphaByFormula. Where Best takes a search, Auto stands in for it, as it is no faster.
func (r *Run) alphaToTry(rate Rate) float64 {
	if rate == Best && r.Convex != nil && r.Batches == nil && r.Loss.Smooth() {
		rate = Auto
	}
	return r.alphaByFormula(rate)
}

// objectiveAtHand returns the cost for other settings, or nil if making it would be slow.
func (r *Run) objectiveAtHand(s Settings) solver.Objective {
	switch {
	case s.costKey() == r.costKey():
		return r.tools.Objective
	case r.solvesAtOnce() || r.Network != nil && s.Hidden.Any() && s.Shape == r.Shape && !r.Heavy():
		objective, _ := r.Problem.objective(s) // nil with an error
		return objective
	case s.Scaling != data.Std || r.Bowl == nil ||
		r.Batches != nil && r.Data.Train.Rows()*len(r.Data.Terms) > 100_000:
		return nil
	}
	return r.Standardised
}

// solvesAtOnce reports whether a step of Newton's method takes well under a millisecond.
func (r *Run) solvesAtOnce() bool { return r.Convex != nil && r.evalWork*len(r.state.Theta) < 500_000 }

// Helps reports whether a tweak is clearly better than going on: by the forecasts where both have
// one, and otherwise, if there is time to try, by taking the steps. That costs a millisecond or two.
// A fit with no exact answer is helped by getting one.
func (r *Run) Helps(t Tweak, try bool) bool {
	if r.Ending() == ItersDone || r.Ending() == TolMet || !(r.gap > 0) ||
		r.Bowl == nil && (!try || r.evalWork > trialWork/fewSteps) {
		return false
	}
	other := r.tweaked(t)
	switch {
	case other == nil:
		return false
	case !r.KnowsLeast():
		return other.KnowsLeast()
	case other.Solver == solver.Newton: // its steps are dear, but it needs very few
		return r.solvesAtOnce() && other.outlook(16).arrives && (r.Ended() || !r.outlook(fewSteps).arrives)
	}
	now, then := r.forecast(), other.forecast()
	if !math.IsNaN(now) && !math.IsNaN(then) {
		return now > fewSteps && then <= min(0.7*now, 1e6)
	}
	steps := min(trialWork/max(r.work, other.work), 20_000)
	if !try || steps < fewSteps || len(r.Coming()) > 0 && !r.Ended() { // a trial may end before α changes
		return false
	}
	if r.Ended() && r.Bowl != nil && other.Solver == solver.CG { // rounding may stop it short too
		return other.outlook(steps).arrives
	} else if r.Ended() {
		return other.outlook(steps).last > max(r.digits(), 0)+0.6
	}
	own := r.outlook(steps)
	theirs := other.outlook(steps)
	if own.rests && !theirs.rests { // a lower J is no cure, if θ is left swinging
		return false
	}
	if own.arrives {
		return own.steps > fewSteps && float64(theirs.steps) <= 0.7*float64(own.steps) && theirs.mean > own.mean
	}
	return theirs.mean > own.mean+0.3 && theirs.last > max(own.last, 0)+0.6
}

// allDigits is what a run that has arrived counts as having.
const allDigits = 20

// digits is how many digits of its first gap the run has closed.
func (r *Run) digits() float64 { return min(-math.Log10(max(r.gap, 0)/r.startGap), allDigits) }

// An outlook is how a run does over its next steps.
type outlook struct {
	arrives    bool
	rests      bool    // at any minimum, even one that is not the lowest
	steps      int     // to arrive, or all that it was given
	mean, last float64 // its digits: over all the steps, and over the last quarter of them
}

func (r *Run) outlook(most int) outlook {
	const every = 4 // logs and the test of arrival cost more than a step
	s, o, looks := r.scout(), outlook{steps: most}, float64(most/every)
	for look := 1.0; look <= looks; look++ {
		digits := float64(allDigits)
		if !o.arrives {
			for range every {
				if !s.step() {
					return outlook{steps: most, mean: math.Inf(-1), last: math.Inf(-1)}
				}
			}
			digits = s.digits()
			o.rests = s.Arrived()
			if o.rests && s.gap <= s.target {
				o.arrives, o.steps = true, int(look)*every
			}
		}
		o.mean += digits / looks
		if look > 0.75*looks {
			o.last += digits / math.Ceil(looks/4)
		}
	}
	return o
}
