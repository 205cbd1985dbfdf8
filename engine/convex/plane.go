package convex

import (
	"cmp"
	"math"

	"github.com/descent/descent/engine/data"
	"github.com/descent/descent/engine/loss"
)

// A Plane is J − J* over two parameters, with the others held at the minimum. Where there is no minimum,
// they are held at a point on the way down, and its height is J itself.
//
// J is a plane that touches it at that point, plus a rise above that plane. The rise is worked out once,
// on the sketch, around rings of ever greater size. So a height takes no rows, at any zoom.
type Plane struct {
	Centre []float64 // the whole θ that it passes through

	cost       *Objective
	a, b       int
	base       float64    // the height at the centre, less the penalty on these two
	slope      [2]float64 // of the mean loss there
	perA, perB float64    // an offset (a, b) is at u = a·perA + b·lean and v = b·perB, where the rise is about round
	lean       float64
	rise       [rings + 1][4*perSide + 1]float64 // over u² + v²
}

// The rings are squares. Each has √2 times the size of the last, from 2⁻⁶ up.
const rings, perSide, innermost = 36, 8, -6

// Plane returns the plane of θa and θb. It keeps the last one.
func (o *Objective) Plane(a, b int) *Plane {
	p := o.plane.Load()
	if p == nil || p.a != a || p.b != b {
		p = o.newPlane(a, b)
		o.plane.Store(p)
	}
	return p
}

// A sample is a row as the plane needs it.
type sample struct {
	z         []float64
	xa, xb, y float64
}

func (o *Objective) newPlane(a, b int) *Plane {
	p := &Plane{Centre: o.anchor, cost: o, a: a, b: b}
	rows, terms := o.TrainSketch.Sample(max(PlaneRows/o.Outputs(), 150)), len(o.Terms)
	var samples []sample
	var aa, ab, bb float64
	for i, y := range rows.Y {
		x := o.Expand(rows.Row(i))
		s := sample{o.Z(o.anchor, rows.Row(i)), x[a%terms], x[b%terms], y}
		weight := 1 / (o.unit * o.unit * float64(rows.Rows()))
		if o.Loss == loss.Logistic {
			weight *= 1e-3 + o.Loss.Bend(s.z[0], y, 0)
		}
		samples, aa, bb = append(samples, s), aa+weight*s.xa*s.xa, bb+weight*s.xb*s.xb
		if a/terms == b/terms {
			ab += weight * s.xa * s.xb
		}
	}
	p.perA = math.Sqrt(cmp.Or(aa, 1))
	p.lean = ab / p.perA
	p.perB = math.Sqrt(cmp.Or(max(bb-p.lean*p.lean, 1e-4*bb), 1))

	p.slope = [2]float64{o.pull[a], o.pull[b]}
	p.base = o.anchorCost - o.least - p.penalty(p.Centre[p.a], p.Centre[p.b])
	own := make([]float64, len(o.anchor))
	atCentre := o.MeanLoss(o.anchor, o.BlocksOf(rows), own)
	data.InShares(rings+1, 4, func(from, to int) bool {
		for ring := from; ring < to; ring++ {
			for k := range p.rise[ring] {
				u, v := onRing(ringSize(ring), k)
				db := v / p.perB
				da := (u - db*p.lean) / p.perA
				p.rise[ring][k] = (p.meanLoss(samples, da, db) - atCentre - own[a]*da - own[b]*db) / (u*u + v*v)
			}
		}
		return true
	})
	return p
}

// PlaneRows is about the most rows that the shape of a Plane is taken from.
const PlaneRows = 500

func (p *Plane) meanLoss(samples []sample, da, db float64) (mean float64) {
	o := p.cost
	z := make([]float64, o.Outputs())
	for _, s := range samples {
		copy(z, s.z)
		z[p.a/len(o.Terms)] += da * s.xa
		z[p.b/len(o.Terms)] += db * s.xb
		if o.Loss.PerClass != nil {
			mean += o.Loss.PerClass(z, int(s.y))
		} else {
			cost, _ := o.Loss.Row(z[0], s.y, o.Delta)
			mean += cost
		}
	}
	return mean / float64(len(samples))
}

func ringSize(ring int) float64 { return math.Ldexp(1+0.5*float64(ring%2), ring/2+innermost) }

// onRing goes round a square, anticlockwise from its bottom right corner.
func onRing(size float64, k int) (u, v float64) {
	u, v = size, size*(2*float64(k%perSide)/perSide-1)
	for range k / perSide {
		u, v = -v, u
	}
	return u, v
}

func (p *Plane) penalty(thetaA, thetaB float64) float64 {
	o := p.cost
	if o.Lambda == 0 {
		return 0
	}
	costA, _ := o.Penalty.Of(thetaA)
	costB, _ := o.Penalty.Of(thetaB)
	return (o.Strength(p.a)*costA + o.Strength(p.b)*costB) / o.M()
}

// At is the plane's height.
func (p *Plane) At(thetaA, thetaB float64) float64 {
	da, db := thetaA-p.Centre[p.a], thetaB-p.Centre[p.b]
	height := p.base + p.slope[0]*da + p.slope[1]*db + p.penalty(thetaA, thetaB)
	return max(height+p.riseAt(da*p.perA+db*p.lean, db*p.perB), 0)
}

func (p *Plane) riseAt(u, v float64) float64 {
	size := max(math.Abs(u), math.Abs(v))
	if !(size > 0 && size < 1e150) {
		return size
	}
	side := 0
	for ; u < size; side++ {
		u, v = v, -u
	}
	around := min((float64(side)+(v/size+1)/2)*perSide, 4*perSide-1e-9)
	fraction, exponent := math.Frexp(size)
	out := 2*float64(exponent-1-innermost) + 4*fraction - 2
	far := 1.0
	if out >= rings && p.cost.Loss.Bounded() { // beyond the rings, such a loss is straight
		far = ringSize(rings) / size
	}
	out = min(max(out, 0), rings-1e-9)
	ring, k := int(out), int(around)
	along := func(values *[4*perSide + 1]float64) float64 {
		return values[k] + (around-float64(k))*(values[k+1]-values[k])
	}
	inner, outer := along(&p.rise[ring]), along(&p.rise[ring+1])
	return (inner + (out-float64(ring))*(outer-inner)) * (u*u + v*v) * far
}

// Waist is about how far each parameter can move from the centre, alone, and rise less than a height.
func (p *Plane) Waist(height float64) (a, b float64) {
	perB := math.Hypot(p.lean, p.perB)
	return p.multiple(height, 1/p.perA, 0) / p.perA, p.multiple(height, 0, 1/perB) / perB
}

// Reach is about half the width and half the height of the contour at that rise.
func (p *Plane) Reach(height float64) (a, b float64) {
	perB := math.Hypot(p.lean, p.perB)
	widest := perB / (p.perA * p.perB)
	a = p.multiple(height, widest, -p.lean/(p.perB*perB)) * widest
	return a, p.multiple(height, -p.lean/(p.perA*p.perB), 1/p.perB) / p.perB
}

// multiple is how many times an offset can be taken before the rise reaches a height: the mean of both ways.
func (p *Plane) multiple(height, da, db float64) (mean float64) {
	height += p.At(p.Centre[p.a], p.Centre[p.b])
	for _, sign := range []float64{-1, 1} {
		t := 1e-3
		for t < 30 && p.At(p.Centre[p.a]+sign*t*da, p.Centre[p.b]+sign*t*db) < height {
			t *= 1.1
		}
		mean += t / 2
	}
	return mean
}
