package surface

import (
	"cmp"
	"math"
)

var usualWindow = Window{-5, 5, -5, 5}

// survey maps a formula over the preset's window, and finds its minima there.
func survey(preset Preset, formula *node) *Function {
	f := &Function{Preset: preset, formula: formula}
	f.home = f.Grid(f.Window)
	// The median height, as a few tall corners would make every slope in the middle seem small.
	f.steepness = cmp.Or(f.home.Median-f.home.Low, f.home.High-f.home.Low) / f.span()
	f.findMinima()
	if len(f.Minima) > 0 && f.Minima[0].Cost <= min(f.home.Low, f.lowestAround())+1e-12*f.steepness {
		f.Least, f.Bounded = f.Minima[0].Cost, true
	}
	return f
}

// lowestAround samples circles about the window, out to a million times its size.
func (f *Function) lowestAround() float64 {
	const directions = 64
	lowest := math.Inf(1)
	for radius := f.span(); radius < 1e6*f.span(); radius *= 2 {
		for k := range directions {
			sin, cos := math.Sincos(2 * math.Pi * float64(k) / directions)
			// Far out, large terms cancel and leave their rounding.
			if height := f.Value(radius*cos, radius*sin) + 1e-12*radius*radius; height < lowest {
				lowest = height
			}
		}
	}
	return lowest
}

// widened looks further out for a least value. It returns the function with a window that holds
// that too, or nil if it finds none.
func (f *Function) widened() *Function {
	preset := f.Preset
	for reach := 12.0; reach < 1e7; reach *= 5 {
		preset.Window = Window{-reach, reach, -reach, reach}
		wide := survey(preset, f.formula)
		if !wide.Bounded || reach < 40 && wide.hasLowerGroundNearby() {
			continue
		}
		m := wide.Minima[0]
		half := max(math.Abs(m.X), math.Abs(m.Y))*0.75 + usualWindow.Right
		preset.Window = Window{m.X/2 - half, m.X/2 + half, m.Y/2 - half, m.Y/2 + half}
		if closer := survey(preset, f.formula); closer.Bounded {
			return closer
		}
	}
	return nil
}

// hasLowerGroundNearby surveys two wider windows, as a deeper valley may be too narrow for lowestAround.
func (f *Function) hasLowerGroundNearby() bool {
	preset := f.Preset
	for _, reach := range []float64{12, 40} {
		preset.Window = Window{-reach, reach, -reach, reach}
		wide := survey(preset, f.formula)
		lowest := wide.home.Low
		if len(wide.Minima) > 0 {
			lowest = min(lowest, wide.Minima[0].Cost)
		}
		if lowest < f.Least-1e-9*(f.steepness+math.Abs(f.Least)) {
			return true
		}
	}
	return false
}

// chooseStart moves the start off a point that has no slope to follow, if there is one nearby that has.
func (f *Function) chooseStart() {
	starts, gradient := [][2]float64{f.Start, {1, 1}, {2, 1}, {1, 2}, {-1, -1}, {0.5, 0.25}, {4, 4}}, make([]float64, 2)
	for _, needsSlope := range []bool{true, false} {
		for _, start := range starts {
			if finite(f.Eval(start[:], gradient)) &&
				(!needsSlope || math.Hypot(gradient[0], gradient[1]) > 1e-14*f.steepness) {
				f.Start = start
				return
			}
		}
	}
}

// LevelAtOrigin reports whether a formula has a value at (0, 0), and no slope to speak of.
func LevelAtOrigin(text string) bool {
	formula, err := parse(text)
	if err != nil {
		return false
	}
	j := formula.eval(number{E1mag: 1}, number{E2mag: 1})
	return finite(j.Real) && math.Hypot(j.E1mag, j.E2mag) < 1e-12
}
