package figure

import (
	"math"

	"github.com/descent/descent/engine"
	"github.com/descent/descent/tui/chart"
	"github.com/descent/descent/tui/theme"
)

// A Race is several runs on the subject's problem.
type Race struct {
	*Subject
	Field  *engine.Race // nil until it is worked out, like the Sweep
	Chosen int
	Sweep  *Sweep
}

// Racer is the chosen run.
func (s *Race) Racer() *engine.Run { return s.Field.Runs[s.Chosen] }

// Tag is the letter of a race's i-th run.
func Tag(i int) string { return string(rune('A' + i)) }

// Unit is what a race is timed in.
func Unit(race *engine.Race) string {
	if race.ByPasses {
		return "passes"
	}
	return "steps"
}

func working(title string) chart.Figure { return chart.Figure{Title: title, Empty: "Working…"} }

// racers visits the runs with the chosen one last, so that it is drawn on top.
func (s *Race) racers(visit func(run *engine.Run, m chart.Mark)) {
	for k := range s.Field.Runs {
		i := (s.Chosen + 1 + k) % len(s.Field.Runs)
		visit(s.Field.Runs[i],
			chart.Mark{Role: theme.Series(i), Tag: Tag(i), Label: Tag(i) + " " + Label(s.Field.Runs[i])})
	}
}

// Costs shows each run's J − J*. Both axes are log, and the top is fixed, so that neither
// a slow run nor one that diverges squeezes the rest.
func (s *Race) Costs() chart.Figure {
	if s.Field == nil {
		return working("Race")
	}
	race, first, unit := s.Field, s.Field.Runs[0], Unit(s.Field)
	f := chart.Figure{Title: "Race",
		Notes: []string{"J − J* against " + unit + ", log scales", "J − J* against " + unit, unit}}
	f.X = chart.Axis{Label: unit, Scale: chart.SignedLog, Unit: 1, Whole: true, Max: 10}
	for f.X.Max < float64(race.Step())/float64(race.Tick()) {
		f.X.Max = engine.TimesTen(f.X.Max, 1)
	}
	if race.Ended() {
		f.X.Max = max(float64(race.Step())/float64(race.Tick()), 10)
	}
	start := math.Abs(first.StartGap())
	f.Y = chart.Axis{Label: "J − J*", Scale: chart.Log, Min: start * 1e-7, Max: start * 10}
	if !first.KnowsLeast() {
		f.Y = chart.Axis{Label: "J", Scale: chart.SignedLog, Unit: max(start, 1e-3), Min: -1e3 * max(start, 1),
			Max: 10 * max(start, 1)}
		f.Notes = []string{"J against " + unit + ", log scales", unit}
		if first.Data != nil { // a loss is never below zero
			f.Y = chart.Axis{Label: "J", Scale: chart.Log, Min: start / 2, Max: 3 * start}
			for _, run := range race.Runs {
				f.Y = f.Y.Holding(min(0.8*run.Cost(), start))
			}
		}
	} else if s.CostAxis == LinearCost {
		f.Y, f.Notes = chart.Axis{Label: "J − J*", Min: -0.02 * start, Max: 1.2 * start}, f.Notes[1:]
	}
	if first.Target() > 0 {
		f.Add(chart.Mark{Kind: chart.Level, Role: theme.Exact, Label: "finish: a millionth"},
			chart.Point{Y: first.Target()})
	}
	s.racers(func(run *engine.Run, m chart.Mark) {
		line := series(run, costPlus(0), f.X, race.StepsPerUnit(run))
		line.Role, line.Tag, line.Label = m.Role, m.Tag, m.Label
		line.Noisy, line.Crossing = true, true
		f.Add(line)
	})
	return f
}

// Paths shows every run's way over one map.
func (s *Race) Paths() chart.Figure {
	switch {
	case s.Field == nil:
		return working("Paths")
	case len(s.Run.Position()) == 1:
		return chart.Figure{Title: "Paths", Empty: "A map needs two parameters."}
	}
	f := s.landscape("Paths")
	s.racers(func(run *engine.Run, m chart.Mark) {
		path := s.path(run, &f)
		m.Kind, m.TagAt, m.Crossing = chart.Path, new(landmark(path, &f)), true
		f.Add(m, path...)
	})
	a, b := s.Pair()
	start := s.Field.Runs[0].Origin()
	f.Add(symbol(chart.Start, theme.Text, "start"), chart.Point{X: start[a], Y: start[b]})
	s.addMinima(&f)
	return f
}

// landmark is where to write a path's letter: half way along, as every path ends in the same place.
func landmark(path []chart.Point, f *chart.Figure) chart.Point {
	placed, best, furthest := chart.Place(path, f.X, f.Y), 0, 0.0
	first, last := placed[0], placed[len(placed)-1]
	for i, p := range placed {
		room := min(math.Hypot(p.X-first.X, p.Y-first.Y), math.Hypot(p.X-last.X, p.Y-last.Y))
		if p.Inside() && room > furthest {
			best, furthest = i, room
		}
	}
	if furthest == 0 && last.Inside() {
		best = len(path) - 1
	}
	return path[best]
}

// Fits shows every run's line over the data.
func (s *Race) Fits() chart.Figure {
	if s.Field == nil {
		return working("Lines")
	}
	rows := s.Run.Data
	switch {
	case s.ShowsPlane():
		return s.boundaries()
	case rows.Outputs() > 1:
		return chart.Figure{Title: "Lines", Empty: "Each run has a curve for every class: open one to see them."}
	}
	j, _ := s.Feature()
	f := s.scatter("Lines", rows, j, nil)
	f.Y = holdingLines(f.Y, s.Field.Runs...)
	s.addExact(&f, j, "exact")
	s.racers(func(run *engine.Run, m chart.Mark) { f.Add(m, curve(rows, run.Hypothesis(), j, f.X)...) })
	return f
}

func (s *Race) boundaries() chart.Figure {
	f := s.classScatter("Lines")
	for i := range f.Marks { // the colours are the racers'
		f.Marks[i].Role = theme.Muted
	}
	s.racers(func(run *engine.Run, m chart.Mark) { s.addBoundary(&f, m, run, run.Position()) })
	return f
}
