package datasets

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestTextTarget(t *testing.T) {
	const kinds = "a,b,kind\n1,2,rose\n2,1,Iris\n3,5,ROSE\n4,4,iris\n5,1,NA\n"
	s := must(must(loadText(t, kinds, Options{})).Select(Choice{Y: "kind"}))
	if !slices.Equal(s.Labels, []string{"Iris", "rose"}) || !slices.Equal(s.Y, []float64{1, 0, 1, 0}) {
		t.Errorf("the classes are %q, and the rows %v", s.Labels, s.Y)
	}
	for _, c := range []struct{ text, x, y, want string }{
		{"1,2,u\n2,1,v\n3,5,u\n", "", "3", "x1=[1 2 3] x2=[2 1 5] y=[0 1 0]"},
		{kinds, "a,b", "", `no numeric column is left to be the target; "kind" holds 2 classes; to predict them, give`},
		{"a,kind\n1,u\n2,v\n3,u\n", "", "", "to predict them, give --y kind"},
		{"a,price\n1,200k\n2,300k\n3,400k\n", "", "price", `"200k" is not a plain number`},
		{"a,place\n1,1st\n2,2nd\n3,1st\n", "", "place", "place=[0 1 0]"},
		{"Unnamed: 0,a,kind\n1,u,p\n2,v,q\n", "", "kind", "name text columns with --x"},
	} {
		got := describe(must(loadText(t, c.text, Options{})).Select(Choice{X: list(c.x), Y: c.y}))
		if !strings.Contains(got, c.want) {
			t.Errorf("%q:\n got %s\nwant %s", c.text, got, c.want)
		}
	}
}

func TestSecondFileOfClasses(t *testing.T) {
	paths := []string{writeFile(t, "x.csv", "a\n1\n2\n3\n"), writeFile(t, "y.json", `{"kind":["v","u","v"]}`)}
	if got := outcome(Load(t.Context(), paths, Options{})); got != "a=[1 2 3] kind=[1 0 1]" {
		t.Errorf("got %s", got)
	}
}

func TestMatch(t *testing.T) {
	const train = "age,smoker,seen,kind\n20,yes,13/01/2024,b\n30,no,14/01/2024,a\n40,often,15/01/2024,b\n"
	s := must(must(loadText(t, train, Options{})).Select(Choice{X: list("age,smoker,seen"), Y: "kind"}))
	for _, c := range []struct {
		text, want string
		withTarget bool
	}{
		{"Kind,seen,extra,SMOKER,age\nB,01/02/2024,0,Yes,25\n", "[[25] [0] [1] [19]] [1] [0] []", true},
		{"age,smoker,seen\n1,no,2024-01-12\n2,NA,2024-01-13\n3,often,2024-01-14\n",
			`[[1 3] [0 1] [0 0] [-1 1]] [] [0 2] [stdin: passed over 1 of 3 rows for a missing value in "smoker"]`,
			false},
		{"1,no,2024-01-13,a\n2,yes,2024-01-14,b\n",
			"[[1 2] [0 0] [0 1] [0 1]] [0 1] [0 1] [stdin: its columns are", true},
		{"1,no,2024-01-13\n2,yes,2024-01-14\n", "[[1 2] [0 0] [0 1] [0 1]] []", false},
		{"1,no,2024-01-13\n2,yes,2024-01-14\n", `it has 3 columns, and needs 4, in this order: "age", "smoker"`, true},
		{"age,smoker,seen\n1,no,2024-01-13\n", `no column "kind", which the fit uses; it has "age", "smoker"`, true},
		{"age,smoker,seen\n1,no,2024-01-13\n1,pipe,2024-01-13\n",
			`line 3, column 2 ("smoker"): "pipe" is not in the training rows, which have "no", "often", "yes"`, false},
		{"age,smoker,seen\n1,7,2024-01-13\n", `stdin: column 2 ("smoker"): "7" is not in the training rows`, false},
		{"age,smoker,seen,kind\n1,no,2024-01-13,c\n", `"c" is not in the training rows, which have "a", "b"`, true},
		{"age,smoker,seen,n\nold,no,2024-01-13,1\nyoung,no,2024-01-13,2\n", "this is a text column, and in the", false},
		{"age,smoker,seen\n1,no,2024-01-13\nold,no,2024-01-13\n", `"old" is not a number`, false},
		{"age,age,smoker,seen\n1,2,NA,2024-01-13\n", `every row has a missing value in "smoker"`, false},
	} {
		m, err := s.Match(must(loadText(t, c.text, Options{})), c.withTarget)
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint(m.X, m.Y, m.Rows, m.Notes)
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%q:\n got %s\nwant %s", c.text, got, c.want)
		}
	}
}

func TestMatchVariables(t *testing.T) {
	const matrix = "# name: %s\n# type: matrix\n# rows: %d\n# columns: 2\n%s\n\n\n"
	text := fmt.Sprintf(matrix, "X", 3, " 1 2\n 2 1\n 3 5") + fmt.Sprintf(matrix, "Xval", 2, " 7 8\n 9 6")
	table := must(loadText(t, text+octave("y", "1 2 4", "yval", "3 5"), Options{}))
	for x, want := range map[string]string{"": "[[7 9] [8 6]] [3 5] []", "X2": "[[8 6]] [3 5] []"} {
		s := must(table.Select(Choice{X: list(x), Y: "y"}))
		m := must(s.Match(must(s.Table.Variables(list("Xval,yval"))), true))
		if got := fmt.Sprint(m.X, m.Y, m.Notes); got != want {
			t.Errorf("--x %s: got %s, want %s", x, got, want)
		}
	}
	if _, err := table.Variables(list("Xval,y")); !strings.Contains(fmt.Sprint(err), `has 2 rows, but "y" has 3`) {
		t.Errorf("got %v", err)
	}
}
