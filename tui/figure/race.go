package figure

import (
	"math"
	"slices"
	"sort"

	"github.com/descent/descent/engine"
	"github.com/descent/descent/tui/chart"
	"github.com/descent/descent/tui/text"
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
	if race.Unit == engine.Arithmetic {
		return "multiplications"
	}
	return string(race.Unit)
}

// Amount shows so much of a race's unit.
func Amount(race *engine.Race, x float64) string {
	switch {
	case math.IsInf(x, 0):
		return "–"
	case race.Unit == engine.Arithmetic && x >= 1e6:
		return text.Short(x, 2)
	case race.Unit == engine.Arithmetic:
		return text.Rough(x)
	case x == math.Trunc(x) || x >= 1000:
		return text.Count(int(math.Round(x)))
	}
	return text.Brief(x)
}

// Moment says how far a race has come.
func Moment(race *engine.Race) string {
	now := Amount(race, race.At(race.Step()))
	return map[engine.Unit]string{
		engine.Steps: "step " + now, engine.Passes: "pass " + now, engine.Arithmetic: now + " mults",
	}[race.Unit]
}

func working(title string) chart.Figure { return chart.Figure{Title: title, Empty: "Working…"} }

// racers visits the runs with the chosen one last, so that it is drawn on top.
func (s *Race) racers(visit func(run *engine.Run, m chart.Mark)) {
	labels, _ := Labels(s.Field.Runs)
	for k := range s.Field.Runs {
		i := (s.Chosen + 1 + k) % len(s.Field.Runs)
		visit(s.Field.Runs[i], chart.Mark{Role: theme.Series(i), Tag: Tag(i), Label: Tag(i) + " " + labels[i]})
	}
}

// clockAxis is a log axis that grows tenfold at a time.
func (s *Race) clockAxis() chart.Axis {
	race, unit := s.Field, 1.0
	if race.Unit == engine.Arithmetic {
		unit = math.Pow10(int(math.Log10(race.At(1))))
	}
	x := chart.Axis{Label: Unit(race), Scale: chart.SignedLog, Unit: unit, Whole: true, Max: 10 * unit}
	now := race.At(race.Step())
	if race.Ended() {
		x.Max = max(now, x.Max)
	}
	for x.Max < now {
		x.Max = engine.TimesTen(x.Max, 1)
	}
	return x
}

// Costs shows each run's way down. Both axes are log, and the top is fixed, so that neither
// a slow run nor one that diverges squeezes the rest.
func (s *Race) Costs() chart.Figure {
	if s.Field == nil {
		return working("Race")
	}
	race, basis := s.Field, s.Field.Basis()
	f := chart.Figure{Title: "Race", X: s.clockAxis(), Y: s.heightAxis()}
	against := f.Y.Label + " against " + f.X.Label
	f.Notes = []string{against + ", log scales", against, f.X.Label}
	if f.Y.Scale == chart.Linear {
		f.Notes = f.Notes[1:]
	}
	if target := race.Runs[0].Target(); basis == engine.SharedFinish && target > 0 {
		f.Add(chart.Mark{Kind: chart.Level, Role: theme.Exact, Label: "finish: a millionth"}, chart.Point{Y: target})
	}
	s.racers(func(run *engine.Run, m chart.Mark) {
		var lines []chart.Mark
		for _, seeded := range race.Seeds(run) {
			lines = append(lines, s.descent(seeded, basis, f.X))
		}
		line := lines[0]
		if len(lines) > 1 {
			var least, most chart.Mark
			least, line, most = spread(lines)
			least.Role, most.Role = m.Role, m.Role
			f.Marks = slices.Insert(f.Marks, 0, least, most)
			f.Notes[0] = against + ": median and range of " + text.Plural(len(lines), "seed")
		}
		line.Role, line.Tag, line.Label = m.Role, m.Tag, m.Label
		line.Noisy, line.Crossing = true, true
		f.Add(line)
		// The finish may be a dip too brief for the curve to show.
		if step, finished := run.Reached(); finished && basis == engine.SharedFinish && len(lines) == 1 {
			f.Add(symbol(chart.Here, m.Role, ""), chart.Point{X: race.Spent(run, step), Y: run.Target()})
		}
	})
	return f
}

// height turns a run's gap into what the race is ranked by: gap·times + plus.
func height(run *engine.Run, basis engine.Basis) (times, plus float64) {
	switch first := run.Least() + run.StartGap(); {
	case basis.HasFinish():
		return 1, 0
	case basis == engine.GreatestFall && first > 0:
		return 1 / first, run.Least() / first
	}
	return 1, run.Least()
}

// Height is what the race's chart shows of a run now.
func Height(run *engine.Run, basis engine.Basis) float64 {
	times, plus := height(run, basis)
	return run.Gap()*times + plus
}

