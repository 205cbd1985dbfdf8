package cli_test

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"testing"
)

// The figures here were computed with NumPy, from the course files that the built-in sets mimic.

func TestFitHasEveryField(t *testing.T) {
	o := run("fit heights --iters 1500 --json")
	got := decode(t, o.out)
	for field, want := range map[string][]float64{
		"rows": {50}, "dropped_rows": {0}, "alpha": {0.07}, "iterations": {1500}, "rank": {2},
		"theta": {0.7501503918, 0.0638833755}, "theta_scaled": {0.7501503918, 0.0638833755},
		"exact_theta": {0.750162537, 0.06388116583}, "exact_cost": {0.0009870699733},
		"alpha_limit": {0.07127106928}, "alpha_best": {0.07100735931}, "condition": {269.2630873},
		"predictions": {0.973742206, 1.19733402},
	} {
		near(t, field, got[field], 1e-8, want...)
	}
	near(t, "cost", got["cost"], 1e-7, 0.0009870699733)
	explained := 49 * 1.727488929 * 1.727488929 * 0.06388116583 * 0.06388116583
	near(t, "r2", got["r2"], 1e-8, explained/(explained+100*0.0009870699733))
	for field, want := range (object{
		"features": []any{"age"}, "target": "height", "solver": "gd", "scale": "none", "status": "stopped",
		"test_cost": nil,
	}) {
		if value, ok := got[field]; !ok || !reflect.DeepEqual(value, want) {
			t.Errorf("%s is %v, want %v", field, value, want)
		}
	}
	if notes := got["notes"].([]any); len(notes) != 1 || o.err != fmt.Sprintf("note: %s\n", notes[0]) || o.code != 0 {
		t.Errorf("the notes are %q; standard error has %q; exit code %d", notes, o.err, o.code)
	}
}

func TestFitFlags(t *testing.T) {
	for _, c := range []struct {
		line, field string
		want        []float64
	}{
		{"line --iters 1", "theta", []float64{1.2, 3.453333333}},
		{"line --iters 0", "theta", []float64{1, 3}},
		{"line --iters 0 --start -2,5 --scale std", "theta", []float64{-2, 5}},
		{"line --no-intercept", "theta", []float64{116.0 / 14}},
		{"line --lambda 2", "theta", []float64{10, 3.5}},
		{"line --iters 1 --mistake no-half", "theta", []float64{1.4, 3.906666667}},
		{"line --predict 10 --predict -1", "predictions", []float64{73, -4}},
		{"heights --tol 1e-6", "iterations", []float64{411}},
		{"heights --alpha best", "alpha", []float64{0.07100735931}},
		{"heights --alpha auto", "alpha", []float64{0.01}},
		{"heights --alpha 0.01 --iters 20 --solver adam", "theta", []float64{0.1736832554, 0.170463022}},
		{"heights --holdout 0.2 --alpha auto", "test_rows", []float64{10}},
		{"houses --alpha 1 --iters 100", "theta_scaled", []float64{340412.6596, 110631.0503, -6649.474271}},
		{"line --alpha 1 --scale mean", "theta_scaled", []float64{17, 14}},
		{"collinear", "rank", []float64{2}},
		{"--function himmelblau --start -1,1 --iters 2000", "theta", []float64{-2.805118087, 3.131312518}},
	} {
		near(t, c.line, asJSON(t, "fit "+c.line)[c.field], 1e-7, c.want...)
	}
}

func TestWhatDoesNotApplyIsNull(t *testing.T) {
	inFolderWith(t, map[string]string{"level.csv": "x,y\n1,5\n2,5\n3,5\n", "one.csv": "x,y\n1,2\n"})
	for line, fields := range map[string]string{
		"--function bowl":         "rows dropped_rows target scale theta_scaled r2 rank test_cost condition",
		"--solver normal":         "alpha alpha_limit alpha_best",
		"--solver adam --iters 5": "alpha_limit",
		"level.csv":               "r2",
		"one.csv":                 "r2",
	} {
		got := asJSON(t, "fit "+line)
		for field := range strings.FieldsSeq(fields) {
			if value, ok := got[field]; !ok || value != nil {
				t.Errorf("%s: %s is %v, want null", line, field, value)
			}
		}
	}
}

func TestDivergedFitStillPrints(t *testing.T) {
	for _, flags := range []string{"houses --alpha 1.4 --iters 100", "--alpha 0.08", "--alpha 1e300",
		"--mistake wrong-sign", "--function saddle"} {
		plain, asked := run("fit "+flags), run("fit --json "+flags)
		if status := decode(t, asked.out)["status"]; plain.code != 3 || asked.code != 3 || status != "diverged" {
			t.Errorf("%s: %v, with exit codes %d and %d", flags, status, plain.code, asked.code)
		}
		mention(t, plain.out, "diverged")
		if strings.Contains(plain.out, "NaN") || strings.Contains(plain.out, "Inf") {
			t.Errorf("%s prints:\n%s", flags, plain.out)
		}
	}
}

func TestReport(t *testing.T) {
	mention(t, succeed(t, "fit heights --iters 1500"), "50 rows", "stopped after 1,500 steps", "0.750150391",
		"0.750162537", "R²", "predict 3.5")
}

