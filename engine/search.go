package engine

import (
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"
)

// trial returns the same run, afresh, with a fixed α and a fixed number of steps.
func (r *Run) trial(alpha float64, steps int) *Run {
	if r.ScheduleInForce().NeedsSteps {
		steps = min(steps, r.plan.Steps)
	}
	t := r.Clone()
	t.Changes, t.Iters, t.stepsAsked, t.Tol, t.last = nil, steps, steps, 0, math.MaxInt
	t.Seek(0)
	t.SetAlpha(alpha)
	return t
}

// trialSteps is the length of a trial that may spend so many multiplications.
func (r *Run) trialSteps(work, most int) int { return min(max(work/r.work, 20), most) }

// A showing is how a trial went: the step at which it reached the target to stay, and the highest gap near its end.
type showing struct {
	reached int
	tail    float64
}

var noShowing = showing{math.MaxInt, math.Inf(1)}

// beats prefers the first to the target and, failing that, the one whose J ends lowest and steadiest.
func (s showing) beats(other showing) bool {
	return s.reached < other.reached || other.reached == math.MaxInt && s.tail < other.tail
}

// searchSteps is the length of a search's trials: that of the run, as far as that is known and can be afforded.
func (r *Run) searchSteps() int {
	steps := r.trialSteps(2_000_000, 3000)
	if r.Convex != nil { // each step reads the rows, and a few dozen say little about a whole run
		steps = max(steps, r.trialSteps(30_000_000, 200))
	}
	if r.Network != nil { // it learns little in its first few hundred
		steps = r.trialSteps(60_000_000, 2000)
	}
	if !r.tunesForLength() {
		return steps
	}
	asked := r.stepsAsked
	if r.Alpha == Auto { // a look at the first few steps is no reason to leap
		asked = max(asked, 100)
	}
	return min(asked, max(steps, r.trialSteps(30_000_000, 20_000)))
}

// tunesForLength reports whether α should suit the steps asked for. On all the rows, Auto suits any number.
func (r *Run) tunesForLength() bool { return r.stepsAsked > 0 && (r.Alpha != Auto || r.Batches != nil) }

// triedWhole reports whether a search's trials are the very run.
func (r *Run) triedWhole() bool { return r.tunesForLength() && r.searchSteps() == r.stepsAsked }

// runTrial goes to the end, or well past the finish. Long after that, ups and downs come from rounding.
func (r *Run) runTrial() {
	for !r.Ended() && (r.reached < 0 || r.Step() < 4*r.reached+20) {
		r.Advance(r.worthAPause(10))
	}
}

// try runs an α for so many steps.
func (r *Run) try(alpha float64, steps int) showing {
	t := r.trial(alpha, steps)
	if !r.triedWhole() {
		t.Warmup = min(t.Warmup, steps/4) // or α itself might never be tried
	}
	if r.triedWhole() && r.theory() == nil { // it may yet be thrown back over the line
		t.Finish()
	}
	t.runTrial()
	if t.Halted() {
		return noShowing
	}
	s, from := showing{math.MaxInt, t.gap}, t.Step()*3/4
	if r.triedWhole() && t.Ended() {
		from = t.Step() - t.Step()/20
	}
	t.Spans(func(span *Span) {
		if span.Step >= from {
			s.tail = max(s.tail, span.HighGap())
		}
	})
	switch {
	case r.triedWhole() && r.theory() != nil && t.Ended(): // the last J is what counts
		s.tail = t.gap
	case r.triedWhole() && t.gap > 0: // unless it may be a lucky dip
		s.tail = max(t.gap, s.tail/10)
	}
	if s.tail <= t.target && t.reached >= 0 {
		s.reached = t.reached
	}
	return s
}

