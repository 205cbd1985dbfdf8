package figure

import (
	"cmp"
	"math"
	"slices"

	"github.com/descent/descent/engine"
	"github.com/descent/descent/engine/tuning"
	"github.com/descent/descent/tui/chart"
	"github.com/descent/descent/tui/text"
	"github.com/descent/descent/tui/theme"
)

// curveFigure begins the figure of a curve. It is Empty until some value has a fit.
func curveFigure(title string, w *Worked[tuning.Curve]) chart.Figure {
	f := chart.Figure{Title: title}
	switch {
	case w.Value != nil && w.Value.Best() != nil:
	case w.Progress < 1:
		f.Empty = w.Status()
	case w.Value.Steps > 0:
		f.Empty = "Training blew up every time. It needs a lower α."
	default:
		f.Empty = "J has no least value on these rows, so there is no fit to test. A penalty λ would give it one."
	}
	return f
}

// curveNotes say what a curve is against and, as far as there is room, how it was tested.
func curveNotes(w *Worked[tuning.Curve], against string) []string {
	m := w.Value.Method
	long, short := "tested on the test rows", "test rows"
	switch {
	case m.Folds == 1:
		long, short = "tested on a fifth of the rows", "a fifth held out"
	case m.Folds > 1:
		long, short = text.Count(m.Folds)+"-fold cross-validation", text.Count(m.Folds)+" folds"
	}
	if m.Steps > 0 {
		long += ", after " + text.Plural(m.Steps, "step")
	}
	if m.Partial() {
		long, short = long+", from "+text.Count(m.Rows)+" of "+text.Plural(m.Of, "row"), "a sample"
	}
	if m.Faint > 0 {
		long += "; λ " + text.Brief(m.Faint) + " if separable"
	}
	return w.notes(against+"; "+long, against+"; "+short, against)
}

// lambdaAxis is a log axis with a place for 0.
func lambdaAxis(c *tuning.Curve) chart.Axis {
	axis := chart.Axis{Label: "λ", Scale: chart.SignedLog, Unit: c.Values[1] / 3, Max: c.Values[len(c.Values)-1]}
	return axis.Padded(0.015)
}

func (s Scene) byLambda() chart.Figure {
	w := s.Tune.ByLambda(s.Run.Penalty)
	f := curveFigure("Validation", w)
	if f.Empty == "" {
		f.X, f.Notes = lambdaAxis(w.Value), curveNotes(w, "by "+s.Run.Penalty.Name+" λ")
		addCosts(&f, w.Value, w.Value.At(s.Run.Lambda))
		addBest(&f, w.Value, "λ", s.Run.Lambda)
	}
	return f
}

func (s Scene) byDegree() chart.Figure {
	w := &s.Tune.Degrees
	f := curveFigure("Validation", w)
	if f.Empty == "" {
		f.X, f.Notes = chart.Over("degree", w.Value.Values...), curveNotes(w, "by degree")
		f.X = f.X.Padded(0.02)
		f.X.Whole = true
		addCosts(&f, w.Value, w.Value.At(float64(s.Run.Degree)))
		addBest(&f, w.Value, "degree", float64(s.Run.Degree))
	}
	return f
}

func (s Scene) learning() chart.Figure {
	w := &s.Tune.Rows
	f := curveFigure("Learning", w)
	if f.Empty == "" {
		f.X, f.Notes = chart.Over("training rows", w.Value.Values...), curveNotes(w, "by rows")
		f.X.Whole = true
		if f.X.Max > 100 {
			f.X.Scale = chart.Log
		}
		addCosts(&f, w.Value, nil)
	}
	return f
}

// addCosts draws the training and the test cost. A wild fit is left to run off the top, unless it is the run's.
func addCosts(f *chart.Figure, c *tuning.Curve, now *tuning.Point) {
	train := chart.Mark{Role: theme.Run, Label: "training", Tag: "training", Crossing: true}
	test := chart.Mark{Role: theme.Test, Label: "test", Tag: "test", Crossing: true}
	f.Y = chart.Over("cost, without the penalty")
	var highestTrain float64
	for _, p := range c.Fitted() {
		train.Points = append(train.Points, chart.Point{X: p.At, Y: p.Train})
		test.Points = append(test.Points, chart.Point{X: p.At, Y: p.Test})
		f.Y, highestTrain = f.Y.Holding(p.Train, p.Test), max(highestTrain, p.Train)
	}
	least := c.Best().Test
	if least > 0 {
		f.Y.Max = min(f.Y.Max, max(30*least, 1.5*highestTrain, 1.5*cmp.Or(now, &tuning.Point{}).Test))
	}
	switch {
	case least == 0 || f.Y.Max <= 3*least:
		f.Y.Min, f.Y.Max = 0, cmp.Or(f.Y.Max, 1)
	case f.Y.Min < least/10: // a training cost of next to nothing lies along 0
		f.Y.Scale, f.Y.Unit, f.Y.Min = chart.SignedLog, math.Pow10(int(math.Round(math.Log10(least/5)))), 0
	default:
		f.Y.Scale = chart.Log
	}
	f.Y = f.Y.Padded(0.05)
	train.TagAt, test.TagAt = tagPlaces(f, train.Points, test.Points, c.Best().At)
	if len(test.Points) == 1 {
		train.Kind, test.Kind = chart.Dots, chart.Dots
	}
	f.Add(train)
	f.Add(test)
}

