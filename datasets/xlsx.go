package datasets

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/descent/descent/datasets/xls"
)

// xlsxBook is a workbook of Excel 2007 or later.
type xlsxBook struct {
	file     *excelize.File
	from1904 bool
}

func openXLSX(content *io.SectionReader) (workbook, error) {
	if err := checkArchive(content); err != nil {
		return nil, err
	}
	// Without a culture, excelize does not know the East Asian date formats.
	file, err := excelize.OpenReader(content, excelize.Options{UnzipSizeLimit: maxWorkbookBytes, CultureInfo: excelize.CultureNameZhCN})
	if err != nil {
		return nil, damaged(err)
	}
	unifyDateFormats(file)
	properties, err := file.GetWorkbookProps()
	return &xlsxBook{file, err == nil && properties.Date1904 != nil && *properties.Date1904}, nil
}

// unifyDateFormats makes every custom date format display as one that [meaningOf]
// knows. To ask a cell for its format instead would load the whole sheet.
func unifyDateFormats(file *excelize.File) {
	if file.Styles == nil || file.Styles.NumFmts == nil {
		return
	}
	for _, format := range file.Styles.NumFmts.NumFmt {
		if xls.IsDateFormat(format.FormatCode) {
			format.FormatCode, format.FormatCode16 = "yyyy-mm-dd", ""
		}
	}
}

// checkArchive refuses a zip file that is too large, corrupt, or not a workbook.
func checkArchive(content *io.SectionReader) error {
	archive, err := zip.NewReader(content, content.Size())
	if err != nil {
		return damaged(err)
	}
	// excelize finds out only as it unzips, after the memory is spent.
	var unzipped uint64
	for _, part := range archive.File {
		if unzipped += min(part.UncompressedSize64, maxWorkbookBytes+1); unzipped > maxWorkbookBytes {
			return errWorkbookTooLarge
		}
	}
	if !slices.ContainsFunc(archive.File, func(part *zip.File) bool { return strings.HasSuffix(strings.ToLower(part.Name), "workbook.xml") }) {
		return errors.New("this is a zip archive but no .xlsx workbook; unzip it, or save it as .xlsx or CSV")
	}

	// excelize ignores checksums, and would take a corrupt sheet for a short one.
	for _, part := range archive.File {
		data, err := part.Open()
		if err == nil {
			_, err = io.Copy(io.Discard, data)
		}
		if err != nil {
			return damaged(err)
		}
	}
	return nil
}

func damaged(cause error) error {
	return fmt.Errorf("the workbook is damaged (%s); open it and save it again", Clean(cause.Error()))
}

func (b *xlsxBook) sheets() []string { return b.file.GetSheetList() }

func (b *xlsxBook) close() { _ = b.file.Close() }

func (b *xlsxBook) eachRow(sheet int, mark byte, visit func(cells []string) error) error {
	// A date or a truth value is stored as a number, and only the way that it
	// is displayed tells. That is slow to get, so the first rows speak for their columns.
	const displayedRows = 200
	name := b.sheets()[sheet]
	stored, err := b.file.Rows(name)
	if err != nil {
		return errNoTable // a chart
	}
	defer func() { _ = stored.Close() }()
	displayed, err := b.file.Rows(name)
	if err != nil {
		return damaged(err)
	}
	defer func() { _ = displayed.Close() }()

	meanings := map[int]meaning{} // of the latest number in each column
	for row := 0; stored.Next(); row++ {
		cells, err := stored.Columns(excelize.Options{RawCellValue: true})
		var looks []string
		if err == nil && row < displayedRows && displayed.Next() {
			looks, err = displayed.Columns()
		}
		if err != nil {
			return damaged(err)
		}
		for i, cell := range cells {
			number, err := strconv.ParseFloat(cell, 64)
			if err != nil {
				continue
			}
			if i < len(looks) {
				meanings[i] = meaningOf(looks[i])
			}
			switch meanings[i] {
			case aNumber:
				if mark == ',' && strings.Contains(cell, ".") && !b.isText(name, i, row) {
					cells[i] = strings.Replace(cell, ".", ",", 1)
				}
			case aDate:
				cells[i] = formatDate(number, b.from1904)
			case aTruth:
				cells[i] = strings.ToUpper(strconv.FormatBool(number != 0))
			}
		}
		if err := visit(cells); err != nil {
			return err
		}
	}
	if err := stored.Error(); err != nil {
		return damaged(err)
	}
	return nil
}

// isText tells the text "1.500" from the number. It loads the whole sheet, so
// it is asked only where the answer matters.
func (b *xlsxBook) isText(sheet string, column, row int) bool {
	cell, _ := excelize.CoordinatesToCellName(column+1, row+1)
	kind, _ := b.file.GetCellType(sheet, cell)
	return kind == excelize.CellTypeSharedString || kind == excelize.CellTypeInlineString
}

// meaning is what a stored number stands for.
type meaning int

const (
	aNumber meaning = iota
	aDate
	aTruth
)

func meaningOf(displayed string) meaning {
	switch {
	case displayed == "TRUE" || displayed == "FALSE":
		return aTruth
	case !isNumber([]byte(displayed)) && datePattern.MatchString(displayed):
		return aDate
	}
	return aNumber
}
