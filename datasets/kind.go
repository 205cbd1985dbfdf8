package datasets

import (
	"bytes"
	"fmt"
)

// kind goes by the majority, so that a stray word never turns numbers into text.
// Words that were meant as numbers count as numbers, to be refused and not left out.
func (c *cells) kind() Kind {
	switch {
	case c.isMostly(isMeantAsNumber):
		return Number
	case c.shareOfWords(datePattern.Match) > 0.5:
		return Date
	}
	return Text
}

// isMostly reports whether half of the values are numbers, or words that match.
func (c *cells) isMostly(match func([]byte) bool) bool {
	numbers, words := float64(c.numbers()), float64(len(c.words))
	return words <= numbers || 2*(numbers+words*c.shareOfWords(match)) >= numbers+words
}

// shareOfWords estimates the fraction of words that match, from an even spread of them.
func (c *cells) shareOfWords(match func([]byte) bool) float64 {
	n := min(len(c.words), 51)
	matches := 0
	for i := range n {
		if match(c.spelling(i * len(c.words) / n)) {
			matches++
		}
	}
	return float64(matches) / float64(n)
}

// isMeantAsNumber reports whether a word is a number with the other decimal
// mark, an infinity, or a number beside bytes that are not valid text.
func isMeantAsNumber(cell []byte) bool {
	valid := bytes.ReplaceAll(bytes.ToValidUTF8(cell, nil), []byte("\uFFFD"), nil)
	return isNumber(valid) || isInfinite(cell)
}

// strayError describes the first word in a numeric column.
func (c *Column) strayError(position int) error {
	cell := c.spelling(0)
	cause := "is not a number; correct it, " + orLeaveOut
	switch {
	case isInfinite(cell):
		cause = "is infinite; correct it, or write NA to drop the row"
	case isGarbled(cell):
		cause = "has bytes that are not valid text; give --encoding, such as windows-1252 or gbk"
	case isNumber(cell):
		cause = "does not have the decimal mark that the file is read with; correct it, or give --decimal"
	}
	return c.cellError(c.words[0].line, position, quote(string(cell))+" "+cause)
}

const orLeaveOut = "or leave the column out with --x and --y"

func (c *Column) cellError(line uint32, position int, cause string) error {
	return fmt.Errorf("line %d, column %d (%s): %s", line, position, quote(c.Name), cause)
}
