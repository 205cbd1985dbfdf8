package export_test

import (
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/descent/descent/engine/check"
	"github.com/descent/descent/engine/network"
	"github.com/descent/descent/engine/schedule"
	"github.com/descent/descent/engine/solver"
	"github.com/descent/descent/tui/cli"
	"github.com/descent/descent/tui/export"
)

// The heap stays small, so the usual pace of collection would take a fifth of the time.
func init() { debug.SetGCPercent(400) }

// hostile has names that would end a comment or a string, or run as code, if they were not kept as text.
const hostile = `"it's ""$x$"" <b>&
exit(7)","=1+1 %{ \ 面积","}
exit(7) # coding: utf-16"
1,5,2
2,3,3
3,8,5
4,1,4
`

// descent runs a command, with the hostile table on standard input, and returns what it prints.
func descent(t *testing.T, line string, more ...string) string {
	t.Helper()
	var out, complaint strings.Builder
	const diverged = 3
	if code := cli.Main(append(strings.Fields(line), more...), strings.NewReader(hostile), &out,
		&complaint); code != 0 && code != diverged {
		t.Fatalf("%s: exit code %d: %s", line, code, &complaint)
	}
	return out.String()
}

// some thins out slow cases, unless DESCENT_THOROUGH is set.
func some[T any](cases []T) (kept []T) {
	for i, c := range cases {
		if i%5 == 0 || os.Getenv("DESCENT_THOROUGH") != "" {
			kept = append(kept, c)
		}
	}
	return kept
}

// canBeMade reports whether a scene has what a mistake needs, such as an intercept or a second row.
func canBeMade(flags string) bool {
	var complaint strings.Builder
	cli.Main(strings.Fields("fit --iters 0 "+flags), strings.NewReader(hostile), io.Discard, &complaint)
	return !strings.Contains(complaint.String(), "cannot be made")
}

func scriptCases() []string {
	cases := []string{"heights", "heights --iters 0", "heights --tol 1e-6", "heights --alpha 0.08",
		"heights --alpha 1e300", "line --solver normal --iters 0",
		"line --solver cg --iters 9", "line --solver linesearch --start 3,7 --iters 2",
		"line --solver minibatch --iters 9",
		"outlier --solver normal --degree 14", "houses --solver normal --degree 4 --scale none",
		"testdata/indicators.csv --x zone,year,ill --degree 2 --iters 7",
		"testdata/indicators.csv --x zone,year,ill --degree 2 --cross --iters 7",
		"testdata/indicators.csv --x zone,year,ill --degree 5 --solver normal"}
	var runs, pairings []string
	for _, rule := range solver.Rules {
		runs = append(runs, "--solver "+rule.Name)
	}
	for _, mistake := range check.Runnable() {
		if mistake.Formula != "" {
			runs = append(runs, "--mistake "+mistake.Name)
		}
		if mistake.Formula != "" && !strings.ContainsAny(mistake.Formula, "XH") {
			cases = append(cases, "exams --lambda 1 --iters 7 --mistake "+mistake.Name)
		}
	}
	for _, run := range runs {
		for _, scene := range []string{
			"heights", "houses", "houses --scale mean --start 1e5,100,-5", "houses --no-intercept",
			"houses --degree 2 --lambda 3",
			"wave --degree 3 --scale none --alpha 0.001", "wave --no-intercept --lambda 2 --scale mean",
			"houses --holdout 0.3 --seed 5",
			"houses --decay 0.2", "houses --alpha-at 2:0.03,4:0.2 --beta 0.5", "houses --alpha-at 3:0.03 --decay 0.1",
			"collinear", "collinear --lambda 1", "line --degree 4 --alpha 0.001", "line --holdout 0.7 --scale std",
			"- --alpha 0.1",
		} {
			if !strings.HasPrefix(run, "--mistake") || canBeMade(scene+" "+run) {
				pairings = append(pairings, scene+" --iters 7 "+run)
			}
		}
	}
	return slices.Concat(cases, some(pairings), otherLossCases(), batchCases, scheduleCases(), functionCases(),
		networkCases())
}

