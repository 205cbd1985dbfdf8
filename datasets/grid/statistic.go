package grid

import (
	"bytes"
	"math"
	"strings"
	"unicode/utf8"

	"github.com/descent/descent/datasets/cells"
)

// statistic is what a summary row may be named after.
type statistic struct {
	names string
	fits  func(v float64, m *measures) bool // whether v is this statistic of a column, give or take rounding
}

var (
	total       = &statistic{"total totals totale grandtotal sum summe gesamt 合计 总计 合計", isSum}
	subtotal    = &statistic{"subtotal", isSum}
	totalInName = &statistic{"", isSum} // "North Total", or "Total Recall"

	statistics = byName(total, subtotal,
		&statistic{"mean average avg mittelwert 平均 平均值", isMean},
		&statistic{"median", func(v float64, m *measures) bool { return math.Abs(v-m.sum/m.n) <= m.sd() }},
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
// It sees every word of a file, so it rules out most by their first and last letters.
func statisticOf(word []byte) *statistic {
	var buffer [48]byte
	first, last := cells.Lower(word[0]), cells.Lower(word[len(word)-1])
	mayName := first >= utf8.RuneSelf || strings.IndexByte("acgmnstv", first) >= 0 || last == 'l' || last == ':'
	if !mayName || len(word) > len(buffer) {
		return nil
	}
	key := buffer[:0]
	for i := 0; i < len(word) && word[i] != '('; i++ {
		if word[i] >= '0' && word[i] != ':' {
			key = append(key, cells.Lower(word[i]))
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

func (s *statistic) isTotal() bool { return s == total || s == subtotal || s == totalInName }

func isSum(v float64, m *measures) bool { return math.Abs(v-m.sum) <= 1e-3*math.Abs(v) }

func isMean(v float64, m *measures) bool {
	slack := m.sd() / 20
	if v == math.Round(v) && m.max-m.min >= 1 {
		slack = max(slack, 0.5)
	}
	return math.Abs(v-m.sum/m.n) <= slack || v == math.Round(10*m.sum/m.n)/10
}

// isDeviation allows for dividing by n in place of n − 1.
func isDeviation(v float64, m *measures) bool {
	return v <= 1.15*m.sd() && v >= 0.85*m.sd()*math.Sqrt(1-1/m.n)
}

func isStandardError(v float64, m *measures) bool { return isDeviation(v*math.Sqrt(m.n), m) }

// measures describes the numbers in some rows of a column.
type measures struct{ n, sum, first, squares, min, max float64 }

func (m *measures) add(v float64) {
	if m.n == 0 {
		m.first, m.min, m.max = v, v, v
	}
	if !math.IsNaN(v) {
		m.n, m.sum, m.min, m.max = m.n+1, m.sum+v, min(m.min, v), max(m.max, v)
		m.squares += (v - m.first) * (v - m.first) // about one of the numbers, so that they keep their digits
	}
}

func (m *measures) sd() float64 {
	offset := m.sum/m.n - m.first
	return math.Sqrt(max(0, m.squares-m.n*offset*offset) / (m.n - 1))
}
