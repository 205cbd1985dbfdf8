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
	"github.com/descent/descent/datasets/workbook"
)

// book is what the sheets of a workbook share.
type book struct {
	parts       map[string]*zip.File // by name in lower case
	recalculate bool                 // the writer asked for every formula to be calculated on opening
	strings     []byte               // end to end
	stringEnds  []uint32
	workbook.Styles
}

// Open returns the sheets of a workbook.
func Open(content *io.SectionReader) ([]workbook.Sheet, error) {
	archive, err := zip.NewReader(content, content.Size())
	if err != nil {
		return nil, damaged("the workbook", err)
	}
	b := &book{parts: map[string]*zip.File{}, stringEnds: []uint32{0}}
	main, unzipped := "", uint64(0)
	for _, part := range archive.File {
		// The zip reader fails where a part is longer than it claims.
		unzipped += min(part.UncompressedSize64, workbook.MaxBytes+1)
		name := strings.ToLower(strings.ReplaceAll(part.Name, `\`, "/"))
		b.parts[name] = part
		if path.Base(name) == "workbook.xml" {
			main = name
		}
	}
	switch {
	case main == "":
		return nil, fmt.Errorf("%w (a zip archive but no .xlsx workbook: unzip it)", grid.ErrUnknownFormat)
	case unzipped > workbook.MaxBytes:
		return nil, workbook.ErrTooLarge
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
func (b *book) read(main string) (sheets []workbook.Sheet, err error) {
	byID, byType := map[string]string{}, map[string]string{}
	err = b.walk(path.Join(path.Dir(main), "_rels", "workbook.xml.rels"), func(p *part) {
		target, absolute := strings.CutPrefix(strings.ToLower(p.text("Target")), "/")
		if !absolute {
			target = path.Join(path.Dir(main), target)
		}
		byID[p.text("Id")], byType[path.Base(p.text("Type"))] = target, target
	})
	err = cmp.Or(err, b.walk(main, func(p *part) {
		switch {
		case p.is("workbookPr"):
			b.From1904 = b.From1904 || isTrue(p.attribute("date1904"))
		case p.is("calcPr"):
			b.recalculate = isTrue(p.attribute("fullCalcOnLoad"))
		case len(sheets) > len(b.parts):
			p.err = errors.New("it lists more sheets than it has")
		case p.is("sheet"):
			name := byID[p.text("id")]
			sheets = append(sheets, workbook.Sheet{
				Name:   p.text("name"),
				Hidden: strings.HasSuffix(strings.ToLower(p.text("state")), "hidden"),
				Cells:  func(visit func(workbook.Cell) error) error { return b.cells(name, visit) },
			})
		}
	}))
	if byType["styles"] != "" {
		err = cmp.Or(err, b.walk(byType["styles"], b.readStyle))
	}
	if b.parts[byType["sharedStrings"]] != nil { // some writers refer to strings that they never wrote, nor use
		err = cmp.Or(err, b.walk(byType["sharedStrings"], b.readString))
	}
	return sheets, err
}

func (b *book) readStyle(p *part) {
	switch {
	case p.is("cellStyleXfs"), p.is("dxfs"): // these have the same elements, but no cell refers to them
		p.skip()
	case p.is("numFmt"):
		b.Define(whole(p.attribute("numFmtId"), 0), p.text("formatCode"))
	case p.is("xf"):
		b.Formats = append(b.Formats, whole(p.attribute("numFmtId"), 0))
	}
}

func (b *book) readString(p *part) {
	if p.is("si") {
		b.strings = append(b.strings, p.richText()...)
		b.stringEnds = append(b.stringEnds, uint32(len(b.strings)))
	}
}
