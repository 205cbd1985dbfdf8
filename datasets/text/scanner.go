package text

import (
	"bytes"
	"math"
	"regexp"
	"slices"

	"github.com/descent/descent/datasets/cells"
	"github.com/descent/descent/datasets/grid"
	"github.com/descent/descent/datasets/message"
)

// blanks is the separator that stands for any run of spaces and tabs.
const blanks byte = ' '

// scanner splits text into records, and records into fields. It converts plain
// numbers as it goes, so that their bytes are looked at only once.
type scanner struct {
	text       []byte
	separator  byte
	mark       byte
	sheetWidth int // see [Options.SheetWidth]

	pos   int // where the next record starts
	lines int // how many lines lie before pos

	// The current record.
	fields      []field
	start, line int

	err     error
	inQuote bool // the text ended inside the record, which more text may complete
}

// field locates a cell in the scanner's text, without its quotes and padding.
type field struct {
	value      float64 // NaN unless the field is a plain number
	start, end int32
	quoted     bool
	escape     byte // what stands before a quote inside it, if it has any
}

// cell returns the text of a field.
func (s *scanner) cell(f field) []byte {
	text := bytes.TrimSpace(s.text[f.start:f.end])
	if f.escape != 0 {
		return bytes.ReplaceAll(text, []byte{f.escape, '"'}, []byte(`"`))
	}
	return text
}

// markOf returns the decimal mark that a field is read with.
func (s *scanner) markOf(f field) byte {
	if s.sheetWidth > 0 && !f.quoted {
		return '.'
	}
	return s.mark
}

// next reads a record. It returns false at the end of the text, or with s.err set.
func (s *scanner) next() bool {
	text, i := s.text, s.pos
	if i >= len(text) {
		return false
	}
	s.fields, s.start, s.line = s.fields[:0], i, s.lines+1
	mark := s.markOf(field{})
	if mark == s.separator { // then it is a decimal mark only between quotes
		mark = cells.Undecided
	}
	for {
		i = s.skipPadding(i)
		if s.separator == blanks && s.endsLine(i) {
			break
		}
		value, end := cells.ScanDecimal(text, i, mark)
		f := field{value: value, start: int32(i), end: int32(end)}
		if !s.endsField(end) {
			f, end = s.scanText(i)
			if s.err != nil {
				return false
			}
		}
		if len(s.fields) < grid.MaxColumns {
			s.fields = append(s.fields, f)
		} else if f.end > f.start {
			s.err = message.AtLine(s.line, "past the limit of 10,000 columns")
			return false
		}
		i = end
		if s.endsLine(i) {
			break
		}
		i++
	}
	for len(s.fields) < s.sheetWidth && i > s.start {
		s.fields = append(s.fields, field{value: math.NaN()})
	}
	if i-s.start > MaxLineBytes {
		s.err = message.AtLine(s.line, "past the limit of 4 MiB in a line")
		return false
	}
	if i+1 < len(text) && text[i] == '\r' && text[i+1] == '\n' {
		i++
	}
	s.pos, s.lines = min(i+1, len(text)), s.lines+1
	return true
}

// scanText reads a field that is not a plain number, and returns where it ends.
func (s *scanner) scanText(start int) (f field, end int) {
	// A comment may quote freely.
	if s.text[start] == '"' && (!isCommentMark(s.text[s.start]) || s.text[s.start+1] != ' ') {
		if f, end, ok := s.scanQuoted(start); ok || s.err != nil {
			return f, end
		}
	}
	for end = start; !s.endsField(end); {
		end++
	}
	return field{value: math.NaN(), start: int32(start), end: int32(end)}, end
}

