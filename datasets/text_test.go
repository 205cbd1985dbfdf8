package datasets

import (
	"fmt"
	"strings"
	"testing"
)

func loadText(t testing.TB, text string, o Options) (*Table, error) {
	o.Stdin = strings.NewReader(text)
	return Load(t.Context(), []string{"-"}, o)
}

// show writes a table as "x=1,2 y=3,4", with the kind after a name unless it is a number.
func show(table *Table) string {
	var columns []string
	for _, c := range table.Columns {
		cells := make([]string, table.Rows)
		for row := range cells {
			cells[row] = c.Cell(row)
		}
		name := c.Name
		if c.Kind != Number {
			name += ":" + c.Kind.String()
		}
		columns = append(columns, name+"="+strings.Join(cells, ","))
	}
	return strings.Join(columns, " ")
}

// outcome writes what the defaults select from a table as "x=[1 2] y=[3 4]",
// then the notes, or else the error.
func outcome(table *Table, err error) string {
	if err != nil {
		return "error: " + err.Error()
	}
	return describe(table.Select(Choice{}))
}

func describe(s *Selection, err error) string {
	if err != nil {
		return "error: " + err.Error()
	}
	var b strings.Builder
	for i, name := range s.Features {
		fmt.Fprintf(&b, "%s=%v ", name, s.X[i])
	}
	fmt.Fprintf(&b, "%s=%v", s.Target, s.Y)
	for _, note := range s.Notes {
		if !strings.HasPrefix(note, "the target is ") { // TestGuessedTarget covers it
			b.WriteString(" | " + note)
		}
	}
	return b.String()
}

