package figure

import (
	"context"
	"math"
	"slices"

	"github.com/descent/descent/tui/chart"
	"github.com/descent/descent/tui/text"
	"github.com/descent/descent/tui/theme"
)

// Copy returns a scene that can be moved and drawn on another goroutine.
func (s Scene) Copy() Scene {
	s.Subject, s.Race, s.Tune = new(*s.Subject), new(*s.Race), new(*s.Tune)
	s.Run, s.Race.Subject = s.Run.Clone(), s.Subject
	if s.Ghost != nil {
		s.Ghost = s.Ghost.Clone()
	}
	if s.Race.Field != nil {
		s.Race.Field = s.Race.Field.Clone()
	}
	return s
}

// Film returns a chart at moments from the start to now, all on the same axes. A local fit has no steps, so its
// query or its τ crosses the chart.
func (s Scene) Film(ctx context.Context, name, source string) ([]Slide, error) {
	final := s.Slide(name, source)
	if ofManyFits(name) {
		return traced(final), nil
	}
	var film []Slide
	moving := s.Copy()
	if s.Run.Network != nil && len(s.Run.Data.Train.X) > 1 { // its leading features change as it learns
		a, b := s.Features()
		moving.Plane = &[2]int{a, b}
	}
	for _, step := range paced(s.lastStep(name), &final.Figure) {
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		moving.seek(name, step)
		frame := moving.Copy().Slide(name, source) // a figure may keep the θ that it was drawn from
		if byStep(&final.Figure) {                 // keep its choices of scale and of parameters
			frame.Figure = until(relabelled(final.Figure, &frame.Figure), s.across(name, step))
		}
		addHeads(&frame.Figure)
		film = append(film, frame)
	}
	timed := final.X.Whole || OfRace(name) && final.X.Label == Unit(s.Race.Field)
	holdStill(film, &final.Figure, timed)
	return film, nil
}

// traced draws a chart's curves from left to right, a point at a time. A map has none, and is one frame.
func traced(final Slide) (film []Slide) {
	if final.Regions != nil || final.Marks == nil {
		return []Slide{final}
	}
	longest := slices.MaxFunc(final.Marks, func(a, b chart.Mark) int { return len(a.Points) - len(b.Points) })
	for _, p := range longest.Points {
		frame := final
		frame.Figure, frame.Moment = until(final.Figure, p.X), final.X.Label+" "+text.Brief(p.X)
		film = append(film, frame)
	}
	return append(film, final)
}

// localFrames is how many strides take a local fit's query, or its τ, across the chart.
const localFrames = 60

func (s *Scene) seek(name string, step int) {
	switch {
	case OfLocalFit(name):
		s.Local = s.Local.across(name, float64(step)/localFrames)
	case OfRace(name):
		s.Race.Field.Seek(step)
	default:
		s.Run.Seek(step)
		if s.Run.Mistake != nil { // the correct run keeps pace
			s.Ghost.Seek(step)
		}
	}
}

// across moves the query, or τ, to a share of its range.
func (l *Local) across(name string, share float64) *Local {
	if name == "tau" {
		taus := chart.Axis{Scale: chart.Log, Min: slices.Min(l.Validation.Taus), Max: slices.Max(l.Validation.Taus)}
		moved := *l
		moved.Tau = taus.Value(share)
		return &moved
	}
	query := slices.Clone(l.Query)
	query[l.Feature] = text.Rounded(chart.Over("", l.Min[l.Feature], l.Max[l.Feature]).Value(share), 12)
	return l.At(query, l.Feature, l.Tau)
}

// across is where a step lies on a chart's axis.
func (s Scene) across(name string, step int) float64 {
	if OfRace(name) {
		return s.Race.Field.At(step)
	}
	return float64(step)
}

// lastStep is where a chart's film ends.
func (s Scene) lastStep(name string) int {
	switch {
	case OfLocalFit(name):
		return localFrames
	case OfRace(name):
		return s.Race.Field.Step()
	case s.Normal:
		return 0
	}
	return s.Run.Step()
}