// These go through several passes, each of which ends on a short batch.
var batchCases = []string{
	"heights --solver sgd --iters 170", "houses --solver minibatch --batch 10 --iters 23 --seed 77 --lambda 2",
	"- --solver sgd --iters 30 --alpha 0.1 --seed 0", "houses --solver sgd --iters 90 --holdout 0.2",
	"flowers --solver minibatch --batch 50 --iters 20 --seed 999999999999999",
	"sparse --solver minibatch --iters 40 --seed 4294967295", "exams --solver sgd --iters 300 --decay 0.01",
}

func scheduleCases() (cases []string) {
	for _, s := range schedule.Schedules {
		for _, scene := range []string{"houses", "houses --warmup 4 --alpha-at 6:0.2", "--function ravine --warmup 3",
			"xor --solver adamw --batch 32 --lambda 5 --beta2 0.9 --warmup 2", "sparse --solver rmsprop --batch 7",
			"exams --solver nesterov --batch 30"} {
			cases = append(cases, scene+" --iters 10 --schedule "+s.Name)
		}
	}
	return append(cases, "houses --schedule cosine --iters 90 --tol 1e5")
}

func networkCases() []string {
	cases := []string{"wave --hidden 1 --iters 0", "wave --hidden 8,8 --iters 400",
		"- --hidden 1,1 --iters 5 --lambda 1", "houses --hidden 2 --degree 2 --cross --scale mean --iters 5",
		"exams --hidden 3 --init zeros --iters 5", "flowers --hidden 3,3 --solver lbfgs --iters 25 --lambda 1",
		"outlier --hidden 3 --loss huber --solver lbfgs --iters 15", "xor --activation relu --iters 100"}
	for _, activation := range network.Activations {
		for _, scene := range []string{"houses", "wave --scale none", "exams --lambda 2", "flowers --holdout 0.2",
			"outlier --loss huber --lambda 1", "outlier --loss absolute", "flowers --penalty lasso --lambda 3"} {
			cases = append(cases, scene+" --hidden 4,2 --iters 7 --activation "+activation.Name)
		}
	}
	for _, rule := range solver.Rules {
		if rule.Lacks == nil {
			cases = append(cases, "exams --hidden 3 --iters 5 --solver "+rule.Name,
				"houses --hidden 3 --lambda 1 --iters 5 --solver "+rule.Name)
		}
	}
	return cases
}

func functionCases() []string {
	cases := []string{"--function himmelblau", "--function rosenbrock --solver cg", "--function bowl --solver cg",
		"--function rosenbrock --solver lbfgs", "--function x-log(x)+y^2 --start 9,1 --solver lbfgs --iters 5",
		"--function ravine --alpha 0.05 --iters 90", "--function x+y --iters 3", "--function (x+y)^2 --solver newton",
		"--function x-log(x)+y^2 --start 9,1 --solver linesearch --iters 3", "--function sqrt(x)+y^2 --start 1,1",
		"--function abs(x-1)+2^y^2/3-tanh(x*y)+cos(x)^-2 --start 0.3,0.4 --iters 5 --decay 0.1"}
	for _, rule := range solver.Rules {
		for _, function := range []string{"rosenbrock", "himmelblau", "plateau", "saddle",
			"x^2/9+y^2-sin(pi*x)*y --start 1,2"} {
			if !rule.NeedsData {
				cases = append(cases, "--iters 3 --solver "+rule.Name+" --function "+function)
			}
		}
	}
	return cases
}

