package datasets

import (
	"context"
	"encoding/csv"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// loadInBlocks reads text a few bytes at a time, so that a short one takes the
// path of a long one.
func loadInBlocks(t interface{ Context() context.Context }, text string, blockSize int) (*Table, error) {
	o := Options{Stdin: strings.NewReader(text)}
	l := must(newLoader(t.Context(), o))
	l.text.BlockSize = blockSize
	return l.load([]string{"-"})
}

// However a table is saved, by encoding/csv, the same cells come back.
func TestSavedTablesComeBack(t *testing.T) {
	labels := []string{"Oslo", "New York", `say "hi"`, "a,b;c", "two\nlines", "東京", "x\n1,2,3\n"}
	titles := []string{"", "Results\n", "# 3 runs, all told\n", "Survey of 2020, part 2\n\n"}
	rapid.Check(t, func(t *rapid.T) {
		var (
			r         = seeded(rapid.Uint64().Draw(t, "seed"))
			rows      = rapid.SampledFrom([]int{2, 5, 30, 400}).Draw(t, "rows")
			width     = rapid.IntRange(2, 5).Draw(t, "width")
			separator = rapid.SampledFrom([]rune(",;\t ")).Draw(t, "separator")
			mark      = rapid.SampledFrom([]string{".", ","}).Draw(t, "mark")
			decimals  = rapid.SampledFrom([]int{-1, 0, 1, 4}).Draw(t, "decimals")
			labelAt   = rapid.IntRange(-1, width).Draw(t, "label")
			hasHeader = rapid.Bool().Draw(t, "header")
			title     = rapid.SampledFrom(titles).Draw(t, "title")
			gappy     = rapid.Bool().Draw(t, "gaps")
		)
		if !hasHeader && strings.HasPrefix(title, "Survey") {
			title = "" // it could be a faulty first row, and may be refused as one
		}
		if mark == "," && separator == ',' && !hasHeader {
			mark = "."
		}
		var text strings.Builder
		text.WriteString(title)
		w := csv.NewWriter(&text)
		w.Comma, w.UseCRLF = separator, rapid.Bool().Draw(t, "CRLF")
		write := func(cells []string, label string) {
			if labelAt >= 0 {
				cells = slices.Insert(cells, labelAt, label)
			}
			_ = w.Write(cells)
		}
		if hasHeader {
			write([]string{"a", "b", "c", "d", "e"}[:width], "label")
		}
		want := make([][]float64, width)
		var wantLabels []string
		for row := range rows {
			cells := make([]string, width)
			for i := range cells {
				cells[i] = strconv.FormatFloat(500*r.NormFloat64(), 'f', decimals, 64)
				if gappy && row > 1 && r.IntN(10) == 0 {
					cells[i] = "NaN"
				}
				want[i] = append(want[i], must(strconv.ParseFloat(cells[i], 64)))
				cells[i] = strings.Replace(cells[i], ".", mark, 1)
			}
			label := labels[r.IntN(len(labels))]
			if row == rows-1 && !slices.ContainsFunc(cells, func(c string) bool { return c != "NaN" }) {
				t.Skip("a label alone in the last row is a footer")
			}
			wantLabels = append(wantLabels, strings.Join(strings.Fields(label), " "))
			write(cells, label)
			if gappy && r.IntN(10) == 0 {
				_ = w.Write(nil)
			}
		}
		w.Flush()

		table, err := loadInBlocks(t, text.String(), rapid.SampledFrom([]int{7, 100, 1 << 18}).Draw(t, "block"))
		if err != nil {
			t.Fatalf("%v in\n%s", err, &text)
		}
		var got [][]float64
		for _, c := range table.Columns {
			if c.Kind == Number {
				got = append(got, c.cells.Values)
				continue
			}
			for row, label := range wantLabels {
				if strings.Join(strings.Fields(c.Cell(row)), " ") != label {
					t.Fatalf("row %d has label %q, want %q", row, c.Cell(row), label)
				}
			}
		}
		if fmt.Sprint(got) != fmt.Sprint(want) {
			t.Fatalf("got %s from\n%s", show(table), &text)
		}
	})
}

func FuzzText(f *testing.F) {
	for _, seed := range []string{
		"x,y\n1,2\n3,4.5\n", "T\r\rx;y;\rkg;m;\r1,5;2.000;\r3;(4);\r", "# x y\n 1 2e3\n NA -.5\n",
		"\xFF\xFE1\x00\t\x002\x00",
		"\"a\",\"b\"\n\"r\n1\",1,2\n\"r\"\"2\",3,5\n", "sep=|\nn|x|y\na|1|1\nb|1|2\nc|1|3\nd|2|4\nTotal|5|10\n",
		",0,1\n0,$1,5%\n1,\x1b[2J,−2\n",
		",0,1\nA0",
	} {
		f.Add(seed, uint8(16))
	}
	f.Fuzz(func(t *testing.T, text string, blockSize uint8) {
		if strings.HasPrefix(text, "PK") {
			t.Skip("a zip archive")
		}
		// Many rows first, for the text to be read by the parallel workers too.
		for _, text := range []string{text, strings.Repeat("1,2.5,a\n", 200) + text} {
			table, err := loadInBlocks(t, text, int(blockSize)+1)
			checkSound(t, table, err)
		}
	})
}

// checkTable checks what every table promises.
func checkTable(t *testing.T, table *Table) {
	for i, c := range table.Columns {
		if len(c.cells.Values) != table.Rows || c.Name == "" || must(table.find(table.Ref(i)))[0] != i {
			t.Fatalf("column %d (%q) has %d of %d rows", i, c.Name, len(c.cells.Values), table.Rows)
		}
		if summary := c.Summarise(); summary.Min > summary.Mean || summary.Mean > summary.Max {
			t.Fatalf("summary %+v", summary)
		}
	}
	if text := show(table); text != Clean(text) {
		t.Fatalf("unsafe text: %q", text)
	}
	s, err := table.Select(Choice{})
	if err != nil {
		return
	}
	table = s.Table
	for _, values := range append(s.X, s.Y) {
		if len(values) != table.Rows-s.Dropped ||
			slices.ContainsFunc(values, func(v float64) bool { return math.IsNaN(v) || math.IsInf(v, 0) }) {
			t.Fatalf("selected %v from %s", values, show(table))
		}
	}
}
