package screen

import (
	"image"
	"math"

	"github.com/descent/descent/engine"
	"github.com/descent/descent/tui/chart"
	"github.com/descent/descent/tui/coach"
	"github.com/descent/descent/tui/figure"
	"github.com/descent/descent/tui/study"
	"github.com/descent/descent/tui/text"
	"github.com/descent/descent/tui/theme"
)

// compare is a race of several runs.
func compare(l *study.Set) *Screen {
	race := l.Race
	costs, paths := chartPane(l, "compare"), chartPane(l, "paths")
	lines, sweep := chartPane(l, "lines"), chartPane(l, "sweep")
	var listed image.Rectangle
	table := &Pane{Name: "ranking", Draw: func(c chart.Canvas, focused bool) {
		if race.Field == nil {
			return
		}
		if c.Height() >= len(race.Field.Runs)+5 {
			c = c.Box("Ranking", l.Pace, focused)
		}
		listed = c.Part(0, 1, c.Width(), len(race.Field.Runs)).Area
		Ranking(c, race.Field, race.Chosen)
	}}
	table.Scroll = func(by int) {
		if race.Field != nil {
			order := race.Field.Ranking()
			for place, i := range order {
				if i == race.Chosen {
					race.Chosen = order[clamp(place+by, 0, len(order)-1)]
					break
				}
			}
		}
	}
	table.Click = func(at image.Point) {
		if race.Field != nil && at.In(listed) {
			race.Chosen = race.Field.Ranking()[min(at.Y-listed.Min.Y, len(race.Field.Runs)-1)]
		}
	}

	s := &Screen{Title: "Compare", Panes: []*Pane{costs, table, paths, lines, sweep}}
	s.Prepare = func() {
		race.Prepare()
		race.PrepareSweep()
	}
	s.Advice = func() coach.Advice {
		if race.Field == nil {
			return coach.Say("Tuning α for each run…")
		}
		return coach.Race(race.Field)
	}
	s.arrange = func(area image.Rectangle) []place {
		rows := 10
		if race.Field != nil {
			rows = len(race.Field.Runs) + 3
		}
		if area.Dy() >= 28 {
			rows += 2
		}
		charts, bottom := cutTop(area, area.Dy()-rows)
		if charts.Dy() < 18 || charts.Dx() < 112 { // room for one more chart: the last one looked at
			left, right := cutLeft(charts, charts.Dx()*5/8)
			beside := paths
			if focused := s.Focused(); focused == lines || focused == sweep {
				beside = focused
			}
			return []place{{costs, left}, {beside, right}, {table, bottom}}
		}
		ranking, corner := cutLeft(bottom, max(82, area.Dx()*5/8))
		left, right := cutLeft(charts, ranking.Dx())
		if l.Run.Data == nil {
			return []place{{costs, left}, {paths, right}, {table, ranking}, {sweep, corner}}
		}
		upper, lower := cutTop(right, (right.Dy()+1)/2)
		return []place{{costs, left}, {paths, upper}, {lines, lower}, {table, ranking}, {sweep, corner}}
	}
	return s
}

// Ranking draws a race's table: a heading, the runs from first to last, and what they race to.
// It marks the chosen run, unless that is −1.
func Ranking(c chart.Canvas, race *engine.Race, chosen int) {
	first := race.Runs[0]
	line := func(y int, name string, style chart.Style, score, gap, status string, tone chart.Style,
		theta func(j int) string) {
		c.Part(0, y, 23, 1).Text(1, 0, name, style)
		c.Right(32, y, score, style&chart.Bold)
		c.Right(42, y, gap, style&chart.Bold)
		c.Text(44, y, status, tone)
		for j := 0; j < len(first.Position()) && 67+12*j <= c.Width(); j++ {
			c.Right(67+12*j, y, theta(j), style&chart.Bold)
		}
	}
	cost := "J − J*"
	if !first.KnowsLeast() {
		cost = "J"
	}
	now := "step " + text.Count(race.Step())
	if race.ByPasses {
		now = "pass " + text.Brief(float64(race.Step())/float64(race.Tick()))
	}
	line(0, now, chart.Plain|chart.Bold, "finish", cost, "status", chart.Plain|chart.Bold, func(j int) string {
		return figure.Parameter(first, j)
	})
	for place, i := range race.Ranking() {
		run, style := race.Runs[i], chart.Style(theme.Series(i))
		if i == chosen {
			style |= chart.Bold
			c.Glyph(0, 1+place, "▸", chart.Accent|chart.Bold)
		}
		score := "–"
		steps, _ := run.Reached()
		if !math.IsInf(race.Score(run), 0) {
			score = text.Count(steps)
			if race.ByPasses {
				score = text.Brief(race.Score(run))
			}
		}
		d, theta := run.Diagnose(), run.Theta()
		status, gap := string(d.Status), text.Digits(run.Gap(), 2)
		if math.Abs(run.Gap()) >= 1000 {
			gap = text.Scientific(run.Gap(), 2)
		}
		if run.Ended() {
			status = d.Outcome()
		}
		line(1+place, figure.Tag(i)+" "+figure.Label(run), style, score, gap, status,
			chart.Style(coach.Tone(d.Status)), func(j int) string { return text.Within(theta[j], 6, 11) })
	}
	if first.KnowsLeast() {
		c.Text(1, 2+len(race.Runs), "finish: "+figure.Unit(race)+
			" to a millionth of the first J − J*. converged: θ has 8 digits.", chart.Muted)
	}
	if first.Exact() != nil {
		name, theta := " exact answer", first.Unscale(first.Exact())
		if first.Bowl != nil {
			name = " normal equation"
		}
		line(1+len(race.Runs), chart.Minimum+name, chart.Exact, "", "0", "exact", chart.Exact,
			func(j int) string { return text.Within(theta[j], 6, 11) })
	}
}
