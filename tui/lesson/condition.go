package lesson

import (
	"fmt"
	"math"
	"regexp"
	"strings"

	"github.com/descent/descent/engine/check"
	"github.com/descent/descent/tui/options"
	"github.com/descent/descent/tui/study"
	"github.com/descent/descent/tui/text"
)

// A Condition is comparisons that must all hold, such as "status = converged and step < 20".
type Condition []comparison

type comparison struct {
	source string
	// test reports whether it holds, and what was measured.
	test func(l *study.Set) (bool, string)
}

var comparisonPattern = regexp.MustCompile(`^([a-z]+\d{0,3})\s*(<=|>=|<|>|=)\s*(\S+)$`)

func (c *Condition) add(line string) error {
	for source := range strings.SplitSeq(strings.Join(strings.Fields(strings.ToLower(line)), " "), " and ") {
		match := comparisonPattern.FindStringSubmatch(source)
		if match == nil {
			return fmt.Errorf(`%q is not a comparison such as "step < 20" or "status = converged"`, source)
		}
		test, err := compile(match[1], match[2], match[3])
		if err != nil {
			return err
		}
		*c = append(*c, comparison{strings.Join(match[1:], " "), test})
	}
	return nil
}

func compile(name, operator, value string) (func(*study.Set) (bool, string), error) {
	if word, ok := words[name]; ok && operator == "=" {
		return func(l *study.Set) (bool, string) { return word.measure(l) == value, word.measure(l) },
			oneOf(word.values, value)
	}
	measure, other := number(name), number(value)
	if measure == nil {
		return nil, fmt.Errorf("%q cannot be compared with %s: the measures are %s", name, operator,
			strings.Join(Measures(), ", "))
	}
	typed, err := options.ParseAnswer(value)
	if other == nil && (err != nil || len(typed.Theta) != 1) {
		return nil, fmt.Errorf("%q is neither a number nor a measure", value)
	}
	return func(l *study.Set) (bool, string) {
		x, wanted := measure(l), typed
		if other != nil {
			wanted = check.Answer{Theta: []float64{other(l)}, Unit: []float64{2e-6 * math.Abs(x)}}
		}
		to := wanted.Theta[0]
		holds := map[string]bool{"<": x < to, "<=": x <= to, ">": x > to, ">=": x >= to,
			"=": wanted.Matches([]float64{x})}
		return holds[operator], text.Short(x, 8)
	}, nil
}

// Unmet returns an error that names the first comparison that fails, or nil.
func (c Condition) Unmet(l *study.Set) error {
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
