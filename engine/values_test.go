package engine_test

import (
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/descent/descent/engine"
	"github.com/descent/descent/engine/check"
	"github.com/descent/descent/engine/data"
	"github.com/descent/descent/engine/local"
	"github.com/descent/descent/engine/loss"
	"github.com/descent/descent/engine/solver"
	"github.com/descent/descent/engine/surface"
)

// The values here were computed with NumPy, and are given to ten digits.
const tenDigits = 2e-9

func each(t *testing.T, names []string, test func(*testing.T, *engine.Problem)) {
	for _, name := range names {
		t.Run(name, func(t *testing.T) { test(t, source(t, name)) })
	}
}

func outcome(t *testing.T, run *engine.Run, want string) {
	t.Helper()
	if got := run.Diagnose().Outcome(); got != want {
		t.Fatalf("outcome %s, want %s", got, want)
	}
}

func TestThreePoints(t *testing.T) {
	from := func(name string, alpha engine.Rate, iters int) []float64 {
		s := settings(solver.GD, data.None, alpha, iters)
		s.Start = []float64{1, 3}
		return finish(t, builtin(t, name), s).Theta()
	}
	agree(t, "line, 1 step", tenDigits, from("line", 0.02, 1), 1.2, 3.453333333)
	agree(t, "line, 500 steps", tenDigits, from("line", 0.02, 500), 2.939541243, 7.026595911)
	agree(t, "steep, 500 steps", tenDigits, from("steep", 0.08, 500), 26.03872159, 72.98296631)
}

func TestHeights(t *testing.T) {
	each(t, []string{"heights", "ex2"}, func(t *testing.T, p *engine.Problem) {
		s := settings(solver.GD, data.None, 0.07, 1500)
		run := start(t, p, s)
		agree(t, "limit, best α, condition", tenDigits, []float64{run.Limit(), run.BestRate(), run.Bowl.Condition()},
			0.07127106928, 0.07100735931, 269.2630873)
		agree(t, "exact θ and J", tenDigits, append(run.Bowl.Unscale(run.Bowl.Solution()), run.Least()),
			0.750162537, 0.06388116583, 0.0009870699733)
		run.Advance(1)
		agree(t, "1 step", tenDigits, run.Theta(), 0.07452802382, 0.3800216725)
		run.Finish()
		agree(t, "1500 steps", tenDigits, run.Theta(), 0.7501503918, 0.0638833755)
		predict := func(age float64) float64 { return run.Predict([]float64{age}) }
		agree(t, "predictions", tenDigits, []float64{predict(3.5), predict(7)}, 0.973742206, 1.19733402)
		outcome(t, run, "stopped")

		s.Iters, s.Tol = engine.UntilConverged, 1e-6
		run = finish(t, p, s)
		agree(t, "with tol", tenDigits, append(run.Theta(), float64(run.Step())), 0.714901189, 0.0702965954, 411)
		outcome(t, run, "stopped")

		for rule, want := range map[*solver.Rule][]float64{
			solver.Momentum: {0.1206818394, 0.1679240287},
			solver.Nesterov: {0.12731856, 0.1755629168},
			solver.Adagrad:  {0.06901428485, 0.06847824959},
			solver.RMSProp:  {0.1797349741, 0.1627419462},
			solver.Adam:     {0.1736832554, 0.170463022},
		} {
			agree(t, rule.Name, tenDigits, finish(t, p, settings(rule, data.None, 0.01, 20)).Theta(), want...)
		}
	})
}

func TestHouses(t *testing.T) {
	each(t, []string{"houses", "ex3"}, func(t *testing.T, p *engine.Problem) {
		first := start(t, p, settings(solver.GD, data.Std, 0.1, 100))
		rivals, err := first.RateRivals()
		if err != nil {
			t.Fatal(err)
		}
		var race engine.Race
		var alphas, costs []float64
		for _, s := range rivals {
			race.Runs = append(race.Runs, start(t, p, s))
		}
		race.Seek(100)
		for _, run := range race.Runs {
			alphas, costs = append(alphas, run.Rate()), append(costs, run.Cost())
		}
		agree(t, "the race's α", 0, alphas, 0.01, 0.03, 0.1, 0.3, 1, 1.3, 1.4)
		agree(t, "J", 1e-8, costs, 1.062100994e10, 2284546488, 2043502340, 2043280051, 2043280051, 2236503444,
			6.381384866e20)
		outcome(t, race.Runs[5], "stopped")
		outcome(t, race.Runs[6], "diverged")
		winner := race.Runs[race.Ranking()[0]]
		agree(t, "the winner's α", 0, []float64{winner.Rate()}, 1)
		agree(t, "scaled θ", tenDigits, winner.Position(), 340412.6596, 110631.0503, -6649.474271)
		agree(t, "prediction", tenDigits, []float64{winner.Predict([]float64{1650, 3})}, 293081.4643)

		unscaled := start(t, p, settings(solver.GD, data.None, engine.Auto, 0))
		agree(t, "limits", tenDigits, []float64{first.Limit(), unscaled.Limit()}, 1.309949501, 4.328209015e-7)
	})
}

// Scaling by the range depends on the extremes, which only the real file has.
func TestHousesScaledByRange(t *testing.T) {
	run := finish(t, source(t, "ex3"), settings(solver.GD, data.Mean, 1, 100))
	agree(t, "scaled θ", tenDigits, run.Position(), 340412.6596, 469456.3174, 9687.681339)
}

