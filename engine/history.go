package engine

import (
	"math"
	"slices"
	"sort"

	"github.com/descent/descent/engine/solver"
)

// A mark is the part of a run's state that is not a vector.
type mark struct {
	step          int // the last at which the test cost was taken
	gap, testCost float64
	lowest        float64 // the least gap so far
	lowestAt      int
	halfway, fell float64 // at the last step that was a power of two: lowest, and its fall since the one before
	reached       int     // the first step that met the race's target, or −1
}

// A cursor is the whole state of a run at one step.
type cursor struct {
	mark
	state solver.State
	// values holds θ, the solver's memory, and then the lows and the highs, since the last
	// save, of each banded θ and of the gap. The slices of state point into it.
	values    []float64
	low, high []float64
	saved     int // how many saves lie at or before this step
	nextSave  int
	next      *solver.State // after the next step, if that has been worked out
}

// history holds saved cursors. The first 200 steps are all saved, and after that one in
// every step/100, so a run of any length keeps a couple of thousand, and its early part stays detailed.
// A large θ is saved less often. A save is never changed, so clones share them.
type history struct {
	saves  []save
	recent *cursor // a little behind the last long advance, so that stepping back is quick
	// The two ends are kept whole, so that going to either reads no rows.
	first, front *cursor
}

type save struct {
	mark
	values   []float64
	steepest *curvature
}

// shortReplay is how far behind the bookmark is left.
const shortReplay = 64

// banded is how many of p parameters have their lows and highs kept. For a large network they would take a tenth of
// each step, and memory that is better spent on more saves.
func banded(p int) int {
	if p > 512 {
		return 0
	}
	return p
}

func (c *cursor) begin(start []float64, memory int) {
	p := len(start)
	c.values = make([]float64, (1+memory)*p+2*(banded(p)+1))
	c.state.Gradient = make([]float64, p)
	c.point()
	copy(c.state.Theta, start)
	c.forgetRange()
}

// point aims the cursor's slices at its values.
func (c *cursor) point() {
	p := len(c.state.Gradient)
	bands := banded(p) + 1
	ranges := len(c.values) - 2*bands
	memory := c.values[p:ranges]
	c.state.Theta, c.state.V, c.state.S = c.values[:p:p], memory[:min(p, len(memory))], memory[min(p, len(memory)):]
	c.low, c.high = c.values[ranges:][:bands], c.values[ranges+bands:]
}

func (c *cursor) clone() cursor {
	d := *c
	d.values, d.state.Gradient = slices.Clone(c.values), slices.Clone(c.state.Gradient)
	d.point()
	return d
}

// record widens the lows and highs to hold this step, and reports whether it is time to save.
func (c *cursor) record() bool {
	theta := c.state.Theta[:len(c.low)-1]
	low, high := c.low[:len(theta)+1], c.high[:len(theta)+1]
	for j, t := range theta {
		if t < low[j] {
			low[j] = t
		}
		if t > high[j] {
			high[j] = t
		}
	}
	if c.gap < low[len(theta)] {
		low[len(theta)] = c.gap
	}
	if c.gap > high[len(theta)] {
		high[len(theta)] = c.gap
	}
	return c.state.Step >= c.nextSave
}

func (c *cursor) forgetRange() {
	for j := range c.low {
		c.low[j], c.high[j] = math.Inf(1), math.Inf(-1)
	}
	// An odd interval saves both sides of a zigzag in turn.
	c.nextSave = c.state.Step + (c.state.Step/c.detail() | 1)
}

// detail is how many saves are made while the steps grow e-fold. They take at most about 4 MB.
func (c *cursor) detail() int { return min(max(500_000/len(c.values), 2), 100) }

// save keeps the cursor, unless this is a replay and it is already kept.
func (h *history) save(c *cursor, testCost func() float64) {
	if c.saved == len(h.saves) {
		c.record()
		c.step, c.testCost = c.state.Step, testCost()
		h.saves = append(h.saves, save{c.mark, slices.Clone(c.values), new(curvature)})
	}
	c.saved++
	c.forgetRange()
}

