package datasets

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"

	"github.com/descent/descent/datasets/cells"
	"github.com/descent/descent/datasets/grid"
	"github.com/descent/descent/datasets/matrix"
	"github.com/descent/descent/datasets/records"
	"github.com/descent/descent/datasets/text"
	"github.com/descent/descent/datasets/workbook"
	"github.com/descent/descent/datasets/workbook/xls"
	"github.com/descent/descent/datasets/workbook/xlsx"
)

// format is a kind of file that is read.
type format struct {
	name      string
	starts    func(head []byte) bool
	limit     int64 // on its bytes, unpacked
	read      reader
	hasSheets bool
	hasLines  bool // which are rows, so that too many or too long can be refused as they arrive
}

type reader func(l *loader, content *io.SectionReader) (*grid.Grid, error)

const mebibyte = 1 << 20

// Binary formats are known by their first bytes, and text formats by their first characters.
var (
	binaryFormats = []format{
		{name: "a workbook", starts: isZip, limit: workbook.MaxBytes, read: asWorkbook(xlsx.Open), hasSheets: true},
		{name: "an .xls", starts: xls.HasSignature, limit: workbook.MaxBytes, read: asWorkbook(xls.Open), hasSheets: true},
		{name: "a MAT-file", starts: matrix.IsMAT, limit: 2048 * mebibyte, read: asArrays(matrix.ReadMAT)},
		{name: "a .npy file", starts: matrix.IsNPY, limit: 2048 * mebibyte, read: asArrays(matrix.ReadNPY)},
	}
	textFormats = []format{
		{name: "Octave's text", starts: matrix.IsOctave, limit: 512 * mebibyte, read: asWholeText(matrix.ReadOctave)},
		{name: "ARFF", starts: records.IsARFF, limit: 512 * mebibyte, read: asWholeText(records.ReadARFF)},
		{name: "JSON", starts: records.IsJSON, limit: 512 * mebibyte, read: readJSON},
		{name: "a text file", starts: mayBeDelimited, limit: 2048 * mebibyte, read: readDelimited, hasLines: true},
	}
)

const formatsRead = "descent reads delimited text such as CSV, .xlsx, .xls, MATLAB's .mat (saved with -v7), " +
	"Octave's text, NumPy's .npy, JSON and ARFF, plain or in gzip; text that is not UTF-8 needs --encoding"

// detect lets the start of a file decide its format, whatever the extension.
func (l *loader) detect(head []byte) (format, error) {
	for _, f := range binaryFormats {
		if f.starts(head) {
			return f, nil
		}
	}
	head, _ = io.ReadAll(text.Decode(bytes.NewReader(head), l.text.Encoding))
	if len(bytes.TrimSpace(head)) == 0 && len(head) < headSize/4 {
		return format{}, errors.New("the file is empty")
	}
	for _, f := range textFormats {
		if f.starts(withLF(head)) {
			return f, nil
		}
	}
	return format{}, grid.ErrUnknownFormat
}

func (f format) tooLarge() error {
	limit := fmt.Sprint(f.limit/mebibyte, " MiB")
	if f.limit >= 1024*mebibyte {
		limit = fmt.Sprint(f.limit/(1024*mebibyte), " GiB")
	}
	return fmt.Errorf("past the limit of %s for %s", limit, f.name)
}

func isZip(head []byte) bool { return bytes.HasPrefix(head, []byte("PK\x03\x04")) }

// otherText matches markup, a PDF, and two lines of LIBSVM's "label index:value".
var otherText = regexp.MustCompile(`(?i)^\s*(<(\?xml|!doctype|html|table)|%PDF-|` +
	`(\s*#.*\n)*([-+.\de,]+([ \t]+(qid|[1-9]\d*|0):[-+.\de]+)+\s*(#.*)?\n){2})`)

func mayBeDelimited(head []byte) bool {
	controls := cells.Count(head, func(b byte) bool { return b < '\t' || b > '\r' && b < 0x1A })
	return controls <= 1+len(head)/50 && !otherText.Match(head)
}

func readDelimited(l *loader, content *io.SectionReader) (*grid.Grid, error) {
	return text.Read(content, l.text)
}

func readJSON(l *loader, content *io.SectionReader) (*grid.Grid, error) {
	return asWholeText(func(text []byte) (*grid.Grid, error) { return records.ReadJSON(text, l.text.Mark) })(l, content)
}

func asWorkbook(open func(*io.SectionReader) ([]workbook.Sheet, error)) reader {
	return func(l *loader, content *io.SectionReader) (*grid.Grid, error) {
		sheets, err := open(content)
		if err != nil {
			return nil, err
		}
		return workbook.Read(sheets, l.Sheet, l.text)
	}
}

func asArrays(read func(*io.SectionReader) (*grid.Grid, error)) reader {
	return func(_ *loader, content *io.SectionReader) (*grid.Grid, error) { return read(content) }
}

// asWholeText gives a reader all of the text at once, with LF or CRLF at the ends of its lines.
func asWholeText(read func(text []byte) (*grid.Grid, error)) reader {
	return func(l *loader, content *io.SectionReader) (*grid.Grid, error) {
		whole := bytes.NewBuffer(make([]byte, 0, content.Size()+bytes.MinRead))
		if _, err := whole.ReadFrom(text.Decode(content, l.text.Encoding)); err != nil {
			return nil, err
		}
		return read(withLF(whole.Bytes()))
	}
}

// withLF turns the lone CR that ends an old Macintosh's lines into LF, in place.
func withLF(text []byte) []byte {
	for i, b := range text {
		if b == '\r' && (i+1 == len(text) || text[i+1] != '\n') {
			text[i] = '\n'
		}
	}
	return text
}
