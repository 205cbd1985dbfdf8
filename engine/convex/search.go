package convex

import (
	"cmp"
	"math"
	"slices"

	"github.com/descent/descent/engine/data"
	"github.com/descent/descent/engine/fit"
	"github.com/descent/descent/engine/loss"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// A search finds the minimum by Newton's method, on centred terms. Newton's method needs a smooth J,
// so corners are rounded off at first, and then sharpened until the rounding changes nothing.
type search struct {
	*fit.Objective // with no penalty, and Delta as the loss's softness
	own            *fit.Objective

	blocks []data.Block // the rows, or what stands in for them
	sample []data.Block // a few of them, or nil unless there are very many

	pulls    []float64 // the penalty's weight on each θj, in the search's units
	unit     float64   // the size of z's variation
	softness float64   // the width of the rounded corners
	flat     [][]float64

	theta, gradient []float64
	cost            float64
	separation      *Separation
}

func newSearch(own *fit.Objective) *search {
	s := &search{own: own, unit: 1, theta: own.DefaultStart(), gradient: own.DefaultStart()}
	s.Objective = &fit.Objective{Scaled: own.Scaled, Parts: own.Parts}
	if own.Scaling == data.None {
		s.Scaled = own.Design.Scale(data.Std)
	}
	s.Lambda, s.blocks = 0, fewestRows(s.Objective)
	s.sample = sampleOf(s.blocks)
	if own.Loss.Robust {
		s.Loss = softened(own.Loss)
	}
	if !own.Classify {
		s.unit = cmp.Or(max(own.Target.Deviation, 1e-3*max(-own.Target.Min, own.Target.Max)), 1)
	}
	if !own.Classify && s.Centred() {
		s.theta[0] = own.Target.Mean
	}
	for j := range s.theta {
		term := j % len(s.Terms)
		cost, _ := own.Penalty.Of(own.Size[term] / s.Size[term])
		once, _ := own.Penalty.Of(1)
		s.pulls = append(s.pulls, own.Strength(j)/own.M()*cost/once)
	}
	return s
}

// ownUnits turns a θ into the units that the solver works in.
func (s *search) ownUnits(theta []float64) []float64 {
	if s.Scaled == s.own.Scaled {
		return slices.Clone(theta)
	}
	return s.Unscale(theta)
}

// softAbs is |r| with its corner rounded over a width μ, as an interior-point method would have it. The search
// goes by slopes, and needs only the size of J, so the cost leaves out its slow term, −μ·log(1 + root/μ).
func softAbs(r, mu float64) (cost, slope, bend float64) {
	root := math.Sqrt(r*r + mu*mu)
	return root, r / (mu + root), mu / (root * (mu + root))
}

// softened returns a robust loss with some curvature everywhere.
func softened(l *loss.Loss) *loss.Loss {
	soft := *l
	if l.Smooth() {
		soft.Bend = func(z, y, delta float64) float64 {
			return max(l.Bend(z, y, delta), 1e-7*delta/max(math.Abs(z-y), delta))
		}
		return &soft
	}
	soft.Rows = nil
	soft.Row = func(z, y, mu float64) (cost, slope float64) {
		cost, slope, _ = softAbs(z-y, mu)
		return cost, slope
	}
	soft.Bend = func(z, y, mu float64) float64 {
		_, _, bend := softAbs(z-y, mu)
		return bend
	}
	return &soft
}

func (s *search) penalty(j int, theta float64) (cost, slope, bend float64) {
	cost, slope, bend = theta*theta/2, theta, 1
	if s.own.Shrinks() {
		cost, slope, bend = softAbs(theta, s.softness)
	}
	return s.pulls[j] * cost, s.pulls[j] * slope, s.pulls[j] * bend
}

func (s *search) eval(theta, gradient []float64) float64 {
	total := s.MeanLoss(theta, s.blocks, gradient)
	for j, t := range theta {
		cost, slope, _ := s.penalty(j, t)
		total, gradient[j] = total+cost, gradient[j]+slope
	}
	return total
}

// run reports whether it found the minimum.
func (s *search) run() bool {
	if !s.findFlat() {
		return false
	}
	s.warmUp()
	return s.byFewRows() || s.sharpen()
}

// sharpen finds the minimum for ever sharper corners.
func (s *search) sharpen() bool {
	sharpest := s.unit
	switch {
	case s.own.Shrinks() || !s.own.Loss.Smooth():
		sharpest = 1e-14 * max(s.unit, -s.Target.Min, s.Target.Max)
	case s.own.Loss.UsesDelta:
		sharpest = min(s.own.Delta, s.unit)
	}
	before := slices.Clone(s.theta)
	for s.softness = s.unit; ; s.softness /= 10 {
		last := s.softness <= 1.1*sharpest
		s.Delta = max(s.softness, s.own.Delta)
		if last && s.own.Loss.UsesDelta {
			s.Delta = s.own.Delta
		}
		copy(before, s.theta)
		if !s.descend(last) && last {
			return false
		}
		if last {
			break
		}
	}
	for j, t := range s.theta { // a θj that shrinks with the corner lies in it
		if s.own.Shrinks() && s.pulls[j] > 0 && math.Abs(t) <= max(math.Abs(before[j])/2, s.softness) {
			s.theta[j] = 0
		}
	}
	return true
}

// descend takes Newton's steps until they gain nothing or, short of the last softness, little.
func (s *search) descend(last bool) (arrived bool) {
	s.cost = s.eval(s.theta, s.gradient)
	step, gainBefore := make([]float64, len(s.theta)), math.Inf(1)
	var h *mat.SymDense
	for range 100 {
		// On many rows a Hessian is dear, so it is kept while each step with it gains two digits.
		if h == nil || s.Loss != loss.Squared && (s.sample == nil || !(s.newtonStep(h, step) < 1e-4*gainBefore)) {
			h = hessian(s.Objective, s.theta, s.blocks)
		}
		gain := s.newtonStep(h, step)
		if s.Classify && s.own.Lambda == 0 && s.separates(step) {
			return false
		}
		size := math.Abs(s.cost) + 1e-14*s.unit*s.unit*s.Loss.Curvature
		switch {
		case !last && gain < 0.05*s.softness*s.leastWeight():
			return true
		case gain <= 1e-13*size+s.noise() && gain > gainBefore/2: // what is left is rounding
			return true
		case gain <= 1e-22*size && floats.Norm(step, math.Inf(1)) <= 1e-3*s.softness:
			floats.Sub(s.theta, step)
			return true
		}
		s.follow(step, gain)
		gainBefore = gain
	}
	return false
}

// newtonStep fills in the step, given the loss's Hessian. It returns twice what J would fall by, on a bowl.
func (s *search) newtonStep(ofLoss *mat.SymDense, step []float64) (gain float64) {
	h := mat.NewSymDense(len(step), slices.Clone(ofLoss.RawSymmetric().Data))
	for j, t := range s.theta {
		_, _, bend := s.penalty(j, t)
		h.SetSym(j, j, h.At(j, j)+bend)
	}
	solve(h, s.flat, s.gradient, step)
	return floats.Dot(s.gradient, step)
}

// noise is the gain that the rounding of z can feign at a sharp corner.
func (s *search) noise() float64 {
	if s.own.Loss.Smooth() {
		return 0
	}
	rounding := 1e-15 * max(s.unit, floats.Norm(s.theta, 1))
	return rounding * rounding / s.softness
}

// leastWeight is that of the corner that counts least in J.
func (s *search) leastWeight() float64 {
	weight := 1 / s.M()
	if s.own.Loss.Smooth() {
		weight *= s.softness
	}
	for _, pull := range s.pulls {
		if pull > 0 && s.own.Shrinks() {
			weight = min(weight, pull)
		}
	}
	return weight
}

// follow takes the step or, if that overshoots, goes about as far as J falls. It judges by the slope,
// which keeps its digits where J has none to spare.
func (s *search) follow(step []float64, gain float64) {
	from := slices.Clone(s.theta)
	low, high, t := 0.0, 1.0, 1.0
	for range 60 {
		s.cost = s.eval(floats.AddScaledTo(s.theta, from, -t, step), s.gradient)
		falling := floats.Dot(s.gradient, step) / gain
		switch {
		case !(falling > -0.1):
			high = t
		case falling > 0.5 && t < 1:
			low = t
		default:
			return
		}
		t = (low + high) / 2
		if low == 0 {
			t = high / 4
		}
	}
}