// paced picks the steps to show: one by one at first, where most happens, and then in growing strides.
func paced(last int, final *chart.Figure) (steps []int) {
	frames, power := min(last, 100), 1+math.Log10(float64(last))
	if byStep(final) && final.X.Scale == chart.Linear { // the first steps have no width
		power = 2
	}
	for k := range frames {
		skipped := float64(last-frames) * math.Pow(float64(k)/float64(frames), power)
		steps = append(steps, k+int(skipped))
	}
	return append(steps, last)
}

func byStep(f *chart.Figure) bool {
	return f.Strips != nil || slices.ContainsFunc(f.Marks, func(m chart.Mark) bool { return m.Kind == chart.Series })
}

// relabelled gives a figure the legend of an earlier one of its kind, as a legend may quote the latest value.
func relabelled(f chart.Figure, earlier *chart.Figure) chart.Figure {
	if f.Title != earlier.Title {
		return f
	}
	f.Marks, f.Strips = withLabels(f.Marks, earlier.Marks), slices.Clone(f.Strips)
	for i := range min(len(f.Strips), len(earlier.Strips)) {
		f.Strips[i].Marks = withLabels(f.Strips[i].Marks, earlier.Strips[i].Marks)
	}
	return f
}

func withLabels(marks, of []chart.Mark) []chart.Mark {
	if slices.EqualFunc(marks, of, func(a, b chart.Mark) bool { return a.Kind == b.Kind }) {
		marks = slices.Clone(marks)
		for i, m := range of {
			marks[i].Label = m.Label
		}
	}
	return marks
}

// until hides what a chart by step shows beyond x.
func until(f chart.Figure, x float64) chart.Figure {
	f.Marks, f.Strips = marksUntil(f.Marks, x), slices.Clone(f.Strips)
	for i := range f.Strips {
		f.Strips[i].Marks = marksUntil(f.Strips[i].Marks, x)
	}
	return f
}

func marksUntil(marks []chart.Mark, x float64) (shown []chart.Mark) {
	ends := map[theme.Role][]chart.Point{} // of each role's curve
	for _, m := range marks {
		later := slices.IndexFunc(m.Points, func(p chart.Point) bool { return p.X > x })
		switch {
		case later < 0 || m.Kind == chart.Level:
		case m.Kind == chart.Symbol && m.Glyph == chart.Here:
			m.Points = ends[m.Role]
		default:
			m.Points = m.Points[:later]
		}
		if m.TagAt != nil && m.TagAt.X > x {
			m.Tag = ""
		}
		if len(m.Points) > 0 {
			shown, ends[m.Role] = append(shown, m), m.Points[len(m.Points)-1:]
		}
	}
	return shown
}

// addHeads has each racer's letter travel with it, on a dot.
func addHeads(f *chart.Figure) {
	for i, m := range f.Marks {
		if m.Kind == chart.Path && m.TagAt != nil {
			f.Marks[i].TagAt = &m.Points[len(m.Points)-1]
			f.Add(symbol(chart.Here, m.Role, ""), *f.Marks[i].TagAt)
		}
	}
}

// holdStill gives every frame the final one's map or axis of steps, or else axes that hold them all.
func holdStill(film []Slide, final *chart.Figure, timed bool) {
	x, y := final.X, final.Y
	if final.Field == nil && !timed {
		x, y = film[0].X, film[0].Y
		for _, frame := range film {
			x, y = within(x, frame.X, film[0].X), within(y, frame.Y, film[0].Y)
		}
	}
	for i := range film {
		film[i].X, film[i].Y, film[i].Field, film[i].Relief = x, y, final.Field, final.Relief
	}
}

// within widens an axis to hold another, but does not follow a run that diverges far from the first.
func within(axis, other, first chart.Axis) chart.Axis {
	if other.Max-other.Min > 4*(first.Max-first.Min) {
		return axis
	}
	return axis.Holding(other.Min, other.Max)
}

// Unbegun reports whether a chart's run has taken no step yet, so that a film of it would be one frame.
func (s Scene) Unbegun(name string) bool {
	return !s.Normal && !ofManyFits(name) && s.lastStep(name) == 0
}