func TestFoodTrucks(t *testing.T) {
	p, s := source(t, "ex1"), settings(solver.GD, data.None, 0.01, 1500)
	run := finish(t, p, s)
	agree(t, "θ", tenDigits, run.Theta(), -3.630291439, 1.16636235)
	agree(t, "exact θ", tenDigits, run.Bowl.Exact.Theta, -3.895780878, 1.193033644)
	outcome(t, run, "stopped")
	s.Mistake = check.Runnable()[0]
	agree(t, s.Mistake.Name, tenDigits, finish(t, p, s).Theta(), -3.636063475, 1.166989158)
	s.Mistake = check.Runnable()[1]
	agree(t, s.Mistake.Name, tenDigits, finish(t, p, s).Theta(), -3.878137691, 1.191261195)
}

func TestLocal(t *testing.T) {
	local := local.New(source(t, "q2").Data)
	for tau, want := range map[float64][]float64{
		0.1: {-0.9618454051, 0.396537865, 2.199143508},
		0.8: {-0.7883927539, 0.4340722592, 2.048079462},
		10:  {-0.1264085829, 0.3309665599, 1.258554597},
	} {
		agree(t, "predictions", tenDigits, local.Curve([]float64{0}, 0, []float64{-2, 0, 5}, tau), want...)
	}
}

func TestHimmelblau(t *testing.T) {
	for _, text := range []string{"himmelblau", "(x^2+y-11)^2 + (x+y^2-7)^2"} {
		p := function(t, text)
		for from, want := range map[[2]float64][]float64{
			{0, 0}: {3, 2}, {-1, 1}: {-2.805118087, 3.131312518},
			{-2, -2}: {-3.779310253, -3.283185991}, {2, -2}: {3.58442834, -1.848126527},
		} {
			s := settings(solver.GD, data.None, 0.01, 2000)
			s.Start = from[:]
			run := finish(t, p, s)
			agree(t, text, tenDigits, run.Theta(), want...)
			outcome(t, run, "converged")
		}
		reached := map[int]bool{}
		for _, drop := range start(t, p, settings(solver.GD, data.None, 0.005, 0)).Drops() {
			reached[drop.Minimum] = true
		}
		if len(p.Objective.(*surface.Function).Minima) != 4 || len(reached) != 4 || reached[-1] {
			t.Errorf("minima %v, of which the grid of starts reaches %v",
				p.Objective.(*surface.Function).Minima, reached)
		}
	}
}

func TestNISTToThirteenDigits(t *testing.T) {
	folder := referencePath(t, "nist")
	for name, shape := range map[string]data.Shape{
		"Norris": {}, "Pontius": {Degree: 2}, "NoInt1": {NoIntercept: true}, "NoInt2": {NoIntercept: true},
		"Filip": {Degree: 10}, "Longley": {}, "Wampler1": {Degree: 5}, "Wampler2": {Degree: 5},
		"Wampler3": {Degree: 5}, "Wampler4": {Degree: 5}, "Wampler5": {Degree: 5},
	} {
		t.Run(name, func(t *testing.T) {
			rows, certified := readNIST(t, filepath.Join(folder, name+".dat"))
			s := settings(solver.Normal, data.Std, engine.Auto, engine.UntilConverged)
			s.Shape = shape
			run := finish(t, &engine.Problem{Data: rows}, s)
			agree(t, "θ", 1e-13, run.Theta(), certified...)
			outcome(t, run, "converged")
			worst := 1e-16
			for j, c := range certified {
				worst = max(worst, math.Abs(run.Theta()[j]/c-1))
			}
			t.Logf("%.1f digits", -math.Log10(worst))
		})
	}
}

func readNIST(t *testing.T, path string) (rows *data.Data, certified []float64) {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	number := func(field string) float64 {
		value, err := strconv.ParseFloat(field, 64)
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
	for _, match := range regexp.MustCompile(`(?m)^\s+B\d+\s+(\S+)`).FindAllStringSubmatch(string(text), -1) {
		certified = append(certified, number(match[1]))
	}
	rows = &data.Data{}
	for _, line := range strings.Split(string(text), "\n")[60:] {
		for j, field := range strings.Fields(line) {
			if j == 0 {
				rows.Y = append(rows.Y, number(field))
				continue
			}
			if j > len(rows.X) {
				rows.X, rows.Features = append(rows.X, nil), append(rows.Features, "x")
			}
			rows.X[j-1] = append(rows.X[j-1], number(field))
		}
	}
	return rows, certified
}

func TestLogisticOnTheExams(t *testing.T) {
	p, s := source(t, "ex2data1"), settings(solver.GD, data.None, 1, 10)
	s.Loss = loss.Logistic
	run := start(t, p, s)
	agree(t, "J and the gradient", tenDigits, append([]float64{run.Cost()}, run.Gradient()...),
		0.6931471806, -0.1, -12.00921659, -11.26284221)
	s.Scaling = data.Std
	agree(t, "10 steps", tenDigits, finish(t, p, s).Position(), 0.4853669261, 1.336233217, 1.198318899)
	s.Solver, s.Iters = solver.CG, 200
	run = finish(t, p, s)
	agree(t, "θ, J and a prediction", tenDigits, append(run.Theta(), run.Cost(), run.Predict([]float64{45, 85})),
		-25.16133357, 0.2062317133, 0.2014716004, 0.2034977016, 0.7762906908)
}

func TestLogisticDoesNotOverflow(t *testing.T) {
	cost, slope := loss.Logistic.Row(1000, 0, 0)
	otherCost, otherSlope := loss.Logistic.Row(-1000, 0, 0)
	agree(t, "at z = ±1000", 0, []float64{cost, slope, otherCost, otherSlope}, 1000, 1, 0, 0)
}
