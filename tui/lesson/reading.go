package lesson

import (
	"math"
	"strconv"

	"github.com/descent/descent/engine"
	"github.com/descent/descent/engine/data"
	"github.com/descent/descent/engine/leastsq"
	"github.com/descent/descent/engine/network"
	"github.com/descent/descent/engine/tuning"
	"github.com/descent/descent/tui/figure"
	"github.com/descent/descent/tui/options"
	"github.com/descent/descent/tui/study"
	"gonum.org/v1/gonum/floats"
)

func theta(l *study.Set) []float64 { return l.Run.Unscale(l.Position()) }

func trainCost(l *study.Set) float64 {
	if l.Run.Bowl != nil {
		return l.Run.Bowl.TrainCost(l.Position())
	}
	return l.Run.CostWithoutPenalty()
}

func testCost(l *study.Set) float64 {
	if l.Run.Bowl != nil {
		return l.Run.Bowl.TestCost(l.Position())
	}
	return l.Run.TestCost()
}

func accuracy(l *study.Set, rows *data.Data) float64 {
	if rows == nil {
		return math.NaN()
	}
	return l.Run.Data.Measure(l.Position(), rows).Accuracy
}

// r2 is of the training or the test sketch. On least squares' training rows it is exact at no cost.
func r2(l *study.Set, rows *data.Data) float64 {
	switch {
	case rows == nil || l.Run.Loss.Classifies():
		return math.NaN()
	case l.Run.Bowl != nil && rows == l.Run.Data.TrainSketch:
		return l.Run.Bowl.R2(l.Position())
	}
	return l.Run.Data.Measure(l.Position(), rows).R2
}

func zeros(weights []float64) float64 {
	return float64(floats.Count(func(w float64) bool { return w == 0 }, weights))
}

// best is the value with the least test cost, once the Tune screen has tried them all.
func best(curve *figure.Worked[tuning.Curve]) float64 {
	if !curve.Done() || curve.Value == nil || curve.Value.Best() == nil {
		return math.NaN()
	}
	return curve.Value.Best().At
}

// fewestRows is the training cost at the start of the learning curve.
func fewestRows(l *study.Set) float64 {
	if l.Tune.Rows.Value == nil {
		return math.NaN()
	}
	return nth(l.Tune.Rows.Value.Fitted(), 1, func(p tuning.Point) float64 { return p.Train })
}

func batch(_ *engine.Race, run *engine.Run) float64 {
	if run.Data == nil {
		return math.NaN()
	}
	return float64(run.Rows())
}

func setting(name string) verdict {
	return verdict{options.Choices()[name], func(l *study.Set) string { return new(l.Scene()).Get(name) }}
}

func truth(holds func(*study.Set) bool) verdict {
	return verdict{[]string{"true", "false"}, func(l *study.Set) string { return strconv.FormatBool(holds(l)) }}
}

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

func onClasses(of measure) measure { return needing(figure.NeedsClasses, of) }

func onNetwork(of measure) measure {
	return func(l *study.Set) float64 {
		if l.Run.Network == nil {
			return math.NaN()
		}
		return of(l)
	}
}

// onWeights measures the scaled θ that a penalty charges for: all but an intercept or a bias.
func onWeights(of func(weights []float64) float64) measure {
	return onData(func(l *study.Set) float64 {
		charged := *l.Run.Data
		charged.Lambda = 1
		var weights []float64
		for j, t := range l.Position() {
			if charged.Strength(j) > 0 {
				weights = append(weights, t)
			}
		}
		return of(weights)
	})
}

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

// onFirstRow measures the way of the next step's first row through a network.
func onFirstRow(of func(w network.Worked, n int) float64) func(*study.Set, int) float64 {
	return func(l *study.Set, n int) float64 {
		if l.Run.Network == nil {
			return math.NaN()
		}
		rows, i := l.Run.Data.Train, l.Run.RowWork(0, 0).Index
		return of(l.Run.Network.WorkOut(l.Position(), rows.Row(i), rows.Y[i]), n)
	}
}

func onFeature(of func(data.Term) float64) func(*study.Set, int) float64 {
	return func(l *study.Set, n int) float64 {
		if l.Run.Data == nil || n < 1 || n > len(l.Run.Data.Train.X) {
			return math.NaN()
		}
		return of(l.Run.Data.Feature(n - 1))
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
