package lesson

import (
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/descent/descent/engine"
	"github.com/descent/descent/tui/figure"
	"github.com/descent/descent/tui/lab"
	"github.com/descent/descent/tui/options"
	"github.com/descent/descent/tui/text"
)

// A Condition is comparisons that must all hold, such as "status = converged and step < 20".
type Condition []comparison

type comparison struct {
	source string
	// test reports whether it holds, and what was measured.
	test func(l *lab.Lab) (bool, string)
}

// numbers are the measures of the run. One that does not apply is NaN, and fails every comparison.
var numbers = map[string]func(*lab.Lab) float64{
	"step":      func(l *lab.Lab) float64 { return float64(l.Run.Step()) },
	"alpha":     func(l *lab.Lab) float64 { return l.Run.Rate() },
	"limit":     func(l *lab.Lab) float64 { return l.Run.Limit() },
	"cost":      func(l *lab.Lab) float64 { return l.Run.Cost() },
	"least":     func(l *lab.Lab) float64 { return l.Run.Least() },
	"togo":      func(l *lab.Lab) float64 { return l.Run.Diagnose().StepsToGo },
	"degree":    func(l *lab.Lab) float64 { return float64(l.Run.Degree) },
	"lambda":    func(l *lab.Lab) float64 { return l.Run.Lambda },
	"tau":       func(l *lab.Lab) float64 { return l.Tau() },
	"rows":      onData(func(l *lab.Lab) float64 { return float64(l.Run.Model.Train.Rows()) }),
	"rank":      onData(func(l *lab.Lab) float64 { return float64(l.Run.Model.Rank()) }),
	"condition": onData(func(l *lab.Lab) float64 { return l.Run.Model.Condition() }),
	"train":     onData(func(l *lab.Lab) float64 { return l.Run.Model.TrainCost(l.Position()) }),
	"test":      onData(func(l *lab.Lab) float64 { return l.Run.Model.TestCost(l.Position()) }),
	"valleys": func(l *lab.Lab) float64 {
		if l.Run.Function == nil {
			return 1
		}
		return float64(len(l.Run.Function.Minima))
	},
}

func onData(measure func(*lab.Lab) float64) func(*lab.Lab) float64 {
	return func(l *lab.Lab) float64 {
		if l.Run.Model == nil {
			return math.NaN()
		}
		return measure(l)
	}
}

// vectors are measures that take an index, as in theta0.
var vectors = map[string]func(*lab.Lab) []float64{
	"theta":    func(l *lab.Lab) []float64 { return l.Run.Unscale(l.Position()) },
	"gradient": func(l *lab.Lab) []float64 { return l.Run.Gradient() },
	"exact": func(l *lab.Lab) []float64 {
		if l.Run.Model == nil {
			return nil
		}
		return l.Run.Model.Exact.Theta
	},
	"score": func(l *lab.Lab) (scores []float64) {
		for i := 0; l.Race != nil && i < len(l.Race.Runs); i++ {
			scores = append(scores, l.Race.Score(l.Race.Runs[i]))
		}
		return scores
	},
}

// words are measures whose value is one of a few words.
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

var comparisonPattern = regexp.MustCompile(`^([a-z]+)(\d{0,3})\s*(<=|>=|<|>|=)\s*(\S+)$`)

func (c *Condition) add(line string) error {
	for source := range strings.SplitSeq(strings.ToLower(line), " and ") {
		source = strings.TrimSpace(source)
		match := comparisonPattern.FindStringSubmatch(source)
		if match == nil {
			return fmt.Errorf(`%q is not a comparison such as "step < 20" or "status = converged"`, source)
		}
		test, err := compile(match[1], match[2], match[3], match[4])
		if err != nil {
			return err
		}
		*c = append(*c, comparison{source, test})
	}
	return nil
}

func compile(name, index, operator, value string) (func(*lab.Lab) (bool, string), error) {
	if word, ok := words[name+index]; ok && operator == "=" {
		return func(l *lab.Lab) (bool, string) { return word.measure(l) == value, word.measure(l) }, oneOf(word.values, value)
	}
	measure := numbers[name+index]
	if j, err := strconv.Atoi(index); vectors[name] != nil && err == nil {
		measure = func(l *lab.Lab) float64 {
			if values := vectors[name](l); j < len(values) {
				return values[j]
			}
			return math.NaN()
		}
	}
	if measure == nil {
		return nil, fmt.Errorf("%q cannot be compared with %s: the measures are %s; with an index, %s; and with = alone, %s",
			name+index, operator, names(numbers), names(vectors), names(words))
	}
	wanted, err := options.ParseAnswer(value)
	if err != nil || len(wanted.Theta) != 1 {
		return nil, fmt.Errorf("%q is not a number", value)
	}
	return func(l *lab.Lab) (bool, string) {
		x, to := measure(l), wanted.Theta[0]
		holds := map[string]bool{"<": x < to, "<=": x <= to, ">": x > to, ">=": x >= to, "=": wanted.Matches([]float64{x})}
		return holds[operator], text.Short(x, 8)
	}, nil
}

func names[T any](measures map[string]T) string {
	return strings.Join(slices.Sorted(maps.Keys(measures)), ", ")
}

// Unmet returns an error that names the first comparison that fails, or nil.
func (c Condition) Unmet(l *lab.Lab) error {
	for _, part := range c {
		if holds, measured := part.test(l); !holds {
			return fmt.Errorf("%s does not hold: it is %s", part.source, measured)
		}
	}
	return nil
}

func (c Condition) String() string {
	return text.List(c, func(part comparison) string { return part.source }, " and ")
}
