package cli_test

import (
	"fmt"
	"strings"
	"testing"
)

// In bills, cost is exactly 2·age, plus 10 for "often" and 20 for "yes".
const bills = "age,smoker,cost\n1,no,2\n2,yes,24\n3,often,16\n4,no,8\n5,yes,30\n"

const fitBills = "fit bills.csv --x age,smoker --start 0,2,10,20 --scale none --iters 0"

func TestPredictTakesCategories(t *testing.T) {
	inFolderWith(t, map[string]string{"bills.csv": bills, "kinds.csv": kinds})
	got := asJSON(t, fitBills+" --predict 7,Yes --predict 7,no --predict 7,1,0")
	near(t, "predictions", got["predictions"], 1e-12, 34, 14, 24)
	mention(t, succeed(t, fitBills+" --predict 7,1,0 --predict 7,0.5,0"), "predict 7,often", "predict 7,0.5,0")
	mention(t, run(fitBills+" --predict 7,pipe").err,
		`for smoker: "pipe" is not in the training rows, which have "no", "often", "yes"`)
	mention(t, run(fitBills+" --predict 7").err, "needs 2 values (age and smoker)")

	both := asJSON(t, "fit kinds.csv --x kind --y width --predict b --predict 1")["predictions"]
	near(t, "a word, and its 0/1 feature", both, 1e-7, 0.84, 0.84)
	mention(t, run("fit kinds.csv --x kind --y width --predict 2").err, `"2" is not in the training rows`)
}

func TestPredictFile(t *testing.T) {
	inFolderWith(t, map[string]string{"bills.csv": bills,
		"new.csv": "=name,Smoker,age\n=1+1,yes,-1\n\"b, \"\"c\"\"\",no,NA\n@d,often,10\n"})
	const line = fitBills + " --predict-file new.csv"
	got := asJSON(t, line+" --predict 1,no --predictions out.csv")
	if fmt.Sprint(got["predictions"]) != "[2 18 <nil> 30]" {
		t.Errorf("got %v", got["predictions"])
	}
	mention(t, fmt.Sprint(got["notes"]), `new.csv: passed over 1 of 3 rows for a missing value in "age"`)
	const want = "'=name,Smoker,age,prediction\n'=1+1,yes,-1,18\n\"b, \"\"c\"\"\",no,,\n'@d,often,10,30\n"
	if contents(t, "out.csv") != want || succeed(t, line+" --predictions -") != want {
		t.Errorf("the file is\n%s", contents(t, "out.csv"))
	}
	mention(t, succeed(t, line), "predict 10,often")
	mention(t, runWith("3,yes\n4,no\n", strings.Fields(fitBills+" --predict-file - --predictions -")...).out,
		"3,yes,26\n")
}

func TestPredictionsOfClasses(t *testing.T) {
	inFolderWith(t,
		map[string]string{"d.csv": "x,k\n1,-a\n2,=b\n3,-a\n4,=b\n", "many.csv": strings.Repeat("4,1\n", 30)})
	for line, want := range map[string]string{
		"fit d.csv --y k --predict 1": "x,prediction,predicted_class\n1,0.5,'-a\n",
		"fit d.csv --y k --predict 1 --loss softmax": "x,prediction_-a,prediction_=b,predicted_class\n" +
			"1,0.5,0.5,'-a\n",
	} {
		if got := succeed(t, line+" --iters 0 --predictions -"); got != want {
			t.Errorf("%s gives\n%s", line, got)
		}
	}
	o := run("fit flowers --predict-file many.csv")
	if strings.Count(o.out, "predict 4,1") != 20 || !strings.Contains(o.err, "the first 20 of 30") {
		t.Errorf("got %+v", o)
	}
}

func TestNoInputIsOverwritten(t *testing.T) {
	inFolderWith(t, map[string]string{"bills.csv": bills, "new.csv": bills, "test.csv": bills, "old.csv": "old"})
	const line = fitBills + " --test test.csv --predict-file new.csv "
	for flags, want := range map[string]string{
		"--force --predictions bills.csv":   "being read",
		"--force --predictions ./new.csv":   "being read",
		"--force --predictions test.csv":    "being read",
		"--force --trace test.csv":          "being read",
		"--force --trace new.csv":           "being read",
		"--predictions old.csv":             "pass --force",
		"--predictions a.csv --trace a.csv": "its own file",
		"--predictions - --trace -":         "its own file",
		"--predictions - --json":            "both want standard output",
	} {
		mention(t, run(line+flags).err, want)
	}
	mention(t, run("export bills.csv --test test.csv --force -o test.csv").err, "being read")
	mention(t, run(fitBills+" --predictions a.csv").err, "nothing to write")
	if contents(t, "bills.csv")+contents(t, "new.csv")+contents(t, "test.csv") != strings.Repeat(bills, 3) {
		t.Error("an input was changed")
	}
}

func TestTestRowsAreEncodedAsInTraining(t *testing.T) {
	inFolderWith(t, map[string]string{"bills.csv": bills, "a,b.csv": "cost,smoker,age\n26,YES,1\n",
		"x.csv": "smoker,age\nyes,1\n", "y.csv": "cost\n26\n"})
	for _, test := range []string{"a,b.csv", "x.csv,y.csv"} {
		got := asJSON(t, fitBills+" --test "+test)
		near(t, test, []any{got["rows"], got["test_rows"], got["test_cost"]}, 1e-12, 5, 1, 8)
	}
}
