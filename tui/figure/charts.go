package figure

import "github.com/descent/descent/tui/chart"

// A Scene is all that can be drawn by name.
type Scene struct {
	*Subject
	Race  *Race
	Local *Local // nil until it is worked out
}

// Named is a chart and its name.
type Named struct {
	Name   string
	figure func(Scene) chart.Figure
}

// Charts lists the views that can be drawn by name.
var Charts = []Named{
	{"fit", Scene.Fit},
	{"cost", Scene.Cost},
	{"parameters", Scene.Parameters},
	{"contour", Scene.Contour},
	{"surface", Scene.Surface},
	{"compare", func(s Scene) chart.Figure { return s.Race.Costs() }},
	{"paths", func(s Scene) chart.Figure { return s.Race.Paths() }},
	{"lines", func(s Scene) chart.Figure { return s.Race.Fits() }},
	{"sweep", func(s Scene) chart.Figure { return s.Race.AlphaSweep() }},
	{"local", func(s Scene) chart.Figure { return s.LocalFit(s.Local) }},
	{"tau", func(s Scene) chart.Figure { return s.TauErrors(s.Local) }},
}

// Chart returns the figure of that name, which must be one of Charts.
func (s Scene) Chart(name string) chart.Figure {
	for _, c := range Charts {
		if c.Name == name {
			return c.figure(s)
		}
	}
	panic("no chart is named " + name)
}
