package datasets

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/descent/descent/datasets/cells"
)

// level is a value of a text column that gets a 0/1 feature.
type level struct {
	category string
	name     string // as it is first spelled
}

// category returns the value of a text cell: "Yes" and "yes" are the same. It
// starts from the bytes, because Clean makes all invalid ones look alike.
func (c *Column) category(row int) string {
	w, ok := c.cells.WordAt(row)
	if !ok {
		return c.Cell(row)
	}
	text := string(c.cells.Word(w))
	if cells.IsGarbled(c.cells.Word(w)) {
		return text
	}
	return strings.ToLower(norm.NFC.String(text))
}

// levels returns every value but the alphabetically first, for which the
// intercept stands.
func (c *Column) levels(rows rowSet, most int) []level {
	levels := c.distinct(rows, most)
	if len(levels) == 1 { // a constant that is the only feature
		return levels
	}
	return levels[1:]
}

// classes counts the values of a text column if they are few and recur, or else returns 0.
func (c *Column) classes(rows rowSet) int {
	const most = 20
	n := len(c.distinct(rows, most))
	if n < 2 || n > most || 3*n > 2*(rows.count-c.cells.Missing) {
		return 0
	}
	return n
}

// distinct returns the values in alphabetical order. It gives up once there are more than most.
func (c *Column) distinct(rows rowSet, most int) []level {
	seen, spellings := map[string]level{}, map[string]bool{}
	for row := range rows.all() {
		// Most rows repeat a spelling, and to fold its case again would take longer than to read the file.
		w, isWord := c.cells.WordAt(row)
		if c.cells.IsMissing(row) || isWord && spellings[string(c.cells.Word(w))] {
			continue
		} else if isWord {
			spellings[string(c.cells.Word(w))] = true
		}
		category := c.category(row)
		if _, ok := seen[category]; !ok {
			seen[category] = level{category, c.Cell(row)}
		}
		if len(seen) > most {
			break
		}
	}
	return slices.SortedFunc(maps.Values(seen), func(a, b level) int { return cmp.Compare(a.category, b.category) })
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
