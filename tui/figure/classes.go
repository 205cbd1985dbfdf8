package figure

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/descent/descent/engine"
	"github.com/descent/descent/engine/data"
	"github.com/descent/descent/tui/chart"
	"github.com/descent/descent/tui/text"
	"github.com/descent/descent/tui/theme"
	"gonum.org/v1/gonum/floats"
)

// ClassShapes are shapes for a few classes. More are told by a letter of their own names: the initial,
// as a capital and then small, or else a later one, or else any that is free.
func ClassShapes(classes []string) []string {
	if len(classes) <= chart.MostShapes {
		return []string{chart.Start, chart.Cursor, chart.Triangle, chart.Square, chart.Minimum}[:len(classes)]
	}
	const letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"
	var taken [128]bool
	shapes, names := make([]string, len(classes)), ClassNames(classes)
	offer := func(choices func(name string) string) {
		for class, name := range names {
			for _, r := range choices(name) {
				if shapes[class] == "" && strings.ContainsRune(letters, r) && !taken[r] {
					shapes[class], taken[r] = string(r), true
				}
			}
		}
	}
	offer(func(name string) string { // a name of one letter has first claim on it
		if len(name) > 1 {
			return ""
		}
		return name
	})
	offer(func(name string) string {
		initial := name[:min(len(name), 1)]
		return strings.ToUpper(initial) + strings.ToLower(initial)
	})
	offer(func(name string) string { return name + letters })
	for class := range shapes {
		shapes[class] = cmp.Or(shapes[class], "?")
	}
	return shapes
}

// ShowsPlane reports whether the fit shows classes over two features.
func (s *Subject) ShowsPlane() bool {
	return s.Run.Data != nil && s.Run.Data.Classify && len(s.Run.Data.Train.X) > 1
}

// Features returns the two features that the classes are shown over. Unless they were chosen, Shown
// counts through the pairs, from that of the two that weigh most.
func (s *Subject) Features() (a, b int) {
	if s.Plane != nil {
		return s.Plane[0], s.Plane[1]
	}
	order := byWeight(s.Run)
	a, b = s.Shown%(len(order)*(len(order)-1)/2), 1
	for ; a >= b; b++ {
		a -= b
	}
	return min(order[a], order[b]), max(order[a], order[b])
}

// classes shows the rows by shape and colour, the probability as shading, and the boundary.
func (s *Subject) classes() chart.Figure {
	f := s.classScatter("Fit")
	a, b := s.Features()
	logits, z := s.logitsOf(&f, s.Run, s.Position()), make([]float64, len(s.Run.Data.Classes))
	f.Regions = func(x, y float64) (theme.Role, float64) {
		logits(x, y, z)
		class, odds := floats.MaxIdx(z), 0.0
		for _, other := range z {
			odds += math.Exp(other - z[class])
		}
		even := 1 / float64(len(z))
		return theme.Class(class), (1/odds - even) / (1 - even)
	}
	if s.Ghost != nil && s.Ghost.Data != nil && slices.Equal(s.Ghost.Data.Classes, s.Run.Data.Classes) &&
		sameColumns(s.Ghost.Data.Train, s.Run.Data.Train) {
		s.addBoundary(&f, chart.Mark{Role: theme.Ghost}, s.Ghost, s.Ghost.Position())
	}
	if !s.Guessing {
		s.addBoundary(&f, chart.Mark{Role: theme.Exact, Label: "exact"}, s.Run, s.Run.Exact())
	}
	s.trace(&f, chart.Mark{Role: RunRole(s.Run), Label: "boundary"}, logits)
	for _, x := range s.Predict {
		f.Add(symbol(chart.Query, RunRole(s.Run), ""), chart.Point{X: x[a], Y: x[b]})
	}
	return f
}

// byWeight lists the features, with those that matter most first, as far as that is known.
func byWeight(run *engine.Run) []int {
	if run.Convex != nil {
		return run.Convex.ByWeight()
	}
	return run.ByInfluence()
}

func (s *Subject) featureAxis(j int) chart.Axis {
	rows := s.Run.Data
	feature := rows.Feature(j)
	axis := chart.Over(feature.Name, feature.Min, feature.Max)
	if rows.TestSketch != nil {
		axis = axis.Holding(rows.TestSketch.X[j]...)
	}
	axis.Origin = s.Origins[j]
	return axis.Padded(0.04)
}

