package cells

import (
	"bytes"
	"unicode/utf8"

	"github.com/descent/descent/datasets/message"
)

// Kind says what most cells of a column hold.
type Kind int

// The kinds of column.
const (
	Number Kind = iota
	Text
	Date
)

func (k Kind) String() string { return [...]string{"number", "text", "date"}[k] }

// Uncalculated is the word that stands for a workbook's formula with no saved value.
const Uncalculated = "=FORMULA()"

// Kind goes by the majority, so that a stray word never turns numbers into text.
// Words that were meant as numbers count as numbers, to be refused and not left out.
func (c *Column) Kind() Kind {
	switch {
	case c.isMostly(IsMeantAsNumber):
		return Number
	case c.shareOfWords(LooksLikeDate) > 0.5:
		return Date
	}
	return Text
}

// isMostly reports whether half of the values are numbers, or words that match.
func (c *Column) isMostly(match func([]byte) bool) bool {
	numbers, words := float64(c.Numbers()), float64(len(c.words))
	return words <= numbers || 2*(numbers+words*c.shareOfWords(match)) >= numbers+words
}

// shareOfWords estimates the fraction of words that match, from an even spread of them.
func (c *Column) shareOfWords(match func([]byte) bool) float64 {
	n := min(len(c.words), 51)
	matches := 0
	for i := range n {
		if match(c.Word(i * len(c.words) / n)) {
			matches++
		}
	}
	return float64(matches) / float64(n)
}

// IsMeantAsNumber reports whether a word is a number with the other decimal mark,
// an infinity, a formula, or a number beside bytes that are not valid text.
func IsMeantAsNumber(cell []byte) bool {
	valid := bytes.ReplaceAll(bytes.ToValidUTF8(cell, nil), []byte("\uFFFD"), nil)
	return IsNumber(valid) || isInfinite(cell) || string(cell) == Uncalculated
}

// IsGarbled reports whether text has bytes that its encoding does not allow,
// which a decoder has either let through or replaced.
func IsGarbled(text []byte) bool {
	return !utf8.Valid(text) || bytes.Contains(text, []byte("\uFFFD"))
}

// HasGarbledWord reports whether any word [IsGarbled].
func (c *Column) HasGarbledWord() bool { return IsGarbled(c.text) }

// Fault says why the column cannot be used as the numbers that it seems to hold, or is nil.
func (c *Column) Fault() *message.LineError {
	switch kind := c.Kind(); {
	case kind == Text && c.isMostly(isQuantity):
		return c.wordFault(0, "is not a plain number, so this column cannot be the target; "+
			"remove what stands around the numbers, or choose the target with --y")
	case kind != Number:
		return nil
	case len(c.words) == 0:
		return c.unitFault()
	}
	switch stray := c.Word(0); {
	case string(stray) == Uncalculated:
		return &message.LineError{Line: c.Line(0), Cause: "the column holds formulas with no saved values; " +
			"open the workbook in a spreadsheet and save it again, " + orLeaveOut}
	case isInfinite(stray):
		return c.wordFault(0, "is infinite; correct it, or write NA to drop the row")
	case IsGarbled(stray):
		return c.wordFault(0, "has bytes that are not valid text; give --encoding, such as windows-1252 or gbk")
	case IsNumber(stray):
		return c.wordFault(0, "does not have the decimal mark that the file is read with; "+
			"correct it, or give --decimal")
	}
	return c.wordFault(0, "is not a number; correct it, "+orLeaveOut)
}

const orLeaveOut = "or leave the column out with --drop"

func (c *Column) wordFault(w int, cause string) *message.LineError {
	return &message.LineError{Line: c.Line(w), Cause: message.Quote(c.Word(w)) + " " + cause}
}
