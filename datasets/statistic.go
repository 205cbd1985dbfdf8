package datasets

import (
	"math"
	"regexp"
)

// statistic is what a summary row may be named after.
type statistic struct {
	name           *regexp.Regexp
	fits           func(v float64, m measures) bool // whether v could be this statistic of a column
	couldBeName    bool                             // of a firm, a person, a state or a grade
	oneColumnTells bool                             // the others may hold rates, which are not summed
}

func named(names string) *regexp.Regexp {
	return regexp.MustCompile(`(?i)^(` + names + `)( ?\(.*\))?[:. ]*$`)
}

var statistics = []statistic{
	{name: named(`grand total|totals|summe|gesamt|合计|总计|合計`), fits: isTotal, oneColumnTells: true},
	{name: named(`totale?|sum`), fits: isTotal, oneColumnTells: true, couldBeName: true},
	{name: named(`mean|avg|mittelwert|平均值?|median`), fits: isCentral},
	{name: named(`average`), fits: isCentral, couldBeName: true},
	{name: named(`(std?|standard)[. ]*dev(iation)?|std`), fits: isDeviation},
	{name: named(`s\.?d`), fits: isDeviation, couldBeName: true},
	{name: named(`variance`), fits: func(v float64, m measures) bool { return isDeviation(math.Sqrt(v), m) }},
	{name: named(`(std?|standard)[. ]*err(or)?`), fits: isStandardError},
	{name: named(`sem?`), fits: isStandardError, couldBeName: true},
	{name: named(`min(imum)?`), fits: func(v float64, m measures) bool { return v == m.min }, couldBeName: true},
	{name: named(`max(imum)?`), fits: func(v float64, m measures) bool { return v == m.max }, couldBeName: true},
	{name: named(`count|n`), fits: func(v float64, m measures) bool { return v == m.n }, couldBeName: true},
}

// statisticOf returns the statistic that a word names, or nil.
func statisticOf(text []byte) *statistic {
	for i := range statistics {
		if statistics[i].name.Match(text) {
			return &statistics[i]
		}
	}
	return nil
}

func isSum(v float64, m measures) bool { return m.sumsTo(v, 1e-9) }

func isRoundedSum(v float64, m measures) bool { return m.sumsTo(v, 1e-3) }

// isTotal allows more than the sum, for a table may list only the largest parts.
func isTotal(v float64, m measures) bool {
	return m.n > 0 && m.min >= 0 && v > m.max && v >= 0.99*m.sum || m.min < 0 && m.sumsTo(v, 1e-2)
}

func isRoundedMean(v float64, m measures) bool { return math.Abs(v-m.mean) <= m.sd()/20 }

// isCentral allows for a mean that is weighted.
func isCentral(v float64, m measures) bool { return math.Abs(v-m.mean) <= m.sd()/4 }

// isDeviation allows for rounding, and for dividing by n in place of n − 1.
func isDeviation(v float64, m measures) bool { return math.Abs(v-m.sd()) <= 0.15*m.sd() }

func isStandardError(v float64, m measures) bool { return isDeviation(v*math.Sqrt(m.n), m) }

// measures describes the numbers in a stretch of a column.
type measures struct{ n, sum, size, min, max, mean, squares float64 }

func measure(values []float64) measures {
	var n, sum, size, squares, origin float64
	least, most := math.Inf(1), math.Inf(-1)
	for _, v := range values {
		if math.IsNaN(v) {
			continue
		}
		if n == 0 {
			origin = v // squares about a value of the column keep their digits
		}
		if v < least {
			least = v
		}
		if v > most {
			most = v
		}
		n, sum, size, squares = n+1, sum+v, size+math.Abs(v), squares+(v-origin)*(v-origin)
	}
	mean := sum / n
	return measures{n, sum, size, least, most, mean, max(0, squares-n*(mean-origin)*(mean-origin))}
}

func (m measures) sd() float64 { return math.Sqrt(m.squares / (m.n - 1)) }

func (m measures) sumsTo(total, tolerance float64) bool {
	return !math.IsInf(m.size, 0) && math.Abs(m.sum-total) <= tolerance*math.Abs(total)+1e-12*m.size
}
