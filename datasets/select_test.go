package datasets

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"
)

const people = `Age,smoker,Body Mass,site,seen,cost
20,yes,1,7,2024-01-01,10
30,No,oops,NA,2024-01-02,20
40,YES,3,7,2024-01-03,NA
50,often,4,7,2024-01-04,40
`

func TestSelect(t *testing.T) {
	table := must(loadText(t, people, Options{}))
	const dropped = ` | dropped 1 of 4 rows for a missing value in "cost"`
	for _, c := range []struct {
		x, y, want string
		usage      bool
	}{
		{x: "a ge", y: "COST", want: "Age=[20 30 50] cost=[10 20 40]" + dropped},
		{x: "2", y: "1", want: "smoker=often=[0 0 0 1] smoker=yes=[1 0 1 0] Age=[20 30 40 50]"},
		{x: "site,age", want: `Age=[20 30 50] cost=[10 20 40] | left out "site" (constant)` + dropped},
		{x: "cost", want: `cost=[10 40] site=[7 7] | left out "seen" (date)` +
			` | dropped 2 of 4 rows for a missing value in "cost", "site"` +
			` | the target "site" is constant; choose another with --y`},
		{want: `error: stdin: line 3, column 3 ("Body Mass"): "oops" is not a number; ` +
			`correct it, or leave the column out with --drop`},
		{y: "7", want: `error: stdin: no column "7"; it has "Age", "smoker", "Body Mass", "site", "seen", "cost"`},
		{x: "age", y: "smoker", want: "Age=[20 30 40 50] smoker=[2 0 2 1]"},
		{y: "seen", want: `error: stdin: column "seen" holds dates such as "2024-01-01", ` +
			`and --y needs numbers or classes`},
		{x: "seen", want: `seen=[0 1 3] cost=[10 20 40] | "seen" is counted in days from 2024-01-01` + dropped},
		{x: "age", y: "1", want: `error: column "Age" is in both --x and --y`, usage: true},
		{x: "age,1", want: `error: --x names column "Age" twice`, usage: true},
	} {
		s, err := table.Select(Choice{X: list(c.x), Y: c.y})
		if got := describe(s, err); got != c.want || errors.As(err, new(*OptionError)) != c.usage {
			t.Errorf("--x %s --y %s:\n got %s (%T)\nwant %s", c.x, c.y, got, err, c.want)
		}
	}
}

func TestUses(t *testing.T) {
	s := must(must(loadText(t, people, Options{})).Select(Choice{X: list("age,site")}))
	want := []Use{
		{Feature, ""}, {Unused, "text"}, {Unused, "not chosen"}, {Unused, "constant"}, {Unused, "date"}, {Target, ""},
	}
	if !reflect.DeepEqual(s.Uses, want) || s.Dropped != 1 {
		t.Errorf("got %v, %d dropped", s.Uses, s.Dropped)
	}
}

func TestRefReachesEveryColumn(t *testing.T) {
	table := must(loadText(t, "a,A,b,b,\"c,d\",1,e\n1,2,3,4,5,6,7.5\n", Options{}))
	var refs []string
	for i := range table.Columns {
		refs = append(refs, table.Ref(i))
	}
	if got := strings.Join(refs, " "); got != "a A 3 4 5 6 e" {
		t.Errorf("got %s from %s", got, show(table))
	}
}

func TestParameterLimit(t *testing.T) {
	for values, fits := range map[int]bool{500: true, 501: false, 5000: false} {
		text := "id,y\n"
		for i := range values {
			text += fmt.Sprintf("p%d,%d\n", i, i%7)
		}
		s, err := must(loadText(t, text, Options{})).Select(Choice{X: list("id"), MaxParameters: 500})
		if fits && (err != nil || len(s.X) != 499) ||
			!fits && !strings.Contains(fmt.Sprint(err), "limit of 500 parameters") {
			t.Errorf("%d values: %v", values, err)
		}
	}
}

func TestTheCallerGivesTheLimit(t *testing.T) {
	table := must(loadText(t, "k,a,b,y\nu,1,2,3\nv,4,6,5\nw,7,1,8\n", Options{}))
	for _, c := range [][2]string{
		{"a,b", "a=[1 4 7] b=[2 6 1]"}, {"k", "k=v=[0 1 0] k=w=[0 0 1]"},
		{"k,a", `each value of "k" would pass the limit of 3`}, {"a,b,k", "4 parameters are past the limit of 3"},
	} {
		if got := describe(table.Select(Choice{X: list(c[0]), MaxParameters: 3})); !strings.Contains(got, c[1]) {
			t.Errorf("--x %s: got %s, want %s", c[0], got, c[1])
		}
	}
}

func TestSummarise(t *testing.T) {
	table := must(loadText(t, people, Options{}))
	for column, want := range map[int]Summary{
		1: {Distinct: 3, Histogram: []int{2, 1, 1, 15: 0}},
		5: {Min: 10, Max: 40, Mean: 10.0/3 + 20.0/3 + 40.0/3, Missing: 1, Histogram: []int{0: 1, 5: 1, 15: 1}},
	} {
		got := table.Columns[column].Summarise()
		checkClose(t, "mean", []float64{got.Mean}, []float64{want.Mean})
		got.Mean = want.Mean
		if !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestClean(t *testing.T) {
	if got, want := Clean("a\x1b[2J\u009B\xFF\r\n\u2028\u202E身長"), "a�[2J��   身長"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
