// Package xls reads the cells of an Excel 97–2003 workbook.
//
// Such a file is a compound document with a stream named Workbook, which is a
// sequence of BIFF8 records: first those of the whole workbook, then those of
// each sheet. Microsoft's [MS-XLS] specifies them. Only values are read, and of
// a formula only the result that Excel saved with it.
package xls

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/richardlehane/mscfb"
)

// The reasons that a workbook cannot be read.
var (
	ErrOld         = errors.New("the workbook is older than Excel 97; open it and save it again as .xlsx or CSV")
	ErrEncrypted   = errors.New("the workbook is encrypted; open it and save it again without a password")
	ErrDamaged     = errors.New("the workbook is damaged; open it and save it again as .xlsx or CSV")
	ErrNotWorkbook = errors.New("this is an Office file but no workbook; save the table as .xlsx or CSV")
)

// Workbook is an open workbook.
type Workbook struct {
	From1904 bool // dates count their days from 1904, not from 1900

	stream     []byte
	sheets     []sheet
	strings    []string // shared among the cells
	dateStyles []bool   // whether each style shows a number as a date
}

type sheet struct {
	name   string
	offset int // of its records in the stream
}

const compoundSignature = "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1"

// HasSignature reports whether a file that starts with these eight bytes is for
// [Open]: a compound document, or the bare records that Excel 2 to 4 and some
// other programs write.
func HasSignature(start []byte) bool {
	return slices.ContainsFunc([]string{
		compoundSignature,
		"\x09\x00\x04\x00", "\x09\x00\x06\x00", "\x09\x02\x06\x00", "\x09\x04\x06\x00", "\x09\x08", // BOF records
	}, func(signature string) bool { return bytes.HasPrefix(start, []byte(signature)) })
}

// Open reads a workbook of the given size.
func Open(file io.ReaderAt, size int64) (*Workbook, error) {
	stream, err := readStream(io.NewSectionReader(file, 0, size))
	if err != nil {
		return nil, err
	}
	w := &Workbook{stream: stream}
	if err := w.readGlobals(); err != nil {
		return nil, err
	}
	return w, nil
}

// SheetNames lists the worksheets in order. Charts and macros are not among them.
func (w *Workbook) SheetNames() []string {
	names := make([]string, len(w.sheets))
	for i, s := range w.sheets {
		names[i] = s.name
	}
	return names
}

// readStream returns the records of a workbook.
func readStream(file *io.SectionReader) ([]byte, error) {
	signature := make([]byte, len(compoundSignature))
	if _, err := file.ReadAt(signature, 0); err != nil {
		return nil, ErrDamaged
	}
	if string(signature) != compoundSignature {
		return io.ReadAll(file)
	}
	document, err := mscfb.New(file)
	if err != nil {
		return nil, ErrDamaged
	}
	reason := ErrNotWorkbook
	for _, entry := range document.File {
		if len(entry.Path) > 0 { // part of an embedded object
			continue
		}
		switch strings.ToLower(entry.Name) {
		case "workbook":
			if entry.Size < 0 || entry.Size > file.Size() {
				return nil, ErrDamaged
			}
			stream := make([]byte, entry.Size)
			if _, err := io.ReadFull(entry, stream); err != nil {
				return nil, ErrDamaged
			}
			return stream, nil
		case "book":
			reason = ErrOld
		case "encryptedpackage": // an .xlsx with a password
			reason = ErrEncrypted
		}
	}
	return nil, reason
}
