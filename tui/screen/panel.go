package screen

import (
	"fmt"
	"image"
	"math"
	"strings"

	"github.com/descent/descent/engine"
	"github.com/descent/descent/engine/linear"
	"github.com/descent/descent/tui/chart"
	"github.com/descent/descent/tui/coach"
	"github.com/descent/descent/tui/figure"
	"github.com/descent/descent/tui/lab"
	"github.com/descent/descent/tui/text"
)

// A panel is the numbers of the run.
type panel struct {
	*lab.Lab
	first int // the first parameter listed
	gauge gauge
}

func panelPane(l *lab.Lab) *Pane {
	p := &panel{Lab: l, gauge: gauge{Lab: l}}
	return &Pane{
		Name: "numbers", Draw: p.draw,
		Scroll: func(rows int) { p.first += rows },
		Click:  p.gauge.click,
		Drag:   func(at, _ image.Point) { p.gauge.click(at) },
	}
}

// six shows six digits in a column of 11, and fewer only beside a very long exponent.
func six(x float64) string {
	s := text.Digits(x, 6)
	for digits := 6; len(s) > 11; digits-- {
		s = text.Scientific(x, digits)
	}
	return s
}

func sixOrFewer(x float64) string { return text.Short(x, 6) }

// headline is the step and the status, or what stands for them on the normal equation.
func headline(l *lab.Lab, d engine.Diagnosis) (step, status string, style chart.Style) {
	if l.Normal {
		return "no steps", "solved", chart.Exact | chart.Bold
	}
	return "step " + text.Count(l.Run.Step()), string(d.Status), chart.Style(coach.Tone(d.Status)) | chart.Bold
}

func (p *panel) draw(c chart.Canvas, focused bool) {
	run, d := p.Run, p.Run.Diagnose()
	title, note := run.Solver.Title, p.Pace
	if p.Normal {
		title, note = "Normal equation", ""
	}
	c = c.Box(title, note, focused).Inset(1, 0)

	var r rows
	r.gap(13)
	r.add(0, func(c chart.Canvas) {
		step, status, style := headline(p.Lab, d)
		if c.Right(c.Width(), 0, status, style) <= len(step) {
			step = strings.ReplaceAll(step, ",", "")
		}
		c.Text(0, 0, step, chart.Plain|chart.Bold)
	})
	r.gap(6)
	if run.Model != nil {
		p.addFit(&r, c)
	} else {
		p.addPlace(&r)
	}
	p.gauge.area = image.Rectangle{}
	if !p.Normal {
		r.gap(2)
		p.gauge.add(&r)
	}
	r.gap(5)
	p.addFacts(&r, d)
	p.addPredictions(&r)
	r.draw(c)
}

// addFit lists θ and J beside the exact ones.
func (p *panel) addFit(r *rows, c chart.Canvas) {
	run, model := p.Run, p.Run.Model
	values := [3]chart.Style{chart.Plain, chart.Style(figure.RunRole(run)), chart.Exact}
	lists, now := 1, "now"
	if run.Scaling != linear.None {
		lists++
	}
	if p.Normal {
		now = "descent"
	}
	all := len(model.Terms)
	shown := min(all, max((c.Height()-11)/lists, 2))
	p.first = clamp(p.first, 0, all-shown)
	list := func(spare int, theta, goal []float64) {
		for j := p.first; j < p.first+shown; j++ {
			label := figure.Parameter(run, j)
			if c.Width() >= 36 && model.Terms[j].Power > 0 {
				label += " " + model.Terms[j].Name
			}
			r.pair(spare, label, six(theta[j]), six(goal[j]), values)
		}
	}

	heading, goal := "", model.Nearest(run.Position())
	if shown < all {
		heading = fmt.Sprintf("↑↓ %d", all)
	}
	exact := "exact"
	if p.Normal {
		goal = model.Solution()
	} else if model.Exact.Rank < all {
		exact = "nearest" // of the many exact answers
	}
	r.pair(0, heading, now, exact, headings)
	list(0, run.Theta(), model.Unscale(goal))
	r.pair(0, "J", six(run.Cost()), six(run.Least()), values)
	if model.Test != nil {
		r.pair(1, "test", text.Digits(run.TestCost(), 4), text.Digits(model.TestCost(model.Solution()), 4), [3]chart.Style{chart.Test, chart.Test, chart.Test})
	}
	r.pair(10, "R²", text.Digits(model.R2(run.Position()), 4), text.Digits(model.R2(model.Solution()), 4), values)
	if lists > 1 {
		r.gap(9)
		r.pair(1, "in scaled units", "", "", headings)
		list(1, run.Position(), goal)
	}
	if line := p.equation(); c.Measure(line) <= c.Width() && p.equationHolds() {
		r.gap(11)
		r.add(11, func(c chart.Canvas) { c.Text(0, 0, line, chart.Plain) })
	}
}