// classScatter shows the rows over two features.
func (s *Subject) classScatter(title string) chart.Figure {
	rows := s.Run.Data
	a, b := s.Features()
	f := chart.Figure{Title: title, X: s.featureAxis(a), Y: s.featureAxis(b), NamesAxes: true}
	names := f.Y.Label + " against " + f.X.Label
	f.Notes = []string{names, f.X.Label + ", " + f.Y.Label}
	if len(rows.Train.X) > 2 {
		f.Notes = slices.Insert(f.Notes, 0, names+", the rest at their means", f.Notes[1]+"; rest at means")
	}
	s.addClasses(&f, func(rows *data.Data, i int) chart.Point { return chart.Point{X: rows.X[a][i], Y: rows.X[b][i]} })
	return f
}

// addClasses draws each row in the shape of its class. Test rows have their own colour.
func (s *Subject) addClasses(f *chart.Figure, place func(rows *data.Data, i int) chart.Point) {
	const most = 400 // more shapes would only hide each other
	model := s.Run.Data
	shapes := ClassShapes(model.Classes)
	marksOf := func(rows *data.Data) (marks []chart.Mark) {
		for class, name := range ClassNames(model.Classes) {
			marks = append(marks,
				chart.Mark{Kind: chart.Dots, Class: true, Role: theme.Class(class), Glyph: shapes[class], Label: name})
		}
		for i, y := range rows.Y {
			marks[int(y)].Points = append(marks[int(y)].Points, place(rows, i))
		}
		return marks
	}
	drawn := model.TrainSketch.Sample(most)
	f.Marks = append(f.Marks, marksOf(drawn)...)
	if drawn != model.Train {
		some := sampled("rows", drawn, model.Train)
		f.Notes = slices.Insert(f.Notes, 0, f.Notes[0]+"; "+some, f.Notes[len(f.Notes)-1]+"; "+some)
	}
	if model.Test == nil {
		return
	}
	drawn = model.TestSketch.Sample(most / 2)
	for _, m := range marksOf(drawn) {
		m.Role, m.Label = theme.Test, ""
		f.Add(m)
	}
	f.Add(chart.Mark{Kind: chart.Dots, Role: theme.Test, Glyph: chart.Here, Label: sampled("test", drawn, model.Test)})
}

// ClassNames are short: they leave out a first word that all the classes share, such as "Iris-".
func ClassNames(classes []string) (names []string) {
	shared := classes[0][:strings.IndexAny(classes[0], "-_ ")+1]
	lacks := func(name string) bool { return !strings.HasPrefix(name, shared) || name == shared }
	if len(shared) < 3 || slices.ContainsFunc(classes, lacks) || strings.ContainsAny(shared, "0123456789") {
		shared = ""
	}
	for _, name := range classes {
		names = append(names, name[len(shared):])
	}
	whole := slices.Clone(names)
	for i, name := range whole {
		names[i] = text.Cut(name, 14, whole...)
	}
	return names
}

// ClassShape is that of the class that θj belongs to, with a space before it, where each class has its own θ.
func ClassShape(run *engine.Run, j int) string {
	if run.Data == nil || run.Network != nil || run.Data.Outputs() == 1 {
		return ""
	}
	return " " + ClassShapes(run.Data.Classes)[j/len(run.Data.Terms)]
}

// chances shows the probability of each class along a single feature.
func (s *Subject) chances() chart.Figure {
	rows := s.Run.Data
	f := s.scatter("Fit", rows, 0, s.Predict)
	f.Y, f.Marks = chart.Over("probability", 0, 1).Padded(0.06), nil
	f.Notes = []string{"probability of each class, by " + f.X.Label, "probability"}
	curves := make([][]chart.Point, len(rows.Classes))
	for _, x := range f.X.Samples(120) {
		for class, chance := range rows.Chances(s.Position(), []float64{x}) {
			curves[class] = append(curves[class], chart.Point{X: x, Y: chance})
		}
	}
	for class, points := range curves {
		f.Add(chart.Mark{Role: theme.Class(class)}, points...)
	}
	s.addClasses(&f, func(rows *data.Data, i int) chart.Point { return chart.Point{X: rows.X[0][i], Y: 1.04} })
	return f
}
