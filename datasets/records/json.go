package records

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"

	"github.com/tidwall/gjson"

	"github.com/descent/descent/datasets/grid"
	"github.com/descent/descent/datasets/message"
)

// jsonStart does not match a header such as "[m],[kg]", or a title such as "[2024 survey]".
var jsonStart = regexp.MustCompile(`^\s*(\{\s*("|\}|$)|\[\s*([\[{"]|\]\s*$|$|(-?\d[\d.eE+-]*|null)\s*,))`)

// IsJSON reports whether a text starts as JSON.
func IsJSON(head []byte) bool { return jsonStart.Match(head) }

// ReadJSON reads a table in any of the shapes that pandas writes. The mark is for numbers in strings.
func ReadJSON(text []byte, mark byte) (*grid.Grid, error) {
	text = withoutPythonWords(text)
	count, err := countValues(text)
	if err != nil {
		return nil, err
	}
	source := string(text)
	t := &jsonTable{Grid: grid.Grid{Mark: mark, LineName: "record"}}
	top := gjson.Parse(source)
	switch {
	case count > 1:
		err = t.fill(func(visit func(_, row gjson.Result) bool) {
			gjson.ForEachLine(source, func(row gjson.Result) bool { return visit(gjson.Result{}, row) })
		}, asRows)
	case top.IsArray():
		err = t.fill(top.ForEach, asRows)
	default:
		err = t.fillFromObject(top)
	}
	if err != nil {
		return nil, err
	}
	if err := t.DecideMark(); err != nil {
		return nil, err
	}
	t.liftHeader()
	t.restoreDates()
	return &t.Grid, nil
}

var stringOrWord = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|NaN|Infinity`)

// withoutPythonWords spells as JSON the NaN and Infinity that Python's json writes.
func withoutPythonWords(text []byte) []byte {
	if !bytes.Contains(text, []byte("NaN")) && !bytes.Contains(text, []byte("Infinity")) {
		return text
	}
	spellings := map[string][]byte{"NaN": []byte("null"), "Infinity": []byte("1e999")}
	return stringOrWord.ReplaceAllFunc(text, func(match []byte) []byte {
		if spelling, ok := spellings[string(match)]; ok {
			return spelling
		}
		return match
	})
}

// countValues checks the syntax, and counts the values at the top.
func countValues(text []byte) (int, error) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	for count := range grid.MaxRows + 1 {
		start := decoder.InputOffset()
		err := decoder.Decode(new(anything))
		if errors.Is(err, io.EOF) {
			return count, nil
		} else if err == nil {
			continue
		}
		// Unmarshal says exactly where, which the decoder does not.
		end := int64(len(text))
		if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(text[start:], new(anything))); ok {
			end = start + syntax.Offset
		}
		line := bytes.Count(text[:end-1], []byte("\n")) + 1
		return 0, message.AtLine(line, "this is not valid JSON: %s", message.Clean(err.Error()))
	}
	return 0, grid.ErrTooManyRows
}

// anything takes any JSON value, and keeps nothing.
type anything struct{}

func (*anything) UnmarshalJSON([]byte) error { return nil }

// fillFromObject reads an object of columns or of rows, or one that wraps the rows.
func (t *jsonTable) fillFromObject(top gjson.Result) error {
	var lists []gjson.Result // of records
	var first gjson.Result
	for _, member := range top.ForEach {
		if !first.Exists() {
			first = member
		}
		if member.IsArray() && member.Get("0").IsObject() {
			lists = append(lists, member)
		}
	}
	names, rows := top.Get("columns"), top.Get("data")
	switch {
	case names.IsArray() && rows.Get("0").IsArray():
		err := t.fill(rows.ForEach, asRows)
		for _, name := range names.ForEach {
			t.Names = append(t.Names, name.String())
		}
		if err == nil && len(t.Names) != len(t.Columns) {
			return fmt.Errorf("%d names stand above rows of %d fields", len(t.Names), len(t.Columns))
		}
		return err
	case len(lists) == 1:
		return t.fill(lists[0].ForEach, asRows)
	case first.IsArray():
		return t.fill(top.ForEach, asColumns)
	case !first.IsObject():
		return errors.New(`found no table in the JSON; write it as records, such as [{"x": 1, "y": 2}]`)
	}

	// Objects in an object are columns, as pandas writes by default, or else rows. Numbers label the rows.
	outer, outerAreLabels := surveyKeys(top)
	inner, innerAreLabels := surveyKeys(first)
	switch {
	case outerAreLabels && !innerAreLabels:
		return t.fill(top.ForEach, asRows)
	case innerAreLabels && !outerAreLabels, outer <= inner:
		return t.fill(top.ForEach, asColumns)
	}
	return errors.New(`cannot tell whether the JSON's objects are rows or columns; write it with orient="records"`)
}

// rowLabel matches a count or a date, but not a year, which may as well name a column.
var rowLabel = regexp.MustCompile(`^(-?\d{1,3}|-?\d{5,}|[3-9]\d{3}|1[0-7]\d\d|2[2-9]\d\d|\d{4}-\d\d-\d\d.*)$`)

// surveyKeys counts the keys of an object, and reports whether the first is such as labels a row.
func surveyKeys(object gjson.Result) (count int, areLabels bool) {
	for key := range object.ForEach {
		if count == 0 {
			areLabels = rowLabel.MatchString(key.Str)
		}
		count++
	}
	return count, areLabels
}
