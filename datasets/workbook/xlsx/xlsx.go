// Package xlsx reads the cells of a workbook of Excel 2007 or later.
//
// Such a file is a zip archive of XML parts, which ECMA-376 specifies. Only values are
// read, and of a formula only the result that was saved with it.
package xlsx

import (
	"archive/zip"
	"cmp"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/descent/descent/datasets/grid"
	"github.com/descent/descent/datasets/message"
	"github.com/descent/descent/datasets/workbook/sheet"
)

// MaxBytes is the limit on a workbook, unzipped.
const MaxBytes = 1 << 30

// ErrTooLarge is the error of a workbook past [MaxBytes].
var ErrTooLarge = errors.New("the workbook is past the limit of 1 GiB unzipped")

// book is what the sheets of a workbook share.
type book struct {
	parts       map[string]*zip.File // by name in lower case
	from1904    bool
	recalculate bool   // the writer asked for every formula to be calculated on opening
	dateStyles  []bool // whether each style shows a number as a date
	strings     []byte // end to end
	stringEnds  []uint32
}

// Open returns the sheets of a workbook.
func Open(content *io.SectionReader) ([]sheet.Sheet, error) {
	archive, err := zip.NewReader(content, content.Size())
	if err != nil {
		return nil, damaged("the workbook", err)
	}
	b := &book{parts: map[string]*zip.File{}}
	main, unzipped := "", uint64(0)
	for _, part := range archive.File {
		// The zip reader fails where a part is longer than it claims.
		unzipped += min(part.UncompressedSize64, MaxBytes+1)
		name := strings.ToLower(strings.ReplaceAll(part.Name, `\`, "/"))
		b.parts[name] = part
		if path.Base(name) == "workbook.xml" {
			main = name
		}
	}
	switch {
	case main == "":
		return nil, fmt.Errorf("%w (a zip archive but no .xlsx workbook: unzip it)", grid.ErrUnknownFormat)
	case unzipped > MaxBytes:
		return nil, ErrTooLarge
	}
	sheets, err := b.read(main)
	if err != nil {
		return nil, damaged("the workbook", err)
	}
	return sheets, nil
}

func damaged(what string, cause error) error {
	return fmt.Errorf("%s is damaged (%s); open it and save it again", what, message.Clean(cause.Error()))
}

// read reads the main part, and the styles and strings that it refers to.
func (b *book) read(main string) (sheets []sheet.Sheet, err error) {
	byID, byType := map[string]string{}, map[string]string{}
	err = b.walk(path.Join(path.Dir(main), "_rels", "workbook.xml.rels"), func(t *tag) error {
		if t.opens("Relationship") {
			target, absolute := strings.CutPrefix(strings.ToLower(t.attribute("Target")), "/")
			if !absolute {
				target = path.Join(path.Dir(main), target)
			}
			byID[t.attribute("Id")], byType[path.Base(t.attribute("Type"))] = target, target
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	err = b.walk(main, func(t *tag) error {
		switch {
		case t.opens("workbookPr"):
			b.from1904 = b.from1904 || t.flag("date1904")
		case t.opens("calcPr"):
			b.recalculate = t.flag("fullCalcOnLoad")
		case len(sheets) > len(b.parts):
			return errors.New("it lists more sheets than it has")
		case t.opens("sheet"):
			part := byID[t.attribute("id")]
			sheets = append(sheets, sheet.Sheet{
				Name:   t.attribute("name"),
				Hidden: strings.HasSuffix(strings.ToLower(t.attribute("state")), "hidden"),
				Cells:  func(visit func(sheet.Cell) error) error { return b.cells(part, visit) },
			})
		}
		return nil
	})
	return sheets, cmp.Or(err, b.readStyles(byType["styles"]), b.readStrings(byType["sharedStrings"]))
}

func (b *book) readStyles(part string) error {
	if part == "" {
		return nil
	}
	formats, list := sheet.Formats{}, ""
	return b.walk(part, func(t *tag) error {
		switch {
		case t.depth == 2:
			list = string(t.name)
		case list == "numFmts" && t.opens("numFmt"):
			formats.Define(whole([]byte(t.attribute("numFmtId"))), t.attribute("formatCode"))
		case list == "cellXfs" && t.opens("xf"):
			b.dateStyles = append(b.dateStyles, formats.IsDate(whole([]byte(t.attribute("numFmtId")))))
		}
		return nil
	})
}

func (b *book) readStrings(part string) error {
	b.stringEnds = []uint32{0}
	if b.parts[part] == nil { // some writers refer to strings that they never wrote, nor use
		return nil
	}
	var text richText
	return b.walk(part, func(t *tag) error {
		text.read(t)
		if t.closes("si") {
			b.strings = append(b.strings, text.take()...)
			b.stringEnds = append(b.stringEnds, uint32(len(b.strings)))
		}
		return nil
	})
}
