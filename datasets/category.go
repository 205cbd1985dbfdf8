package datasets

import (
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/descent/descent/datasets/cells"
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

// indicators returns one 0/1 feature for each of the levels.
func (c *Column) indicators(levels []*category, rows rowSet) (features [][]float64) {
	byKey := map[string][]float64{}
	for _, level := range levels {
		byKey[level.key] = make([]float64, rows.count)
		features = append(features, byKey[level.key])
	}
	kept := 0
	for row := range rows.all() {
		if feature, ok := byKey[keyOf(c.spelling(row))]; ok {
			feature[kept] = 1
		}
		kept++
	}
	return features
}
