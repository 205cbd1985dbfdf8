// Package message words the notes and errors of the readers, so that a file's text is safe to show.
package message

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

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

// Fold leaves what matters when a name that was shown is compared with one that is typed.
func Fold(name string) string {
	return strings.Join(strings.Fields(strings.ToLower(norm.NFC.String(Clean(name)))), "")
}

// Quote makes a name or a cell fit for a message: clean, short and in quotes.
func Quote[T string | []byte](s T) string {
	const most = 40
	runes := []rune(Clean(string(s)))
	if len(runes) > most {
		runes = append(runes[:most-1], '…')
	}
	return `"` + string(runes) + `"`
}

// QuoteAll lists the first few names.
func QuoteAll(names []string) string {
	const most = 12
	var quoted []string
	for _, name := range names[:min(len(names), most)] {
		quoted = append(quoted, Quote(name))
	}
	list := strings.Join(quoted, ", ")
	if len(names) > most {
		list += fmt.Sprintf(" and %d more", len(names)-most)
	}
	return list
}

// Count writes "1 row" or "2 rows".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// LineError is a fault at one line of a file.
type LineError struct {
	Line  int
	Cause string
}

func (e *LineError) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Cause) }

// AtLine returns a [LineError].
func AtLine(line int, format string, args ...any) error {
	return &LineError{line, fmt.Sprintf(format, args...)}
}

// Locate puts the name of a file or a sheet before an error.
func Locate(name string, err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok { // its own text has the path, uncleaned
		return fmt.Errorf("%s: %w", Clean(e.Path), e.Err)
	}
	return fmt.Errorf("%s: %w", name, err)
}

// Contain turns a panic into an error. Nobody else could recover it on one of
// our goroutines, and libraries do panic on some damaged files.
func Contain(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("cannot read the file, which may be damaged: %s", Clean(fmt.Sprint(cause)))
		}
	}()
	return work()
}
