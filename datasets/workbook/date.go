package workbook

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"time"
)

// Styles tells a date from a number, which a workbook stores alike.
type Styles struct {
	Formats  []int // the number format of each style
	From1904 bool  // dates count their days from 1904, not from 1900

	defined map[int]bool // whether each format that the file spells out shows a date
}

// literals are the parts of a number format that are not placeholders: quoted
// and escaped text, padding, and colours or conditions in brackets.
var literals = regexp.MustCompile(`"[^"]*"|[\\_*].|\[[^\]]*\]`)

// Define records a format such as "d-mmm".
func (s *Styles) Define(id int, code string) {
	if s.defined == nil {
		s.defined = map[int]bool{}
	}
	placeholders := strings.ToLower(literals.ReplaceAllString(code, ""))
	s.defined[id] = strings.ContainsAny(placeholders, "ymdhs") && !strings.ContainsAny(placeholders, "#?") &&
		!strings.HasPrefix(placeholders, "0") && placeholders != "standard"
}

// ShowsDate reports whether a style shows a date or a time.
func (s *Styles) ShowsDate(style int) bool {
	if style < 0 || style >= len(s.Formats) {
		return false
	}
	id := s.Formats[style]
	if isDate, defined := s.defined[id]; defined {
		return isDate
	}
	builtIn := [][2]int{{14, 22}, {27, 36}, {45, 47}, {50, 58}, {71, 81}}
	return slices.ContainsFunc(builtIn, func(span [2]int) bool { return id >= span[0] && id <= span[1] })
}

// Date writes the date that a spreadsheet stores as a number of days.
func (s *Styles) Date(days float64) []byte {
	const afterYear9999, daysTo1904, daysTo1970 = 2958466, 1462, 25569
	layout := time.DateTime
	switch {
	case !(days >= 0 && days < afterYear9999):
		return []byte("#NUM!")
	case days < 1:
		layout = time.TimeOnly
	case days == math.Floor(days):
		layout = time.DateOnly
	}
	if s.From1904 {
		days += daysTo1904
	} else if days < 60 { // Excel counts a 29 February 1900
		days++
	}
	seconds := math.Round((days - daysTo1970) * 24 * 60 * 60)
	return time.Unix(int64(seconds), 0).UTC().AppendFormat(nil, layout)
}
