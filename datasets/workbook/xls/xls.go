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

	"github.com/descent/descent/datasets/workbook"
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
	stream  []byte
	strings [][]byte // shared among the cells
	workbook.Styles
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
func Open(content *io.SectionReader) ([]workbook.Sheet, error) {
	stream, err := readStream(content)
	if err != nil {
		return nil, err
	}
	return readGlobals(stream)
}

// readStream returns the records of a workbook.
func readStream(file *io.SectionReader) ([]byte, error) {
	signature := make([]byte, len(compoundSignature))
	if _, err := file.ReadAt(signature, 0); err != nil || string(signature) != compoundSignature {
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
			stream, err := io.ReadAll(io.LimitReader(entry, file.Size()))
			if err != nil {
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

// readGlobals reads the records that the sheets share.
func readGlobals(stream []byte) (sheets []workbook.Sheet, err error) {
	const biff8, worksheet = 0x0600, 0
	w, r := &book{stream: stream}, &reader{rest: stream}
	if kind := r.next(); kind&0xFF != recBOF&0xFF {
		return nil, ErrDamaged
	} else if kind != recBOF || r.int(2) != biff8 {
		return nil, ErrOld
	}
	for kind := r.next(); kind != recEOF && !r.damaged; kind = r.next() {
		switch kind {
		case recFilePass:
			return nil, ErrEncrypted
		case recDate1904:
			w.From1904 = r.int(2) == 1
		case recFormat:
			w.Define(r.int(2), r.text(2))
		case recXF:
			r.skip(2) // the font
			w.Formats = append(w.Formats, r.int(2))
		case recBoundSheet:
			offset, visibility, sheetType, name := r.int(4), r.int(1), r.int(1), r.text(1)
			if sheetType == worksheet {
				cells := func(visit func(workbook.Cell) error) error { return w.cells(offset, visit) }
				sheets = append(sheets, workbook.Sheet{Name: name, Hidden: visibility&3 != 0, Cells: cells})
			}
		case recSST:
			r.skip(4) // how often the strings are used
			// Some writers overstate the count, so the records decide where the strings end.
			for n := r.uint(4); n > 0 && !r.damaged && r.hasMore(); n-- {
				w.strings = append(w.strings, []byte(r.text(2)))
			}
		}
	}
	if r.damaged {
		return nil, ErrDamaged
	}
	return sheets, nil
}
