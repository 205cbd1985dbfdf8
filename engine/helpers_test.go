package engine_test

import (
	"flag"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/descent/descent/datasets"
	"github.com/descent/descent/engine"
	"github.com/descent/descent/engine/data"
	"github.com/descent/descent/engine/internal/sample"
	"github.com/descent/descent/engine/solver"
	"github.com/descent/descent/engine/surface"
	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	os.Exit(m.Run())
}

// fataler is what testing.TB and rapid.T share.
type fataler interface {
	Helper()
	Fatalf(format string, args ...any)
}

func problemOf(t fataler, table *datasets.Table) *engine.Problem {
	t.Helper()
	s, err := table.Select(datasets.Choice{})
	if err != nil {
		t.Fatalf("%v", err)
	}
	return &engine.Problem{Data: &data.Data{Features: s.Features, Target: s.Target, X: s.X, Y: s.Y}}
}

func builtin(t fataler, name string) *engine.Problem {
	t.Helper()
	for _, b := range datasets.Builtins {
		if b.Name == name {
			return problemOf(t, b.Table())
		}
	}
	t.Fatalf("no built-in %s", name)
	return nil
}

func referencePath(t *testing.T, parts ...string) string {
	t.Helper()
	root := os.Getenv("DESCENT_REFERENCE_DATA")
	if root == "" {
		t.Skip("DESCENT_REFERENCE_DATA is not set")
	}
	return filepath.Join(append([]string{root}, parts...)...)
}

// source opens a built-in set, or the course files that the name stands for.
func source(t *testing.T, name string) *engine.Problem {
	t.Helper()
	files, ok := map[string][]string{
		"ex2data1": {"ex2data1.txt"},
		"ex1":      {"ex1data1.txt"}, "ex2": {"ex2x.dat", "ex2y.dat"}, "ex3": {"ex3x.dat", "ex3y.dat"},
		"q2": {"q2x.dat", "q2y.dat"},
	}[name]
	if !ok {
		return builtin(t, name)
	}
	for i, file := range files {
		files[i] = referencePath(t, "course", file)
	}
	table, err := datasets.Load(t.Context(), files, datasets.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return problemOf(t, table)
}

func function(t fataler, text string) *engine.Problem {
	t.Helper()
	f, err := surface.New(text)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return &engine.Problem{Objective: f}
}

func settings(rule *solver.Rule, scaling data.Scaling, alpha engine.Rate, iters int) engine.Settings {
	s := engine.Defaults()
	s.Solver, s.Scaling, s.Alpha, s.Iters = rule, scaling, alpha, iters
	return s
}

func start(t fataler, p *engine.Problem, s engine.Settings) *engine.Run {
	t.Helper()
	run, err := p.Start(s)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return run
}

func finish(t fataler, p *engine.Problem, s engine.Settings) *engine.Run {
	t.Helper()
	run := start(t, p, s)
	run.Finish()
	return run
}

// agree checks each number to a relative tolerance.
func agree(t fataler, what string, tolerance float64, got []float64, want ...float64) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("%s = %v, want %v", what, got, want)
	}
	for j := range want {
		if !(math.Abs(got[j]-want[j]) <= tolerance*math.Abs(want[j])) {
			t.Fatalf("%s = %.12g, want %.12g", what, got, want)
		}
	}
}

func anyProblem(t *rapid.T) *engine.Problem {
	features := rapid.IntRange(1, 9).Draw(t, "features")
	rows := rapid.IntRange(3*features+5, 80).Draw(t, "rows")
	return &engine.Problem{Data: sample.Noisy(rapid.Uint64().Draw(t, "seed"), rows, features)}
}

func anyScaling(t *rapid.T) data.Scaling {
	return rapid.SampledFrom(data.Scalings).Draw(t, "scaling")
}
