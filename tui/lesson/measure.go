package lesson

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/descent/descent/engine"
	"github.com/descent/descent/engine/leastsq"
	"github.com/descent/descent/tui/figure"
	"github.com/descent/descent/tui/options"
	"github.com/descent/descent/tui/study"
	"gonum.org/v1/gonum/stat"
)

// A measure that does not apply is NaN, and fails every comparison.
type measure func(*study.Set) float64

var numbers = map[string]measure{
	"step":       func(l *study.Set) float64 { return float64(l.Run.Step()) },
	"alpha":      func(l *study.Set) float64 { return l.Run.Rate() },
	"limit":      func(l *study.Set) float64 { return l.Run.Limit() },
	"cost":       func(l *study.Set) float64 { return l.Run.Cost() },
	"least":      func(l *study.Set) float64 { return l.Run.Least() },
	"gap":        func(l *study.Set) float64 { return l.Run.Gap() },
	"togo":       func(l *study.Set) float64 { return l.Run.Diagnose().StepsToGo },
	"degree":     func(l *study.Set) float64 { return float64(l.Run.Degree) },
	"lambda":     func(l *study.Set) float64 { return l.Run.Lambda },
	"parameters": func(l *study.Set) float64 { return float64(len(l.Position())) },
	"starts":     func(l *study.Set) float64 { return float64(len(l.Drops)) },
	"valleys":    valleysFound,
	"rows":       onData(func(l *study.Set) float64 { return float64(l.Run.Data.Train.Rows()) }),
	"rank":       onBowl(func(m *leastsq.Objective) float64 { return float64(m.Rank()) }),
	"condition":  onBowl(func(m *leastsq.Objective) float64 { return m.Condition() }),
	"train":      onData(func(l *study.Set) float64 { return l.Run.Fit.TrainCost(l.Position()) }),
	"test":       onData(func(l *study.Set) float64 { return l.Run.Fit.TestCost(l.Position()) }),
	"tau":        onLocal(func(fit *figure.Local) float64 { return fit.Tau }),
	"besttau":    onLocal(func(fit *figure.Local) float64 { return fit.Validation.Best }),
	"local":      onLocal(func(fit *figure.Local) float64 { return fit.Line.Value }),
	"neighbours": onLocal(func(fit *figure.Local) float64 { return fit.Line.Points }),
}

// indexed are the measures that take a number, as in theta0. Only parameters count from 0.
var indexed = map[string]func(l *study.Set, n int) float64{
	"theta":    func(l *study.Set, j int) float64 { return at(theta(l), j) },
	"scaled":   func(l *study.Set, j int) float64 { return at(l.Position(), j) },
	"gradient": func(l *study.Set, j int) float64 { return at(l.Run.Gradient(), j) },
	"exact": func(l *study.Set, j int) float64 {
		if l.Run.Bowl == nil && l.Run.Exact() != nil {
			return at(l.Run.Unscale(l.Run.Exact()), j)
		}
		return onBowl(func(m *leastsq.Objective) float64 { return at(m.Exact.Theta, j) })(l)
	},
	"prediction": func(l *study.Set, n int) float64 {
		return onData(func(l *study.Set) float64 {
			return nth(l.Predict, n, l.Run.Fit.Hypothesis(l.Position()))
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
	measure func(*study.Set) string
}{
	"status": {strings.Fields("ready descending crawling oscillating diverging converged"), func(l *study.Set) string {
		return string(l.Run.Diagnose().Status)
	}},
	"scale":  {options.Choices()["scale"], func(l *study.Set) string { return string(l.Run.Scaling) }},
	"solver": {options.Choices()["solver"], func(l *study.Set) string { return l.Run.Solver.Name }},
	"normal": {[]string{"true", "false"}, func(l *study.Set) string { return strconv.FormatBool(l.Normal) }},
	"winner": {strings.Split("abcdefgh"[:engine.MaxRacers], ""), func(l *study.Set) string {
		if l.Race.Field == nil || math.IsInf(l.Race.Field.Score(l.Race.Field.Runs[l.Race.Field.Ranking()[0]]), 0) {
			return "nobody"
		}
		return strings.ToLower(figure.Tag(l.Race.Field.Ranking()[0]))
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
		return func(l *study.Set) float64 { return indexed[stem](l, n) }
	}
	return numbers[name]
}

func theta(l *study.Set) []float64 { return l.Run.Unscale(l.Position()) }

func valleysFound(l *study.Set) float64 {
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

// needing is a measure that applies only to some runs.
func needing(need figure.Need, of measure) measure {
	return func(l *study.Set) float64 {
		if need.Unmet(l.Run) != "" {
			return math.NaN()
		}
		return of(l)
	}
}

func onData(of measure) measure { return needing(figure.NeedsRows, of) }

func onBowl(of func(*leastsq.Objective) float64) measure {
	return needing(figure.NeedsBowl, func(l *study.Set) float64 { return of(l.Run.Bowl) })
}

func onLocal(of func(*figure.Local) float64) measure {
	return func(l *study.Set) float64 {
		if l.Local.Fit == nil {
			return math.NaN()
		}
		return of(l.Local.Fit)
	}
}

func onRow(of func(engine.RowWork) float64) func(*study.Set, int) float64 {
	return func(l *study.Set, n int) float64 {
		if l.Run.Data == nil || n < 1 || n > l.Run.Rows() {
			return math.NaN()
		}
		return of(l.Run.RowWork(n-1, 0))
	}
}

func onFeature(of func([]float64) float64) func(*study.Set, int) float64 {
	return func(l *study.Set, n int) float64 {
		return onData(func(l *study.Set) float64 { return nth(l.Run.Data.Train.X, n, of) })(l)
	}
}

func onRacer(of func(*engine.Race, *engine.Run) float64) func(*study.Set, int) float64 {
	return func(l *study.Set, n int) float64 {
		if l.Race.Field == nil {
			return math.NaN()
		}
		return nth(l.Race.Field.Runs, n, func(run *engine.Run) float64 { return of(l.Race.Field, run) })
	}
}