func (h *history) bookmark(c *cursor) { h.recent = new(c.clone()) }

// endAt returns the end that is kept at a step, or nil.
func (h *history) endAt(step int) *cursor {
	switch {
	case step == 0:
		return h.first
	case h.front != nil && h.front.state.Step == step:
		return h.front
	}
	return nil
}

// restore moves the cursor to the closest known state at or before a step, and reports whether
// it had to move.
func (h *history) restore(c *cursor, step int) bool {
	i := sort.Search(len(h.saves), func(i int) bool { return h.saves[i].step > step }) - 1
	closer := func(other *cursor) bool { return other != nil && other.saved == i+1 && other.state.Step <= step }
	switch {
	case closer(c):
		return false
	case closer(h.recent):
		*c = h.recent.clone()
	default:
		c.mark, c.state.Step, c.saved, c.next = h.saves[i].mark, h.saves[i].step, i+1, nil
		copy(c.values, h.saves[i].values)
		c.forgetRange()
	}
	return true
}

// truncate keeps n saves. The next save copies them first, as a clone may share their memory.
func (h *history) truncate(n int) {
	h.saves, h.recent, h.front = slices.Clip(h.saves[:n]), nil, nil
}

// A Span is a stretch of a run: one step early on, and up to 1/100 of the run later.
// Its slices must not be changed or kept.
type Span struct {
	Step          int // its last step, which Gap, TestCost and Position belong to
	Gap, TestCost float64
	Position      []float64

	low, high []float64 // as in a cursor
	steepest  *curvature
}

// LowGap is the least gap over the stretch.
func (s *Span) LowGap() float64 { return s.low[len(s.low)-1] }

// HighGap is the greatest.
func (s *Span) HighGap() float64 { return s.high[len(s.high)-1] }

// Range returns the extremes of θj over the stretch or, in a large network, its last value twice.
func (s *Span) Range(j int) (low, high float64) {
	if j >= banded(len(s.Position)) {
		return s.Position[j], s.Position[j]
	}
	return s.low[j], s.high[j]
}

// Spans calls visit for each stretch from the start to the current step.
func (r *Run) Spans(visit func(*Span)) {
	p, bands, width := len(r.state.Theta), len(r.low), len(r.values)
	var span Span
	for i := range r.history.saves[:r.saved] {
		save := &r.history.saves[i]
		values := save.values
		span.Step, span.Gap, span.TestCost, span.steepest = save.step, save.gap, save.testCost, save.steepest
		span.Position, span.low, span.high = values[:p], values[width-2*bands:][:bands], values[width-bands:]
		visit(&span)
	}
	if span.Step < r.state.Step {
		now := r.clone()
		now.record()
		visit(&Span{r.state.Step, r.gap, r.TestCost(), now.state.Theta, now.low, now.high, nil})
	}
}

// LeastTest returns the saved step, up to this one, at which the test cost was least, and that cost.
func (r *Run) LeastTest() (step int, cost float64) {
	cost = math.Inf(1)
	r.Spans(func(s *Span) {
		if s.TestCost < cost {
			step, cost = s.Step, s.TestCost
		}
	})
	return step, cost
}

// Lately returns where the run stands and its last two saves, which lie on both sides of any zigzag.
// The caller must not change them.
func (r *Run) Lately() [][]float64 {
	positions := [][]float64{r.state.Theta}
	for i := max(r.saved-2, 0); i < r.saved; i++ {
		positions = append(positions, r.history.saves[i].values[:len(r.state.Theta)])
	}
	return positions
}

// Origin is the position at step 0. The caller must not change it.
func (r *Run) Origin() []float64 { return r.history.saves[0].values[:len(r.state.Theta)] }

// LowestGap is the least J − J* so far.
func (r *Run) LowestGap() float64 { return r.lowest }

// StartGap is J − J* at step 0.
func (r *Run) StartGap() float64 { return r.startGap }
