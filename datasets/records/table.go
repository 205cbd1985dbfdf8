package records

import (
	"bytes"
	"fmt"
	"iter"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/descent/descent/datasets/cells"
	"github.com/descent/descent/datasets/grid"
	"github.com/descent/descent/datasets/message"
)

// jsonTable is a grid that is filled from JSON.
type jsonTable struct{ grid.Grid }

// members is the keys and values of an object, or the elements of an array.
type members = iter.Seq2[gjson.Result, gjson.Result]

// What the lists in a JSON table are.
const asRows, asColumns = true, false

// axis numbers the rows or the columns: by their keys in objects, and by position in arrays.
type axis struct {
	keys   []string
	places map[string]int
	length int
}

func (a *axis) place(key gjson.Result, position int) int {
	if key.Type != gjson.String {
		a.length = max(a.length, position+1)
		return position
	}
	if position < len(a.keys) && a.keys[position] == key.Str { // as nearly always
		return position
	}
	place, known := a.places[key.Str]
	if !known {
		place = a.length
		a.places[key.Str], a.keys = place, append(a.keys, key.Str)
		a.length++
	}
	return place
}

// last names the latest list for a message.
func (a *axis) last() string {
	if a.keys != nil {
		return message.Quote(a.keys[len(a.keys)-1])
	}
	return fmt.Sprint("record ", a.length)
}

// survey places the members of each list, and checks that the lists make a table within the limits.
func survey(lists members, areRows bool) (outer, inner *axis, err error) {
	outer, inner = &axis{}, &axis{places: map[string]int{}}
	rows, columns := outer, inner
	if !areRows {
		rows, columns = inner, outer
	}
	var first gjson.Result
	var lastIn []int // the latest list to have had each place
	for key, list := range lists {
		outer.length++
		if key.Type == gjson.String {
			outer.keys = append(outer.keys, key.Str)
		}
		if outer.length == 1 {
			first = list
		}
		if list.IsObject() != first.IsObject() || list.IsArray() != first.IsArray() {
			return nil, nil, fmt.Errorf("%s is not of the same shape as the first", outer.last())
		}
		count, expected := 0, inner.length
		for key := range list.ForEach {
			place := inner.place(key, count)
			if place == len(lastIn) {
				lastIn = append(lastIn, 0)
			} else if lastIn[place] == outer.length {
				return nil, nil, fmt.Errorf("%s has %s twice", outer.last(), message.Quote(key.Str))
			}
			lastIn[place] = outer.length
			count++
			if err := grid.CheckSize(rows.length, columns.length); err != nil {
				return nil, nil, err
			}
		}
		if list.IsArray() && outer.length > 1 && count != expected {
			return nil, nil, fmt.Errorf("%s has %s, where the first has %d",
				outer.last(), message.Count(count, "value"), expected)
		}
	}
	if inner.length == 0 {
		return nil, nil, grid.ErrNoTable
	}
	return outer, inner, grid.CheckSize(rows.length, columns.length)
}

// fill reads lists that are the rows of the table, or else its columns. An object may omit values.
func (t *jsonTable) fill(lists members, areRows bool) error {
	outer, inner, err := survey(lists, areRows)
	if err != nil {
		return err
	}
	rows, columns := outer, inner
	if !areRows {
		rows, columns = inner, outer
	}
	t.Names, t.Columns = columns.keys, make([]cells.Column, columns.length)
	t.Reserve(rows.length)
	values, at := make([]string, inner.length), 0
	for _, list := range lists {
		clear(values)
		position := 0
		for key, value := range list.ForEach {
			values[inner.place(key, position)] = value.Raw
			position++
		}
		for i, value := range values {
			if areRows {
				t.add(&t.Columns[i], value)
			} else {
				t.add(&t.Columns[at], value)
			}
		}
		at++
	}
	t.addRowNames(rows.keys)
	return nil
}

func (t *jsonTable) add(c *cells.Column, raw string) {
	record := len(c.Values) + 1
	if strings.HasPrefix(raw, `"`) {
		c.Add(bytes.TrimSpace([]byte(gjson.Parse(raw).Str)), record, t.Mark)
	} else {
		c.Add([]byte(raw), record, '.')
	}
}

// addRowNames puts the keys of the rows in a first column with no name, unless they only count.
func (t *jsonTable) addRowNames(keys []string) {
	var names cells.Column
	onlyCount := true
	for row, key := range keys {
		names.Add([]byte(key), row+1, '.')
		onlyCount = onlyCount && key == strconv.Itoa(row)
	}
	if !onlyCount && t.Names != nil {
		t.Names, t.Columns = slices.Insert(t.Names, 0, ""), slices.Insert(t.Columns, 0, names)
	}
}

// liftHeader takes a first row of words for the names.
func (t *jsonTable) liftHeader() {
	var names []string
	for _, c := range t.Columns {
		if w, ok := c.WordAt(0); ok {
			names = append(names, string(c.Word(w)))
		}
	}
	if t.Names == nil && len(names) == len(t.Columns) && t.Rows() > 1 {
		t.Names = names
		for i := range t.Columns {
			t.Columns[i].Drop([]int{0})
		}
	}
}

// dateName is how a column is named whose numbers pandas would read as dates.
var dateName = regexp.MustCompile(`(?i)^(|modified|timestamp.*|.*date|datetime|time|.*_at|.*_time)$`)

// restoreDates rewrites the dates that pandas stores as milliseconds since 1970.
// They are known by the column's name, or by all falling on a midnight.
func (t *jsonTable) restoreDates() {
	const day, year1973, year2286 = 24 * 60 * 60 * 1000, 1e11, 1e13
	for i := range t.Columns {
		c, named := &t.Columns[i], t.Names != nil && dateName.MatchString(t.Names[i])
		some := func(match func(float64) bool) bool { return slices.ContainsFunc(c.Values, match) }
		if c.Words() > 0 || !some(func(v float64) bool { return math.Abs(v) > year1973 }) ||
			some(func(v float64) bool { return math.Abs(v) > year2286 }) ||
			!named && some(func(v float64) bool { return math.Abs(math.Mod(v, day)) > 0 }) {
			continue
		}
		var dates cells.Column
		for row, v := range c.Values {
			if c.IsMissing(row) {
				dates.AddMissing()
			} else {
				dates.Add([]byte(cells.FormatDate(v/1000)), row+1, '.')
			}
		}
		*c = dates
	}
}
