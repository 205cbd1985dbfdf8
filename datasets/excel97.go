package datasets

import (
	"io"
	"strings"

	"github.com/descent/descent/datasets/xls"
)

// xlsBook is a workbook of Excel 97–2003.
type xlsBook struct{ *xls.Workbook }

func openXLS(content *io.SectionReader) (workbook, error) {
	book, err := xls.Open(content, content.Size())
	return xlsBook{book}, err
}

func (b xlsBook) sheets() []string { return b.SheetNames() }

func (xlsBook) close() {}

func (b xlsBook) eachRow(sheet int, mark byte, visit func(cells []string) error) error {
	cells, err := b.Cells(sheet)
	if err != nil {
		return err
	}
	var texts []string
	for row := 0; len(cells) > 0; row++ {
		for texts = texts[:0]; len(cells) > 0 && cells[0].Row == row; cells = cells[1:] {
			for len(texts) <= cells[0].Column {
				texts = append(texts, "")
			}
			texts[cells[0].Column] = b.text(cells[0], mark)
		}
		if err := visit(texts); err != nil {
			return err
		}
	}
	return nil
}

func (b xlsBook) text(cell xls.Cell, mark byte) string {
	switch cell.Kind {
	case xls.Number:
		return strings.Replace(formatNumber(cell.Number), ".", string(mark), 1)
	case xls.Date:
		return formatDate(cell.Number, b.From1904)
	default:
		return cell.Text
	}
}
