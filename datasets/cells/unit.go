package cells

import (
	"bytes"
	"fmt"
	"math"
	"regexp"
	"slices"
	"unicode"

	"github.com/descent/descent/datasets/message"
)

// sign is the percent or currency sign of the number in a row.
type sign struct {
	symbol    rune
	row, line uint32
}

// SymbolOf returns the percent or currency sign in a cell, or 0.
func SymbolOf(cell []byte) rune {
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

// unitFault describes a column whose numbers are not all in one unit, or returns
// nil. A currency sign on some rows only is how accounts are written.
func (c *Column) unitFault() *message.LineError {
	if len(c.signs) == 0 {
		return nil
	}
	first := slices.MinFunc(c.signs, func(a, b sign) int { return int(a.row) - int(b.row) })
	unsigned := Count(c.Values, func(v float64) bool { return v != 0 && !math.IsNaN(v) }) // 0 is 0%
	for _, s := range c.signs {
		if s.symbol != first.symbol {
			cause := fmt.Sprintf("this number is in %c and the one on line %d in %c; write them in one unit, %s",
				s.symbol, first.line, first.symbol, orLeaveOut)
			return &message.LineError{Line: int(s.line), Cause: cause}
		}
		if c.Values[s.row] != 0 {
			unsigned--
		}
	}
	if first.symbol == '%' && unsigned > 0 {
		const cause = "this number has a % sign and others have none; write it on all or none, " + orLeaveOut
		return &message.LineError{Line: int(first.line), Cause: cause}
	}
	return nil
}

// Count counts the items that match.
func Count[T any](items []T, match func(T) bool) (n int) {
	for _, item := range items {
		if match(item) {
			n++
		}
	}
	return n
}

// UnitPattern matches a cell in brackets, one with a sign such as / or %, or a common unit.
var UnitPattern = regexp.MustCompile(`(?i)^[(\[（]|[/%°²³^µμ\p{Sc}]|` +
	`^(-+|[kcmn]?[gmsl]|in|ft|mi|lbs?|oz|h|min|sec|[kmg]?(w|wh|j|pa|hz|v)|` +
	`pp[mb]|mp[gh]|hp|deg ?[cf]?|usd|eur|gbp|sq\.? ?ft|m[23]|yrs?|` +
	`(year|month|day|hour|minute|second|dollar|euro|met(er|re)|pound|room|unit)s|inches|feet|count|percent)$`)

var (
	// numberWithAffixes parts a cell into what stands before and after its digits, less any brackets.
	numberWithAffixes = regexp.MustCompile(
		`^(?:array)?[\[({ ]*([^\d\[({]{0,4}?) ?[-+]?\.?\d[\d.,]*(?:[eE][-+]?\d+)? ?(.{0,8}?)[\])},; ]*$`)
	amountAffix = regexp.MustCompile(`(?i)\p{Sc}|^(usd|eur|gbp|chf|inr|rs\.?|kr\.?|zł)$`)
	scaleSuffix = regexp.MustCompile(`(?i)^(k|mn|bn|mio\.?|万|元)$`)
)

// isQuantity reports whether a word is such as 200k, R$ 200, 5 kg or the "2],"
// that ends a pasted list, and not a label such as Q1 or 2nd.
func isQuantity(cell []byte) bool {
	parts := numberWithAffixes.FindSubmatch(cell)
	if parts == nil {
		return false
	}
	before, after := parts[1], parts[2]
	if amountAffix.Match(before) {
		return true
	}
	isUnit := !bytes.ContainsAny(after, "/-") && UnitPattern.Match(after) // 1/2 and 5-9 are labels
	return len(before) == 0 && (len(after) == 0 || isUnit || amountAffix.Match(after) || scaleSuffix.Match(after))
}
