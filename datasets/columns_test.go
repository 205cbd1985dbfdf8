package datasets

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"
)

func list(typed string) []string {
	return strings.FieldsFunc(typed, func(r rune) bool { return r == ',' })
}

func TestHeaderFlag(t *testing.T) {
	checkOutcomes(t, Options{Header: "yes"}, map[string]string{
		"10,20\n1,2\n3,5\n":       "10=[1 3] 20=[2 5]",
		"Runs\n\nx,7\n1,2\n3,5\n": "x=[1 3] 7=[2 5] | passed over 1 line",
		"x,y\n1,2\n3,5\n":         "x=[1 3] y=[2 5]",
		"0,1\n1,2.7\n2,7.4\n":     "0=[1 2] 1=[2.7 7.4]",
		"1,2\n":                   "found no rows",
		`[{"x":1,"y":2}]`:         "--header has no effect on JSON",
		writeXLSX(t, [][]any{{0.5, 7}, {1, 2}, {3, 5}}): "0.5=[1 3] 7=[2 5]",
	})
	checkOutcomes(t, Options{Header: "no"}, map[string]string{
		"2019,2020\n1.5,2\n3,5\n":    "x1=[2019 1.5 3] y=[2020 2 5]",
		"0,1\n1.5,2.7\n2.5,7.4\n":    "x1=[0 1.5 2.5] y=[1 2.7 7.4]",
		"My data\n1 2\n3 5\n":        "x1=[1 3] y=[2 5] | passed over 1 line",
		"a,b\n7,5,2\n3,4,4\n":        "x1=[7 3] x2=[5 4] y=[2 4] | passed over 1 line",
		"100,200,000\n150,310,500\n": "x1=[100 150] x2=[200 310] y=[0 500]",
		"2 2\n1.5 2\n2.5 4\n":        "x1=[2 1.5 2.5] y=[2 2 4]",
	})
}

func TestAFirstRowOfPositions(t *testing.T) {
	const ask = "could be a row, or the numbers of the columns as pandas writes them; give --header yes or --header no"
	checkOutcomes(t, Options{}, map[string]string{
		"0,1\n1.0,2.1\n2.0,3.9\n":         "0=[1 2] 1=[2.1 3.9]",
		"0;1\n7,5;2,1\n2,25;3,9\n":        "0=[7.5 2.25] 1=[2.1 3.9]",
		"0,1,2\n1,7,2.5\n2,4,3.5\n":       "0=[1 2] 1=[7 4] 2=[2.5 3.5]",
		"0,1,2\na,7,2\nb,4,3\n":           "1=[7 4] 2=[2 3]",
		"0,1\n1,3\n2,5\n":                 "x1=[0 1 2] y=[1 3 5]",
		"0,1\n0.5,2\n1,3\n":               "x1=[0 0.5 1] y=[1 2 3]",
		"0,1\n1,0\n1,1\n0,0\n":            "x1=[0 1 1 0] y=[1 0 1 0]",
		"0,1\n1,2.7\n2,7.4\n":             `line 1: "0,1" ` + ask,
		"0,1\n0.1,1.1\n0.2,1.22\n0.3,1.3": ask,
		"0,1\n50,151\n80,238\n":           ask,
	})
	paths := []string{writeFile(t, "x", "0\n1.5\n4.25\n"), writeFile(t, "y", "0\n2.0\n7.5\n")}
	if got := outcome(Load(t.Context(), paths, Options{})); !strings.HasPrefix(got, "0=[1.5 4.25] 0=[2 7.5]") {
		t.Errorf("got %s", got)
	}
}

