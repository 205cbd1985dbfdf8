package surface

import "strings"

// A Preset is a named surface, with a start and an α that show its character.
type Preset struct {
	Name, About, Formula string
	Window               Window
	Start                [2]float64
	Alpha                float64
}

// Presets lists the named surfaces.
var Presets = []Preset{
	{"bowl", "round, so every step points at the bottom", "x^2 + y^2", Window{-2, 2, -2, 2}, [2]float64{-1.5, 1}, 0.1},
	{"ravine", "steep across and gentle along", "x^2 + 25*y^2", Window{-2, 2, -1, 1}, [2]float64{-1.8, 0.5}, 0.035},
	{"saddle", "level in the middle, but no minimum", "x^2 - y^2", Window{-2, 2, -2, 2}, [2]float64{-1.8, 0.01}, 0.05},
	{"plateau", "almost no slope until the edge of a pit", "1 - exp(-x^2 - y^2)", Window{-3, 3, -3, 3},
		[2]float64{-2.1, 1.4}, 0.3},
	{"rosenbrock", "a narrow valley that bends", "(1 - x)^2 + 100*(y - x^2)^2", Window{-2, 2, -1, 3},
		[2]float64{-1.2, 1}, 0.001},
	{"himmelblau", "four valleys: the start picks one", "(x^2 + y - 11)^2 + (x + y^2 - 7)^2", Window{-5, 5, -5, 5},
		[2]float64{0, 0}, 0.01},
}

// Named returns the preset of that name, or nil.
func Named(name string) *Preset {
	for i := range Presets {
		if strings.EqualFold(Presets[i].Name, strings.TrimSpace(name)) {
			return &Presets[i]
		}
	}
	return nil
}