func TestFormsOfText(t *testing.T) {
	const (
		xy       = "x=[1.5 2 4] y=[3 5.25 -7]"
		unnamed  = "x1=[1.5 2 4] y=[3 5.25 -7]"
		rows     = "1.5,3\n2,5.25\n4,-7\n"
		aligned  = "1.5 3\n2 5.25\n4 -7\n"
		oneAbove = " | passed over 1 line above the table"
		rowNames = ` | left out "row" (row names)`
	)
	for name, c := range map[string]struct{ text, want string }{
		"clean":                     {"x,y\n" + rows, xy},
		"no header":                 {rows, unnamed},
		"CR":                        {"x,y\r1.5,3\r2,5.25\r4,-7", xy},
		"CRLF and a BOM":            {"\uFEFFx,y\r\n1.5,3\r\n2,5.25\r\n4,-7\r\n\r\n", xy},
		"spaces":                    {" x , y \n1.5 , 3\n 2,\t5.25 \n4, -7\n", xy},
		"quotes":                    {`"x","y"` + "\n" + `"1.5", "3"` + "\n" + `"2"," 5.25"` + "\n" + `"4" ,-7`, xy},
		"quoted decimal commas":     {"x,y\n\"1,5\",3\n2,\"5,25\"\n4,-7\n", xy},
		"semicolons":                {"1,5;3\n2;5,25\n4;-7\n", unnamed},
		"tabs":                      {"x\ty\n1,5\t3\n2\t5,25\n4\t-7\n", xy},
		"aligning tabs":             {"x\t\ty\n1.5\t3\n2\t\t5.25\n4\t\t-7\n", xy},
		"doubled tabs":              {"x\ty\n1\t\t5\n2\t\t3\n", "x=[1 2] y=[5 3]"},
		"blanks":                    {"  x   y\n 1.5e0  3.\n 2 \t 5.25 \n+4  -.7E+01\n", xy},
		"blanks, decimal commas":    {"1,5 300,0\n2,0 525,5\n", "x1=[1.5 2] y=[300 525.5]"},
		"names with spaces":         {"the x   the y\n" + aligned, "the x=[1.5 2 4] the y=[3 5.25 -7]"},
		"sep line":                  {"sep=;\nx;y\n1,5;3\n2;5,25\n4;-7\n", xy + oneAbove},
		"title":                     {"Survey of 2020\n\nx,y\n" + rows, xy + oneAbove},
		"title with a comma":        {"Survey, spring\nx,y\n" + rows, xy + oneAbove},
		"title and no header":       {"Survey,\n" + rows, unnamed + oneAbove},
		"title above blanks":        {"My data\nx y\n" + aligned, xy + oneAbove},
		"titles above pairs":        {"A\nB\nC\n1,2\n3,5\n", "x1=[1 3] y=[2 5] | passed over 3 lines above the table"},
		"title of three fields":     {"Sales,North,Q1\na,b,y\n1,2,4\n3,5,6\n", "a=[1 3] b=[2 5] y=[4 6]" + oneAbove},
		"blanks, commas and labels": {"1,5 a 3,5\n2,5 b 4,5\n", `x1=[1.5 2.5] y=[3.5 4.5] | left out "x2" (text)`},
		"thousands spaces":          {"x,y\n1 200,3 400\n5 100,7 700\n", "x=[1200 5100] y=[3400 7700]"},
		"blanks and a tab":          {"1.5 2\t3\n4 5\t7\n", "x1=[1.5 4] x2=[2 5] y=[3 7]"},
		"metadata":                  {"Samples,3\nBy,Ann\nx,y\n" + rows, xy + " | passed over 2 lines above the table"},
		"comment with a quote":      {"% see,\"notes\nx,y\n" + rows, xy + oneAbove},
		"names in a comment":        {"# x y\n" + aligned, xy + " | read line 1 as the names of the columns"},
		"labels like comments":      {"id,x,y\n#a,1,2\n#b,3,5\n", `x=[1 3] y=[2 5] | left out "id" (text)`},
		"units":                     {"x,y\nkg,(m)\n" + rows, xy + " | passed over line 2, a row of units"},
		"some units":                {"x,y\nstones,\n" + rows, xy + " | passed over line 2, a row of units"},
		"years as data":             {"a,b\n2019,2020\n5,3\n", "a=[2019 5] b=[2020 3]"},
		"unnamed first column":      {",x,y\n7,1.5,3\n8,2,5.25\n9,4,-7\n", xy + rowNames},
		"header one short":          {"x y\n1 1.5 3\n2 2 5.25\n3 4 -7\n", xy + rowNames},
		"trailing separators":       {"x,y\n1.5,3,\n2,5.25,\n4,-7\n", xy + " | passed over 1 empty column"},
		"cells in the margin": {
			"x,y,\n1.5,3,\n2,5.25,0.4\n4,-7,\n", xy + ` | left out "x3" (cells beside the table)`,
		},
		"omitted trailing text": {"x,y,note\n1.5,3\n2,5.25,odd\n4,-7\n", xy + ` | left out "note" (text)`},
		"sums without a label":  {"1,1\n1,2\n1,3\n2,4\n5,10\n", "x1=[1 1 1 2 5] y=[1 2 3 4 10]"},
		"sums of too few":       {"n,x,y\na,1,1\nb,2,2\nc,3,3\n", `x=[1 2 3] y=[1 2 3] | left out "n" (text)`},
		"thousands points":      {"x;y\n1.500;2,5\n1\u00A0200;3\n", "x=[1500 1200] y=[2.5 3]"},
		"three decimals":        {"1.500,2.125\n3.250,4.000\n", "x1=[1.5 3.25] y=[2.125 4]"},
		"one row":               {"1,2", "x1=[1] y=[2]"},
		"dates as numbers": {
			"Date,y\n45000,1\n45007,5\n",
			`Date=[45000 45007] y=[1 5] | "Date" holds plain numbers, so it is a feature; choose others with --x`,
		},
		"name like a comment": {
			"% fat,y\n" + rows,
			"% fat=[1.5 2 4] y=[3 5.25 -7] | read line 1 as the names of the columns",
		},
		"years as names": {
			"land,2019,2020\nA,1,2.5\nB,3,5\n",
			`2019=[1 3] 2020=[2.5 5] | read line 1 as the names of the columns | left out "land" (text)`,
		},
		"positions as names": {
			",0,1\n0,1.5,3\n1,2,5.25\n2,4,-7\n",
			"0=[1.5 2 4] 1=[3 5.25 -7] | read line 1 as the names of the columns" + rowNames,
		},
		"empty rows and columns": {
			",x,,y\n,1.5,,3\n,,,\n\n,2,,5.25\n,4,,-7\n",
			xy + " | passed over 2 empty rows | passed over 2 empty columns",
		},
		"comment and footer": {
			"x,y\n1.5,3\n# 9,9\n2,5.25\n4,-7\nSource: us\n",
			xy + " | passed over 2 lines of comment or text, from line 3",
		},

		"padded footer": {"x,y\n" + rows + "Source: us,\n",
			xy + " | passed over 1 line of comment or text, from line 5"},
		"totals": {
			"x,y\n1,.1\n2,.2\n3,.3\n5,.4\nAll,1\n",
			`x=[1 2 3 5] y=[0.1 0.2 0.3 0.4] | passed over the last row, a row of totals`,
		},
		"missing": {
			"x,y\nNA,1\n1.5,3\n,2\n2,5.25\n#N/A,3\n5,***\n4,-7\n?,null\n",
			xy + ` | dropped 5 of 8 rows for a missing value in "x", "y"`,
		},

		"money": {"x,z,y\n\"$1,500.50\",(3),1%\n$ 2,−4,2%\n3-,€ 2,５０%\n",
			"x=[1500.5 2 -3] z=[-3 -4 2] y=[0.01 0.02 0.5]"},
		"three decimals and tabs": {
			"1.500\t2\n3.250\t4\n",
			`x1=[1.5 3.25] y=[2 4] | read the point in "1.500" as a decimal mark; if it parts thousands, ` +
				`give --decimal comma`,
		},
		"dates and text": {
			"on,x,y,who\n2024-01-31,1,2,\"A \"\"B\"\",\nC\"\n1 Feb 2024,3,5,5\" disk\n",
			`x=[1 3] y=[2 5] | left out "on" (date) | left out "who" (text)`,
		},
		"invalid bytes": {
			"gr\xF6\xDFe,y\n" + rows,
			"gr��e=[1.5 2 4] y=[3 5.25 -7] | some bytes are not valid text and show as �; " +
				"give --encoding, such as windows-1252 or gbk",
		},
	} {
		if got := outcome(loadText(t, c.text, Options{})); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c.want)
		}
	}
}

func TestFaultsAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"":                                    "the file is empty",
		"x,y\n":                               "found no rows of numbers",
		"1\x00,\x002\x00\n\x00":               "needs --encoding",
		"x\n1\n2\n":                           `"x" is the only numeric column`,
		"x,y\n1,2\n3,abc\n5,6\n":              `stdin: line 3, column 2 ("y"): "abc" is not a number`,
		"x,y\nabc,2\n3,4\n5,6\n":              `line 2, column 1 ("x"): "abc"`,
		"abc,2\n3,4\n5,7\n":                   `line 1, column 1 ("x1"): "abc"`,
		"x,y\n1,2\n3,4\nx,y\n5,6\n":           `line 4, column 1`,
		"x,y\n1,2\n3,-Inf\n5,6\n":             `line 3, column 2 ("y"): "-Inf" is infinite`,
		"x,y\n1,1e999\n":                      "is infinite",
		"x,y\n1,\x965\n2,\x967\n":             "give --encoding",
		"x;y\n1.500;2\n3.250;4\n":             `line 2: "1.500" could have`,
		"x,y\n\"1,500\",2\n900,4\n":           `line 2: "1,500" could have`,
		"x\ty\n1.500\t2.125\n3,5\t4.750\n":    "--decimal",
		"x;y\n1.5;2,5\n3.5;4,5\n":             `"2,5" does not have the decimal mark`,
		"x,y\n1,5,2,5\n3,5,4,5\n":             "line 1: 2 names stand above rows of 4 fields",
		"x,y\n7,5,2\n3,5,4\n":                 "line 1: 2 names stand above rows of 3 fields",
		"x,y\n1,2\n3,4,500\n5,6\n":            "line 3: 3 fields, where the table has 2",
		"x,y\n1\n3,4\n5,6\n":                  "line 2: 1 field, where the table has 2",
		"1,2\n3,4,5\n6,7,8\n":                 "line 1: 2 fields",
		"x,y\n1,2\n3 4\n5,6\n":                "line 3: 1 field",
		"1 2 3\n4 6\n7 8 9\n":                 "line 2: 2 fields",
		"x,y,n\n1,2,a\n3,4,\"b\n5,6,c\n":      "line 3: a quote opens",
		"x,y,n\n1,2,a\n3,4,\"b\n5,6,\"c\"\n":  "line 3: a quote opens",
		"x,y,n\n1,2,\"a\nb\"\n3,z,c\n4,5,d\n": "line 4, column 2",
		"x,y\n1,\n,2\n":                       "every row has a missing value",

		"x;y\n1,500;2\n3,250;4\n": `line 2: "1,500" could have a decimal mark or a thousands separator; give --decimal`,
	} {
		got := outcome(loadText(t, text, Options{}))
		if !strings.HasPrefix(got, "error: stdin: ") || !strings.Contains(got, want) {
			t.Errorf("%q:\n got %s\nwant %s", text, got, want)
		}
	}
}