func otherLossCases() []string {
	cases := []string{"exams", "flowers", "sparse", "outlier --loss huber", "flowers --solver newton",
		"exams --loss squared", "exams --iters 3 --start 1000,0,0",
		"flowers --iters 3 --start 1000,0,0,0,0,0,-1000,0,0",
		"houses --degree 2 --cross --solver normal", "houses --degree 3 --cross --solver normal --lambda 2",
		"flowers --loss huber --iters 5"}
	var pairings []string
	for _, rule := range solver.Rules {
		scenes := []string{
			"exams", "exams --degree 3 --cross --lambda 1", "exams --no-intercept --scale mean",
			"exams --loss softmax --holdout 0.3", "flowers --holdout 0.2",
			"flowers --lambda 2 --scale none --alpha 0.05",
			"flowers --no-intercept --degree 2 --cross --lambda 1",
		}
		if rule != solver.CG { // rounding soon steers that, so it is among the shortened runs
			scenes = append(scenes, "houses --degree 2 --cross")
		}
		if rule != solver.Newton {
			scenes = append(scenes, "outlier --loss huber",
				"houses --loss huber --delta 2e4 --lambda 1e-3 --start 9e4,140,-8000")
		}
		if rule.FindsZeros {
			cases = append(cases, "sparse --iters 70 --solver "+rule.Name, "sparse --solver "+rule.Name,
				"exams --penalty lasso --lambda 12 --degree 2 --iters 30 --solver "+rule.Name,
				"wave --hidden 2 --penalty lasso --lambda 1 --iters 15 --solver "+rule.Name)
		}
		if !rule.NoAlpha {
			scenes = append(scenes, "outlier --loss absolute", "wave --loss absolute --degree 3 --decay 0.1",
				"sparse", "sparse --loss huber --decay 0.1", "exams --penalty lasso --lambda 12",
				"flowers --penalty lasso --lambda 9 --holdout 0.2", "sparse --alpha-at 3:0.02 --no-intercept")
		}
		for _, scene := range scenes {
			if rule != solver.Normal {
				pairings = append(pairings, scene+" --iters 7 --solver "+rule.Name)
			}
		}
	}
	return append(cases, some(pairings)...)
}

// installed returns the first program that accepts the arguments.
func installed(t *testing.T, programs []string, args ...string) string {
	t.Helper()
	for _, program := range programs {
		if exec.Command(program, args...).Run() == nil {
			return program
		}
	}
	t.Skipf("needs %s %q", programs[0], args)
	return ""
}

var soundStep = regexp.MustCompile(`(?:--step|[uU]p to step) ([1-9][0-9,]*[0-9]|[1-9])`)

// shortened stops a run that rounding steers at the step that its refusal, or its note, names.
func shortened(t *testing.T, flags string, steps int) string {
	t.Helper()
	var complaint strings.Builder
	cli.Main(strings.Fields(fmt.Sprint("export ", flags, " --iters ", steps)), nil, io.Discard, &complaint)
	advised := soundStep.FindStringSubmatch(complaint.String())
	if advised == nil {
		t.Fatalf("%s: %q", flags, &complaint)
	}
	return flags + " --iters " + strings.ReplaceAll(advised[1], ",", "")
}

func TestTheSpiralsScriptAgreesAsFarAsItSaysAndThenLearns(t *testing.T) {
	t.Parallel()
	run, script := opened(t, "spiral").Run, descent(t, "export spiral")
	sound, _ := strconv.Atoi(soundStep.FindStringSubmatch(script)[1])
	stopped := strings.Replace(script, fmt.Sprint("range(1, ", run.Step()), fmt.Sprint("range(1, ", sound), 1)
	python := exec.Command(installed(t, []string{"python3", "/usr/bin/python3"}, "-c", "import numpy"))
	python.Stdin = strings.NewReader(stopped + script)
	printed, err := python.Output()
	if err != nil {
		t.Fatal(err)
	}
	early, last, _ := strings.Cut(string(printed), "\n")
	run.Seek(sound)
	if !sameTheta(strings.Fields(early), run.Theta()) {
		t.Errorf("at step %d the script gives %s, and the run %v", sound, early, run.Theta())
	}
	learned := opened(t, "spiral --iters 0 --start "+strings.Join(strings.Fields(last), ",")).Run
	if right := learned.TrainScore().Value; !(right > 0.95) {
		t.Errorf("the script's last θ gets %v of the rows right", right)
	}
}

