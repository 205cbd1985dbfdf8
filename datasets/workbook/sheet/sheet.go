// Package sheet holds what the two Excel formats have in common: sheets, cells and date formats.
package sheet

import (
	"math"
	"regexp"
	"strings"
	"time"
)

// Sheet is one sheet of a workbook.
type Sheet struct {
	Name   string
	Hidden bool
	// Cells visits the cells that are not blank, row by row. Their text is valid only during the visit.
	Cells func(visit func(Cell) error) error
}

// Cell is a cell that is not blank. Rows and columns count from 0.
type Cell struct {
	Row, Column int
	IsNumber    bool
	Text        []byte // a number as Go writes it, a date as 2024-01-31, TRUE or FALSE, or an error such as #DIV/0!
}

// Formats says which number formats show a date. It holds those that the file spells out.
type Formats map[int]bool

// literals are the parts of a number format that are not placeholders: quoted
// and escaped text, padding, and colours or conditions in brackets.
var literals = regexp.MustCompile(`"[^"]*"|[\\_*].|\[[^\]]*\]`)

// Define records a format such as "d-mmm".
func (f Formats) Define(id int, code string) {
	placeholders := strings.ToLower(literals.ReplaceAllString(code, ""))
	f[id] = strings.ContainsAny(placeholders, "ymdhs") && !strings.ContainsAny(placeholders, "#?") &&
		!strings.HasPrefix(placeholders, "0") && placeholders != "standard"
}

// IsDate reports whether a format shows a date or a time.
func (f Formats) IsDate(id int) bool {
	if isDate, defined := f[id]; defined {
		return isDate
	}
	for _, builtIn := range [][2]int{{14, 22}, {27, 36}, {45, 47}, {50, 58}, {71, 81}} {
		if id >= builtIn[0] && id <= builtIn[1] {
			return true
		}
	}
	return false
}

// Date writes the date that a spreadsheet stores as a number of days from 1900, or from 1904.
func Date(days float64, from1904 bool) []byte {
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
	if from1904 {
		days += daysTo1904
	} else if days < 60 { // Excel counts a 29 February 1900
		days++
	}
	seconds := math.Round((days - daysTo1970) * 24 * 60 * 60)
	return time.Unix(int64(seconds), 0).UTC().AppendFormat(nil, layout)
}
