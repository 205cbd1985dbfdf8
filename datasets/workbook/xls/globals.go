package xls

import "github.com/descent/descent/datasets/workbook/sheet"

// readGlobals reads the records that the sheets share.
func (w *book) readGlobals() error {
	const biff8, worksheet = 0x0600, 0
	r := &reader{rest: w.stream}
	if kind := r.next(); kind&0xFF != recBOF&0xFF {
		return ErrDamaged
	} else if kind != recBOF || r.int(2) != biff8 {
		return ErrOld
	}

	var styleFormats []int
	formats := sheet.Formats{}
	for kind := r.next(); kind != recEOF && !r.damaged; kind = r.next() {
		switch kind {
		case recFilePass:
			return ErrEncrypted
		case recDate1904:
			w.from1904 = r.int(2) == 1
		case recFormat:
			format := r.int(2)
			formats.Define(format, r.text(2))
		case recXF:
			r.skip(2) // the font
			styleFormats = append(styleFormats, r.int(2))
		case recBoundSheet:
			offset, visibility, sheetType := r.int(4), r.int(1), r.int(1)
			if name := r.text(1); sheetType == worksheet {
				cells := func(visit func(sheet.Cell) error) error { return w.cells(offset, visit) }
				w.sheets = append(w.sheets, sheet.Sheet{Name: name, Hidden: visibility&3 != 0, Cells: cells})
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
		return ErrDamaged
	}
	for _, format := range styleFormats {
		w.dateStyles = append(w.dateStyles, formats.IsDate(format))
	}
	return nil
}
