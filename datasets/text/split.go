package text

import (
	"bytes"
	"regexp"
	"slices"

	"github.com/descent/descent/datasets/cells"
)

// joins reports whether cell i of r and the one before it could be one number
// that the separator has cut in two, as in 200,000 or 2,5 or 200 000.
func (sm *sample) joins(r record, i int) bool {
	if sm.separator != ',' && sm.separator != blanks || r.classes[i-1] != numberCell || r.classes[i] != numberCell {
		return false
	}
	whole := slices.Concat(r.cells[i-1], []byte{sm.separator}, r.cells[i])
	_, grouped := cells.ParseNumber(whole, '.')
	otherMark := sm.separator == ',' && bytes.ContainsRune(r.text, '.')
	return bytes.Contains(r.text, whole) && (grouped || !otherMark && cells.IsNumber(whole))
}

// hasJoin reports whether r has such a pair of cells, whose second matches tail.
func (sm *sample) hasJoin(r record, tail *regexp.Regexp) bool {
	for i := 1; i < len(r.cells); i++ {
		if tail.Match(r.cells[i]) && sm.joins(r, i) {
			return true
		}
	}
	return false
}

var (
	anyTail  = regexp.MustCompile(`^\d`)
	zeroTail = regexp.MustCompile(`^0\d\d\b`) // nobody writes 000 or 050 as a number of its own
)

// mayBeSplit reports whether every row could hold a number that is cut in two.
func (sm *sample) mayBeSplit() bool {
	return !slices.ContainsFunc(sm.rows, func(r record) bool { return !sm.hasJoin(r, anyTail) })
}

// looksSplit reports whether, besides, some row shows that it does.
func (sm *sample) looksSplit() bool {
	return sm.mayBeSplit() && (sm.hasTwoKindsOfComma() ||
		slices.ContainsFunc(sm.rows, func(r record) bool { return sm.hasJoin(r, zeroTail) }))
}

// hasTwoKindsOfComma recognises rows such as "1,5, 2,5".
func (sm *sample) hasTwoKindsOfComma() bool {
	return sm.separator == ',' && !slices.ContainsFunc(sm.rows, func(r record) bool {
		parts := bytes.Split(bytes.TrimSpace(r.text), []byte(", "))
		return len(parts) < 2 || slices.ContainsFunc(parts, func(part []byte) bool { return !cells.IsNumber(part) })
	})
}

// widthHint names the usual reason for a row with too many fields.
func widthHint(separator byte) string {
	switch separator {
	case ',':
		return " (a number or a text with a comma in it needs quotes)"
	case blanks:
		return " (a number or a text with a space in it needs quotes)"
	case '\t':
		return " (two tabs in a row enclose an empty field)"
	}
	return ""
}