// HeightName is what that is called.
func HeightName(basis engine.Basis) string {
	return []string{engine.SharedFinish: "J − J*", engine.OwnFinish: "J − own J*", engine.LowestCost: "J",
		engine.GreatestFall: "J/first J"}[basis]
}

func (s *Race) heightAxis() chart.Axis {
	basis, low, high, now := s.Field.Basis(), math.Inf(1), 0.0, math.Inf(1)
	for _, run := range s.Field.Runs {
		times, plus := height(run, basis)
		start := math.Abs(run.StartGap()*times + plus)
		low, high = min(low, start), max(high, start)
		now = min(now, s.Field.Over(run, func(seeded *engine.Run) float64 { return Height(seeded, basis) }).Least)
	}
	y := chart.Axis{Label: HeightName(basis), Scale: chart.Log, Min: max(low, high*1e-9) * 1e-7, Max: high * 10}
	switch {
	case basis.HasFinish() && s.CostAxis == LinearCost:
		y.Scale, y.Min, y.Max = chart.Linear, -0.02*high, 1.2*high
	case basis.HasFinish():
	case s.Run.Data == nil: // a function may fall below zero
		y.Scale, y.Unit, y.Min, y.Max = chart.SignedLog, max(high, 1e-3), -1e3*max(high, 1), 10*max(high, 1)
	default:
		y.Min, y.Max = min(low/2, max(0.8*now, low*1e-4)), 3*high
	}
	return y
}

// descent is a run's Height by the race's unit.
func (s *Race) descent(run *engine.Run, basis engine.Basis, x chart.Axis) chart.Mark {
	times, plus := height(run, basis)
	read := func(span *engine.Span) (value, low, high float64) {
		value, low, high = costPlus(0)(span)
		return value*times + plus, low*times + plus, high*times + plus
	}
	x.Max /= s.Field.Spent(run, 1)
	x.Max = max(x.Max, 10)
	line := series(run, read, x)
	for i, p := range line.Points {
		line.Points[i].X = s.Field.Spent(run, int(p.X))
	}
	return line
}

// spread joins the lines of a racer's seeds. One that has ended stays where it was.
func spread(lines []chart.Mark) (least, median, most chart.Mark) {
	least.Faded, most.Faded, least.Crossing, most.Crossing, median.Kind = true, true, true, true, chart.Series
	longest := slices.MaxFunc(lines, func(a, b chart.Mark) int { return len(a.Points) - len(b.Points) })
	heights := make([]float64, len(lines))
	for _, p := range longest.Points {
		for i, line := range lines {
			later := sort.Search(len(line.Points), func(k int) bool { return line.Points[k].X > p.X })
			heights[i] = line.Points[later-1].Y
		}
		at := engine.SpreadOf(heights)
		least.Points = append(least.Points, chart.Point{X: p.X, Y: at.Least})
		most.Points = append(most.Points, chart.Point{X: p.X, Y: at.Most})
		median.Points = append(median.Points, chart.Point{X: p.X, Y: at.Median})
		median.Low, median.High = append(median.Low, at.Median), append(median.High, at.Median)
	}
	least.Points, most.Points = envelope(least.Points, math.Min), envelope(most.Points, math.Max)
	return least, median, most
}

// envelope gives each point the most extreme height nearby, which takes the noise out of the edge of a range.
// The first steps are far apart, so they stay as they are.
func envelope(line []chart.Point, extreme func(a, b float64) float64) []chart.Point {
	smooth := slices.Clone(line)
	for i, p := range line {
		for _, near := range line[max(i-8, 0):min(i+9, len(line))] {
			if math.Abs(near.X-p.X) < 0.08*p.X {
				smooth[i].Y = extreme(smooth[i].Y, near.Y)
			}
		}
	}
	return smooth
}

// Rates shows each run's α as the race goes on.
func (s *Race) Rates() chart.Figure {
	if s.Field == nil {
		return working("Rate α")
	}
	race := s.Field
	f := chart.Figure{Title: "Rate α", X: chart.Over(Unit(race), 0, max(race.At(race.Step()), race.At(10))),
		Y: chart.Over("α", 0), Notes: []string{"α against " + Unit(race), "α"}}
	s.racers(func(run *engine.Run, m chart.Mark) {
		if run.Solver.NoAlpha {
			return
		}
		m.Points, m.Crossing = rates(run, 0, run.Step()), true
		for i, p := range m.Points {
			m.Points[i].X, f.Y = race.Spent(run, int(p.X)), f.Y.Holding(p.Y)
		}
		f.Add(m)
	})
	if f.Marks == nil {
		return chart.Figure{Title: f.Title, Empty: "These runs choose their own steps, and have no α."}
	}
	f.Y = f.Y.Padded(0.04)
	return f
}
