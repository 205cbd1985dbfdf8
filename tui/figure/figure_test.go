package figure_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/descent/descent/tui/chart"
	"github.com/descent/descent/tui/options"
	"github.com/descent/descent/tui/study"
)

func scene(t *testing.T, line string) *study.Set {
	t.Helper()
	o, err := options.Parse(strings.Fields(line), func(name string) (string, error) { return name, nil })
	if err != nil {
		t.Fatal(err)
	}
	s, err := study.Open(o)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func mark(t *testing.T, f chart.Figure, label string) chart.Mark {
	t.Helper()
	i := slices.IndexFunc(f.Marks, func(m chart.Mark) bool { return strings.HasPrefix(m.Label, label) })
	if i < 0 {
		t.Fatalf("%s has no %q", f.Title, label)
	}
	return f.Marks[i]
}

// On line, one step from (1, 3) gives θ = (1.2, 3.4533), and the exact θ is (3, 7).
func TestTheFitDrawsTheRunsLineAndTheExactOne(t *testing.T) {
	f := scene(t, "line --step 1").Chart("fit")
	for label, theta := range map[string][2]float64{"h(x)": {1.2, 3.453333333}, "exact": {3, 7}, "data": {3, 7}} {
		for _, p := range mark(t, f, label).Points {
			if math.Abs(p.Y-theta[0]-theta[1]*p.X) > 1e-8 {
				t.Fatalf("%s has the point %v", label, p)
			}
		}
	}
}

func TestTheMapsHeightIsTheRunsGap(t *testing.T) {
	for _, line := range []string{"heights --step 7", "wave --scale mean --step 3"} {
		s := scene(t, line)
		f := s.Chart("contour")
		now := mark(t, f, "now").Points[0]
		if got := f.Field.At(now.X, now.Y); math.Abs(got/s.Run.Gap()-1) > 1e-9 {
			t.Errorf("%s: the map has %v where the gap is %v", line, got, s.Run.Gap())
		}
	}
}

func TestTheSweepJoinsOnlyTrialsThatFinished(t *testing.T) {
	s := scene(t, "heights")
	for _, prepare := range []func(){s.Race.Prepare, s.Race.PrepareSweep} {
		prepare()
		s.Jobs.Finish()
	}
	f, patience := s.Chart("sweep"), float64(s.Race.Sweep.Patience)
	for _, m := range f.Marks {
		if m.Kind == chart.Line && slices.ContainsFunc(m.Points, func(p chart.Point) bool { return p.Y >= patience }) {
			t.Errorf("the line has %v", m.Points)
		}
	}
	mark(t, f, "over 20,000")
}

func TestAChartThatCannotBeFilledSaysWhy(t *testing.T) {
	s := scene(t, "--function bowl")
	for _, name := range []string{"fit", "lines", "local", "tau"} {
		if why := s.Chart(name).Empty; !strings.Contains(why, "needs rows") {
			t.Errorf("%s says %q", name, why)
		}
	}
}
