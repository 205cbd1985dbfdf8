package datasets

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

// BenchmarkLoad reads 1,000,000 rows of 11 columns in the forms that people save.
func BenchmarkLoad(b *testing.B) {
	for _, form := range []struct {
		name     string
		decimals int
		restyle  []string // pairs to replace in a plain row
		label    func(row int) string
	}{
		{name: "short", decimals: 4},
		{name: "17 digits", decimals: -1},
		{name: "CRLF", decimals: 4, restyle: []string{"\n", "\r\n"}},
		{name: "quotes", decimals: 4, restyle: []string{"^", `"`, ",", `","`, "\n", "\"\n"}},
		{name: "semicolons", decimals: 4, restyle: []string{",", ";", ".", ","}},
		{name: "blanks", decimals: 4, restyle: []string{",", "   "}},
		{name: "text", decimals: 4, label: func(row int) string { return "house " + strconv.Itoa(row) }},
		{name: "grades", decimals: 4, label: func(row int) string { return []string{"average", "good"}[row%5/2%2] }},
	} {
		b.Run(form.name, func(b *testing.B) {
			r := seeded(1)
			var rows []byte
			for row := range 10_000 {
				rows = append(rows, '^')
				if form.label != nil {
					rows = append(rows, form.label(row)+","...)
				}
				for range 11 {
					rows = append(strconv.AppendFloat(rows, 10*r.NormFloat64(), 'f', form.decimals, 64), ',')
				}
				rows[len(rows)-1] = '\n'
			}
			text := strings.NewReplacer(append(form.restyle, "^", "")...).Replace(string(rows))
			benchmarkFile(b, strings.Repeat(text, 100))
		})
	}
}

func BenchmarkLoadSmall(b *testing.B) {
	benchmarkFile(b, "area,bedrooms,price\n"+strings.Repeat("2104.5,3,399900\n", 100))
}

func benchmarkFile(b *testing.B, text string) {
	path := writeFile(b, "data.csv", text)
	b.SetBytes(int64(len(text)))
	b.ReportAllocs()
	for b.Loop() {
		must(must(Load(b.Context(), []string{path}, Options{})).Select(Choice{}))
	}
}

func writeFile(t testing.TB, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// BenchmarkLoadXLSX reads 50,000 rows of 11 columns.
func BenchmarkLoadXLSX(b *testing.B) {
	r, f := seeded(1), excelize.NewFile()
	sheet := must(f.NewStreamWriter("Sheet1"))
	for row := range 50_000 {
		values := make([]any, 11)
		for i := range values {
			values[i] = math.Round(1e6*r.NormFloat64()) / 1e6
		}
		must(0, sheet.SetRow(fmt.Sprint("A", row+1), values))
	}
	must(0, sheet.Flush())
	benchmarkFile(b, must(f.WriteToBuffer()).String())
}
