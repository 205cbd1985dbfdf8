package coach_test

import (
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/descent/descent/engine"
	"github.com/descent/descent/engine/data"
	"github.com/descent/descent/engine/loss"
	"github.com/descent/descent/tui/options"
)

// cliff is a cost with no abilities: J = θ⁴.
type cliff struct{}

func (cliff) Eval(theta, gradient []float64) float64 {
	cube := theta[0] * theta[0] * theta[0]
	gradient[0] = 4 * cube
	return cube * theta[0]
}

// manyRows is more than a frame may read.
func manyRows() *engine.Problem {
	random := rand.New(rand.NewPCG(1, 0))
	d := &data.Data{Target: "y", Features: []string{"x"}, X: [][]float64{nil}}
	for range 30_000 {
		x := random.NormFloat64()
		d.X[0], d.Y = append(d.X[0], x), append(d.Y, min(max(math.Ceil(x+random.NormFloat64()), 0), 1))
	}
	return &engine.Problem{Data: d}
}

// madeMoments are examples whose problems no command line can name.
func madeMoments(t *testing.T) (moments []moment) {
	add := func(problem *engine.Problem, o options.Options, step int, rule, words string) {
		m := momentOf(t, problem, o, step)
		if m.Rule != rule || !strings.Contains(m.Finding, words) {
			t.Errorf("want %q with %q: %v", rule, words, m)
		}
		moments = append(moments, m)
	}
	o, bare := options.For([]string{"made"}, ""), &engine.Problem{Objective: cliff{}}
	o.Start, o.Alpha, o.Iters = []float64{1}, 0.1, 5
	add(bare, o, 0, "J at the start", "")
	add(bare, o, 2, "J so far", "")
	add(bare, o, 5, "J at the end", "")
	o.Alpha = 1
	add(bare, o, 3, "J blows up", "")

	o, many := options.For([]string{"many"}, ""), manyRows()
	o.Alpha = 4
	add(many, o, 3, "the last steps", "has closed")
	add(many, o, 999, "accuracy", "1,000 sampled rows")
	o.Alpha = 100
	add(many, o, 0, "over the limit here", "a sample's")
	o.Alpha, o.Loss = engine.Auto, loss.Squared
	add(many, o, 0, "least squares on classes", "1,000 sampled rows")
	return moments
}

func reference(t *testing.T, folder, name string) string {
	root := os.Getenv("DESCENT_REFERENCE_DATA")
	if root == "" {
		t.Skip("DESCENT_REFERENCE_DATA is not set")
	}
	return filepath.Join(root, folder, name)
}

func TestDecayBringsAHoppingRunCloser(t *testing.T) {
	o := sceneOf(t, reference(t, "course", "ex1data1.txt"), "--loss", "absolute")
	m := momentOf(t, problemOf(t, o), o, math.MaxInt)
	if m.Rule != "hops about a corner" || !m.hops() || !m.helps(m.byFlags(t)) {
		t.Error(m)
	}
}

func TestTheBestRateIsOneThatCanSettle(t *testing.T) {
	for _, line := range []string{"exams", "flowers", "sparse", "outlier --loss huber", "exams --lambda 30"} {
		for _, rule := range []string{"gd", "momentum", "nesterov"} {
			o := sceneOf(t, strings.Fields(line+" --scale std --alpha best --solver "+rule)...)
			if m := momentOf(t, problemOf(t, o), o, 5000); m.Ending() != engine.Arrived {
				t.Error(m)
			}
		}
	}
}

func TestSetosaIsNamedAndThePenaltyConverges(t *testing.T) {
	o := sceneOf(t, reference(t, "wild", "iris.csv"), "--y", "5")
	m := momentOf(t, problemOf(t, o), o, math.MaxInt)
	if m.Ending() != engine.Separated || !strings.Contains(m.Finding, "setosa from the rest") || !m.isSeparable() {
		t.Fatalf("it ends with %v: %v", m.Ending(), m)
	}
	for _, run := range []*engine.Run{m.byKeys(t), m.byFlags(t)} {
		run.Finish()
		if run.Ending() != engine.Arrived || math.Abs(run.Cost()-0.2098944747) > 1e-10 {
			t.Errorf("with the penalty it ends with %v, where J is %v", run.Ending(), run.Cost())
		}
	}
}
