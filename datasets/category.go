package datasets

import (
	"cmp"
	"maps"
	"slices"
)

// level is a value of a text column that gets a 0/1 feature.
type level struct {
	category string
	name     string // as it is first spelled
}

// category returns the value of a text cell: "Yes" and "yes" are the same. It
// starts from the bytes, because Clean makes all invalid ones look alike.
func (c *Column) category(row int) string {
	w, ok := c.wordAt(row)
	if !ok {
		return c.Cell(row)
	}
	text := string(c.spelling(w))
	if isGarbled(c.spelling(w)) {
		return text
	}
	return foldCase(text)
}

// levels returns every value but the alphabetically first, for which the
// intercept stands. It gives up counting once there are too many to use.
func (c *Column) levels(rows rowSet) []level {
	seen := map[string]level{}
	for row := range rows.all() {
		category := c.category(row)
		if _, ok := seen[category]; !ok {
			seen[category] = level{category, c.Cell(row)}
		}
		if len(seen) > maxParameters {
			break
		}
	}
	levels := slices.SortedFunc(maps.Values(seen), func(a, b level) int { return cmp.Compare(a.category, b.category) })
	if len(levels) == 1 { // a constant that is the only feature
		return levels
	}
	return levels[1:]
}

// indicators returns one 0/1 feature for each level.
func (c *Column) indicators(levels []level, rows rowSet) [][]float64 {
	features := make([][]float64, len(levels))
	byCategory := map[string][]float64{}
	for i, l := range levels {
		features[i] = make([]float64, rows.count)
		byCategory[l.category] = features[i]
	}
	kept := 0
	for row := range rows.all() {
		if feature, ok := byCategory[c.category(row)]; ok {
			feature[kept] = 1
		}
		kept++
	}
	return features
}
