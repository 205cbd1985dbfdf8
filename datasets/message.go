package datasets

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"unicode"
	"unicode/utf8"
)

// OptionError is an error for which the command line is at fault, not the data.
type OptionError struct{ Message string }

func (e *OptionError) Error() string { return e.Message }

func optionErrorf(format string, args ...any) error {
	return &OptionError{fmt.Sprintf(format, args...)}
}

// Clean makes text safe to show on one line of a terminal. Line breaks and tabs
// become spaces, marks that reorder text are removed, and invalid bytes and
// control characters, the one that starts an escape sequence among them, become �.
func Clean(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r):
			return unicode.ReplacementChar
		case r == '\uFEFF' || r == '\u200B' || unicode.Is(unicode.Bidi_Control, r):
			return -1
		}
		return r
	}, s)
}

// quote makes a name or a cell fit for a message: clean, short and in quotes.
func quote(s string) string {
	const most = 40
	runes := []rune(Clean(s))
	if len(runes) > most {
		runes = append(runes[:most-1], '…')
	}
	return `"` + string(runes) + `"`
}

// quoteAll lists the first few names.
func quoteAll(names []string) string {
	const most = 12
	var quoted []string
	for _, name := range names[:min(len(names), most)] {
		quoted = append(quoted, quote(name))
	}
	list := strings.Join(quoted, ", ")
	if len(names) > most {
		list += fmt.Sprintf(" and %d more", len(names)-most)
	}
	return list
}

// count writes "1 row" or "2 rows".
func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// isGarbled reports whether text has bytes that its encoding does not allow,
// which a decoder has either let through or replaced.
func isGarbled(text []byte) bool {
	return !utf8.Valid(text) || bytes.Contains(text, []byte("\uFFFD"))
}

// lineError is a fault at one line of a file.
type lineError struct {
	line  int
	cause string
}

func (e *lineError) Error() string { return fmt.Sprintf("line %d: %s", e.line, e.cause) }

func lineErrorf(line int, format string, args ...any) error {
	return &lineError{line, fmt.Sprintf(format, args...)}
}

// locate puts the name of a file or a sheet before an error.
func locate(name string, err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok { // its own text has the path, uncleaned
		return fmt.Errorf("%s: %w", Clean(e.Path), e.Err)
	}
	return fmt.Errorf("%s: %w", name, err)
}
