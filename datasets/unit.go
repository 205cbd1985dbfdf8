package datasets

import (
	"bytes"
	"fmt"
	"math"
	"regexp"
	"slices"
	"unicode"
)

// sign is the percent or currency sign of the number in a row.
type sign struct {
	symbol    rune
	row, line uint32
}

// symbolOf returns the percent or currency sign in a cell, or 0.
func symbolOf(cell []byte) rune {
	for _, r := range string(cell) {
		switch {
		case r == '%' || r == '％':
			return '%'
		case r == '$' || r > unicode.MaxASCII && unicode.Is(unicode.Sc, r):
			return r
		}
	}
	return 0
}

// unitError describes a column whose numbers are not all in one unit, or returns
// nil. A currency sign on some rows only is how accounts are written.
func (c *Column) unitError(position int) error {
	if len(c.signs) == 0 {
		return nil
	}
	first := slices.MinFunc(c.signs, func(a, b sign) int { return int(a.row) - int(b.row) })
	unsigned := countFunc(c.values, func(v float64) bool { return v != 0 && !math.IsNaN(v) }) // 0 is 0%
	for _, s := range c.signs {
		if s.symbol != first.symbol {
			return c.cellError(s.line, position, fmt.Sprintf("this number is in %c and the one on line %d in %c; write them in one unit, %s",
				s.symbol, first.line, first.symbol, orLeaveOut))
		}
		if c.values[s.row] != 0 {
			unsigned--
		}
	}
	if first.symbol == '%' && unsigned > 0 {
		return c.cellError(first.line, position, "this number has a % sign and others have none; write it on all or none, "+orLeaveOut)
	}
	return nil
}

var (
	// numberWithAffixes parts a cell into what stands before and after its digits, less any brackets.
	numberWithAffixes = regexp.MustCompile(`^(?:array)?[\[({ ]*([^\d\[({]{0,4}?) ?[-+]?\.?\d[\d.,]*(?:[eE][-+]?\d+)? ?(.{0,8}?)[\])},; ]*$`)
	amountAffix       = regexp.MustCompile(`(?i)\p{Sc}|^(usd|eur|gbp|chf|inr|rs\.?|kr\.?|zł)$`)
	scaleSuffix       = regexp.MustCompile(`(?i)^(k|mn|bn|mio\.?|万|元)$`)
)

// isDressedNumber reports whether a word is a quantity, such as 200k, R$ 200, 5 kg
// or the "2]," that ends a pasted list, and not a label such as Q1 or 2nd.
func isDressedNumber(cell []byte) bool {
	parts := numberWithAffixes.FindSubmatch(cell)
	if parts == nil {
		return false
	}
	before, after := parts[1], parts[2]
	if amountAffix.Match(before) {
		return true
	}
	isUnit := !bytes.ContainsAny(after, "/-") && unitPattern.Match(after) // 1/2 and 5-9 are labels
	return len(before) == 0 && (len(after) == 0 || isUnit || amountAffix.Match(after) || scaleSuffix.Match(after))
}

// dressedError describes a text column that holds quantities, or returns nil.
func (c *Column) dressedError(position int) error {
	if !c.isMostly(isDressedNumber) {
		return nil
	}
	return c.cellError(c.words[0].line, position, quote(string(c.spelling(0)))+
		" is not a plain number, so this column cannot be the target; remove what stands around the numbers, or choose the target with --y")
}
