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

	"github.com/descent/descent/datasets/workbook/sheet"
)

// The reasons that a workbook cannot be read.
var (
	ErrOld         = errors.New("the workbook is older than Excel 97; open it and save it again as .xlsx or CSV")
	ErrEncrypted   = errors.New("the workbook is encrypted; open it and save it again without a password")
	ErrDamaged     = errors.New("the workbook is damaged; open it and save it again as .xlsx or CSV")
	ErrNotWorkbook = errors.New("this is an Office file but no workbook; save the table as .xlsx or CSV")
)

// book is an open workbook.
type book struct {
	stream     []byte
	sheets     []sheet.Sheet
	from1904   bool     // dates count their days from 1904, not from 1900
	strings    [][]byte // shared among the cells
	dateStyles []bool   // whether each style shows a number as a date
}

const compoundSignature = "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1"

// HasSignature reports whether a file that starts with these bytes is for
// [Open]: a compound document, or the bare records that Excel 2 to 4 and some
// other programs write.
func HasSignature(start []byte) bool {
	return slices.ContainsFunc([]string{
		compoundSignature,
		"\x09\x00\x04\x00", "\x09\x00\x06\x00", "\x09\x02\x06\x00", "\x09\x04\x06\x00", "\x09\x08", // BOF records
	}, func(signature string) bool { return bytes.HasPrefix(start, []byte(signature)) })
}

// Open returns the worksheets of a workbook. Charts and macros are not among them.
func Open(content *io.SectionReader) ([]sheet.Sheet, error) {
	stream, err := readStream(content)
	if err != nil {
		return nil, err
	}
	w := &book{stream: stream}
	if err := w.readGlobals(); err != nil {
		return nil, err
	}
	return w.sheets, nil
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
