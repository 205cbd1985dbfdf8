package engine_test

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"testing"

	"github.com/descent/descent/engine"
	"github.com/descent/descent/engine/data"
	"github.com/descent/descent/engine/internal/sample"
	"github.com/descent/descent/engine/schedule"
	"github.com/descent/descent/engine/solver"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"pgregory.net/rapid"
)

// textbook is batch descent as it is taught, row by row, sharing no code with the engine.
func textbook(d *data.Data, s engine.Settings, alpha float64) (theta []float64, cost float64) {
	m := float64(d.Rows())
	columns := [][]float64{slices.Repeat([]float64{1}, d.Rows())}
	for _, feature := range d.X {
		for power := 1; power <= s.Degree; power++ {
			x := make([]float64, d.Rows())
			for i := range x {
				x[i] = math.Pow(feature[i], float64(power))
			}
			mean, size := stat.MeanStdDev(x, nil)
			if s.Scaling == data.Mean {
				size = floats.Max(x) - floats.Min(x)
			}
			if s.Scaling != data.None {
				if !s.NoIntercept {
					floats.AddConst(-mean, x)
				}
				floats.Scale(1/size, x)
			}
			columns = append(columns, x)
		}
	}
	free := 1
	if s.NoIntercept {
		columns, free = columns[1:], 0
	}
	theta = make([]float64, len(columns))
	for step := 0; ; step++ {
		errors := floats.ScaleTo(make([]float64, d.Rows()), -1, d.Y)
		for j, x := range columns {
			floats.AddScaled(errors, theta[j], x)
		}
		if step == s.Iters {
			return theta, (floats.Dot(errors, errors) + s.Lambda*floats.Dot(theta[free:], theta[free:])) / (2 * m)
		}
		for j, x := range columns {
			g := floats.Dot(errors, x)
			if j >= free {
				g += s.Lambda * theta[j]
			}
			theta[j] -= alpha * g / m
		}
	}
}

func near(t fataler, what string, tolerance float64, got, want []float64) {
	t.Helper()
	if !(floats.Distance(got, want, 2) <= tolerance*floats.Norm(want, 2)) {
		t.Fatalf("%s = %v, want %v", what, got, want)
	}
}

func TestStepsAreTheTextbooks(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p, s := anyProblem(t), settings(solver.GD, anyScaling(t), engine.Auto, rapid.IntRange(1, 60).Draw(t, "steps"))
		s.Degree, s.NoIntercept = rapid.IntRange(1, 3).Draw(t, "degree"), rapid.Bool().Draw(t, "no intercept")
		s.Lambda = rapid.SampledFrom([]float64{0, 0.5, 30}).Draw(t, "lambda")
		s.Holdout = rapid.SampledFrom([]float64{0, 0.25}).Draw(t, "holdout")
		run := finish(t, p, s)
		theta, cost := textbook(run.Bowl.Train, s, run.Rate()) // so scaling is learned from the training rows alone
		near(t, "θ", 1e-11, run.Position(), theta)
		agree(t, "J", 1e-10, []float64{run.Cost()}, cost)
		if test := run.Bowl.Test; test != nil {
			errors := run.Hypothesis().Over(test)
			floats.Sub(errors, test.Y)
			agree(t, "test J", 1e-10, []float64{run.TestCost()}, floats.Dot(errors, errors)/2/float64(test.Rows()))
			agree(t, "rows", 0, []float64{float64(test.Rows() + run.Bowl.Train.Rows())}, float64(p.Data.Rows()))
		}
	})
}

func TestConvergedMeansEightDigits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		run := finish(t, anyProblem(t), settings(solver.GD, anyScaling(t), engine.Auto, engine.UntilConverged))
		if run.Ending() != engine.Arrived {
			t.Fatalf("ending %v", run.Ending())
		}
		agree(t, "θ", 5.1e-9, run.Theta(), run.Bowl.Exact.Theta...)
		steps := float64(run.Step())
		run.Seek(0)
		if forecast := run.Diagnose().StepsToGo; forecast < 0.7*steps || forecast > 2*steps {
			t.Fatalf("forecast %v steps, took %v", forecast, steps)
		}
	})
}