func TestWaysToGiveData(t *testing.T) {
	const table = "x,y\n1,3\n2,5\n3,NA\n4,9\n"
	inFolderWith(t, map[string]string{"heights": table, "in.dat": "1\n2\n4\n", "out.dat": "3\n5\n9\n"})
	for line, dropped := range map[string]float64{"-": 1, "heights": 1, "in.dat out.dat": 0} {
		got := decode(t, runWith(table, strings.Fields("fit --json "+line)...).out)
		near(t, line, got["theta"], 1e-7, 1, 2)
		near(t, line+": rows", []any{got["rows"], got["dropped_rows"]}, 0, 3, dropped)
	}
}

func TestPublishedFiles(t *testing.T) {
	inReference(t, ".")
	var cases []struct {
		File  string
		Args  []string
		Rows  float64
		Theta []float64 `json:"exact_theta"`
	}
	if err := json.Unmarshal([]byte(contents(t, "expected.json")), &cases); err != nil || len(cases) == 0 {
		t.Fatal("no cases:", err)
	}
	for _, c := range cases {
		got := asJSON(t, "fit "+c.File, c.Args...)
		near(t, c.File+": rows", got["rows"], 0, c.Rows)
		near(t, c.File+": exact_theta", got["exact_theta"], 1e-9, c.Theta...)
		near(t, c.File+": theta", got["theta"], 1e-8, c.Theta...)
		if got["status"] != "converged" {
			t.Errorf("%s: %v", c.File, got["status"])
		}
	}
}

func TestTraceHasEveryStep(t *testing.T) {
	rows, err := csv.NewReader(strings.NewReader(succeed(t,
		"fit line --iters 700 --alpha-at 3:0.05 --decay 0.1 --trace -"))).ReadAll()
	if err != nil || len(rows) != 702 || strings.Join(rows[0], ",") != "step,alpha,cost,theta0,theta1" {
		t.Fatalf("%d rows: %v", len(rows), err)
	}
	intercept, slope, rate := 1.0, 3.0, 0.02
	for step, row := range rows[1:] {
		var cost, g0, g1 float64
		for x := 1.0; x <= 3; x++ {
			miss := intercept + slope*x - (3 + 7*x)
			cost, g0, g1 = cost+miss*miss/6, g0+miss/3, g1+miss*x/3
		}
		if step == 3 {
			rate = 0.05
		}
		alpha := rate / (1 + 0.1*float64(step))
		var got []any
		for _, cell := range row {
			x, _ := strconv.ParseFloat(cell, 64)
			got = append(got, x)
		}
		near(t, "row "+row[0], got, 1e-10, float64(step), alpha, cost, intercept, slope)
		intercept, slope = intercept-alpha*g0, slope-alpha*g1
	}
}

func TestCompare(t *testing.T) {
	runs := asJSON(t, "compare houses --alpha 0.01,1.4,1,0.3 --iters 100")["runs"].([]any)
	column := func(field string) (values []any) {
		for _, r := range runs {
			values = append(values, r.(object)[field])
		}
		return values
	}
	near(t, "alpha", column("alpha"), 0, 0.01, 1.4, 1, 0.3)
	near(t, "cost", column("cost"), 1e-7, 1.062100994e10, 6.381384866e20, 2043280051, 2043280051)
	steps := column("steps_to_target")
	if steps[0] != nil || steps[1] != nil || steps[2].(float64) >= steps[3].(float64) ||
		column("status")[1] != "diverged" {
		t.Errorf("steps to the target: %v; statuses: %v", steps, column("status"))
	}
	for field, want := range asJSON(t, "fit houses --alpha 1 --iters 100") {
		if got := column(field)[2]; !reflect.DeepEqual(got, want) {
			t.Errorf("%s is %v in the race and %v in fit", field, got, want)
		}
	}

	runs = asJSON(t, "compare line --solver sgd:0.1,newton --iters 3000")["runs"].([]any)
	near(t, "passes", column("passes_to_target"), 1e-15, column("steps_to_target")[0].(float64)/3, 1)
	mention(t, succeed(t, "compare heights --solver gd,momentum --iters 300"), "gd", "momentum", "steps")
}

func TestLocal(t *testing.T) {
	got := asJSON(t, "local line --predict 2.5 --predict 0")
	near(t, "predictions on a straight line", got["predictions"], 1e-6, 20.5, 3)
	if tau, _ := got["tau"].(float64); tau <= 0 {
		t.Errorf("tau is %v", got["tau"])
	}
	mention(t, succeed(t, "local line --tau 2 --predict 2.5"), "τ 2", "20.5")
	mention(t, run("local line --tau 1e-300 --predict 1e300").err, "weighted mean")
}

func TestLocalOnCourseFiles(t *testing.T) {
	inReference(t, "course")
	got := asJSON(t, "local q2x.dat q2y.dat --tau 0.8 --predict -2 --predict 0 --predict 5")
	near(t, "tau", got["tau"], 0, 0.8)
	near(t, "predictions", got["predictions"], 1e-9, -0.7883927539, 0.4340722592, 2.048079462)
}
