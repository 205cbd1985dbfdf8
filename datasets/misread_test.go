package datasets

import (
	"strings"
	"testing"
)

func TestSummaryRowsAreLeftOut(t *testing.T) {
	const (
		named = "a,1,2\nb,2,4\nc,3,7\nd,4,8\ne,5,9\n"
		bare  = "1,2\n2,4\n3,7\n4,8\n5,9\n"
		head  = "n,x,y\n"
		want  = "x=[1 2 3 4 5] y=[2 4 7 8 9] | passed over "
	)
	for text, note := range map[string]string{
		head + named +
			"Mean,3,6\nSD,1.58,2.9\n": `2 summary rows, from line 7 ("Mean", "SD")`,
		head + named + "SD,1.58,2.9\n":                                     `line 7, a summary row ("SD")`,
		head + named + "Min,1,2\nMax,5,9\n":                                `2 summary rows, from line 7`,
		head + named + "Total,15,6\n":                                      `line 7, a summary row`,
		head + named + "Figures,,\nMedian:,3,7\n":                          `line 8, a summary row`,
		head + "a,1,2\nb,2,4\nMean,1.5,3\nc,3,7\nd,4,8\ne,5,9\nMean,4,8\n": `2 summary rows, from line 4 ("Mean")`,
		head + "Total,15,30\n" + named:                                     `line 2, a summary row`,
		head + named + ",15,30\n":                                          `the last row, a row of totals`,
		"x,y\n" + bare + "\n15,30\n":                                       `the last row, a row of totals`,
		"x,y\n" + bare + "Max,100%\n":                                      `line 7, a summary row`,
		"x,y\nMean,6\n" + bare:                                             `line 2, a summary row`,

		head + named + "Total,15,30\nAverage,3,6\n": `2 summary rows, from line 7 ("Total", "Average")`,
		head + "a,1,2\nb,2,4\nSubtotal,3,6\nc,3,7\nd,4,8\ne,5,9\nEast Total,12,24\nTotal,15,30\n": "" +
			`3 summary rows, from ` +
			`line 4 ("Subtotal", "East Total", "Total")`,
	} {
		if got := outcome(loadText(t, text, Options{})); !strings.HasPrefix(got, want+note) {
			t.Errorf("%q:\n got %s\nwant %s", text, got, want+note)
		}
	}
}

func TestDroppingRowsKeepsTheOthersWhole(t *testing.T) {
	table := must(loadText(t, "n,x,y\nMean,2,4%\na,1,2%\nb,,4%\nSubtotal,,6\nc,3,7%\n", Options{}))
	if got := show(table); got != "n:text=a,b,c x=1,,3 y=0.02,0.04,0.07" || must(table.Select(Choice{})).Dropped != 1 {
		t.Errorf("got %s", got)
	}
}

func TestLookalikesStillLoad(t *testing.T) {
	const text, rowNames = ` | left out "n" (text)`, ` | left out "row" (row names)`
	for file, want := range map[string]string{
		"n,x,y\nmean,4,2\nmode,5,9\nmode,1,3\nmean,6,9\n": "x=[4 5 1 6] y=[2 9 3 9]" + text,
		"n,x,y\nmean,4,2\nmean,5,9\nmax,1,3\nmax,6,9\n":   "x=[4 5 1 6] y=[2 9 3 9]" + text,
		"x,y,n\n1,2,min\n3,1,\n2,5,\n4,3,max\n":           "x=[1 3 2 4] y=[2 1 5 3]" + text,
		"x,y,n\n1,2,1st\n3,5,2nd\n":                       "x=[1 3] y=[2 5]" + text,
		"x,y,n\n1,2,Q1\n3,5,Q2\n":                         "x=[1 3] y=[2 5]" + text,
		"x,y,n\n1,2,18-25\n3,5,65+\n":                     "x=[1 3] y=[2 5]" + text,
		"x,y\n1,1.5,3\n2,2,5\n":                           "x=[1.5 2] y=[3 5]" + rowNames,
		"x,y\nAl,1,3\nBo,2,5\n":                           "x=[1 2] y=[3 5]" + rowNames,
		"\"x\",\"y\"\n\"1\",1,3\n\"2\",2,5\n":             "x=[1 2] y=[3 5]" + rowNames,
		"x y\n1 150 300\n2 160 310\n":                     "x=[150 160] y=[300 310]" + rowNames,
		"My data\n7 2 3\n4 5 7\n": "x1=[7 4] x2=[2 5] " +
			"y=[3 7] | passed over 1 line above the table",
		"x,y\n1,1.500\n2,2.25\n3,950\n": "x=[1 2 3] y=[1.5 2.25 950]",
		"x,y\n100,1.125\n200,2\n":       "x=[100 200] y=[1.125 2]",
		"2 2\n1 4\n0 7\n":               "x1=[2 1 0] y=[2 4 7]",
		"x y\n2 2\n1.5 4\n0 7\n":        "x=[2 1.5 0] y=[2 4 7]",
		"x,y\n$1,0\n2,5%\n":             "x=[1 2] y=[0 0.05]",

		"x,y,,\n1,2,Mean,5\n3,1,,\n2,9,,\n4,8,,\n": `x=[1 3 2 4] y=[2 1 ` +
			`9 8] | left out "x3", "x4" (cells beside the table)`,
	} {
		if got := outcome(loadText(t, file, Options{})); got != want {
			t.Errorf("%q:\n got %s\nwant %s", file, got, want)
		}
	}
}

func TestMisreadsAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"area,price\n1,200,000\n2,310,500\n":    "line 1: 2 names stand above rows of 3 fields",
		"name,price\nAl,200,000\nBo,310,500\n":  "line 1: 2 names stand above rows of 3 fields",
		"a\tb c\ty\n1\t\t5\t2\n2\t\t3\t4\n":     "line 1: 3 names stand above rows of 4 fields (two tabs",
		"area price\n1 200 000\n2 310 500\n":    "line 1: 2 names stand above rows of 3 fields",
		"100,200,000\n150,310,500\n":            "line 1: numbers seem to be cut in two",
		"1,5, 2,5\n2,5, 4,1\n":                  "line 1: numbers seem to be cut in two",
		"  1.0e+03 *\n\n  1.0 2.0\n  2.0 4.1\n": `line 1: "1.0e+03 *" scales`,
		"3 2\n1.5 2\n2.5 4\n3.5 7\n":            "line 1: this may be the size of the table",
		"x,y\n1,1.200\n2,85\n":                  `line 2: "1.200" could have`,
		"x,y\n1,€1.200\n2,€2.500\n":             `line 2: "€1.200" could have`,
		"x,y\n1,50¢\n2,$1.00\n": `line 3, column 2 ("y"): ` +
			`this number is in $ and the one on line 2 in ¢`,
		"x,y\n1,7\n2,5%\n3,9%\n": `line 3, column 2 ("y"): ` +
			`this number has a % sign and others have none`,
		"(1, 5, 3, 2)\n(2, 3, 4, 4)\n":    `"2)" is not a plain number`,
		"a,b,y\n1,2,200k\n3,5,310k\n":     `line 2, column 3 ("y"): "200k" is not a plain number`,
		"a,b,y\n1,2,R$ 200\n3,5,R$ 310\n": "choose the target with --y",

		"x,y\n1,2,5\n2,4,1\n3,6,3\n": "line 1: 2 names stand above rows of 3 fields (a number or a text with a comma",
		"area price\n100 200 000\n150 310 500\n": "line 1: 2 names stand above rows of 3 fields (a number or " +
			"a text with " +
			"a space",

		"x,y\n1,1.200\n2,950\n": `line 2: "1.200" could have a decimal mark or a thousands separator; give --decimal`,
	} {
		got := outcome(loadText(t, text, Options{}))
		if !strings.HasPrefix(got, "error: stdin: ") || !strings.Contains(got, want) {
			t.Errorf("%q:\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestFlagsSettleTheDoubts(t *testing.T) {
	for decimal, want := range map[string]string{"comma": "x=[1 2] y=[1200 950]", "point": "x=[1 2] y=[1.2 950]"} {
		if got := outcome(loadText(t, "x,y\n1,€1.200\n2,€950\n", Options{Decimal: decimal})); got != want {
			t.Errorf("--decimal %s: got %s", decimal, got)
		}
	}
	table := must(loadText(t, "a,b,c\n1,2,200k\n3,5,310k\n", Options{}))
	if got := describe(table.Select(Choice{Y: "b"})); got != `a=[1 3] b=[2 5] | left out "c" (text)` {
		t.Errorf("got %s", got)
	}
}

func TestMixedUnitsFarDownAreRefused(t *testing.T) {
	text := "x,y\n" + strings.Repeat("1.5,$2\n", 500) + "3,£4\n"
	if got := outcome(loadInBlocks(t, text, 64)); !strings.Contains(got,
		`line 502, column 2 ("y"): this number is in £`) {
		t.Errorf("got %s", got)
	}
}

func TestSummariesInDoubt(t *testing.T) {
	const head, rows = "n,x,y\n", "a,4,2\nb,5,9\nc,1,3\n"
	for text, c := range map[string]struct{ ask, keep, skip string }{
		head + rows + "Total,3,4\n":                 {`line 5: "Total"`, "x=[4 5 1 3]", "x=[4 5 1]"},
		head + "Min,7,7\n" + rows:                   {`line 2: "Min"`, "x=[7 4 5 1]", "x=[4 5 1]"},
		head + rows + "Max,2,2\nTotal,12,16\n":      {`line 5: "Max"`, "x=[4 5 1 2] ", "x=[4 5 1] "},
		head + rows + "Mean,3.3,4.7\nSD,9,9\nd,6,6": {`line 6: "SD"`, "x=[4 5 1 9 6]", "x=[4 5 1 6]"},
		"x,y,n\n4,2,a\n5,9,b\n1,3,c\n9,9,Mean\n":    {`line 5: "Mean"`, "x=[4 5 1 9]", "x=[4 5 1]"},
		head + rows + "East Total,10,14\n" + rows + "West Total,99,99\nd,6,6": {
			`line 9: "West Total"`, "x=[4 5 1 4 5 1 99 6]", "x=[4 5 1 4 5 1 6]",
		},
	} {
		for answer, want := range map[string]string{"": "error: stdin: " + c.ask, "keep": c.keep, "skip": c.skip} {
			checkOutcomes(t, Options{Summaries: answer}, map[string]string{text: want})
		}
	}
	checkOutcomes(t, Options{}, map[string]string{
		head + "a,4,2\nTotal,3,4\nMax,7,7\nb,5,9\n":                    "x=[4 3 7 5]",
		head + rows + "Total Recall,3,4\n":                             "x=[4 5 1 3]",
		head + rows + "Mean (weighted),9,9\n":                          "x=[4 5 1] ",
		head + "a,1,2\nb,4,4\nMean,2,3\nc,3,3\nd,3,4\nMean,3,3.5\n":    "x=[1 4 3 3] ",
		head + "a,0,2\nb,4,0\nMin,0,0\n":                               "x=[0 4] ",
		head + rows + "Total Recall,10,4\nd,6,6\n":                     "x=[4 5 1 10 6]",
		head + rows + "Average,3,5\n":                                  "x=[4 5 1] ",
		head + "1,4,2\n2,5,9\n3,1,3\nTotal,3,4\n":                      "x=[4 5 1] ",
		head + strings.Repeat("Y,1,2\nN,1,1\nN,2,3\n", 30) + "N,9,9\n": " 2 9] y=",
	})
}

func TestACommonCategoryHidesNoSummary(t *testing.T) {
	const head, nested = "n,x,y\n", "a,1,2\nb,2,4\nTotal,3,6\nc,3,7\nd,4,8\nTotal,7,15\nTotal,10,21\n"
	grades := strings.Repeat("average,1,2\naverage,5,4\ngood,3,9\n", 30)
	checkOutcomes(t, Options{}, map[string]string{
		head + "N,1,2\nN,5,4\nN,3,9\nMean,3,5\n":            "x=[1 5 3] ",
		head + grades + "average,3,5\n":                     " 9 5] | left out",
		head + grades + "Mean,3,5\n":                        ` 9] | passed over line 92, a summary row ("Mean")`,
		head + grades + strings.Repeat("Subtotal,7,7\n", 6): " 9] | passed over 6 summary rows",
		head + strings.Repeat(nested, 4):                    `line 15: "Total" may label a summary`,
	})
}

func TestQuotes(t *testing.T) {
	for text, want := range map[string]string{
		`"n" "y"` + "\n" + `"5\" disk" 1` + "\n" + `"\"a\"" 2`:    `n:text=5" disk,"a" y=1,2`,
		"n,m,y\n" + `"C:\a\","b",1` + "\n" + `"{\""k\""}","c\",2`: `n:text=C:\a\,{\"k\"} m:text=b,c\ y=1,2`,
		`"# of rooms","y"` + "\n1,2\n" + `"# a remark, quoted",`:  "# of rooms=1 y=2",
		`"n" "x" "y"` + "\n" + `"#1" 1 2` + "\n" + `"% a" 3 4`:    "n:text=#1,% a x=1,3 y=2,4",
	} {
		if got := show(must(loadText(t, text, Options{}))); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}