func TestSecondOrderSolversArriveOnTime(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p, scaling := anyProblem(t), anyScaling(t)
		parameters := len(p.Data.X) + 1
		for rule, most := range map[*solver.Rule]int{solver.Newton: 1, solver.Normal: 1,
			solver.CG: parameters + 1 + parameters/2} {
			run := finish(t, p, settings(rule, scaling, engine.Auto, engine.UntilConverged))
			if run.Ending() != engine.Arrived || run.Step() > most {
				t.Fatalf("%s took %d steps for %d parameters", rule.Name, run.Step(), parameters)
			}
		}
	})
}

func TestSteppingOnAfterArrivalIsHarmless(t *testing.T) {
	for _, name := range []string{"line", "houses", "collinear"} {
		for _, rule := range []*solver.Rule{solver.CG, solver.LineSearch, solver.Newton, solver.LBFGS,
			solver.Coordinate} {
			run := finish(t, builtin(t, name), settings(rule, data.Std, engine.Auto, 3000))
			if run.Step() != 3000 || run.Diagnose().Status != engine.Converged {
				t.Errorf("%s on %s: %v at step %d", rule.Name, name, run.Diagnose().Status, run.Step())
			}
		}
	}
}

func TestBatches(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p, s := anyProblem(t), settings(solver.Minibatch, data.Std, 0.05, 30)
		s.Batch, s.Lambda = p.Data.Rows(), 2
		whole := finish(t, p, s)
		s.Solver = solver.GD
		agree(t, "a batch of every row", 0, whole.Theta(), finish(t, p, s).Theta()...)

		// One pass's batches hold every row once, so their gradients average to the whole one.
		batches := whole.Data.InBatches(rapid.IntRange(1, 9).Draw(t, "batch"), rapid.Uint64().Draw(t, "shuffle"))
		mean, g := make([]float64, len(whole.Position())), make([]float64, len(whole.Position()))
		for step := batches.PerPass; step < 2*batches.PerPass; step++ {
			batches.Gradient(step, whole.Position(), g)
			floats.AddScaled(mean, float64(batches.Count(step))/float64(p.Data.Rows()), g)
		}
		near(t, "the mean gradient", 1e-9, mean, whole.Gradient())
	})
}

func TestTheLimitIsTheEdge(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := anyProblem(t)
		rule := rapid.SampledFrom([]*solver.Rule{solver.GD, solver.Momentum, solver.Nesterov}).Draw(t, "solver")
		limit := start(t, p, settings(rule, data.Std, engine.Auto, 0)).Limit()
		for share, want := range map[float64]string{0.99: "converged", 1.01: "diverged"} {
			run := finish(t, p, settings(rule, data.Std, engine.Rate(share*limit), engine.UntilConverged))
			if got := run.Diagnose().Outcome(); got != want || math.IsInf(run.Cost(), 0) || math.IsNaN(run.Cost()) {
				t.Fatalf("at %v of the limit: %s with J = %v", share, got, run.Cost())
			}
		}
	})
}

func TestRewindGivesTheSameBits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p, rule := anyProblem(t), rapid.SampledFrom(solver.Rules).Draw(t, "solver")
		s := settings(rule, data.None, 0.001, 6000)
		s.Decay = rapid.SampledFrom([]float64{0, 0.01}).Draw(t, "decay")
		s.Schedule = rapid.SampledFrom(schedule.Schedules).Draw(t, "schedule")
		s.Batch, s.Warmup = rapid.IntRange(0, 3).Draw(t, "batch"), rapid.IntRange(0, 200).Draw(t, "warm-up")
		s.Changes = []engine.Change{{Step: rapid.IntRange(1, 5000).Draw(t, "change"),
			Alpha: rapid.SampledFrom([]float64{0.002, 9}).Draw(t, "to")}}
		wanderer := start(t, p, s)
		for range 6 {
			step := rapid.IntRange(0, 6000).Draw(t, "step")
			wanderer.Seek(step)
			if rapid.Bool().Draw(t, "branch") && !wanderer.Ended() && step > 0 {
				ghost := wanderer.Clone()
				wanderer.SetAlpha(0.0005)
				ghost.Finish()
				s.Changes = wanderer.Changes
			}
			straight := start(t, p, s)
			straight.Advance(step)
			agree(t, "θ, J and step", 0, append(wanderer.Theta(), wanderer.Cost(), float64(wanderer.Step())),
				append(straight.Theta(), straight.Cost(), float64(straight.Step()))...)
		}
	})
}