// tagPlaces are just off two lines, where those are furthest apart on the chart and a tag would not hide the best.
func tagPlaces(f *chart.Figure, train, test []chart.Point, best float64) (ofTrain, ofTest *chart.Point) {
	const width, lift = 0.3, 0.1 // as shares of the axes
	lows, bestX, widest := chart.Place(train, f.X, f.Y), f.X.Placer()(best), -1.0
	for i, high := range chart.Place(test, f.X, f.Y) {
		low, left := lows[i], min(high.X, 1-width)
		hides := bestX > left-0.02 && bestX < left+width
		if apart := math.Abs(high.Y - low.Y); apart > widest && high.Inside() && low.Inside() && !hides {
			at := func(y float64) *chart.Point { return &chart.Point{X: test[i].X, Y: f.Y.Value(min(max(y, 0), 1))} }
			up := math.Copysign(lift, high.Y-low.Y)
			ofTrain, ofTest, widest = at(low.Y-up), at(high.Y+up), apart
		}
	}
	return ofTrain, ofTest
}

func addBest(f *chart.Figure, c *tuning.Curve, name string, now float64) {
	best := c.Best()
	f.Marks = slices.Insert(f.Marks, 0, nowLine(now))
	label := "best " + name + " " + text.Brief(best.At)
	f.Add(symbol(chart.Minimum, theme.Exact, label), chart.Point{X: best.At, Y: best.Test})
	f.Marks[1].Label, f.Marks[2].Label = "", "" // they have their tags
}

func nowLine(at float64) chart.Mark {
	return chart.Mark{Kind: chart.Moment, Role: theme.Muted, Label: "now", Points: []chart.Point{{X: at}}}
}

// Penalised lists the parameters that a penalty acts on, the greatest in θ first.
func Penalised(run *engine.Run, theta []float64) (order []int) {
	for j := range theta {
		if run.Data.Term(j).Power > 0 {
			order = append(order, j)
		}
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(math.Abs(theta[j]), math.Abs(theta[i])) })
	return order
}

// coefficients shows each θ against λ. Of many, only the greatest at the best λ have names.
func (s Scene) coefficients() chart.Figure {
	const named, most = 5, 30
	kind := s.Tune.PenaltyShown(s.Run)
	w := s.Tune.ByLambda(kind)
	f := curveFigure("Coefficients", w)
	if f.Empty != "" {
		return f
	}
	points := w.Value.Fitted()
	best, reference := w.Value.Best(), points[0].Theta
	if best.At <= points[len(points)*3/4].At {
		reference = best.Theta
	}
	order := Penalised(s.Run, reference)
	f.X, f.Y = lambdaAxis(w.Value), chart.Over("θ, in the solver's units", 0)
	f.Add(chart.Mark{Kind: chart.Moment, Role: theme.Exact}, chart.Point{X: best.At})
	if kind == s.Run.Penalty || s.Run.Lambda == 0 {
		f.Marks = slices.Insert(f.Marks, 0, nowLine(s.Run.Lambda))
	}
	for rank, j := range slices.Backward(order[:min(len(order), most)]) {
		line := chart.Mark{Role: theme.Ghost, Crossing: true}
		for _, p := range points {
			line.Points, f.Y = append(line.Points, chart.Point{X: p.At, Y: p.Theta[j]}), f.Y.Holding(p.Theta[j])
		}
		matters := math.Abs(reference[j]) >= math.Abs(reference[order[0]])/20
		if len(order) <= named || rank < named && matters {
			line.Role, line.Tag = theme.Series(rank), termName(s.Run, j, 12)+ClassShape(s.Run, j)
			line.TagAt = &line.Points[min(1+rank, len(points)-1)]
		}
		f.Add(line)
	}
	if size := math.Abs(reference[order[0]]); size > 0 && max(-f.Y.Min, f.Y.Max) > 20*size {
		f.Y.Scale, f.Y.Unit = chart.SignedLog, size/10
	}
	f.Y = f.Y.Padded(0.05)
	f.Add(symbol(chart.Minimum, theme.Exact, "best λ "+text.Brief(best.At)), chart.Point{X: best.At, Y: f.Y.Min})
	what := "each θ"
	if len(order) > most {
		what = "the " + text.Count(most) + " greatest of " + text.Count(len(order)) + " θ"
	}
	notes := []string{kind.Name + ": " + what + " against λ", kind.Name + ": θ by λ", kind.Name}
	if w.Value.Partial() {
		notes[0] += ", from " + text.Count(w.Value.Rows) + " of " + text.Plural(w.Value.Of, "row")
	}
	f.Notes = w.notes(notes...)
	return f
}
