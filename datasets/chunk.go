package datasets

import (
	"bytes"
	"math"
	"strings"
)

// chunk is the rows of one block of text. Chunks are parsed side by side, each
// counting its lines from 1, and are then added to the draft in order.
type chunk struct {
	scanner
	columns []cells
	skipped
}

// skipped tallies the lines among the rows that are not rows.
type skipped struct {
	emptyRows int
	gaps      []int // the rows that have empty ones before them
	remarks   int   // comments, and lines of text
	firstLine int   // of the remarks
}

func (k *skipped) addGap(row int) {
	if len(k.gaps) == 0 || k.gaps[len(k.gaps)-1] != row {
		k.gaps = append(k.gaps, row)
	}
}

func (k *skipped) addRemarks(n, line int) {
	if k.remarks == 0 {
		k.firstLine = line
	}
	k.remarks += n
}

// parse fills c from text, and reuses its memory.
func (c *chunk) parse(text []byte, lay *layout, mark byte) {
	if c.columns == nil {
		c.columns = make([]cells, lay.width)
	}
	for i := range c.columns {
		c.columns[i].reset()
	}
	c.scanner = scanner{text: text, separator: lay.separator, mark: mark, fields: c.fields}
	c.skipped = skipped{}

	for c.next() {
		fits := len(c.fields) >= lay.minWidth && (len(c.fields) <= lay.width || c.isEmptyFrom(lay.width))
		switch {
		case c.isEmpty():
			c.emptyRows++
			c.addGap(len(c.columns[0].values))
		case c.isComment(), !fits && c.isProse():
			c.addRemarks(1, c.line)
		case !fits:
			c.err = c.raggedError(lay)
			return
		default:
			c.addRow()
		}
	}
}

func (c *chunk) addRow() {
	for i := range c.columns {
		column := &c.columns[i]
		if i >= len(c.fields) {
			column.addMissing()
		} else if f := &c.fields[i]; !math.IsNaN(f.value) {
			column.addNumber(f.value)
		} else {
			column.add(c.cell(*f), c.line, c.mark)
		}
	}
}

// isProse reports whether the current record is a line of text, such as a footer,
// and not a row that was typed wrongly.
func (c *chunk) isProse() bool {
	first := c.cell(c.fields[0])
	if c.separator == blanks && bytes.HasSuffix(first, []byte(":")) { // "Source: survey of 2020"
		return true
	}
	return !c.hasNumber() && len(first) > 0 && strings.IndexByte("+-.0123456789", first[0]) < 0
}

func (c *chunk) raggedError(lay *layout) error {
	hint := ""
	switch {
	case lay.separator == blanks:
		hint = " (between blanks, a missing value needs NA and a text with spaces needs quotes)"
	case len(c.fields) > lay.width:
		hint = widthHint(lay.separator)
	}
	return lineErrorf(c.line, "%s, where the table has %d%s", count(len(c.fields), "field"), lay.width, hint)
}
