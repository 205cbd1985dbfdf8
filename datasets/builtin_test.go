package datasets

import (
	"reflect"
	"slices"
	"testing"
	"unicode/utf8"

	"gonum.org/v1/gonum/stat"
)

func selectBuiltin(name string) *Selection {
	i := slices.IndexFunc(Builtins, func(b Builtin) bool { return b.Name == name })
	return must(Builtins[i].Table().Select(Choice{}))
}

func TestBuiltinsRepeatAndUseEveryColumn(t *testing.T) {
	for _, b := range Builtins {
		table := b.Table()
		s := must(table.Select(Choice{}))
		again := selectBuiltin(b.Name) // whole tables cannot be compared, as a word is kept as a NaN
		if show(table) != show(again.Table) || !reflect.DeepEqual(s.X, again.X) || !slices.Equal(s.Y, again.Y) ||
			len(s.Notes) > 0 ||
			len(s.X)+1 != len(table.Columns) || utf8.RuneCountInString(b.About) > 50 {
			t.Errorf("%s: %q, %s, notes %q", b.Name, b.About, show(table), s.Notes)
		}
	}
}

func TestHeightsHasTheStatisticsOfTheExercise(t *testing.T) {
	s := selectBuiltin("heights")
	theta, cost := leastSquares(t, s)
	mean, deviation := stat.MeanStdDev(s.X[0], nil)
	checkClose(t, "θ, J, rows, mean and deviation", append(theta, cost, float64(len(s.Y)), mean, deviation),
		[]float64{0.750162537, 0.06388116583, 0.0009870699733, 50, 4.923571972, 1.727488929})
}

func TestHousesHasTheStatisticsOfTheExercise(t *testing.T) {
	s := selectBuiltin("houses")
	theta, cost := leastSquares(t, s)
	checkClose(t, "θ and J", append(theta, cost), []float64{89597.90954, 139.210674, -8738.019112, 2043280050.6})
	mean, deviation := stat.MeanStdDev(s.X[0], nil)
	checkClose(t, "area", []float64{mean, deviation, stat.Correlation(s.X[0], s.X[1], nil)},
		[]float64{2000.680851, 794.7023535, 0.5599672043})
	checkClose(t, "bedrooms",
		stat.Histogram(nil, []float64{1, 2, 3, 4, 5, 6}, slices.Sorted(slices.Values(s.X[1])), nil),
		[]float64{1, 6, 25, 14, 1})
}
