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
	name  string
	limit int64 // on its bytes, unpacked
}

const mebibyte, gibibyte = 1 << 20, 1 << 30

var (
	xlsxFile   = format{"a workbook", workbook.MaxBytes}
	xlsFile    = format{"an .xls", workbook.MaxBytes}
	matFile    = format{"a MAT-file", 2 * gibibyte}
	npyFile    = format{"a .npy file", 2 * gibibyte}
	octaveFile = format{"Octave's text", 512 * mebibyte}
	arffFile   = format{"ARFF", 512 * mebibyte}
	jsonFile   = format{"JSON", 512 * mebibyte}
	textFile   = format{"a text file", 2 * gibibyte}
)

const formatsRead = "descent reads delimited text such as CSV, .xlsx, .xls, MATLAB's .mat (saved with -v7), " +
	"Octave's text, NumPy's .npy, JSON and ARFF, plain or in gzip; text that is not UTF-8 needs --encoding"

// otherText matches markup, a PDF, and two lines of LIBSVM's "label index:value".
var otherText = regexp.MustCompile(`(?i)^\s*(<(\?xml|!doctype|html|table)|%PDF-|` +
	`(\s*#.*\n)*([-+.\de,]+([ \t]+(qid|[1-9]\d*|0):[-+.\de]+)+\s*(#.*)?\n){2})`)

// detect lets the start of a file decide its format, whatever the extension.
// Binary formats are known by their first bytes, and text formats by their first characters.
func (l *loader) detect(head []byte) (format, error) {
	start, _ := l.wholeText(bytes.NewReader(head), len(head))
	controls := cells.Count(start, func(b byte) bool { return b < '\t' || b > '\r' && b < 0x1A })
	switch {
	case bytes.HasPrefix(head, []byte("PK\x03\x04")):
		return xlsxFile, nil
	case xls.HasSignature(head):
		return xlsFile, nil
	case matrix.IsMAT(head):
		return matFile, nil
	case matrix.IsNPY(head):
		return npyFile, nil
	case len(bytes.TrimSpace(start)) == 0 && len(start) < headSize/4:
		return format{}, errors.New("the file is empty")
	case matrix.IsOctave(start):
		return octaveFile, nil
	case records.IsARFF(start):
		return arffFile, nil
	case records.IsJSON(start):
		return jsonFile, nil
	case controls > 1+len(start)/50 || otherText.Match(start):
		return format{}, grid.ErrUnknownFormat
	}
	return textFile, nil
}

// parse gives a file to the reader of its format.
func (l *loader) parse(f format, content *io.SectionReader) (*grid.Grid, error) {
	switch f {
	case textFile:
		return text.Read(content, l.text)
	case xlsxFile:
		return workbook.Read(xlsx.Open, content, l.Sheet, l.text)
	case xlsFile:
		return workbook.Read(xls.Open, content, l.Sheet, l.text)
	case matFile:
		return matrix.ReadMAT(content)
	case npyFile:
		return matrix.ReadNPY(content)
	}
	whole, err := l.wholeText(content, int(content.Size()))
	switch {
	case err != nil:
		return nil, err
	case f == octaveFile:
		return matrix.ReadOctave(whole)
	case f == arffFile:
		return records.ReadARFF(whole)
	}
	return records.ReadJSON(whole, l.text.Mark)
}

func (f format) hasSheets() bool { return f == xlsxFile || f == xlsFile }

func (f format) tooLarge() error {
	if f.limit < gibibyte {
		return fmt.Errorf("past the limit of %d MiB for %s", f.limit/mebibyte, f.name)
	}
	return fmt.Errorf("past the limit of %d GiB for %s", f.limit/gibibyte, f.name)
}

// wholeText decodes all of raw, and turns the lone CR that ends an old Macintosh's lines into LF.
func (l *loader) wholeText(raw io.Reader, size int) ([]byte, error) {
	buffer := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	_, err := buffer.ReadFrom(text.Decode(raw, l.text.Encoding))
	whole := buffer.Bytes()
	for i, b := range whole {
		if b == '\r' && (i+1 == len(whole) || whole[i+1] != '\n') {
			whole[i] = '\n'
		}
	}
	return whole, err
}