// scanQuoted reads the field whose quote opens at text[open]. It is not ok if
// more follows the closing quote, as in `"5" disk`.
func (s *scanner) scanQuoted(open int) (f field, end int, ok bool) {
	text := s.text
	value, i := cells.ScanDecimal(text, open+1, s.mark)
	f = field{value: value, start: int32(open + 1), quoted: true}
	if i+1 < len(text) && text[i] == '"' && s.endsField(i+1) { // just a number
		f.end = int32(i)
		return f, i + 1, true
	}
	lines := 0
	for ; i < len(text); i++ {
		if text[i] == '"' {
			if text[i-1] == '\\' && f.escape == 0 && lines == 0 {
				if whole, end, ok := s.scanBackslashed(open); ok {
					return whole, end, true
				}
			}
			if i+1 == len(text) || text[i+1] != '"' {
				break
			}
			f.escape = '"'
			i++
		} else if text[i] == '\r' || text[i] == '\n' && text[i-1] != '\r' {
			lines++
		}
		f.value = math.NaN()
	}
	s.inQuote = i == len(text)
	if !s.inQuote {
		f.end = int32(i)
		end, ok = s.endAfterQuote(i)
	}
	if s.inQuote || !ok && lines > 0 {
		s.err = message.AtLine(s.line, "a quote opens a field and does not close it")
		return f, end, false
	}
	s.lines += lines
	return f, end, ok
}

var backslashed = regexp.MustCompile(`^"([^"\\\r\n]|\\[^\r\n])*"`)

// scanBackslashed reads a quoted field as R writes it, with \" for a quote. It
// is not ok if the backslash is just the field's last character, as in "C:\data\".
func (s *scanner) scanBackslashed(open int) (f field, end int, ok bool) {
	closing := open + len(backslashed.Find(s.text[open:])) - 1
	if closing < open {
		return f, 0, false
	}
	end, ok = s.endAfterQuote(closing)
	return field{value: math.NaN(), start: int32(open + 1), end: int32(closing), quoted: true, escape: '\\'}, end, ok
}

func (s *scanner) endAfterQuote(closing int) (end int, ok bool) {
	end = closing + 1
	if s.separator != blanks {
		end = s.skipPadding(end)
	}
	return end, s.endsField(end)
}

func (s *scanner) skipPadding(i int) int {
	for i < len(s.text) && (s.text[i] == ' ' || s.text[i] == '\t' && s.separator != '\t') {
		i++
	}
	return i
}

func (s *scanner) endsField(i int) bool {
	if i >= len(s.text) {
		return true
	}
	b := s.text[i]
	return b == s.separator || b == '\n' || b == '\r' || b == '\t' && s.separator == blanks
}

func (s *scanner) endsLine(i int) bool {
	return i >= len(s.text) || s.text[i] == '\n' || s.text[i] == '\r'
}

// isEmptyFrom reports whether the current record has nothing in it, from one field on.
func (s *scanner) isEmptyFrom(first int) bool {
	for _, f := range s.fields[first:] {
		if !math.IsNaN(f.value) || len(s.cell(f)) > 0 {
			return false
		}
	}
	return true
}

func (s *scanner) hasNumber() bool {
	return slices.ContainsFunc(s.fields, func(f field) bool { return cells.IsNumber(s.cell(f)) })
}

// isComment reports whether the current record, which is not empty, is a
// comment or a ruled line. "#N/A" and the label in "#12,3.5" are data.
func (s *scanner) isComment() bool {
	if !math.IsNaN(s.fields[0].value) {
		return false
	}
	first := s.cell(s.fields[0])
	if len(first) == 0 || !isCommentMark(first[0]) {
		return (bytes.HasPrefix(first, []byte("---")) || bytes.HasPrefix(first, []byte("==="))) && !s.hasNumber()
	}
	// Alone in its quotes, it is a comment that a spreadsheet has saved.
	if s.fields[0].quoted && s.sheetWidth == 0 && !s.isEmptyFrom(1) {
		return false
	}
	isLabel := (s.fields[0].quoted || s.separator != blanks && len(first) > 1 && first[1] != ' ') && s.hasNumber()
	return !isLabel && !cells.IsMissing(first)
}

func isCommentMark(b byte) bool { return b == '#' || b == '%' }