// search tries the likely values of α.
func (r *Run) search() (best float64, its showing) {
	low, high := r.likelyRates()
	if r.Convex != nil && r.Batches != nil && !r.Solver.Adaptive && !r.triedWhole() {
		// A trial ends before the noise shows, which this keeps near 5% of J*.
		high = min(high, 10*r.alphaByFormula(Auto))
	}
	limit := r.LimitAtMinimum()
	if math.IsNaN(limit) || r.Decays() && r.triedWhole() { // the trial tells if the schedule brings it back
		limit = math.Inf(1)
	}
	if limit < high {
		high = LadderDown(limit)
	}
	best, its = OnLadder(low), noShowing
	var tried []float64
	consider := func(alphas ...float64) {
		alphas = slices.DeleteFunc(slices.Compact(alphas), func(alpha float64) bool {
			return slices.Contains(tried, alpha) || alpha >= limit
		})
		tried = append(tried, alphas...)
		for i, s := range r.tryEach(alphas, r.searchSteps()) {
			if s.beats(its) {
				best, its = alphas[i], s
			}
		}
	}
	var likely []float64
	for alpha := best; alpha <= high && !slices.Contains(likely, alpha); {
		likely, alpha = append(likely, alpha), max(OnLadder(alpha*1.7), LadderUp(alpha))
	}
	consider(r.shortlist(likely)...)
	if !r.triedWhole() {
		return best, its
	}
	// A trial that is the run can be trusted with any α: across a wider range, and then ever closer to the best.
	work := r.stepsAsked * r.work
	consider(OnLadder(r.LikelyRate()))
	if r.Alpha != Auto {
		consider(r.spaced(low/3, min(30*high, limit), min(20_000_000/work, 300))...)
	}
	for spread := 2.0; spread > 1.005 && len(tried)*work < 300_000_000; spread = math.Pow(spread, 0.4) {
		consider(r.spaced(best/spread, best*spread, 6)...)
	}
	return best, its
}

// spaced returns n round values of α, in the middles of equal parts of a log scale.
func (r *Run) spaced(low, high float64, n int) (alphas []float64) {
	digits := 3
	if r.Noisy() { // a third would be luck
		digits = 2
	}
	for i := range n {
		alphas = append(alphas, Rounded(inRange(low*math.Pow(high/low, (float64(i)+0.5)/float64(n))), digits))
	}
	return alphas
}

// shortlist drops a network's losers early, as its trials are dear. A short trial flatters a large α, so it keeps
// the winner of one, the two below it and only one above.
func (r *Run) shortlist(alphas []float64) []float64 {
	steps := r.searchSteps() / 6
	if r.Network == nil || steps < 20 {
		return alphas
	}
	showings, winner := r.tryEach(alphas, steps), 0
	for i, s := range showings {
		if s.beats(showings[winner]) {
			winner = i
		}
	}
	if showings[winner].tail > r.startGap/2 { // all are still on the first plateau, which says nothing
		return alphas
	}
	return alphas[max(winner-2, 0):min(winner+2, len(alphas))]
}

// tryEach runs the trials side by side.
func (r *Run) tryEach(alphas []float64, steps int) []showing {
	showings := make([]showing, len(alphas))
	var all sync.WaitGroup
	for i, alpha := range alphas {
		all.Go(func() { showings[i] = r.try(alpha, steps) })
	}
	all.Wait()
	return showings
}

// A Trial is the outcome of one α in a sweep.
type Trial struct {
	Alpha    float64
	Steps    int     // to the target, or −1 if it was not reached
	Cost     float64 // J where the trial stopped
	Diverged bool
}

// Sweep measures the steps to the target across the range of α, giving each up to patience steps.
func (r *Run) Sweep(cancelled func() bool) (trials []Trial, patience int) {
	const points = 36
	patience = r.trialSteps(8_000_000, 20_000)
	if r.Bowl == nil && r.Data != nil { // each step reads the rows, and a few dozen say little
		patience = max(patience, r.trialSteps(20_000_000, 500))
	}
	patience = r.trial(1, patience).stepsAsked // a schedule may end sooner
	low, high := r.likelyRates()
	alphas := floats.LogSpan(make([]float64, points), inRange(low), inRange(high))
	if limit := r.Limit(); limit > 0 { // look closely at the cliff
		for _, share := range []float64{0.8, 0.9, 0.95, 0.98, 0.99, 0.997, 1.01} {
			alphas = append(alphas, share*limit)
		}
		slices.Sort(alphas)
	}
	for _, alpha := range alphas {
		if cancelled() {
			break
		}
		t := r.trial(alpha, patience)
		t.runTrial()
		steps, finished := t.Reached()
		trials = append(trials, Trial{alpha, steps, t.Cost(), !finished && t.Diagnose().Status == Diverging})
	}
	return trials, patience
}
