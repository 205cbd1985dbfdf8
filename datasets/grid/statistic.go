package grid

import (
	"bytes"
	"math"
	"strings"
)

// statistic is what a summary row may be named after.
type statistic struct {
	names string
	fits  func(v float64, m measures) bool // whether v is this statistic of a column, give or take rounding
}

var (
	total    = &statistic{"total totals totale grandtotal sum summe gesamt 合计 总计 合計", isSum}
	subtotal = &statistic{"subtotal", isSum}
	// A name such as "North Total" or "Total Recall" marks a summary only if the numbers bear it out.
	totalInName = &statistic{"", isSum}

	statistics = byName(total, subtotal,
		&statistic{"mean average avg mittelwert 平均 平均值", isMean},
		&statistic{"median", func(v float64, m measures) bool { return math.Abs(v-m.mean) <= m.sd() }},
		&statistic{"sd std stdev stddev stddeviation standarddeviation", isDeviation},
		&statistic{"variance", func(v float64, m measures) bool { return isDeviation(math.Sqrt(v), m) }},
		&statistic{"se sem stderr stderror standarderror", isStandardError},
		&statistic{"min minimum", func(v float64, m measures) bool { return v == m.min }},
		&statistic{"max maximum", func(v float64, m measures) bool { return v == m.max }},
		&statistic{"count n", func(v float64, m measures) bool { return v == m.n }},
	)
)

func byName(all ...*statistic) map[string]*statistic {
	named := map[string]*statistic{}
	for _, s := range all {
		for name := range strings.FieldsSeq(s.names) {
			named[name] = s
		}
	}
	return named
}

// statisticOf returns the statistic that a word such as "Std. Dev. (kg):" names, or nil.
// It sees every word of a file, so it uses no regular expression.
func statisticOf(word []byte) *statistic {
	var buffer [48]byte
	if len(word) > len(buffer) {
		return nil
	}
	key := buffer[:0]
	for _, b := range word {
		if b == '(' {
			break
		} else if b >= 'A' && b <= 'Z' {
			key = append(key, b+'a'-'A')
		} else if b >= '0' && b != ':' {
			key = append(key, b)
		}
	}
	switch named := statistics[string(key)]; {
	case named != nil:
		return named
	case bytes.HasPrefix(key, []byte("subtotal")) || bytes.HasSuffix(key, []byte("subtotal")):
		return subtotal
	case bytes.HasPrefix(key, []byte("total")) || bytes.HasSuffix(key, []byte("total")):
		return totalInName
	}
	return nil
}

func isSum(v float64, m measures) bool { return math.Abs(v-m.sum()) <= 1e-3*math.Abs(v) }

func isMean(v float64, m measures) bool {
	return math.Abs(v-m.mean) <= m.sd()/20 || v == math.Round(m.mean) || v == math.Round(10*m.mean)/10
}

// isDeviation allows for dividing by n in place of n − 1.
func isDeviation(v float64, m measures) bool {
	return v <= 1.15*m.sd() && v >= 0.85*math.Sqrt(m.squares/m.n)
}

func isStandardError(v float64, m measures) bool { return isDeviation(v*math.Sqrt(m.n), m) }

// measures describes the numbers in some rows of a column.
type measures struct{ n, mean, squares, min, max float64 }

func (m *measures) add(v float64) {
	if math.IsNaN(v) {
		return
	}
	if m.n == 0 {
		m.min, m.max = v, v
	}
	m.n++
	step := v - m.mean
	m.mean += step / m.n
	m.squares += step * (v - m.mean)
	m.min, m.max = min(m.min, v), max(m.max, v)
}

func (m measures) sum() float64 { return m.n * m.mean }

func (m measures) sd() float64 { return math.Sqrt(m.squares / (m.n - 1)) }
