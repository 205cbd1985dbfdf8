package datasets

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/descent/descent/datasets/cells"
	"github.com/descent/descent/datasets/message"
)

// category is one value of a text column: "Yes" and "yes" are the same.
type category struct {
	key   string
	name  string // as it is first spelled
	count int
}

// categories counts the values in some rows. It gives up once there are more than most.
func (c *Column) categories(rows rowSet, most int) (all []*category) {
	// Most rows repeat a spelling, and to fold its case again would take longer than to read the file.
	known := map[string]*category{} // by key and by spelling
	for row := range rows.all() {
		if c.cells.IsMissing(row) {
			continue
		}
		spelling := c.spelling(row)
		found := known[string(spelling)]
		if found == nil {
			key := keyOf(spelling)
			if known[key] == nil {
				known[key] = &category{key: key, name: c.Cell(row)}
				all = append(all, known[key])
			}
			found = known[key]
			known[string(spelling)] = found
		}
		found.count++
		if len(all) > most {
			break
		}
	}
	return all
}

// spelling starts from the bytes, because Clean makes all invalid ones look alike.
func (c *Column) spelling(row int) []byte {
	if w, ok := c.cells.WordAt(row); ok {
		return c.cells.Word(w)
	}
	return []byte(c.Cell(row))
}

func keyOf(spelling []byte) string {
	if cells.IsGarbled(spelling) {
		return string(spelling)
	}
	return strings.ToLower(norm.NFC.String(string(spelling)))
}

// classes counts the values of a text column, or returns 0 unless they are few and recur, as names do not.
func (c *Column) classes(rows rowSet) int {
	const most = 20
	n := len(c.categories(rows, most))
	if n < 2 || n > most || 3*n > 2*(rows.count-c.cells.Missing) {
		return 0
	}
	return n
}

// levels are the categories of a column, in alphabetical order.
type levels []*category

func (c *Column) levels(rows rowSet, most int) levels {
	return slices.SortedFunc(slices.Values(c.categories(rows, most)),
		func(a, b *category) int { return cmp.Compare(a.key, b.key) })
}

func (l levels) names() (names []string) {
	for _, level := range l {
		names = append(names, level.name)
	}
	return names
}

// place finds a spelling among the levels.
func (l levels) place(spelling []byte) (int, error) {
	i, found := slices.BinarySearchFunc(l, keyOf(spelling),
		func(level *category, key string) int { return cmp.Compare(level.key, key) })
	if !found {
		return 0, fmt.Errorf("%s is not in the training rows, which have %s",
			message.Quote(spelling), message.QuoteAll(l.names()))
	}
	return i, nil
}

// places returns the place of each row's value among the levels.
func (c *Column) places(l levels, rows rowSet) ([]float64, error) {
	places, known := make([]float64, 0, rows.count), map[string]int{}
	for row := range rows.all() {
		spelling := c.spelling(row)
		place, ok := known[string(spelling)]
		if !ok {
			var err error
			place, err = l.place(spelling)
			if err != nil {
				return nil, c.faultAt(row, err.Error())
			}
			known[string(spelling)] = place
		}
		places = append(places, float64(place))
	}
	return places, nil
}
