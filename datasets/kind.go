package datasets

import (
	"bytes"
	"fmt"
)

// kind goes by the majority, so that a stray word never turns numbers into text.
// Words that were meant as numbers count as numbers, to be refused and not left out.
func (c *cells) kind() Kind {
	if len(c.words) <= c.numbers() {
		return Number
	}
	numbers := float64(c.numbers()) + float64(len(c.words))*c.shareOfWords(isMeantAsNumber)
	switch {
	case 2*numbers >= float64(c.numbers()+len(c.words)):
		return Number
	case c.shareOfWords(datePattern.Match) > 0.5:
		return Date
	}
	return Text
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
	cause := "is not a number; correct it, or leave the column out with --x and --y"
	switch {
	case isInfinite(cell):
		cause = "is infinite; correct it, or write NA to drop the row"
	case isGarbled(cell):
		cause = "has bytes that are not valid text; give --encoding, such as windows-1252 or gbk"
	case isNumber(cell):
		cause = "does not have the decimal mark that the file is read with; correct it, or give --decimal"
	}
	return fmt.Errorf("line %d, column %d (%s): %s %s", c.words[0].line, position, quote(c.Name), quote(string(cell)), cause)
}