func TestALargeNetworksHistoryKeepsTheExtremesOfJAndRewindsExactly(t *testing.T) {
	run := start(t, builtin(t, "wave"), networkOf(solver.Momentum, 0.1, 1500, 24, 24))
	gaps, positions := []float64{run.Gap()}, [][]float64{slices.Clone(run.Position())}
	for !run.Ended() {
		run.Advance(1)
		gaps, positions = append(gaps, run.Gap()), append(positions, slices.Clone(run.Position()))
	}
	from := 0
	run.Spans(func(s *engine.Span) {
		stretch, theta := gaps[from:s.Step+1], positions[s.Step][600]
		low, high := s.Range(600)
		agree(t, "the ranges of J and θ600", 0, []float64{s.LowGap(), s.HighGap(), low, high},
			slices.Min(stretch), slices.Max(stretch), theta, theta)
		from = s.Step + 1
	})
	for _, step := range []int{1234, 777, 3} {
		run.Seek(step)
		agree(t, "θ", 0, run.Position(), positions[step]...)
	}
}

func TestHistoryIsSmallAndKeepsTheExtremes(t *testing.T) {
	p := builtin(t, "heights")
	limit := start(t, p, settings(solver.GD, data.None, engine.Auto, 0)).Limit()
	run := finish(t, p, settings(solver.GD, data.None, engine.Rate(limit), 2_000_000))
	spans := 0
	run.Spans(func(s *engine.Span) {
		spans++
		low, high := s.Range(1)
		if s.Step > 1000 && s.Step < run.Step() && high-low < 0.3 {
			t.Fatalf("θ1 swings by 0.38, and the span at %d holds only %v to %v", s.Step, low, high)
		}
	})
	if spans > 2500 {
		t.Errorf("%d spans", spans)
	}
	run.Seek(0)
	if allocations := testing.AllocsPerRun(10_000, func() { run.Advance(1) }); allocations > 0 {
		t.Errorf("a step allocates %v times", allocations)
	}
}

func TestAutoEndsNearTheLeastCost(t *testing.T) {
	for _, name := range []string{"heights", "houses", "wave", "outlier", "collinear"} {
		for _, scaling := range []data.Scaling{data.Std, data.None} {
			if scaling == data.None && (name == "houses" || name == "collinear") {
				continue // these open with scaling on, and take billions of steps without
			}
			for _, rule := range solver.Rules {
				run := finish(t, builtin(t, name), settings(rule, scaling, engine.Auto, engine.UntilConverged))
				if run.Cost() > 1.05*run.Least() {
					t.Errorf("%s on %s (%s), α %v: J is %.3f of the least after %d steps", rule.Name, name, scaling,
						run.Rate(), run.Cost()/run.Least(), run.Step())
				}
			}
		}
	}
}

func TestAwkwardDataConverges(t *testing.T) {
	for name, c := range map[string]struct {
		x       [][]float64
		y, want []float64
		rank    int
	}{
		"one row":         {[][]float64{{2}}, []float64{5}, []float64{1, 2}, 1},
		"constant target": {[][]float64{{1, 2, 4}}, []float64{7, 7, 7}, []float64{7, 0}, 2},
		"zero target":     {[][]float64{{1, 2, 4}}, []float64{0, 0, 0}, []float64{0, 0}, 2},
		"twins":           {[][]float64{{1, 2, 3}, {2, 4, 6}}, []float64{6, 11, 16}, []float64{1, 1, 2}, 2},
		"few rows":        {[][]float64{{1, 0}, {0, 1}}, []float64{3, 3}, []float64{2, 1, 1}, 2},
		"all zeros":       {[][]float64{{0, 0}}, []float64{1, 3}, []float64{2, 0}, 1},
	} {
		for _, scaling := range data.Scalings {
			data := &data.Data{Features: []string{"a", "b"}[:len(c.x)], X: c.x, Y: c.y}
			run := finish(t, &engine.Problem{Data: data},
				settings(solver.GD, scaling, engine.Auto, engine.UntilConverged))
			agree(t, name+": the least-norm θ", 1e-14, run.Bowl.Exact.Theta, c.want...)
			if run.Ending() != engine.Arrived || run.Bowl.Rank() != c.rank || run.Step() > 20_000 {
				t.Errorf("%s, %s: ending %v at step %d, rank %d", name, scaling, run.Ending(), run.Step(),
					run.Bowl.Rank())
			}
		}
	}
	model := start(t, builtin(t, "collinear"), engine.Defaults()).Bowl
	if got := model.Dependent(); !slices.Equal(got, model.Train.Features) {
		t.Errorf("dependent columns %v", got)
	}
}

