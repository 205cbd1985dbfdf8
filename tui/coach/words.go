package coach

import (
	"fmt"
	"math"
	"strings"

	"github.com/descent/descent/tui/figure"
	"github.com/descent/descent/tui/text"
	"gonum.org/v1/gonum/floats"
)

func (o observed) alpha() string { return "α " + text.Brief(o.StepRate()) }

func (o observed) steps() string { return text.Plural(o.Step(), "step") }

func cost(j float64) string { return text.Short(j, 3) }

// name keeps a column's name from crowding out the sentence. A number at its end is kept.
func name(names ...string) string {
	if len(names) > 2 {
		return text.Count(len(names)) + " columns"
	}
	return text.List(names, func(n string) string { return text.Cut(n, 14, strings.TrimRight(n, text.Numerals)) },
		" and ")
}

func (o observed) features() string {
	if len(o.Data.Train.Features) > 1 {
		return "the features"
	}
	return name(o.Data.Train.Features[0])
}

// times says how far one number is above another.
func times(ratio float64) string {
	switch {
	case ratio < atTheLimit:
		return "right at"
	case ratio < 3:
		return text.Percent(ratio-1) + " over"
	case !text.Finite(ratio):
		return "far over"
	}
	return text.Rough(ratio) + " times"
}

// off says how far the worst coefficient is from the exact one, or else how far J is.
func (o observed) off() string {
	parameter := figure.Parameter(o.Run, o.Worst)
	switch {
	case o.Share < 5e-9:
		return "J is " + text.Short(o.Gap(), 2) + " above its least"
	case o.Goal == 0 || o.Share > 3:
		return fmt.Sprintf("%s is %s and should be %s", parameter, text.Short(o.Now, 3), text.Short(o.Goal, 3))
	case o.Share < 1e-4:
		return fmt.Sprintf("%s has %d of its 8 digits", parameter, min(int(-math.Log10(o.Share)), 7))
	case o.Now/o.Goal > 0 && o.Now/o.Goal < 1:
		return parameter + " is " + text.Percent(o.Share) + " short"
	}
	return parameter + " is " + text.Percent(o.Share) + " off"
}

// here shows a place on a function, without the rounding that is left of a zero.
func (o observed) here() string {
	return "(" + text.List(o.Position(), func(x float64) string {
		if math.Abs(x) < 1e-9 {
			return "0"
		}
		return text.Brief(x)
	}, ", ") + ")"
}

func (o observed) slope() string { return text.Short(floats.Norm(o.Gradient(), 2), 2) }
