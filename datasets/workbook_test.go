package datasets

import (
	"archive/zip"
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/descent/descent/datasets/workbook"
)

// xlsx writes a workbook with the sheets Sheet1, Sheet2, …, whose cells start at B2.
func writeXLSX(t *testing.T, sheets ...[][]any) string {
	t.Helper()
	f := excelize.NewFile()
	rounded := must(f.NewStyle(&excelize.Style{NumFmt: 3}))
	for i, rows := range sheets {
		name := fmt.Sprint("Sheet", i+1)
		must(f.NewSheet(name))
		must(0, f.SetColStyle(name, "C", rounded))
		for row, cells := range rows {
			must(0, f.SetSheetRow(name, fmt.Sprint("B", row+2), &cells))
			for column, cell := range cells {
				if v, ok := cell.(float64); ok { // SetSheetRow keeps only 15 digits
					must(0, f.SetCellDefault(name, fmt.Sprintf("%c%d", 'B'+column, row+2), fmt.Sprint(v)))
				}
			}
		}
	}
	return must(f.WriteToBuffer()).String()
}

func TestXLSX(t *testing.T) {
	day := time.Date(2024, 1, 31, 0, 0, 0, 0, time.UTC)
	book := writeXLSX(t,
		[][]any{{"Version", 2}},
		[][]any{
			{"Survey"}, {"on", "x", "y", "ok"}, {day, 45234.5678, 1.0 / 3, true}, {},
			{day.Add(time.Hour), -1, "#N/A", false}, {day, 2, 5},
		},
		[][]any{{"x", "y"}, {"1,5", 1.125}, {"1.000", 2.375}, {"2,5", 3}, {"3,5", 4}},
		[][]any{{"x", "y"}, {1, 2}, {3, "n.d."}, {5, 6}},
	)
	table := must(loadText(t, book, Options{}))
	const want = "on:date=2024-01-31,2024-01-31 01:00:00,2024-01-31 " +
		"x=45234.5678,-1,2 y=0.333333333333333,,5 ok:text=TRUE,FALSE,"
	if show(table) != want ||
		!strings.Contains(fmt.Sprint(table.Notes), `read sheet "Sheet2" and not "Sheet1", "Sheet3"`) {
		t.Errorf("got %s, %q", show(table), table.Notes)
	}
	for sheet, want := range map[string]string{
		"sheet 3": "x=[1.5 1000 2.5 3.5] y=[1.125 2.375 3 4]",
		"4":       `stdin: sheet "Sheet4": row 4, column 2 ("y"): "n.d." is not a number`,
		"5":       `no sheet "5"; it has "Sheet1", `,
	} {
		if got := outcome(loadText(t, book, Options{Sheet: sheet})); !strings.Contains(got, want) {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestDatesAreKnownByTheirFormat(t *testing.T) {
	for format, want := range map[string]Kind{
		"m/d": Date, "mm/yy": Date, "mm-dd": Date, "mmm": Date, "dddd": Date,
		"yyyymmdd": Date, "dd.mm.": Date, "[h]:mm": Date,
		`0 "days"`: Number, "#,##0.00;[Red]-#,##0.00": Number, "0.0E+00": Number,
	} {
		f := excelize.NewFile()
		must(0, f.SetColStyle("Sheet1", "A", must(f.NewStyle(&excelize.Style{CustomNumFmt: &format}))))
		for row := range 3 {
			must(0, f.SetSheetRow("Sheet1", fmt.Sprint("A", row+1), &[]int{45000 + 40*row, row, 7 * row}))
		}
		if table := must(loadText(t, must(f.WriteToBuffer()).String(), Options{})); table.Columns[0].Kind != want {
			t.Errorf("%s: got %s", format, show(table))
		}
	}
}

func TestCellsShowFifteenDigits(t *testing.T) {
	const text = "x,y\n40.269535256000005,123456789012345\n0.30000000000000004,1.7976931348623157e308\n"
	table := must(loadText(t, text, Options{}))
	if got := show(table); got != "x=40.269535256,0.3 y=123456789012345,1.79769313486232e+308" ||
		table.Columns[0].cells.Values[0] != 40.269535256000005 {
		t.Errorf("got %s from %v", got, table.Columns[0].cells.Values)
	}
}

func TestXLS(t *testing.T) {
	const want = "on:date=2024-01-31,2024-02-01 12:00:00,2024-02-02 " +
		"größe=-1,2.5,0.1 身高=3,,1000000000000 ok:text=TRUE,FALSE,"
	for _, decimal := range []string{"", "comma"} {
		table := must(Load(t.Context(), []string{"workbook/xls/testdata/xlwt.xls"}, Options{Decimal: decimal}))
		if show(table) != want {
			t.Errorf("got %s", show(table))
		}
	}
}

func TestFaultyWorkbooks(t *testing.T) {
	archive := func(name string, size uint64) string {
		var b bytes.Buffer
		w := zip.NewWriter(&b)
		must(w.CreateRaw(&zip.FileHeader{Name: name, UncompressedSize64: size}))
		must(0, w.Close())
		return b.String()
	}
	book := writeXLSX(t, [][]any{{1, 2}, {3, 4}})
	sheet := strings.Index(book, "worksheets/sheet1.xml") + 100
	scattered := slices.Repeat([][]any{{1, 2}}, 500)
	scattered[499] = append(make([]any, 9000), 1)
	for _, c := range [][2]string{
		{book[:len(book)/2], "damaged"},
		{book[:sheet] + "oops" + book[sheet+4:], "damaged"},
		{archive("data.csv", 0), "unzip it"},
		{archive("xl/workbook.xml", workbook.MaxBytes+1), "1 GiB"},
		{writeXLSX(t, [][]any{{"only", "words"}}), "no rows of numbers in any sheet"},
		{writeXLSX(t, scattered), "scattered over 9002 columns"},
	} {
		if _, err := loadText(t, c[0], Options{}); !strings.Contains(fmt.Sprint(err), c[1]) {
			t.Errorf("got %v, want %s", err, c[1])
		}
	}
}

const (
	everyCell = `<row><c t="s"><v>0</v></c><c t="s"><v>1</v></c><c t="inlineStr"><is><t><![CDATA[a<b]]></t></is></c>` +
		`<c t="str"><f>"y"</f><v>y</v></c></row>` +
		`<x:row r='3'><x:c r="A3" s="1"><x:v>45322</x:v></x:c><c t="b"><v>1</v></c><c><v> 1.5E-3 </v></c>` +
		`<c><f>1-1</f><v>0</v></c><c r="XFD3" s="1"/></x:row><!-- <row> -->` +
		`<row><c t="d"><v>2024-02-01</v></c><c t="e"><v>#N/A</v></c><c r="D4"><v>1.2345678901234567890123</v></c></row>`
	everyString = `<si><r><t>d</t></r><r><t xml:space="preserve">ay </t></r><rPh><t>no</t></rPh></si>` +
		`<si><t>o_x006B_&amp;</t></si>`
	everyStyle = `<numFmts><numFmt numFmtId="164" formatCode="d&quot;.&quot;m"/></numFmts>` +
		`<cellStyleXfs><xf numFmtId="14"/></cellStyleXfs><cellXfs><xf numFmtId="0"/><xf numFmtId="164"/></cellXfs>`
)

func TestEveryKindOfCell(t *testing.T) {
	const want = "day:date=2024-01-31,2024-02-01 ok&:text=TRUE, a<b=0.0015, y=0,1.23456789012346"
	if got := show(must(loadText(t, zipped(everyCell, everyString, everyStyle), Options{}))); got != want {
		t.Errorf("got %s", got)
	}
}

func TestSheets(t *testing.T) {
	// row writes numbers, 'text, and = for a formula with no value.
	row := func(values ...string) string {
		xml := "<row>"
		for _, v := range values {
			switch v[0] {
			case '=':
				xml += "<c><f>A1</f></c>"
			case '\'':
				xml += `<c t="inlineStr"><is><t>` + v[1:] + "</t></is></c>"
			default:
				xml += "<c><v>" + v + "</v></c>"
			}
		}
		return xml + "</row>"
	}
	head, pairs := row("'x", "'y"), row("1", "2.125")+row("3", "950")
	wanted := map[string]string{}
	for data, want := range map[string]string{
		head + pairs:                                             "x=[1 3] y=[2.125 950]",
		head + pairs + row("'1,5", "0.25"):                       "x=[1 3 1.5] y=[2.125 950 0.25]",
		head + pairs + row("'1,500", "0.25"):                     `line 4: "1,500" could have a decimal mark`,
		row("'# of rooms", "'y") + pairs:                         "# of rooms=[1 3]",
		head + pairs + row("'# a remark"):                        "y=[2.125 950] | passed over 1 line",
		head + pairs + row("'Total", "="):                        "y=[2.125 950] | passed over 1 line",
		head + pairs + row("5", "="):                             `row 4, column 2 ("y"): the column holds formulas`,
		head + row("=", "=") + row("=", "="):                     "formulas with no saved values",
		row("'x", "'"+strings.Repeat("y</t><t>", 1<<16)) + pairs: "yy…=[2.125 950]",
		"<a><c><v>1</v></c></a>":                                 "after row 0, the sheet is damaged",
		head + pairs + row("1,2", "3"):                           "x=[1 3 1.2]",
		head + "<row><c><v>1</v></c>" + pairs:                    `sheet "R&D": after row 1, the sheet is damaged`,
		head + pairs + `<row r="2"/>`:                            "after row 3, the sheet is damaged",
		head + `<row><c t="s"><v>7</v></c></row>`:                "after row 1, the sheet is damaged",
		head + `<row r="99999999"><c><v>1</v></c></row>`:         "20,000,000 rows",
		head + row(strings.Repeat("1", 17<<20)):                  "damaged",
	} {
		wanted[zipped(data, "", "")] = want
	}
	checkOutcomes(t, Options{}, wanted)
}

func TestAHiddenSheetIsReadOnlyWhenNamed(t *testing.T) {
	f := must(excelize.OpenReader(strings.NewReader(writeXLSX(t, [][]any{{"words"}}, [][]any{{1, 2}, {3, 5}}))))
	must(0, f.SetSheetVisible("Sheet2", false, true))
	book := must(f.WriteToBuffer()).String()
	checkOutcomes(t, Options{}, map[string]string{book: `--sheet can choose the hidden "Sheet2"`})
	checkOutcomes(t, Options{Sheet: "2"}, map[string]string{book: "x1=[1 3] y=[2 5]"})
}
