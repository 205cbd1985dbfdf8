package lesson

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/descent/descent/engine"
	"github.com/descent/descent/engine/linear"
	"github.com/descent/descent/tui/figure"
	"github.com/descent/descent/tui/lab"
	"github.com/descent/descent/tui/options"
	"gonum.org/v1/gonum/stat"
)

// A measure that does not apply is NaN, and fails every comparison.
type measure func(*lab.Lab) float64

var numbers = map[string]measure{
	"step":       func(l *lab.Lab) float64 { return float64(l.Run.Step()) },
	"alpha":      func(l *lab.Lab) float64 { return l.Run.Rate() },
	"limit":      func(l *lab.Lab) float64 { return l.Run.Limit() },
	"cost":       func(l *lab.Lab) float64 { return l.Run.Cost() },
	"least":      func(l *lab.Lab) float64 { return l.Run.Least() },
	"gap":        func(l *lab.Lab) float64 { return l.Run.Gap() },
	"togo":       func(l *lab.Lab) float64 { return l.Run.Diagnose().StepsToGo },
	"degree":     func(l *lab.Lab) float64 { return float64(l.Run.Degree) },
	"lambda":     func(l *lab.Lab) float64 { return l.Run.Lambda },
	"parameters": func(l *lab.Lab) float64 { return float64(len(l.Position())) },
	"starts":     func(l *lab.Lab) float64 { return float64(len(l.Drops)) },
	"valleys":    valleysFound,
	"rows":       onData(func(_ *lab.Lab, m *linear.Model) float64 { return float64(m.Train.Rows()) }),
	"rank":       onData(func(_ *lab.Lab, m *linear.Model) float64 { return float64(m.Rank()) }),
	"condition":  onData(func(_ *lab.Lab, m *linear.Model) float64 { return m.Condition() }),
	"train":      onData(func(l *lab.Lab, m *linear.Model) float64 { return m.TrainCost(l.Position()) }),
	"test":       onData(func(l *lab.Lab, m *linear.Model) float64 { return m.TestCost(l.Position()) }),
	"tau":        onLocal(func(fit *figure.Local) float64 { return fit.Tau }),
	"besttau":    onLocal(func(fit *figure.Local) float64 { return fit.Validation.Best }),
	"local":      onLocal(func(fit *figure.Local) float64 { return fit.Line.Value }),
	"neighbours": onLocal(func(fit *figure.Local) float64 { return fit.Line.Points }),
}

// indexed are the measures that take a number, as in theta0. Only parameters count from 0.
var indexed = map[string]func(l *lab.Lab, n int) float64{
	"theta":    func(l *lab.Lab, j int) float64 { return at(theta(l), j) },
	"scaled":   func(l *lab.Lab, j int) float64 { return at(l.Position(), j) },
	"gradient": func(l *lab.Lab, j int) float64 { return at(l.Run.Gradient(), j) },
	"exact": func(l *lab.Lab, j int) float64 {
		return onData(func(_ *lab.Lab, m *linear.Model) float64 { return at(m.Exact.Theta, j) })(l)
	},
	"prediction": func(l *lab.Lab, n int) float64 {
		return onData(func(l *lab.Lab, m *linear.Model) float64 {
			return nth(l.Predict, n, m.Hypothesis(l.Position()).At)
		})(l)
	},
	"x":      onRow(func(r engine.RowWork) float64 { return r.X[len(r.X)-1] }),
	"y":      onRow(func(r engine.RowWork) float64 { return r.Y }),
	"h":      onRow(func(r engine.RowWork) float64 { return r.H }),
	"error":  onRow(func(r engine.RowWork) float64 { return r.Error }),
	"mean":   onFeature(func(x []float64) float64 { return stat.Mean(x, nil) }),
	"spread": onFeature(func(x []float64) float64 { return stat.StdDev(x, nil) }),
	"score":  onRacer((*engine.Race).Score),
	"behind": onRacer(func(_ *engine.Race, run *engine.Run) float64 { return run.Gap() }),
}

// words are the measures whose value is one of a few words.
var words = map[string]struct {
	values  []string
	measure func(*lab.Lab) string
}{
	"status": {strings.Fields("ready descending crawling oscillating diverging converged"), func(l *lab.Lab) string { return string(l.Run.Diagnose().Status) }},
	"scale":  {options.Choices()["scale"], func(l *lab.Lab) string { return string(l.Run.Scaling) }},
	"solver": {options.Choices()["solver"], func(l *lab.Lab) string { return l.Run.Solver.Name }},
	"normal": {[]string{"true", "false"}, func(l *lab.Lab) string { return strconv.FormatBool(l.Normal) }},
	"winner": {strings.Split("abcdefgh"[:engine.MaxRacers], ""), func(l *lab.Lab) string {
		if l.Race == nil || math.IsInf(l.Race.Score(l.Race.Runs[l.Race.Ranking()[0]]), 0) {
			return "nobody"
		}
		return strings.ToLower(figure.Tag(l.Race.Ranking()[0]))
	}},
}

// Measures names all that a condition can compare. N stands for an index.
func Measures() []string {
	names := slices.AppendSeq(slices.Collect(maps.Keys(numbers)), maps.Keys(words))
	for name := range indexed {
		names = append(names, name+"N")
	}
	slices.Sort(names)
	return names
}

// number returns the numeric measure of that name, or nil.
func number(name string) measure {
	stem := strings.TrimRight(name, "0123456789")
	if n, err := strconv.Atoi(name[len(stem):]); err == nil && indexed[stem] != nil {
		return func(l *lab.Lab) float64 { return indexed[stem](l, n) }
	}
	return numbers[name]
}

func theta(l *lab.Lab) []float64 { return l.Run.Unscale(l.Position()) }

func valleysFound(l *lab.Lab) float64 {
	found := map[int]bool{}
	for _, drop := range l.Drops {
		found[drop.Minimum] = true
	}
	delete(found, -1)
	return float64(len(found))
}

func at(values []float64, j int) float64 {
	return nth(values, j+1, func(x float64) float64 { return x })
}

// nth measures an item, counted from 1.
func nth[T any](items []T, n int, of func(T) float64) float64 {
	if n < 1 || n > len(items) {
		return math.NaN()
	}
	return of(items[n-1])
}

func onData(of func(*lab.Lab, *linear.Model) float64) measure {
	return func(l *lab.Lab) float64 {
		if l.Run.Model == nil {
			return math.NaN()
		}
		return of(l, l.Run.Model)
	}
}

func onLocal(of func(*figure.Local) float64) measure {
	return func(l *lab.Lab) float64 {
		if l.Local == nil {
			return math.NaN()
		}
		return of(l.Local)
	}
}

func onRow(of func(engine.RowWork) float64) func(*lab.Lab, int) float64 {
	return func(l *lab.Lab, n int) float64 {
		if l.Run.Model == nil || n < 1 || n > l.Run.Rows() {
			return math.NaN()
		}
		return of(l.Run.RowWork(n - 1))
	}
}

func onFeature(of func([]float64) float64) func(*lab.Lab, int) float64 {
	return func(l *lab.Lab, n int) float64 {
		return onData(func(_ *lab.Lab, m *linear.Model) float64 { return nth(m.Train.X, n, of) })(l)
	}
}

func onRacer(of func(*engine.Race, *engine.Run) float64) func(*lab.Lab, int) float64 {
	return func(l *lab.Lab, n int) float64 {
		if l.Race == nil {
			return math.NaN()
		}
		return nth(l.Race.Runs, n, func(run *engine.Run) float64 { return of(l.Race, run) })
	}
}