func TestRangesAndDrop(t *testing.T) {
	table := must(loadText(t, "a,b,c,1-2,e,f\n1,2,3,4,5,?x\n7,5,4,9,0,1\n", Options{}))
	for _, c := range [][4]string{
		{"1-3", "e", "", "a=[1 7] b=[2 5] c=[3 4] e=[5 0]"},
		{"5,2–3", "a", "", "e=[5 0] b=[2 5] c=[3 4] a=[1 7]"},
		{"1-2", "a", "", "1-2=[4 9] a=[1 7]"},
		{"", "", "3-6", "a=[1 7] b=[2 5]"},
		{"1-4", "", "B,c,f", "a=[1 7] 1-2=[4 9] e=[5 0]"},
		{"2-7", "", "", `error: stdin: the range "2-7" must rise, within 1-6`},
		{"3-2", "", "", `error: stdin: the range "3-2" must rise, within 1-6`},
		{"1-3,b", "", "", `error: --x names column "b" twice`},
		{"", "a", "a", `error: column "a" is in both --drop and --y`},
		{"", "", "2-6", "error: stdin: --drop leaves no feature"},
		{"", "", "z", `error: stdin: no column "z"; it has "a", "b", "c", "1-2", "e", "f"`},
	} {
		if got := describe(table.Select(Choice{X: list(c[0]), Y: c[1], Drop: list(c[2])})); got != c[3] {
			t.Errorf("--x %s --y %s --drop %s:\n got %s\nwant %s", c[0], c[1], c[2], got, c[3])
		}
	}
}

func TestColumnsThatCountTheRows(t *testing.T) {
	const xy = "x=[5 3 8] y=[2 7 4] | "
	wanted := map[string]string{
		"x,y,id\n5,2,1\n3,7,2\n8,4,3\n":              xy + `left out "id" (row numbers)`,
		"id,y\n1,2\n2,7\n3,4\n":                      "id=[1 2 3] y=[2 7 4]",
		"id,x,y\n7,5,2\n2,3,7\n9,8,4\n":              "id=[7 2 9] x=",
		"grid,x,y\n1,5,2\n2,3,7\n3,8,4\n":            "grid=[1 2 3] x=",
		"year,index\n2001,100\n2003,101\n2004,102\n": "year=[2001 2003 2004] index=[100 101 102]",
		"id,on,y\n1,2024-01-01,2\n2,2024-01-08,7\n":  "on=[0 7] y=[2 7]",
		"id,x,y\n1,5,2\n2,3,7\n3,8,4\n5,1,1\n6,2,2":  `left out "id" (row numbers)`,
	}
	for _, name := range []string{"ID", "No.", "index", "#", "PassengerId", "car_id", "Sr. No"} {
		wanted[name+",x,y\n11,5,2\n12,3,7\n13,8,4\n"] = `left out "` + name + `" (row numbers)`
	}
	checkOutcomes(t, Options{}, wanted)

	table := must(loadText(t, "id,x,y\n1,5,2\n2,3,7\n", Options{}))
	if got := describe(table.Select(Choice{X: list("id,x")})); got != "id=[1 2] x=[5 3] y=[2 7]" {
		t.Errorf("got %s", got)
	}
}

