package cells

import (
	"bytes"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// Undecided stands for the decimal mark until the file has shown which it uses.
const Undecided byte = 0

// IsMissing reports whether a cell is one of the ways to write "no value".
func IsMissing(cell []byte) bool {
	if len(bytes.TrimLeft(cell, "*")) == 0 {
		return true
	}
	var lower [len("#getting_data")]byte
	if len(cell) > len(lower) {
		return false
	}
	for i, b := range cell {
		lower[i] = Lower(b)
	}
	switch string(lower[:len(cell)]) {
	case "na", "n/a", "<na>", "nan", "-nan", "null", "?", "#n/a", "#div/0!", "#value!", "#ref!",
		"#name?", "#num!", "#null!", "#spill!", "#calc!", "#getting_data", "#error!":
		return true
	}
	return false
}

// ParseNumber reads a finite number as people write it: 1.5e3, $1,500.00, −1 500,
// (1500) or 15%. While the mark is undecided, it reads only what both would read alike.
func ParseNumber(cell []byte, mark byte) (float64, bool) {
	if mark == Undecided {
		if bytes.ContainsAny(asciiForm(cell), ".,") {
			return 0, false
		}
		mark = '.'
	}
	if v, end := ScanDecimal(cell, 0, mark); end == len(cell) && !math.IsNaN(v) {
		return v, true
	}
	if len(cell) == 0 || Lower(cell[0])-'a' < 26 { // so most text skips the slow part
		return 0, false
	}
	body, sign, percent := stripSigns(asciiForm(cell))
	if string(body) == "-" && SymbolOf(cell) != 0 && !percent { // how accounts write zero
		return 0, true
	}
	plain := appendUngrouped(make([]byte, 0, 32), body, mark)
	if percent {
		plain = append(plain, "e-2"...) // dividing by 100 would round twice
	}
	if len(plain) == 0 { // strconv would refuse it too, but slowly
		return 0, false
	}
	v, err := strconv.ParseFloat(string(plain), 64)
	return sign * v, err == nil
}

// IsNumber reports whether a cell is a number with either decimal mark.
func IsNumber(cell []byte) bool {
	if _, ok := ParseNumber(cell, '.'); ok {
		return true
	}
	_, ok := ParseNumber(cell, ',')
	return ok
}

// asciiForm replaces typographic and full-width characters by plain ones, and
// every currency sign by $.
func asciiForm(cell []byte) []byte {
	if !slices.ContainsFunc(cell, func(b byte) bool { return b >= utf8.RuneSelf }) {
		return cell
	}
	return bytes.Map(func(r rune) rune {
		switch {
		case r == '−' || r == '–':
			return '-'
		case r == '’':
			return '\''
		case unicode.IsSpace(r):
			return ' '
		case unicode.Is(unicode.Sc, r):
			return '$'
		case unicode.Is(unicode.Cf, r):
			return -1
		}
		if narrow := width.LookupRune(r).Narrow(); narrow != 0 {
			return narrow
		}
		return r
	}, cell)
}

// stripSigns takes off what may stand around a number.
func stripSigns(cell []byte) (body []byte, sign float64, percent bool) {
	const padding = " $"
	body, sign = bytes.Trim(cell, padding), 1
	switch last := len(body) - 1; {
	case last < 1:
	case body[0] == '(' && body[last] == ')':
		body, sign = body[1:last], -1
	case body[0] == '-':
		body, sign = body[1:], -1
	case body[0] == '+':
		body = body[1:]
	case body[last] == '-' && IsDigit(body[last-1]): // but 5.- is a price, not −5
		body, sign = body[:last], -1
	}
	body, percent = bytes.CutSuffix(body, []byte("%"))
	return bytes.Trim(body, padding), sign, percent
}

// appendUngrouped appends an unsigned number as strconv wants it, without
// thousands separators and with a point. It returns nil if body is not one.
func appendUngrouped(plain, body []byte, mark byte) []byte {
	group := leadingDigits(body)
	plain, body = append(plain, body[:group]...), body[group:]
	if len(body) > 0 && body[0] != mark && strings.IndexByte(",. '", body[0]) >= 0 {
		if group == 0 || group > 3 || plain[0] == '0' {
			return nil
		}
		for separator := body[0]; len(body) > 0 && body[0] == separator; body = body[1+group:] {
			group = leadingDigits(body[1:])
			if indian := group == 2 && separator == ','; group != 3 && !indian { // 12,34,567
				return nil
			}
			plain = append(plain, body[1:1+group]...)
		}
		if group != 3 {
			return nil
		}
	}
	if len(body) > 0 && body[0] == mark {
		group = leadingDigits(body[1:])
		plain, body = append(append(plain, '.'), body[1:1+group]...), body[1+group:]
	}
	if len(body) > 0 && (body[0]|0x20 != 'e' || len(bytes.TrimLeft(body[1:], "+-0123456789")) > 0) {
		return nil
	}
	return append(plain, body...)
}

func leadingDigits(text []byte) (n int) {
	for n < len(text) && IsDigit(text[n]) {
		n++
	}
	return n
}

// IsDigit reports whether b is one of 0 to 9.
func IsDigit(b byte) bool { return b-'0' <= 9 }

// Lower returns the lower case of an ASCII letter, and any other byte as it is.
func Lower(b byte) byte {
	if b >= 'A' && b <= 'Z' {
		return b + 'a' - 'A'
	}
	return b
}

// isInfinite reports whether a cell spells infinity, or a number too large to hold.
func isInfinite(cell []byte) bool {
	v, _ := strconv.ParseFloat(strings.Replace(string(asciiForm(cell)), "∞", "inf", 1), 64)
	return math.IsInf(v, 0)
}

// FormatNumber writes v exactly, with an exponent only where that is much shorter.
func FormatNumber(v float64) string {
	if size := math.Abs(v); size != 0 && (size < 1e-5 || size >= 1e15) {
		return strconv.FormatFloat(v, 'g', -1, 64)
	}
	return strconv.FormatFloat(v, 'f', -1, 64)
}
