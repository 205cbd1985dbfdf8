package datasets

import (
	"math"
	"slices"
)

const histogramBins = 16

// Summary describes a column at a glance.
type Summary struct {
	Min, Max, Mean float64 // of a numeric column
	Missing        int
	Distinct       int   // of a text or date column
	Histogram      []int // 16 bins from Min to Max, or the counts of the commonest values
}

// Summarise visits every row of the column.
func (c *Column) Summarise() Summary {
	s := Summary{Missing: c.cells.Missing, Histogram: make([]int, histogramBins)}
	if c.Kind != Number {
		all := c.categories(everyRow(len(c.cells.Values)), math.MaxInt)
		slices.SortFunc(all, func(a, b *category) int { return b.count - a.count })
		for i := range min(len(all), histogramBins) {
			s.Histogram[i] = all[i].count
		}
		s.Distinct = len(all)
		return s
	}
	numbers := slices.DeleteFunc(slices.Clone(c.cells.Values), math.IsNaN)
	if len(numbers) == 0 {
		return s
	}
	s.Min, s.Max = slices.Min(numbers), slices.Max(numbers)
	span := max(s.Max/2-s.Min/2, math.SmallestNonzeroFloat64) // halved, so that it cannot overflow
	for _, v := range numbers {
		s.Mean += v / float64(len(numbers))
		s.Histogram[min(int((v/2-s.Min/2)/span*histogramBins), histogramBins-1)]++
	}
	s.Mean = min(max(s.Mean, s.Min), s.Max)
	return s
}
