package datasets

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding"
)

// workbook is what the two Excel formats have in common.
type workbook interface {
	sheets() []string
	// eachRow visits the rows of a sheet from the first, the empty ones too.
	// It writes stored numbers with the given decimal mark.
	eachRow(sheet int, mark byte, visit func(cells []string) error) error
	close()
}

// readWorkbook reads the sheet that was asked for, or the first that holds a table.
func (l *loader) readWorkbook(content *io.SectionReader, open func(*io.SectionReader) (workbook, error)) (*draft, error) {
	if content.Size() > maxWorkbookBytes {
		return nil, errWorkbookTooLarge
	}
	book, err := open(content)
	if err != nil {
		return nil, err
	}
	defer book.close()

	names := book.sheets()
	if l.Sheet != "" {
		sheet := findSheet(names, l.Sheet)
		if sheet < 0 {
			return nil, fmt.Errorf("no sheet %s; it has %s", quote(l.Sheet), quoteAll(names))
		}
		return l.readSheet(book, sheet)
	}

	var found *draft
	var foundAt int
	for sheet := range names {
		d, err := l.readSheet(book, sheet)
		if errors.Is(err, errNoTable) {
			continue
		} else if err != nil {
			return nil, err
		}
		if found == nil || d.couldBeFitted() {
			found, foundAt = d, sheet
		}
		if d.couldBeFitted() {
			break
		}
	}
	if found == nil {
		return nil, fmt.Errorf("%w in any sheet", errNoTable)
	}
	if others := slices.Delete(slices.Clone(names), foundAt, foundAt+1); len(others) > 0 {
		found.notef("read sheet %s and not %s; choose with --sheet", quote(names[foundAt]), quoteAll(others))
	}
	return found, nil
}

var errWorkbookTooLarge = errors.New("the workbook is past the limit of 1 GiB unzipped")

func findSheet(names []string, ref string) int {
	sheet := slices.IndexFunc(names, func(name string) bool { return foldName(name) == foldName(ref) })
	if n, err := strconv.Atoi(ref); sheet < 0 && err == nil && n >= 1 && n <= len(names) {
		return n - 1
	}
	return sheet
}

// couldBeFitted tells a table from a cover sheet that has a number or two on it.
func (d *draft) couldBeFitted() bool {
	return countFunc(d.columns, func(c cells) bool { return c.numbers() > 1 }) > 1
}

// readSheet sends a sheet down the same pipeline as text. A row becomes one
// line, so that a line number in a message is the row's number.
func (l *loader) readSheet(book workbook, sheet int) (*draft, error) {
	name := "sheet " + quote(book.sheets()[sheet])
	var text sheetText
	err := book.eachRow(sheet, cmp.Or(l.mark, '.'), func(cells []string) error {
		return cmp.Or(text.addRow(cells), l.report(int64(len(text.csv)), 0))
	})
	if err != nil {
		return nil, locate(name, err)
	}
	decoded := *l
	decoded.encoding = encoding.Nop
	d, err := decoded.readText(section(text.padded()), ',')
	if err != nil {
		return nil, locate(name, err)
	}
	if l.mark == undecided && d.mark == ',' { // so say the text cells; the stored numbers must follow
		decoded.mark = d.mark
		return decoded.readSheet(book, sheet)
	}
	d.sheet = ": " + name
	return d, nil
}

// sheetText is a sheet written as CSV.
type sheetText struct {
	csv          []byte
	widths       []int // of each line
	width        int   // of the widest
	rows, filled int   // how many lines and cells are not empty
}

// oneLine makes a cell fit to stand between quotes.
var oneLine = strings.NewReplacer(`"`, `""`, "\r", " ", "\n", " ")

func (s *sheetText) addRow(cells []string) error {
	// Cells can share one long string, which is then in the file only once.
	const longestCell = 256
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	for i, cell := range cells {
		if i > 0 {
			s.csv = append(s.csv, ',')
		}
		if len(cell) > longestCell {
			cell = strings.ToValidUTF8(cell[:longestCell], "") + "…"
		}
		if cell != "" {
			s.csv = append(append(append(s.csv, '"'), oneLine.Replace(cell)...), '"')
			s.filled++
		}
	}
	s.csv = append(s.csv, '\n')
	s.widths, s.width, s.rows = append(s.widths, len(cells)), max(s.width, len(cells)), s.rows+min(len(cells), 1)

	switch area := s.rows * s.width; {
	case s.width > maxColumns:
		return lineErrorf(len(s.widths), "past the limit of 10,000 columns")
	case len(s.csv) > maxWorkbookBytes:
		return errWorkbookTooLarge
	case area > 1<<22 && area > 50*s.filled:
		return fmt.Errorf("%d cells are scattered over %d columns; delete those outside the table", s.filled, s.width)
	}
	return nil
}

// padded returns the text with every row as wide as the widest.
func (s *sheetText) padded() []byte {
	commas := bytes.Repeat([]byte(","), s.width)
	text := make([]byte, 0, len(s.csv))
	row := 0
	for line := range bytes.Lines(s.csv) {
		text = append(text, line[:len(line)-1]...)
		if width := s.widths[row]; width > 0 {
			text = append(text, commas[width:]...)
		}
		text = append(text, '\n')
		row++
	}
	return text
}

// formatDate writes the date that a spreadsheet stores as a number of days.
func formatDate(serial float64, from1904 bool) string {
	const afterYear9999 = 2958466
	date, err := excelize.ExcelDateToTime(min(serial, afterYear9999), from1904)
	switch {
	case err != nil:
		return "#NUM!"
	case serial < 1:
		return date.Format(time.TimeOnly)
	case serial == math.Floor(serial):
		return date.Format(time.DateOnly)
	}
	return date.Format(time.DateTime)
}