// equationHolds reports whether the few digits of the equation give the fit.
func (p *panel) equationHolds() bool {
	model := p.Run.Model
	return model.Write(model.Hypothesis(p.Position()), p.Run.Unscale(p.Position()), 4).Faithful
}

// equation writes out h(x).
func (p *panel) equation() string {
	line, terms := "h =", p.Run.Model.Terms
	for j, t := range p.Run.Unscale(p.Position())[:min(len(terms), 6)] {
		switch {
		case j == 0:
			line += " " + text.Brief(t)
		case t < 0:
			line += " − " + text.Brief(-t)
		default:
			line += " + " + text.Brief(t)
		}
		if terms[j].Power > 0 {
			line += "·" + terms[j].Name
		}
	}
	return line
}

// addPlace lists the place on a function beside the nearest minimum.
func (p *panel) addPlace(r *rows) {
	here := p.Run.Position()
	nearest, least, heading := [3]string{}, math.Inf(1), ""
	for _, m := range p.Run.Function.Minima {
		if distance := math.Hypot(m.X-here[0], m.Y-here[1]); distance < least {
			nearest, least, heading = [3]string{six(m.X), six(m.Y), six(m.Cost)}, distance, "minimum"
		}
	}
	if p.Run.Function.Trough() { // any point of its floor will do
		nearest[0], nearest[1] = "many", "many"
	}
	r.pair(0, "", "now", heading, headings)
	for i, value := range []float64{here[0], here[1], p.Run.Cost()} {
		r.pair(0, "xyJ"[i:i+1], six(value), nearest[i], [3]chart.Style{chart.Plain, chart.Style(figure.RunRole(p.Run)), chart.Exact})
	}
	r.gap(7)
	r.fact(5, "slope in x", six(p.Run.Gradient()[0]))
	r.fact(5, "slope in y", six(p.Run.Gradient()[1]))
}

func (p *panel) addFacts(r *rows, d engine.Diagnosis) {
	run := p.Run
	if !p.Normal {
		switch {
		case math.IsInf(d.StepsToGo, 0):
			r.fact(1, "to 8 digits", "never arrives")
		case d.StepsToGo > 0:
			r.fact(1, "to 8 digits", "≈ "+text.Rough(d.StepsToGo)+" more")
		}
		for i, rate := range []float64{run.Limit(), run.BestRate()} {
			if rate > 0 {
				r.fact(7+i, []string{"limit of α", "best α"}[i], text.Brief(rate))
			}
		}
	}
	setting := func(used bool, label, value string) {
		if used {
			r.fact(3, label, value)
		}
	}
	setting(run.Solver.UsesBeta, "β", text.Brief(run.Beta))
	setting(run.Decay > 0, "decay", text.Brief(run.Decay))
	if run.Batches != nil {
		setting(true, "batch", text.Plural(run.Batches.Size, "row"))
	}
	if model := run.Model; model != nil {
		r.fact(8, "condition", text.Short(model.Condition(), 3))
		r.fact(1, "scaling", string(run.Scaling))
		setting(model.Degree > 1, "degree", text.Count(model.Degree))
		setting(run.Lambda > 0, "ridge λ", text.Brief(run.Lambda))
		setting(model.Rank() < len(model.Terms), "rank", fmt.Sprintf("%d of %d", model.Rank(), len(model.Terms)))
	}
}

func (p *panel) addPredictions(r *rows) {
	if len(p.Predict) == 0 {
		return
	}
	run := p.Run
	r.gap(5)
	r.add(4, func(c chart.Canvas) {
		heading := "predict for " + text.Names(p.Source.Inputs())
		if c.Measure(heading) > c.Width() {
			heading = "predict"
		}
		c.Text(0, 0, heading, chart.Muted)
	})
	for i := range p.Predict {
		x, spare := p.Predict[i], 4
		if i == len(p.Predict)-1 {
			spare = 1 // the one just asked for
		}
		label, now, exact := p.Source.ShowInput(x, sixOrFewer), "", ""
		if run.Model == nil {
			label, now = "J("+label+")", six(run.Function.Value(x[0], x[1]))
		} else {
			now, exact = six(run.Hypothesis().At(x)), six(run.Model.Exact.At(x))
		}
		r.add(spare, func(c chart.Canvas) {
			end := c.Width()
			if exact != "" {
				end = min(c.Right(end, 0, exact, chart.Exact)-1, end-min(12, c.Width()-c.Measure(label)-1-len(now)))
			}
			c = c.Part(0, 0, c.Right(end, 0, now, chart.Style(figure.RunRole(run)))-1, 1)
			c.Text(0, 0, label, chart.Plain)
		})
	}
}
