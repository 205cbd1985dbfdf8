package screen

import (
	"image"
	"math"

	"github.com/descent/descent/tui/chart"
	"github.com/descent/descent/tui/coach"
	"github.com/descent/descent/tui/figure"
	"github.com/descent/descent/tui/study"
	"github.com/descent/descent/tui/text"
)

// local is locally weighted regression.
func local(l *study.Set) *Screen {
	var plot chart.Plot
	fit := &Pane{Name: "local", Draw: func(c chart.Canvas, focused bool) { plot = c.Draw(l.Chart("local"), focused) }}
	fit.Move = func(dx, _ int) {
		if l.Local.Fit == nil {
			return
		}
		// The query moves by round amounts, and may go a little way past the data.
		j, _ := l.Feature()
		low, high := l.Local.Fit.Min[j], l.Local.Fit.Max[j]
		stride := chart.RoundStep((high - low) / 80)
		if high > low {
			l.Local.MoveQuery(min(max((math.Round(l.Local.Query()[j]/stride)+float64(dx))*stride, low-10*stride),
				high+10*stride))
		}
	}
	fit.Click = func(at image.Point) {
		if at.In(plot.Area) && l.Local.Fit != nil {
			l.Local.MoveQuery(plot.Point(at).X)
		}
	}
	fit.Drag = func(at, _ image.Point) { fit.Click(at) }
	errors := chartPane(l, "tau")
	numbers := &Pane{Name: "numbers", Draw: func(c chart.Canvas, focused bool) { drawLocalNumbers(c, l, focused) }}

	s := &Screen{Title: "Local", Panes: []*Pane{fit, numbers, errors}, Prepare: l.Local.Prepare}
	s.Advice = func() coach.Advice {
		switch {
		case l.Run.Data == nil:
			return coach.NeedsData
		case figure.NeedsNumbers.Unmet(l.Run) != "":
			return coach.Say("%s Press [d] to pick other data.", figure.NeedsNumbers.Unmet(l.Run))
		case l.Local.Fit == nil:
			return coach.Say("Trying each τ on rows that are left out…")
		}
		return coach.Local(l.Local.Fit, l.Source.ShowInput(l.Local.Fit.Query, text.Brief))
	}
	s.arrange = func(area image.Rectangle) []place {
		if figure.NeedsNumbers.Unmet(l.Run) != "" {
			return []place{{s.Focused(), area}}
		}
		left, side := cutLeft(area, area.Dx()-clamp(area.Dx()*3/10, 27, 50))
		top, bottom := cutTop(side, clamp(side.Dy()/2, 10, 14))
		return []place{{fit, left}, {numbers, top}, {errors, bottom}}
	}
	return s
}

func drawLocalNumbers(c chart.Canvas, l *study.Set, focused bool) {
	c = c.Box("At the query", "", focused).Inset(1, 0)
	fit := l.Local.Fit
	if fit == nil || figure.NeedsNumbers.Unmet(l.Run) != "" {
		return
	}
	var r rows
	r.gap(4)
	r.styledFact(0, fit.Data.Features[fit.Feature], l.Source.ShowValue(fit.Feature, fit.Query[fit.Feature], sixOrFewer),
		chart.Plain|chart.Bold)
	r.styledFact(0, "local fit", six(fit.Line.Value), chart.Run|chart.Bold)
	if l.Run.Bowl != nil {
		r.styledFact(0, "global fit", six(l.Run.Bowl.Exact.At(fit.Query)), chart.Exact)
	}
	r.fact(1, "local slope", text.Digits(fit.Line.Slopes[fit.Feature], 4))
	r.fact(0, "rows that count", text.Short(fit.Line.Points, 3))
	r.gap(3)
	tau := "τ"
	if len(fit.Query) > 1 {
		tau = "τ, in deviations"
	}
	r.styledFact(0, tau, text.Brief(fit.Tau), chart.Plain|chart.Bold)
	r.styledFact(0, "best τ", text.Brief(fit.Validation.Best), chart.Exact)
	if rows := fit.Validation.Rows; rows < fit.Data.Rows() {
		r.fact(2, "τ tried on", text.Plural(rows, "row"))
	}
	if rows := fit.CurveRows(); rows < fit.Data.Rows() {
		r.fact(2, "curve from", text.Plural(rows, "row"))
	}
	r.draw(c)
}