func TestGuessedTarget(t *testing.T) {
	const note = `the target is "c", the last numeric column; choose another with --y`
	table := must(loadText(t, "a,b,c\n1,2,3\n7,5,4\n", Options{}))
	for choice, guessed := range map[[3]string]bool{
		{}: true, {"a", "", ""}: true, {"a,b", "", ""}: false, {"", "c", ""}: false, {"", "", "a"}: false,
	} {
		s := must(table.Select(Choice{X: list(choice[0]), Y: choice[1], Drop: list(choice[2])}))
		if s.Guessed != guessed || slices.Contains(s.Notes, note) != guessed {
			t.Errorf("%q: got %v, %q", choice, s.Guessed, s.Notes)
		}
	}
	for text, want := range map[string]string{
		"x,y,the kind\n1,2,a\n2,3,b\n3,5,a\n4,4,B\n": `"the kind" holds 2 classes; to predict them, give --y 3`,
		"x,y,name\n1,2,a\n2,3,b\n3,5,c\n4,4,d\n":     `left out "name" (text)`,
		"kind,x,y\na,1,2\nb,2,3\na,3,5\nb,4,4\n":     `left out "kind" (text)`,
	} {
		if got := outcome(loadText(t, text, Options{})); !strings.HasSuffix(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

// However dates are written, by package time, the days between them come back.
func TestDatesComeBackAsDays(t *testing.T) {
	orders := map[string]string{
		"2006-01-02": "", "2006/1/2": "", "02.01.2006": "", "2 Jan 2006": "", "January 2, 2006": "", "02-Jan-06": "",
		"Mon, 02 Jan 2006": "", "2006年1月2日": "", time.RFC3339: "", "2006-01-02 15:04:05.000": "",
		"02/01/2006": "dmy", "1/2/2006 3:04 pm": "mdy", "1/2/06": "mdy", "06-01-02": "ymd",
	}
	rapid.Check(t, func(t *rapid.T) {
		layout := rapid.SampledFrom(slices.Sorted(maps.Keys(orders))).Draw(t, "layout")
		days := rapid.SliceOfNDistinct(rapid.IntRange(0, 30_000), 2, 6, rapid.ID).Draw(t, "days")
		start, text, first := time.Date(1960, 1, 1, 0, 0, 0, 0, time.UTC), "on\ty\n", slices.Min(days)
		for _, day := range days {
			text += start.AddDate(0, 0, day).Format(layout) + "\t1\n"
		}
		o := Options{Dates: orders[layout], Stdin: strings.NewReader(text)}
		s := must(must(Load(t.Context(), []string{"-"}, o)).Select(Choice{}))
		for row, day := range days {
			date, want := start.AddDate(0, 0, day), float64(day-first)
			if s.X[0][row] != want || must(s.Dates[0].Days(date.Format(layout))) != want ||
				s.Dates[0].Format(want) != date.Format(time.DateOnly) {
				t.Fatalf("got %v from %v for\n%s", s.X[0], s.Dates[0].Origin, text)
			}
		}
	})
}

func TestDates(t *testing.T) {
	checkOutcomes(t, Options{}, map[string]string{
		"on,y\n01/02/2024,1\n13/02/2024,2\n":       "on=[0 12]",
		"on,y\n01/02/2024,1\n01/13/2024,2\n":       "on=[0 11]",
		"on,y\n2024-03,1\n2024-01,2\nNA,5\n":       "on=[60 0] y=[1 2]",
		"on,y\n1600-01-01,1\n2000-01-01,2\n":       "on=[0 146097]",
		",y\n2024-01-01,1\n2024-01-03,2\n":         "row=[0 2]",
		"on,k,y\n2024-01-01,7,1\n2024-01-03,7,2\n": "on=[0 2] y=[1 2]",
		"on,x,y\n01/02/2024,5,1\n01/03/2024,7,2\n": `x=[5 7] y=[1 2] | left out "on" (date)`,

		"on,y\n2024-01-01T12:00:00+06:00,1\n2024-01-02,2\n": `on=[0 0.75] y=[1 2] | ` +
			`"on" is counted in days from 2024-01-01 06:00:00`,
		"on,y\n01/01/2024,1\n01/02/2024,2\n": `line 3, column 1 ("on"): ` +
			`"01/02/2024" could be 2024-02-01 or 2024-01-02; give --dates dmy or --dates mdy`,

		"on,y\n13/01/2024,1\n14/01/2024,2\n01/15/2024,3\n":          `"01/15/2024" cannot be read as a date`,
		"on,y\n2023-02-28,1\n2023-02-29,2\n":                        `"2023-02-29" cannot be read`,
		"on,y\n2024-01-01,1\n2024-01-02,2\n45000,3\n2024-01-04,4\n": `line 4, column 1 ("on"): "45000" cannot be read`,
		"on,y\n2024-01-01,about 1\n2024-01-02,2\n2024-01-03,3\n":    `"about 1" is not a number`,
		"at,y\n18:00,1\n19:00,2\n":                                  `"18:00" cannot be read as a date`,
	})
	s := must(must(loadText(t, "on,x,y\n2024-01-01,5,1\n2024-01-03,7,2\n", Options{})).Select(Choice{X: list("x,on")}))
	if _, err := s.Dates[1].Days("01/02/2024"); err == nil || s.Dates[0] != nil {
		t.Errorf("a typed date was guessed at, or x is one: %v", s.Dates)
	}
}
