package datasets

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// written returns a file that testdata/generate.py had another program write.
func written(name string) string {
	return string(must(os.ReadFile(filepath.Join("testdata", "written", name))))
}

func gzipped(text string) string {
	var b bytes.Buffer
	w := gzip.NewWriter(&b)
	must(io.WriteString(w, text))
	must(0, w.Close())
	return b.String()
}

// checkOutcomes checks that the outcome of each text has the wanted words in it.
func checkOutcomes(t *testing.T, o Options, wanted map[string]string) {
	t.Helper()
	for text, want := range wanted {
		if got := outcome(loadText(t, text, o)); !strings.Contains(got, want) {
			t.Errorf("%.200q:\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestFilesThatWereOnceMisread(t *testing.T) {
	line := []float64{-0.05333333333, 2.034285714}
	for name, c := range map[string]struct {
		rows  int
		theta []float64
		words string // in the error or a note
	}{
		"sheet-cut-short.xlsx":           {words: `sheet "Sheet": after row 20, the sheet is damaged`},
		"date-in-row-240.xlsx":           {words: `row 240, column 2 ("y"): "2024-03-04" is not a number`},
		"formulas-never-calculated.xlsx": {words: `column 3 ("y"): the column holds formulas with no saved values`},
		"table.libsvm":                   {words: formatsRead},
		"class-last.csv":                 {words: "give --y kind"},
		"hidden-first-sheet.xlsx":        {6, line, `read sheet "data" and not "old"`},
		"year-suffix-format.xlsx":        {6, []float64{-4105.241905, 2.034285714}, ""},
		"pandas-0-1-header.csv":          {6, []float64{-1.07047619, 2.034285714}, "read line 1 as the names"},
		"quoted-hash.csv":                {6, line, ""},
		"accounting-zero.csv":            {5, []float64{-1.63, 2.41}, ""},
		"r-escaped-quote.txt":            {4, []float64{0.15, 1.94}, ""},
		"row-counter.csv":                {8, []float64{2.186238741, 2.971553985}, `left out "Id" (row numbers)`},
		"dates.csv":                      {5, []float64{10.13373898, 0.03079638644}, "in days from 2024-01-01"},
		"table.csv.gz":                   {6, line, ""},
		"matlab.mat":                     {6, line, ""},
		"array.npy":                      {6, line, ""},
		"octave-save.mat":                {6, line, ""},
		"records.json":                   {6, line, ""},
		"lines.jsonl":                    {6, line, ""},
		"table.arff":                     {6, line, "x=[1 2 3 4 5 6] y="},
	} {
		table, err := Load(t.Context(), []string{filepath.Join("testdata", "cases", name)}, Options{})
		if got := outcome(table, err); !strings.Contains(got, c.words) {
			t.Errorf("%s: got %s, want %s", name, got, c.words)
		} else if c.theta != nil {
			s := must(table.Select(Choice{}))
			theta, _ := leastSquares(t, s)
			checkClose(t, name+": θ and rows", append(theta, float64(len(s.Y))), append(c.theta, float64(c.rows)))
		}
	}
}

func TestWhatPandasWritesGivesOneTable(t *testing.T) {
	const want = `day:date=2024-01-31,2024-02-01,2024-02-29,2025-01-01 who:text=A "B", C,größe,x, ` +
		"a=1,2,4,8 b=-20,300,50,7 y=2.5,-0.125,,1e+30"
	for name := range strings.FieldsSeq("frame.csv records.json columns.json index.json split.json table.json " +
		"lines.json.gz openpyxl.xlsx xlsxwriter.xlsx") {
		got := show(must(loadText(t, written(name), Options{})))
		if strings.ReplaceAll(got, "T00:00:00.000", "") != want {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestWhatOtherProgramsWrite(t *testing.T) {
	const named = "X1=[1 2 8] X2=[-20 300 7] y=[2.5 -0.125 1e+30] | "
	const unnamed = "x1=[1 2 8] x2=[-20 300 7] y=[2.5 -0.125 1e+30] | "
	wanted := map[string]string{}
	for names, want := range map[string]string{
		"plain.mat compressed.mat octave.txt octave.txt.gz octave6.mat octave7.mat": named + "dropped 1 of 4 rows",
		"rows.npy columns.npy version3.npy":                                         unnamed + "dropped 1 of 4 rows",

		"turned.mat": named + `read each column of "X" as a row, to match "y"`,
		"mixed.mat": named + `passed over "about" (text), "m" (one number), "cube" (an array of 3 dimensions), ` +
			`"z" (complex), "holes" (sparse), "options" (a struct) | left out "weights", "Xtest", "ytest"`,
		"octave-mixed.txt": named + `passed over "c" (of type "cell"), "s" (of type "scalar struct"), ` +
			`"f" (of type "function handle"), "words" (of type "string") | left out "r", "b"`,
		"values.json":           `x3=[1 2 8] x4=[-20 300 7] y=[2.5 -0.125 1e+30] | left out "x1" (date)`,
		"series.json":           `row=[0 1 336] y=[2.5 -0.125 1e+30] | "row" is counted in days from 2024-01-31`,
		"zeros.xlsx":            `row 2, column 3 ("y"): the column holds formulas with no saved values`,
		"objects.npy":           `the array's type, "|O", is not read`,
		"cube.npy":              "the array is of 3 dimensions",
		"level4.mat octave.bin": formatsRead,
	} {
		for name := range strings.FieldsSeq(names) {
			wanted[written(name)] = want
		}
	}
	checkOutcomes(t, Options{}, wanted)

	paths := []string{"testdata/written/inputs.npy", "testdata/written/targets.npy"}
	if got := outcome(Load(t.Context(), paths, Options{})); !strings.HasPrefix(got, unnamed) {
		t.Errorf("got %s", got)
	}
}

func TestChoosingVariables(t *testing.T) {
	const test = "Xtest1=[2 3] Xtest2=[-19 301] ytest=[2.5 -0.125]"
	for _, c := range [][4]string{
		{"mixed.mat", "Xtest", "ytest", test},
		{"mixed.mat", "xtest", "", test},
		{"mixed.mat", "", "ytest", test},
		{"mixed.mat", "X2,weights", "", "X2=[-20 300 7] weights=[0 1 3] y="},
		{"mixed.mat", "X", "ytest", `error: stdin: "X" has 4 rows, but the other variables chosen have 3`},
		{"mixed.mat", "y", "X", `error: stdin: "X" has 2 columns, and the target is one; choose it, as with --y X1`},
		{"mixed.mat", "Q", "", `error: stdin: no column "Q"; it has "X", "y", "weights", "Xtest", "ytest"`},
		{"octave-mixed.txt", "r", "b", "r=[0 0.1 0.2 0.30000000000000004] b=[1 0 1 1]"},
	} {
		table := must(loadText(t, written(c[0]), Options{}))
		if got := describe(table.Select(Choice{X: list(c[1]), Y: c[2]})); !strings.HasPrefix(got, c[3]) {
			t.Errorf("--x %s --y %s: got %s, want %s", c[1], c[2], got, c[3])
		}
	}
}

// octave writes vectors as Octave does, from pairs of a name and its values.
func octave(pairs ...string) (text string) {
	for pair := range slices.Chunk(pairs, 2) {
		text += fmt.Sprintf("# name: %s\n# type: matrix\n# rows: 1\n# columns: %d\n %s\n\n\n",
			pair[0], len(strings.Fields(pair[1])), pair[1])
	}
	return text
}

func TestDefaultVariables(t *testing.T) {
	checkOutcomes(t, Options{}, map[string]string{
		octave("a", "1 2", "y", "3 5", "z", "7 4"):      "a=[1 2] z=[7 4] y=[3 5]",
		octave("grid", "1 2 3", "a", "1 2", "b", "3 5"): "a=[1 2] b=[3 5]",
		octave("t", "3 5", "X", "1 2"):                  "X=[1 2] t=[3 5]",
		octave("hours", "1 2", "score", "3 5"):          "hours=[1 2] score=[3 5]",

		octave("X_test", "1 2 3", "y_test", "4 5 6", "X_train", "7 8", "y_train", "9 1"): "X_train=[7 8] y_train=[9 1]",

		octave("X", "1 2 3", "y", "4 5"): `"X" has 3 rows, but`,
		octave("X", "1 2", "y", "4 Inf"): `row 2, column 2 ("y"): "+Inf" is infinite`,
		octave("X", "1 2", "y",
			"4 five"): `line 8: variable "y": "five" is not a number`,
		strings.TrimSuffix(octave("X", "1 2", "y", "4 5"), " 5\n\n\n"):   "stops short",
		strings.ReplaceAll(octave("X", "1 2", "y", "4 5"), "\n", "\r\n"): "X=[1 2] y=[4 5]",
	})
}

func TestJSON(t *testing.T) {
	const xy = "x=[1 2] y=[3 5.5]"
	checkOutcomes(t, Options{}, map[string]string{
		`{"x": [1, 2], "y": [3, 5.5]}`:                                  xy,
		"\uFEFF" + `[{"x": "1", "y": 3}, {"y": "5,5", "x": 2e0}]`:       xy,
		`{"n": 2, "points": [{"x": 1, "y": 3}, {"x": 2, "y": 5.5}]}`:    xy,
		`{"x": {"a": 1, "b": 2}, "y": {"b": 5.5, "a": 3}}`:              xy + ` | left out "row" (row names)`,
		"{\"x\":1,\"y\":3}\r\n\r\n{\"x\":7}\r\n{\"x\":2,\"y\":5.5}\r\n": xy + " | dropped 1 of 3 rows",
		"{\n\"x\": 1,\n\"y\": 3\n}\n{\n\"x\": 2,\n\"y\": 5.5\n}":        xy,
		`[{"x": 1, "y": 3}, {"x": NaN, "y": 4}, {"x": 2, "y": 5.5}]`:    xy + " | dropped 1 of 3 rows",
		`{"x": [1, 2, 3], "y": [3, Infinity, -Infinity]}`:               `"1e999" is infinite`,
		"[[1, 3],\n [2, 5.5]]":                                          "x1=[1 2] y=[3 5.5]",
		`[["x", "y"], [1, 3], [2, 5.5]]`:                                xy,
		"[m],[kg]\n1,3\n2,5.5\n":                                        "[m]=[1 2] [kg]=[3 5.5]",

		`{"a": {"x": 1, "y": 3}, "b": {"x": 2, "y": 5}, "c": {"x": 4, "y": 6}}`: "cannot tell whether",
		`{"x": [1, 2], "y": [3]}`:                         `"y" has 1 value, where the first has 2`,
		`[[1, 2], {"x": 1}]`:                              "record 2 is not of the same shape",
		`[{"x": 1, "y": 3, "y": 4}]`:                      `record 1 has "y" twice`,
		`[{"x": 1, "y": 3}, {"x": 2, "y": "n.d."}]`:       `record 2, column 2 ("y"): "n.d." is not a number`,
		`[{"x": 1, "y": 1e999}]`:                          "is infinite",
		"{\"x\":1,\"y\":3}\n{\"x\":2,\"y\":5}\n{\"x\":,}": "line 3: this is not valid JSON",
		"[{\"x\":1,\"y\":3},\n{\"x\":2,":                  "line 2: this is not valid JSON",
		`{"name": "none"}`:                                "found no table in the JSON",
		"[]":                                              "found no rows",
		strings.Repeat("[", 1<<20):                        "not valid JSON",
	})
}

func TestARFF(t *testing.T) {
	const head = "% it's a comment\n@RELATION r\n\n@Attribute 'the x' real\n" +
		"@attribute k{'a b',c}\n@attribute\ty\tINTEGER % too\n@DATA\n"
	for rows, want := range map[string]string{
		"1.5,'a b',3\n% gone\n\n2, c ,?\r\n": "the x=1.5,2 k:text=a b,c y=3,",
		"1\t'it\\'s, %'\t3\n2,,4 % why\n":    "the x=1,2 k:text=it's, %, y=3,4",
		"{0 1, 1 c}\n{2 7}\n{}":              "the x=1,0,0 k:text=c,a b,a b y=0,7,0",
	} {
		if got := show(must(loadText(t, head+rows, Options{}))); got != want {
			t.Errorf("%q: got %s, want %s", rows, got, want)
		}
	}
	checkOutcomes(t, Options{}, map[string]string{
		head:                 "found no rows after @data",
		head + "1,c\n":       "line 8: 2 fields, where the table has 3",
		head + "1,c,2,{5}\n": "line 8: the row has a weight",
		head + "{3 1}\n":     "line 8: a row in braces needs pairs",
		head + "1,'c,2\n":    "line 8: a quote opens",
		"@relation r\n1,2\n": "line 2: expected @attribute",
	})
}

func TestOtherFormatsGetOneMessage(t *testing.T) {
	for _, start := range []string{
		"\x89PNG\r\n\x1A\n\x00\x00\x00\rIHDR", "%PDF-1.7\n1 0 obj\n2 0 obj\n", "PAR1\x15\x04\x15\x00\x15\x00",
		"\x89HDF\r\n\x1A\n\x00\x00\x00",
		"<html>\n<td>1</td>",
		"a: b\nc: d\n", "+1 1:0.5 3:2\n-1 2:1e-3\n", gzipped(gzipped("1,2\n")),
	} {
		checkOutcomes(t, Options{}, map[string]string{start: formatsRead})
	}
	version73 := fmt.Sprintf("%-124s\x00\x02IM", "MATLAB 7.3 MAT-file")
	checkOutcomes(t, Options{}, map[string]string{
		version73:              "save('data.mat', '-v7')",
		"<DATE>,<OPEN>\n1,2\n": "<OPEN>=[2]",
	})
}

// A file that is cut short anywhere gives an error, or only variables that are whole.
func TestTruncationIsNeverSilent(t *testing.T) {
	for name := range strings.FieldsSeq("plain.mat compressed.mat rows.npy lines.json.gz records.json columns.json") {
		file := written(name)
		for size := 20; size < len(file); size++ {
			table, err := loadText(t, file[:size], Options{})
			if err == nil && (table.Rows != 4 || len(table.Columns) > 2) {
				t.Fatalf("%d bytes of %s gave %s", size, name, show(table))
			}
		}
	}
}

func TestAChangedBitInACompressedFileIsNoticed(t *testing.T) {
	for name, start := range map[string]int{"compressed.mat": 128, "lines.json.gz": 0, "xlsxwriter.xlsx": 0} {
		file := []byte(written(name))
		want := show(must(loadText(t, string(file), Options{})))
		for i := start; i < len(file); i += 1 + len(file)/500 {
			file[i] ^= 4
			if table, err := loadText(t, string(file), Options{}); err == nil && show(table) != want {
				t.Errorf("a bit in byte %d of %s gave %s", i, name, show(table))
			}
			file[i] ^= 4
		}
	}
}

// Each of these is small, and would take gigabytes if it were believed.
func TestHugeClaimsAreRefused(t *testing.T) {
	npy := func(shape string) string {
		header := "{'descr': '<f8', 'fortran_order': False, 'shape': (" + shape + "), }\n"
		return "\x93NUMPY\x01\x00" + string([]byte{byte(len(header)), 0}) + header
	}
	mat := func(rows, columns uint32) string {
		const dimensionsAt = 160
		file := []byte(written("plain.mat"))
		must(binary.Encode(file[dimensionsAt:], binary.LittleEndian, []uint32{rows, columns}))
		return string(file)
	}
	wideARFF := "@relation r\n" + strings.Repeat("@attribute a real\n", 9000) + "@data\n"
	var sparseJSON strings.Builder
	for i := range 20_000 {
		fmt.Fprintf(&sparseJSON, "{\"k%d\":1}\n", i%9000)
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	checkOutcomes(t, Options{}, map[string]string{
		npy("99999999999999999999, 2"):      "20,000,000 rows",
		npy("10000000, 100"):                "125,000,000 values",
		npy("10000000, 10"):                 "stops short",
		"\x93NUMPY\x02\x00\xFF\xFF\xFF\xFF": "damaged",
		mat(1e7, 100):                       "125,000,000 values",
		mat(1e7, 10):                        "damaged",
		mat(1<<31, 2):                       "negative size",
		sparseJSON.String():                 "125,000,000 values",

		"# name: X\n# type: matrix\n# rows: 10000000\n# columns: 10\n 1\n": "stops short",
		"# name: X\n# type: range\n# base, limit, increment\n1 1e12 1\n":   "125,000,000 values",
		wideARFF + strings.Repeat("{}\n", 20_000):                          "125,000,000 values",
		strings.Repeat(gzipped(strings.Repeat("1", 1<<20)), 3000):          "4 MiB in a line",
		strings.Repeat(gzipped(strings.Repeat("\x00", 1<<20)), 3000):       formatsRead,
	})
	runtime.ReadMemStats(&after)
	if spent := after.TotalAlloc - before.TotalAlloc; spent > 100<<20 {
		t.Errorf("the refusals took %d MiB", spent>>20)
	}
}

func TestLimitsApplyToTheUnpackedSize(t *testing.T) {
	lines := strings.Repeat(gzipped(strings.Repeat("1\n", 1<<20)), 30)
	checkOutcomes(t, Options{}, map[string]string{lines: "20,000,000 rows"})

	for limit, start := range map[string]string{"2 GiB for a text file": "1,2\n", "512 MiB for JSON": "[[1,2],"} {
		path := writeFile(t, "large", strings.Repeat(start, headSize))
		must(0, os.Truncate(path, 2<<30+1)) // the rest is a hole, which takes no room
		if got := outcome(Load(t.Context(), []string{path}, Options{})); !strings.Contains(got, limit) {
			t.Errorf("got %s, want %s", got, limit)
		}
	}
}
