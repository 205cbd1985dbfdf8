package text

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"

	"github.com/descent/descent/datasets/cells"
	"github.com/descent/descent/datasets/grid"
	"github.com/descent/descent/datasets/message"
)

// header is the names of the columns, and where they were found.
type header struct {
	names           [][]byte
	line, unitsLine int
	doubtful        bool // the line could be a comment or a row, so the user is told
}

// findHeader returns the header, if any, and the first row under it. The record
// that looks like the first row is the header if the user or its numbers say so.
func (sm *sample) findHeader(first int) (header, int, error) {
	if sm.Header == "no" {
		return header{}, first, nil
	}
	h, err := sm.headerAbove(first)
	if h.names != nil || err != nil {
		return h, first, err
	}
	r, answer := sm.records[first], sm.Header
	if answer == "" {
		answer = sm.isPositions(first)
	}
	switch {
	case answer == "no":
		return h, first, nil
	case answer == "":
		return h, first, message.AtLine(r.line, "%s could be a row, or the numbers of the columns "+
			"as pandas writes them; give --header yes or --header no", message.Quote(bytes.TrimSpace(r.text)))
	case first+1 == len(sm.records):
		return h, first, grid.ErrNoTable
	}
	return header{names: r.cells, line: r.line, doubtful: true}, first + 1, nil
}

// headerAbove looks for names in the records just above the first row.
func (sm *sample) headerAbove(first int) (header, error) {
	row := sm.records[first]
	var above record
	if first > 0 {
		above = sm.records[first-1]
		if first > 1 && sm.isUnitsRow(sm.records[first-2], above) {
			r := sm.records[first-2]
			return header{names: sm.align(r), line: r.line, unitsLine: above.line}, nil
		}
		if names := sm.align(above); names != nil {
			return header{names: names, line: above.line, doubtful: above.numbers > 0}, nil
		}
	}

	// NumPy and gnuplot put the names in a comment.
	for _, r := range slices.Backward(sm.comments) {
		if r.line > row.line || r.line < above.line || !isCommentMark(r.cells[0][0]) {
			continue
		}
		if names := sm.commentNames(r); names != nil {
			return header{names: names, line: r.line, doubtful: true}, nil
		}
		break
	}

	// Between blanks any title has several fields, so there the rows must give cause for doubt.
	tooFewNames := above.filled() > 1 && len(above.cells) < sm.span && above.line == row.line-1
	if tooFewNames && (sm.separator != blanks || sm.mayBeSplit()) {
		orRowNames := ""
		if len(above.cells) == sm.span-1 {
			orRowNames = "; if the first column labels the rows, give it a name"
		}
		return header{}, message.AtLine(above.line, "%d names stand above rows of %d fields%s%s; "+
			"if this is a title, give --header no", len(above.cells), sm.span, widthHint(sm.separator), orRowNames)
	}
	if sm.looksSplit() {
		return header{}, message.AtLine(row.line, "numbers seem to be cut in two%s; "+
			"if there are %d columns, give --header no", widthHint(sm.separator), sm.span)
	}
	return header{}, nil
}

// wideGap is what parts aligned names that have spaces in them.
var wideGap = regexp.MustCompile(`\s\s+|\t`)

// align returns the cells of r as one name a column, or nil if they do not fit.
func (sm *sample) align(r record) [][]byte {
	names := r.cells
	if sm.separator == blanks && len(names) > sm.width {
		if bytes.HasSuffix(names[0], []byte(":")) { // "Data: y x"
			names = names[1:]
		} else {
			names = bytes.Split(wideGap.ReplaceAll(bytes.TrimSpace(r.text), []byte("\t")), []byte("\t"))
		}
		if len(names) != sm.width {
			return nil
		}
	}
	if len(names) == sm.span-1 && sm.hasRowNames(r) {
		names = slices.Insert(slices.Clone(names), 0, nil)
	}
	// A spreadsheet pads a title to the width of the table.
	isTitle := r.filled() == 1 && len(r.cells[0]) > 0 && len(sm.numeric) > 1 && len(r.cells) == len(names)
	if len(names) < sm.span || isTitle {
		return nil
	}
	return names
}

// hasRowNames reports whether the first column could be the labels that R
// writes, without a name, under the header r: words, or different whole numbers.
func (sm *sample) hasRowNames(r record) bool {
	quoted := bytes.ContainsRune(r.text, '"')
	if len(r.cells) < 2 && !quoted {
		return false
	}
	if !bytes.HasPrefix(sm.rows[0].text, []byte(`"`)) && sm.explainsExtraField() {
		return false
	}
	seen := map[int]bool{}
	for i, row := range sm.rows {
		n, err := strconv.Atoi(string(row.cells[0]))
		switch {
		case row.classes[sm.span-1] == emptyCell:
			return false
		case !slices.Contains(sm.numeric, 0):
		case err != nil || seen[n] || !quoted && i == 0 && n > 1:
			return false
		}
		seen[n] = true
	}
	return true
}

// explainsExtraField reports whether the rows could have a field more than the
// header for another reason than row names: a doubled tab, or a number cut in two.
func (sm *sample) explainsExtraField() bool {
	for column := 1; column < sm.span && sm.separator == '\t'; column++ {
		if !slices.ContainsFunc(sm.rows, func(r record) bool { return r.classes[column] != emptyCell }) {
			return true
		}
	}
	return sm.looksSplit() || sm.separator == ',' && slices.Contains(sm.numeric, 0) && sm.mayBeSplit()
}

// commentNames returns the names in a comment, if it has one for each column.
func (sm *sample) commentNames(r record) [][]byte {
	names := slices.Clone(r.cells)
	bare := bytes.TrimLeft(names[0], "#% ")
	switch {
	case r.text[0] == '"': // a sheet's "# of rooms"
	case sm.separator == blanks && len(bare) == 0:
		names = names[1:]
	case sm.separator == blanks || names[0][0] == '#' && len(bare) > 0: // but "% fat" is a name
		names[0] = bare
	}
	named := cells.Count(names, func(name []byte) bool { return len(name) > 0 })
	if r.numbers > 0 || len(names) != sm.width || named < sm.span {
		return nil
	}
	return names
}

// isFullHeader reports whether r is words that name every numeric column, but
// perhaps the first.
func (sm *sample) isFullHeader(r record) bool {
	names := sm.align(r)
	return r.numbers == 0 && r.words > 0 && names != nil &&
		!slices.ContainsFunc(sm.numeric, func(column int) bool { return column > 0 && len(names[column]) == 0 })
}

// isUnitsRow reports whether units is a row of units under the header names. The
// alternative is that it is the header itself, under a title.
func (sm *sample) isUnitsRow(names, units record) bool {
	if !sm.isFullHeader(names) || units.numbers > 0 {
		return false
	}
	known := cells.Count(units.cells, cells.UnitPattern.Match)
	// A title seldom has a separator for each of three or more columns by chance.
	unlikeTitle := names.filled() > 2 && names.line == units.line-1
	if 2*known >= units.filled() {
		return true
	}
	return sm.separator != blanks && (known > 0 && unlikeTitle || !sm.isFullHeader(units))
}
