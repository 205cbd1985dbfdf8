// Package records reads the text formats that name their own fields: JSON and ARFF.
package records

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/descent/descent/datasets/cells"
	"github.com/descent/descent/datasets/grid"
	"github.com/descent/descent/datasets/message"
)

// Weka's ARFF declares each column in a line "@attribute NAME TYPE". After "@data" come the
// rows: values parted by commas or, in braces, pairs of an index and a value that is not 0.
var arffStart = regexp.MustCompile(`(?i)^(\s*%.*\n)*\s*@(relation|attribute)\s`)

// IsARFF reports whether a text starts as ARFF.
func IsARFF(head []byte) bool { return arffStart.Match(head) }

type arffReader struct {
	grid.Grid
	zeros  [][]byte // what each column holds where a sparse row omits it
	line   int
	inData bool
}

// ReadARFF reads the attributes and the rows of an ARFF text.
func ReadARFF(text []byte) (*grid.Grid, error) {
	var r arffReader
	var values [][]byte
	lines := bytes.Count(text, []byte("\n"))
	for line := range bytes.Lines(text) {
		r.line++
		line = bytes.TrimSpace(line)
		var err error
		values, err = splitARFF(values[:0], line)
		switch {
		case err != nil || len(values) == 0:
		case r.inData && line[0] == '{':
			err = r.addSparseRow(values)
		case r.inData:
			err = r.addRow(values)
		default:
			err = r.declare(values, lines-r.line)
		}
		if err != nil {
			return nil, message.AtLine(r.line, "%v", err)
		}
	}
	if len(r.Columns) == 0 || r.Rows() == 0 {
		return nil, errors.New("found no rows after @data")
	}
	return &r.Grid, nil
}

func (r *arffReader) declare(words [][]byte, linesLeft int) error {
	switch keyword := strings.ToLower(string(words[0])); {
	case keyword == "@data" && len(r.Columns) > 0:
		r.inData = true
		return grid.CheckSize(linesLeft, len(r.Columns))
	case keyword == "@attribute" && len(words) > 2:
		zero := []byte("0")
		switch kind := strings.ToLower(string(words[2])); {
		case kind == "relational":
			return errors.New("a relational attribute holds a table in each cell, and is not read")
		case kind == "{" && len(words) > 3:
			zero = words[3]
		}
		r.Names, r.zeros = append(r.Names, string(words[1])), append(r.zeros, zero)
		r.Columns = append(r.Columns, cells.Column{})
		return grid.CheckSize(0, len(r.Columns))
	case keyword == "@attribute" || keyword == "@data" || !strings.HasPrefix(keyword, "@"):
		return errors.New("expected @attribute with a name and a type, or @data after the attributes")
	}
	return nil
}

func (r *arffReader) addRow(values [][]byte) error {
	if len(values) > 2 && string(values[len(values)-3]) == "{" {
		return errors.New("the row has a weight, which a fit would ignore; remove the weights")
	} else if len(values) != len(r.Columns) {
		return fmt.Errorf("%s, where the table has %d", message.Count(len(values), "field"), len(r.Columns))
	}
	for i, value := range values {
		r.Columns[i].Add(value, r.line, '.')
	}
	return nil
}

func (r *arffReader) addSparseRow(values [][]byte) error {
	row := slices.Clone(r.zeros)
	for values = values[1:]; len(values) > 2; values = values[2:] {
		column, err := strconv.Atoi(string(values[0]))
		if err != nil || column < 0 || column >= len(row) {
			break
		}
		row[column] = values[1]
	}
	if len(values) != 1 || string(values[0]) != "}" {
		return errors.New("a row in braces needs pairs of an attribute's index and a value, and no weight")
	}
	return r.addRow(row)
}

var (
	arffQuoted  = regexp.MustCompile(`^('([^'\\]|\\.)*'|"([^"\\]|\\.)*")`)
	arffEscapes = strings.NewReplacer(`\\`, `\`, `\'`, `'`, `\"`, `"`, `\%`, `%`, `\n`, " ", `\r`, " ", `\t`, " ")
)

// splitARFF appends the values and braces of a line, up to any comment.
// Commas and blanks both part them, but two commas in a row enclose a missing value.
func splitARFF(values [][]byte, line []byte) ([][]byte, error) {
	afterValue := false
	for len(line) > 0 && line[0] != '%' && len(values) <= 2*grid.MaxColumns+2 {
		length := 1
		switch line[0] {
		case ' ', '\t':
		case ',':
			if !afterValue {
				values = append(values, nil)
			}
			afterValue = false
		case '\'', '"':
			length = len(arffQuoted.Find(line))
			if length == 0 {
				return nil, errors.New("a quote opens a field and does not close it")
			}
			values, afterValue = append(values, []byte(arffEscapes.Replace(string(line[1:length-1])))), true
		default:
			length = bytes.IndexAny(line, " \t,{}%")
			if length < 0 {
				length = len(line)
			}
			length = max(length, 1) // a brace
			values, afterValue = append(values, line[:length]), true
		}
		line = line[length:]
	}
	return values, nil
}
