package grid

import (
	"bytes"
	"math"
	"strings"
	"unicode/utf8"
)

// statistic is what a summary row may be named after.
type statistic struct {
	names string
	fits  func(v float64, m *measures) bool // whether v is this statistic of a column, give or take rounding
}

var (
	total    = &statistic{"total totals totale grandtotal sum summe gesamt 合计 总计 合計", isSum}
	subtotal = &statistic{"subtotal", isSum}
	// A name such as "North Total" or "Total Recall" marks a summary only if the numbers bear it out.
	totalInName = &statistic{"", isSum}

	statistics = byName(total, subtotal,
		&statistic{"mean average avg mittelwert 平均 平均值", isMean},
		&statistic{"median", func(v float64, m *measures) bool { return math.Abs(v-m.mean()) <= m.sd() }},
		&statistic{"sd std stdev stddev stddeviation standarddeviation", isDeviation},
		&statistic{"variance", func(v float64, m *measures) bool { return isDeviation(math.Sqrt(v), m) }},
		&statistic{"se sem stderr stderror standarderror", isStandardError},
		&statistic{"min minimum", func(v float64, m *measures) bool { return v == m.min }},
		&statistic{"max maximum", func(v float64, m *measures) bool { return v == m.max }},
		&statistic{"count n", func(v float64, m *measures) bool { return v == m.n }},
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
	if len(word) > len(buffer) || !mayNameStatistic(word) {
		return nil
	}
	key := buffer[:0]
	for _, b := range word {
		if b == '(' {
			break
		}
		if b >= 'A' && b <= 'Z' {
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

// mayNameStatistic rules out most words by their first and last letters.
func mayNameStatistic(word []byte) bool {
	first, last := word[0]|0x20, word[len(word)-1]|0x20
	return first >= utf8.RuneSelf || strings.IndexByte("acgmnstv", first) >= 0 || last == 'l' || last == ':'
}

func isSum(v float64, m *measures) bool { return math.Abs(v-m.sum()) <= 1e-3*math.Abs(v) }

func isMean(v float64, m *measures) bool {
	slack := m.sd() / 20
	if v == math.Round(v) && m.max-m.min >= 1 {
		slack = max(slack, 0.5)
	}
	return math.Abs(v-m.mean()) <= slack || v == math.Round(10*m.mean())/10
}

// isDeviation allows for dividing by n in place of n − 1.
func isDeviation(v float64, m *measures) bool {
	return v <= 1.15*m.sd() && v >= 0.85*m.sd()*math.Sqrt(1-1/m.n)
}

func isStandardError(v float64, m *measures) bool { return isDeviation(v*math.Sqrt(m.n), m) }

// measures describes the numbers in some rows of a column. The sums are
// taken about the first number, so that they keep their digits.
type measures struct{ n, origin, offsets, offsetSquares, min, max float64 }

func (m *measures) add(v float64) {
	switch {
	case math.IsNaN(v):
		return
	case m.n == 0:
		m.origin, m.min, m.max = v, v, v
	case v < m.min:
		m.min = v
	case v > m.max:
		m.max = v
	}
	m.n++
	m.offsets += v - m.origin
	m.offsetSquares += (v - m.origin) * (v - m.origin)
}

func (m *measures) sum() float64 { return m.n*m.origin + m.offsets }

func (m *measures) mean() float64 { return m.origin + m.offsets/m.n }

func (m *measures) sd() float64 {
	return math.Sqrt(max(0, m.offsetSquares-m.offsets*m.offsets/m.n) / (m.n - 1))
}
