package cells

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/descent/descent/datasets/message"
)

// datePattern matches the start of a date or a time of day. It decides only the kind of a column, never a value.
var datePattern = regexp.MustCompile(`(?i)^(` +
	`\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}\b|\d{4}-\d\d-\d\dT|` + // 2024-01-31, 31.1.24
	`\d{4}[-/]\d\d?$|\d\d?[-/]\d{4}$|` + // 2024-01
	`\d+:\d\d|\d+[年月时時년]|` +
	`(\w+,? )?(\d{1,4}[-/. ]+)?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)` +
	`(uary|ruary|ch|il|e|y|ust|tember|ober|ember)?[-/., ]+\d|\d\d?-[a-z]{3}$)`)

// LooksLikeDate reports whether a cell starts as a date or a time of day does.
func LooksLikeDate(cell []byte) bool { return datePattern.Match(cell) }

var (
	plainDates = []string{
		"2006-1-2", "2006/1/2", "2006.1.2", "2006-1", "2006/1", "1/2006", "1-2006", "2006年1月2日", "2006年1月",
		"2 Jan 2006", "2-Jan-2006", "2-Jan-06", "2 Jan 06", "2/Jan/2006", "Jan 2 2006", "Jan-2-2006", "2006-Jan-2",
		"Jan 2006", "Jan-2006", "Jan-06", "2006-Jan", "2006 Jan", "2 January 2006", "January 2 2006", "January 2006",
		"Mon 2 Jan 2006", "Mon Jan 2 2006", "Monday 2 January 2006", "Monday January 2 2006",
	}
	orderedDates = map[string][]string{
		"dmy": {"2/1/2006", "2-1-2006", "2.1.2006", "2/1/06", "2-1-06", "2.1.06"},
		"mdy": {"1/2/2006", "1-2-2006", "1/2/06", "1-2-06"}, // nobody writes the month first between points
		"ymd": {"06/01/02", "06-01-02"},
	}
	clocks = []string{
		"", " 15:04:05", " 15:04", "T15:04:05", "T15:04", " 3:04:05 PM", " 3:04 PM", " 3:04PM",
		"T15:04:05Z07:00", " 15:04:05Z07:00", "T15:04:05Z0700", " 15:04:05 Z0700", " 15:04:05Z07", " 15:04:05 UTC",
	}
)

// DateReader reads dates in one order: "dmy", "mdy" or "ymd". It is not for concurrent use.
type DateReader struct {
	layouts []string // the latest to have served comes first
}

// NewDateReader returns a reader of dates in an order, and of those that need none.
func NewDateReader(order string) *DateReader {
	r := &DateReader{}
	for _, clock := range clocks {
		for _, day := range slices.Concat(plainDates, orderedDates[order]) {
			r.layouts = append(r.layouts, day+clock)
		}
	}
	return r
}

// Seconds returns a date in seconds since 1970. One with no time zone is taken as UTC.
func (r *DateReader) Seconds(date string) (float64, bool) {
	date = strings.ToUpper(strings.ReplaceAll(date, ", ", " "))
	for i, layout := range r.layouts {
		t, err := time.Parse(layout, date)
		if err != nil {
			continue
		}
		copy(r.layouts[1:], r.layouts[:i])
		r.layouts[0] = layout
		if t.Year() >= 2050 && !strings.Contains(layout, "2006") {
			t = t.AddDate(-100, 0, 0)
		}
		return float64(t.Unix()) + float64(t.Nanosecond())/1e9, true
	}
	return 0, false
}

// FormatDate writes seconds since 1970 as 2024-01-31, with the time of day unless that is midnight.
func FormatDate(seconds float64) string {
	date := time.UnixMilli(int64(math.Round(1000 * seconds))).UTC()
	return strings.TrimSuffix(date.Format("2006-01-02 15:04:05.999"), " 00:00:00")
}

// Dates returns each row's date in seconds since 1970, and the order that the column has. If no
// order is given, it fails unless those that fit every date agree on all of them.
func (c *Column) Dates(given string) (seconds []float64, order string, fault *message.LineError) {
	for _, candidate := range strings.Fields(cmp.Or(given, "dmy mdy ymd")) {
		read, misfit := c.datesIn(candidate)
		switch {
		case misfit != nil && (fault == nil || misfit.Line > fault.Line):
			fault = misfit // the order that gets furthest is likely the one meant
		case misfit != nil:
		case seconds == nil:
			seconds, order = read, candidate
		default:
			for row, w := range c.AllWords() {
				if read[row] != seconds[row] {
					return nil, "", c.wordFault(w, fmt.Sprintf("could be %s or %s; give --dates %s or --dates %s",
						FormatDate(seconds[row]), FormatDate(read[row]), order, candidate))
				}
			}
			order = "" // so a typed 1/2/2024 would be a guess
		}
	}
	if seconds == nil {
		return nil, "", fault
	}
	return seconds, order, nil
}

func (c *Column) datesIn(order string) ([]float64, *message.LineError) {
	const advice = "cannot be read as a date; write it as 2024-01-31, " + orLeaveOut
	reader, seconds := NewDateReader(order), slices.Clone(c.Values)
	for row, v := range c.Values {
		if !math.IsNaN(v) {
			return nil, &message.LineError{Line: c.lineOf(row), Cause: message.Quote(FormatNumber(v)) + " " + advice}
		}
	}
	for row, w := range c.AllWords() {
		date, ok := reader.Seconds(string(c.Word(w)))
		if !ok {
			return nil, c.wordFault(w, advice)
		}
		seconds[row] = date
	}
	return seconds, nil
}

// lineOf counts the line of a number, which keeps none, from the next word, or else from the last.
func (c *Column) lineOf(row int) (line int) {
	for near, w := range c.AllWords() {
		line = c.Line(w) + row - near
		if near > row {
			break
		}
	}
	return line
}