// Each language runs all its scripts in one process, as an interpreter is slow to start.
func TestScriptsGiveTheSameTheta(t *testing.T) {
	t.Parallel()
	cases := append(scriptCases(), shortened(t, "wave --hidden 8,8 --alpha 0.2", 5000),
		shortened(t, "flowers --hidden 4 --solver cg", 200), shortened(t, "heights --solver rmsprop", 3000),
		shortened(t, "houses --degree 3 --cross --solver cg", 14),
		shortened(t, "houses --degree 2 --cross --solver cg", 8),
		shortened(t, "--function rosenbrock --solver adam --alpha 0.5", 9000))
	scripts, thetas := map[string][]string{}, [][]float64{}
	for _, flags := range cases {
		run := opened(t, flags).Run
		thetas = append(thetas, run.Theta())
		for _, language := range export.Languages {
			var script strings.Builder
			if note, err := language.Script(&script, run); err != nil || note != "" {
				t.Fatal(flags, ": ", note, err)
			}
			checkReadable(t, flags, script.String())
			scripts[language.Name] = append(scripts[language.Name], script.String())
		}
	}
	reproduce := func(t *testing.T, language, program, flag, loop string) {
		t.Parallel()
		interpreter := exec.Command(program, flag, fmt.Sprintf(loop, len(cases)))
		interpreter.Dir, interpreter.Stderr = t.TempDir(), os.Stderr
		if descent(t, "export "+cases[0]+" --to "+language) != scripts[language][0] {
			t.Error("the command writes another script")
		}
		for i, script := range scripts[language] {
			path := filepath.Join(interpreter.Dir, fmt.Sprint("case", i))
			if err := os.WriteFile(path, []byte(script), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		printed, err := interpreter.Output()
		lines := strings.Split(strings.TrimSpace(string(printed)), "\n")
		if err != nil || len(lines) != len(cases) {
			t.Fatalf("%d lines for %d scripts, so see %s: %v", len(lines), len(cases), cases[len(lines)%len(cases)],
				err)
		}
		for i, flags := range cases {
			if !sameTheta(strings.Fields(lines[i]), thetas[i]) {
				t.Errorf("%s: the script gives %s, and the run %v", flags, lines[i], thetas[i])
			}
		}
	}
	t.Run("numpy", func(t *testing.T) {
		python := installed(t, []string{"python3", "/usr/bin/python3"}, "-c", "import numpy")
		reproduce(t, "numpy", python, "-c", "import runpy\nfor i in range(%d): runpy.run_path(f'case{i}')")
	})
	t.Run("octave", func(t *testing.T) {
		octave := installed(t, []string{"octave-cli"}, "--version")
		reproduce(t, "octave", octave, "--eval", "for i = 1:%d; clear -x i; source(sprintf('case%%d', i - 1)); end")
	})
}

var (
	codeLine  = regexp.MustCompile(`(?m)^ *[a-zA-Z].*`)
	annotated = regexp.MustCompile(`^def \w+\((\w+: [\w.]+(\[.*\])?(, )?)*\) -> .+:$`)
)

func checkReadable(t *testing.T, flags, script string) {
	t.Helper()
	lines := codeLine.FindAllString(script, -1)
	if len(lines) > 90 {
		t.Errorf("%s: the script has %d lines of code", flags, len(lines))
	}
	for _, line := range lines {
		if strings.HasPrefix(line, "def ") && !annotated.MatchString(line) {
			t.Errorf("%s: %q lacks a type", flags, line)
		}
	}
}

func sameTheta(printed []string, want []float64) bool {
	for j, word := range printed {
		got, err := strconv.ParseFloat(word, 64)
		if err != nil || j >= len(want) || !(math.Abs(got-want[j]) <= 1e-7*math.Abs(want[j])+1e-12) {
			return false
		}
	}
	return len(printed) == len(want)
}

func TestTraceHoldsNoNames(t *testing.T) {
	header, _, _ := strings.Cut(descent(t, "fit - --trace - --iters 1 --holdout 0.25"), "\n")
	if header != "step,alpha,cost,theta0,theta1,theta2,test_cost" {
		t.Errorf("the header is %q", header)
	}
}

func TestTraceNumbersTheClasses(t *testing.T) {
	header, _, _ := strings.Cut(descent(t, "fit flowers --x 1 --trace - --iters 1"), "\n")
	if header != "step,alpha,cost,theta0_class0,theta1_class0,theta0_class1,theta1_class1,theta0_class2,theta1_class2" {
		t.Errorf("the header is %q", header)
	}
}

func TestTraceNumbersANetworksParameters(t *testing.T) {
	header, _, _ := strings.Cut(descent(t, "fit wave --hidden 1 --trace - --iters 1"), "\n")
	if header != "step,alpha,cost,theta0,theta1,theta2,theta3" {
		t.Errorf("the header is %q", header)
	}
}
