package datasets

import (
	"maps"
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
	switch {
	case c.Kind != Number:
		c.summariseText(&s)
	case c.cells.Numbers() > 0:
		c.summariseNumbers(&s)
	}
	return s
}

func (c *Column) summariseText(s *Summary) {
	seen := map[string]int{}
	for row := range c.cells.Values {
		if !c.cells.IsMissing(row) {
			seen[c.category(row)]++
		}
	}
	counts := slices.Sorted(maps.Values(seen))
	slices.Reverse(counts)
	s.Distinct = len(counts)
	copy(s.Histogram, counts)
}

func (c *Column) summariseNumbers(s *Summary) {
	s.Min, s.Max = math.Inf(1), math.Inf(-1)
	n := float64(c.cells.Numbers())
	for _, v := range c.cells.Values {
		if !math.IsNaN(v) {
			s.Min, s.Max = min(s.Min, v), max(s.Max, v)
			s.Mean += v / n
		}
	}
	s.Mean = min(max(s.Mean, s.Min), s.Max)
	span := s.Max/2 - s.Min/2 // halved, so that it cannot overflow
	for _, v := range c.cells.Values {
		if math.IsNaN(v) {
			continue
		}
		bin := 0
		if span > 0 {
			bin = int((v/2 - s.Min/2) / span * histogramBins)
		}
		s.Histogram[min(bin, histogramBins-1)]++
	}
}
