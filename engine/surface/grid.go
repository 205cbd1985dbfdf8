package surface

import (
	"math"
	"slices"
)

// gridCells is the number of cells along each side of a Grid.
const gridCells = 96

// A Grid holds a function's heights over a window, so that drawing costs the same for any formula.
type Grid struct {
	Window
	Low, Median, High float64
	heights           [gridCells + 1][gridCells + 1]float64
}

// Grid samples the function over a window. The last few are remembered.
func (f *Function) Grid(w Window) *Grid {
	f.lock.Lock()
	defer f.lock.Unlock()
	var g *Grid
	if i := slices.IndexFunc(f.grids, func(g *Grid) bool { return g.Window == w }); i >= 0 {
		g = f.grids[i]
		f.grids = slices.Delete(f.grids, i, i+1)
	} else {
		g = f.sample(w)
	}
	f.grids = append(f.grids[max(len(f.grids)-5, 0):], g)
	return g
}

func (f *Function) sample(w Window) *Grid {
	g := &Grid{Window: w, Low: math.Inf(1), High: math.Inf(-1)}
	var some []float64
	for i := range g.heights {
		for j := range g.heights[i] {
			height := f.Value(g.point(i, j))
			if math.Abs(height) < 1e300 {
				g.Low, g.High = min(g.Low, height), max(g.High, height)
				if i%4 == 0 && j%4 == 0 || some == nil {
					some = append(some, height)
				}
			} else {
				height = math.NaN()
			}
			g.heights[i][j] = height
		}
	}
	slices.Sort(some)
	if some != nil {
		g.Median = some[len(some)/2]
	}
	return g
}

func (g *Grid) point(i, j int) (x, y float64) {
	return g.Left + (g.Right-g.Left)*float64(i)/gridCells, g.Bottom + (g.Top-g.Bottom)*float64(j)/gridCells
}

// At interpolates the height. It is NaN outside the window and outside the formula's domain.
func (g *Grid) At(x, y float64) float64 {
	const slack = 1e-6
	u, v := (x-g.Left)/(g.Right-g.Left)*gridCells, (y-g.Bottom)/(g.Top-g.Bottom)*gridCells
	if !(u > -slack && u < gridCells+slack && v > -slack && v < gridCells+slack) {
		return math.NaN()
	}
	i, j := min(int(u), gridCells-1), min(int(v), gridCells-1)
	u, v = u-float64(i), v-float64(j)
	left, right := &g.heights[i], &g.heights[i+1]
	return (left[j]*(1-v)+left[j+1]*v)*(1-u) + (right[j]*(1-v)+right[j+1]*v)*u
}