func TestATinyAlphaIsNotConvergence(t *testing.T) {
	s := settings(solver.GD, data.None, 1e-30, 1000)
	s.Start = []float64{1, 3}
	outcome(t, finish(t, builtin(t, "line"), s), "stopped")
}

func TestFunctionsEndForAReason(t *testing.T) {
	for _, c := range []struct {
		formula string
		from    []float64
		ending  engine.Ending
		fault   string
	}{
		{"saddle", nil, engine.Overflow, ""},
		{"saddle", []float64{1, 0}, engine.Settled, ""},
		{"plateau", nil, engine.Arrived, ""},
		{"rosenbrock", nil, engine.Arrived, ""},
		{"log(x) + y^2", nil, engine.LeftDomain, "log needs a number above zero"},
	} {
		s := engine.Defaults()
		s.Start = c.from
		run := finish(t, function(t, c.formula), s)
		if run.Ending() != c.ending || run.Diagnose().Fault != c.fault {
			t.Errorf("%s from %v: ending %v, fault %q", c.formula, c.from, run.Ending(), run.Diagnose().Fault)
		}
	}
	for _, rule := range solver.Rules {
		if !rule.NeedsData {
			run := finish(t, function(t, "himmelblau"), settings(rule, data.None, engine.Auto, 3000))
			if rule != solver.Newton && run.Cost() > 0.01 { // Newton heads for the hilltop beside the start
				t.Errorf("%s ends at J = %v", rule.Name, run.Cost())
			}
		}
	}
}

func TestLadder(t *testing.T) {
	alpha, got := 0.07, []float64{}
	for range 10 {
		next := engine.LadderUp(alpha)
		agree(t, "down again", 0, []float64{engine.LadderDown(next)}, alpha)
		alpha, got = next, append(got, next)
	}
	agree(t, "the ladder", 0, got, 0.08, 0.09, 0.1, 0.11, 0.12, 0.13, 0.14, 0.15, 0.2, 0.25)
	agree(t, "off the ladder", 0,
		[]float64{engine.LadderUp(0.0712), engine.LadderDown(0.0712), engine.TimesTen(0.07, 1)}, 0.08, 0.07, 0.7)
}

func TestDataFarFromZero(t *testing.T) {
	noise := sample.Noisy(1, 30, 0).Y
	build := func(x0, dx, y0, dy float64) *engine.Problem {
		d := &data.Data{Features: []string{"x"}, X: make([][]float64, 1)}
		for i, e := range noise {
			d.X[0], d.Y = append(d.X[0], x0+dx*float64(i)), append(d.Y, y0+dy*(float64(i)+e))
		}
		return &engine.Problem{Data: d}
	}
	near := finish(t, build(0, 1, 0, 1), engine.Defaults())
	for name, p := range map[string]*engine.Problem{"microseconds": build(1.7e15, 10, 0, 1),
		"a large target": build(0, 1, 1e7, 0.001)} {
		run := finish(t, p, engine.Defaults())
		agree(t, name+": R²", 1e-6, []float64{run.Bowl.R2(run.Position())}, near.Bowl.R2(near.Position()))
		outcome(t, run, "converged")
	}

	s := engine.Defaults()
	for _, s.Degree = range []int{5, 7, 20} {
		agree(t, "J* on years", 1e-12, []float64{start(t, build(1995, 1, 0, 1), s).Least()},
			start(t, build(-15, 1, 0, 1), s).Least())
	}
}

func TestDependenceShowsInManyRows(t *testing.T) {
	d := sample.Noisy(1, 300_000, 3)
	for i, x := range d.X[0] {
		d.X[2][i], _ = strconv.ParseFloat(fmt.Sprintf("%.15g", 0.3*x-d.X[1][i]/7+2), 64)
	}
	if rank := start(t, &engine.Problem{Data: d}, engine.Defaults()).Bowl.Rank(); rank != 3 {
		t.Errorf("rank %d", rank)
	}
}
