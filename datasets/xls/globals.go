package xls

import (
	"regexp"
	"strings"
)

// readGlobals reads the records that the sheets share.
func (w *Workbook) readGlobals() error {
	const biff8, worksheet = 0x0600, 0
	r := &reader{rest: w.stream}
	if kind := r.next(); kind&0xFF != recBOF&0xFF {
		return ErrDamaged
	} else if kind != recBOF || r.int(2) != biff8 {
		return ErrOld
	}

	var styleFormats []int
	customDates := map[int]bool{}
	for kind := r.next(); kind != recEOF && !r.damaged; kind = r.next() {
		switch kind {
		case recFilePass:
			return ErrEncrypted
		case recDate1904:
			w.From1904 = r.int(2) == 1
		case recFormat:
			format := r.int(2)
			customDates[format] = IsDateFormat(r.text(2))
		case recXF:
			r.skip(2) // the font
			styleFormats = append(styleFormats, r.int(2))
		case recBoundSheet:
			offset, _, sheetType := r.int(4), r.int(1), r.int(1)
			if name := r.text(1); sheetType == worksheet {
				w.sheets = append(w.sheets, sheet{name, offset})
			}
		case recSST:
			r.skip(4) // how often the strings are used
			// Some writers overstate the count, so the records decide where the strings end.
			for n := r.uint(4); n > 0 && !r.damaged && r.hasMore(); n-- {
				w.strings = append(w.strings, r.text(2))
			}
		}
	}
	if r.damaged {
		return ErrDamaged
	}
	for _, format := range styleFormats {
		isDate, custom := customDates[format]
		w.dateStyles = append(w.dateStyles, isDate || !custom && isBuiltinDate(format))
	}
	return nil
}

// isBuiltinDate knows the formats that Excel does not write into the file.
func isBuiltinDate(format int) bool {
	for _, span := range [][2]int{{14, 22}, {27, 36}, {45, 47}, {50, 58}, {71, 81}} {
		if format >= span[0] && format <= span[1] {
			return true
		}
	}
	return false
}

// literals are the parts of a number format that are not placeholders: quoted
// and escaped text, padding, and colours or conditions in brackets.
var literals = regexp.MustCompile(`"[^"]*"|[\\_*].|\[[^\]]*\]`)

// IsDateFormat reports whether a format such as "d-mmm" shows a date or a time.
func IsDateFormat(format string) bool {
	placeholders := strings.ToLower(literals.ReplaceAllString(format, ""))
	return strings.ContainsAny(placeholders, "ymdhs") && !strings.ContainsAny(placeholders, "#?") &&
		!strings.HasPrefix(placeholders, "0") && placeholders != "standard"
}
