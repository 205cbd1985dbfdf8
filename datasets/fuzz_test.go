package datasets

import (
	"archive/zip"
	"bytes"
	"io"
	"strings"
	"testing"
)

// checkSound checks that any file gives a sound table or a clean error, and no panic.
func checkSound(t *testing.T, table *Table, err error) {
	if result := outcome(table, err); result != Clean(result) || strings.Contains(result, "may be damaged") {
		t.Fatalf("unsafe text, or a panic: %q", result)
	}
	if err == nil && table.Rows < 10_000 {
		checkTable(t, table)
	}
}

func fuzzFiles(f *testing.F, seeds ...string) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, file string) {
		table, err := loadText(t, file, Options{})
		checkSound(t, table, err)
	})
}

func FuzzMAT(f *testing.F) {
	fuzzFiles(f, written("plain.mat"), written("turned.mat"), written("mixed.mat"))
}

func FuzzOctave(f *testing.F) { fuzzFiles(f, written("octave.txt"), written("octave-mixed.txt")) }

func FuzzNPY(f *testing.F) {
	fuzzFiles(f, written("rows.npy"), written("inputs.npy"), written("version3.npy"))
}

func FuzzJSON(f *testing.F) {
	fuzzFiles(f, written("records.json"), written("columns.json"), written("split.json"), written("series.json"),
		`{"x":[1,2],"y":[3,"4"]}`, "[1,2]\n[3,4]\n", `[["x","y"],[1,2]]`)
}

func FuzzARFF(f *testing.F) {
	fuzzFiles(f, "@relation r\n@attribute 'a b' date\n@attribute k {u,v}\n@attribute y real\n@data\n"+
		"2024-01-31,'\\'u',1 % c\n{0 \"1/2/2024\", 2 5}\n")
}

// zipped writes a workbook of one sheet, from what stands inside the roots of its parts.
func zipped(sheetData, sharedStrings, styles string) string {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	for name, xml := range map[string]string{
		"xl/workbook.xml": `<workbook><sheets><sheet name="R&amp;D" r:id="a"/></sheets></workbook>`,
		"xl/_rels/workbook.xml.rels": `<Relationships><Relationship Id="a" Target="/xl/Sheet.xml"/>` +
			`<Relationship Type="/styles" Target="styles.xml"/>` +
			`<Relationship Type="/sharedStrings" Target="s.xml"/></Relationships>`,
		"xl/sheet.xml":  "<x:worksheet><x:sheetData>" + sheetData + "</x:sheetData></x:worksheet>",
		"xl/s.xml":      "<sst>" + sharedStrings + "</sst>",
		"xl/styles.xml": "<styleSheet>" + styles + "</styleSheet>",
	} {
		must(io.WriteString(must(w.CreateHeader(&zip.FileHeader{Name: name})), xml))
	}
	must(0, w.Close())
	return b.String()
}

// FuzzXLSX changes the parts, since a changed archive would only fail its checksum.
func FuzzXLSX(f *testing.F) {
	f.Add(everyCell, everyString, everyStyle)
	f.Fuzz(func(t *testing.T, sheetData, sharedStrings, styles string) {
		table, err := loadText(t, zipped(sheetData, sharedStrings, styles), Options{})
		checkSound(t, table, err)
	})
}
