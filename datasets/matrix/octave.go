package matrix

import (
	"bytes"
	"fmt"
	"iter"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/descent/descent/datasets/grid"
	"github.com/descent/descent/datasets/message"
)

// Octave's save writes each variable as lines such as "# name: X", "# type: matrix" and
// "# rows: 3", and then its values. The members of a cell array or a struct follow it in the same form.
var (
	octaveStart = regexp.MustCompile(`^(\s*[#%].*\n)*?\s*[#%] name: \S+\s*\n[#%] type: ` +
		`[a-z\d_ ]*(matrix|scalar|bool|range|string|cell|struct|handle)\s*\n`)
	octaveNumbers = regexp.MustCompile(`^((float |bool |u?int\d+ )?(matrix|scalar)|bool|(double_)?range)$`)
	octaveKeyword = regexp.MustCompile(`^[#%] (name|type|rows|columns|ndims|length): *(.*)`)
)

// IsOctave reports whether a text starts as Octave's save writes it.
func IsOctave(head []byte) bool { return octaveStart.Match(head) }

// ReadOctave reads the variables of Octave's text format.
func ReadOctave(text []byte) (*grid.Grid, error) {
	var variables []variable
	members, room := 0, grid.MaxCells // members of cell arrays and structs that are still to come
	for b := range octaveBlocks(text) {
		isMember := members > 0
		members = max(members-1, 0) + b.members()
		if isMember {
			continue
		}
		v, err := b.variable(room)
		if err != nil {
			return nil, message.AtLine(b.line, "variable %s: %v", message.Quote(v.name), err)
		}
		variables, room = append(variables, v), room-len(v.values)
		if len(variables) > grid.MaxColumns {
			return nil, grid.ErrTooManyColumns
		}
	}
	return toGrids(variables)
}

// octaveBlock is the lines of one variable.
type octaveBlock struct {
	line     int
	keywords map[string]string
	body     []byte // what follows the keywords
}

func octaveBlocks(text []byte) iter.Seq[octaveBlock] {
	return func(yield func(octaveBlock) bool) {
		var b octaveBlock
		number, start, end := 0, 0, 0
		for line := range bytes.Lines(text) {
			number++
			end += len(line)
			if line[0] != '#' && line[0] != '%' {
				b.body = text[start:end]
				continue
			}
			keyword := octaveKeyword.FindSubmatch(bytes.TrimSpace(line))
			if keyword != nil && string(keyword[1]) == "name" {
				if b.keywords != nil && !yield(b) {
					return
				}
				b = octaveBlock{line: number, keywords: map[string]string{}}
			}
			if keyword != nil && b.keywords != nil {
				b.keywords[string(keyword[1])] = strings.TrimPrefix(string(keyword[2]), "global ")
			}
			start = end
		}
		if b.keywords != nil {
			yield(b)
		}
	}
}

// shape returns the lengths of the dimensions, and the text of the values.
func (b octaveBlock) shape() (lengths []int, values []byte) {
	if b.keywords["ndims"] != "" {
		first, rest, _ := bytes.Cut(b.body, []byte("\n"))
		return wholeNumbers(first), rest
	}
	return wholeNumbers([]byte(b.keywords["rows"] + " " + b.keywords["columns"])), b.body
}

func (b octaveBlock) members() int {
	lengths := wholeNumbers([]byte(b.keywords["length"]))
	switch kind := b.keywords["type"]; {
	case kind == "cell":
		lengths, _ = b.shape()
	case lengths == nil || strings.HasSuffix(kind, "string"):
		return 0
	}
	count := 1
	for _, n := range lengths {
		count = min(count*min(n, grid.MaxCells), grid.MaxCells)
	}
	return count
}

// variable reads the block, unless it has more values than there is room for.
func (b octaveBlock) variable(room int) (variable, error) {
	v, kind := variable{name: b.keywords["name"]}, b.keywords["type"]
	if !octaveNumbers.MatchString(kind) {
		v.unfit = "of type " + message.Quote(kind)
		return v, nil
	}
	lengths, text := b.shape()
	if strings.HasSuffix(kind, "range") {
		return v, v.fillRange(text, room)
	}
	if err := v.setShape(lengths); err != nil || v.unfit != "" {
		return v, err
	}
	if v.rows*v.columns > room {
		return v, grid.ErrTooManyCells
	}
	var err error
	v.values, err = octaveValues(text, v.rows*v.columns)
	if err == nil && b.keywords["ndims"] == "" { // then the values are written row by row
		v.rows, v.columns = v.columns, v.rows
		v.transpose()
	}
	return v, err
}

// fillRange expands a first value, a limit and a step.
func (v *variable) fillRange(text []byte, room int) error {
	bounds, err := octaveValues(text, 3)
	if err != nil {
		return err
	}
	first, limit, step := bounds[0], bounds[1], bounds[2]
	count := math.Floor((limit-first)/step*(1+1e-14)) + 1
	if count > float64(room) {
		return grid.ErrTooManyCells
	} else if !(count > 0) {
		count = 0
	}
	if err := v.setShape([]int{int(count)}); err != nil {
		return err
	}
	v.values = make([]float64, v.rows)
	for i := range v.values {
		v.values[i] = first + float64(i)*step
	}
	return nil
}

func octaveValues(text []byte, n int) ([]float64, error) {
	values := make([]float64, 0, min(n, len(text)/2+1))
	for field := range bytes.FieldsSeq(text) {
		value, err := strconv.ParseFloat(string(field), 64)
		switch {
		case string(field) == "NA":
			value = math.NaN()
		case err != nil:
			return nil, fmt.Errorf("%s is not a number", message.Quote(field))
		}
		if len(values) == n {
			return nil, fmt.Errorf("it has more than the %s that it announces", message.Count(n, "number"))
		}
		values = append(values, value)
	}
	if len(values) < n {
		return nil, errCutShort
	}
	return values, nil
}
