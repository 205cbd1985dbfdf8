package tui

import (
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"testing"

	"github.com/descent/descent/engine/loss"
	"github.com/descent/descent/tui/options"
)

func writeRows(t testing.TB, rows int, row func(*rand.Rand) []float64) string {
	path, random := t.TempDir()+"/data.csv", rand.New(rand.NewPCG(1, 2))
	var content []byte
	for range rows {
		for _, value := range row(random) {
			content = append(strconv.AppendFloat(content, value, 'f', 4, 64), ',')
		}
		content[len(content)-1] = '\n'
	}
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// writeClasses writes ten features, and two classes that overlap.
func writeClasses(t testing.TB, rows int) string {
	return writeRows(t, rows, func(random *rand.Rand) []float64 {
		row, z := make([]float64, 11), 2*random.NormFloat64()
		for j := range 10 {
			row[j] = random.NormFloat64()
			z += row[j]
		}
		if z > 0 {
			row[10] = 1
		}
		return row
	})
}

// hurried opens so many rows that a step is slow, for a user who does not wait.
func hurried(t *testing.T, flags ...string) *user {
	u := open(t, append(flags, writeClasses(t, 80_000))...).resize(120, 36)
	u.patient = false
	return u
}

// settle waits for every job, and for every step that is owed.
func (u *user) settle() *user {
	for len(u.jobs) > 0 || u.moving() && !u.clock.playing {
		u.wait()
	}
	return u
}

func (u *user) standsAt(step int) *user {
	u.t.Helper()
	if s, _ := u.stepper(); s.Step() != step {
		u.t.Fatalf("at step %d, want %d", s.Step(), step)
	}
	return u
}

func TestSlowStepsAreTakenInAJob(t *testing.T) {
	for _, flags := range [][]string{
		{"--holdout", "0.25"}, {"--loss", "softmax"}, {"--loss", "huber"}, {"--solver", "sgd"}, {"--solver", "cg"},
	} {
		u := hurried(t, append(flags, "--iters", "6")...)
		straight := u.lab.Run.Clone()
		u.keys("right right right").standsAt(0).sees("going to 3").settle().standsAt(3)
		u.keys("end").standsAt(3).settle().standsAt(6)
		u.keys("left left").standsAt(6).sees("going to 4").settle().standsAt(4)
		straight.Advance(4)
		if !slices.Equal(u.lab.Run.Theta(), straight.Theta()) {
			t.Errorf("%v: θ is %v, want %v", flags, u.lab.Run.Theta(), straight.Theta())
		}
		u.keys("home").standsAt(0)
	}
}

func TestTheNextKeyOvertakesSlowSteps(t *testing.T) {
	u := hurried(t)
	u.keys("end space").settle().standsAt(0).sees("paused")
	u.keys("right right right").settle().keys("left +").settle().standsAt(3)
	if changes := u.lab.Run.Changes; len(changes) != 1 || changes[0].Step != 3 {
		t.Errorf("the changes of α are %v", changes)
	}
	u.keys("space").standsAt(3).settle().standsAt(4)
}

func TestASlowRaceIsRunInAJob(t *testing.T) {
	u := hurried(t, "--solver", "gd,cg", "--alpha", "1").keys("4").settle()
	u.keys("right right").standsAt(0).settle().standsAt(2)
	u.keys("left").standsAt(2).settle().standsAt(1)
}

func TestAnotherLossIsSolvedInAJob(t *testing.T) {
	u := open(t, writeClasses(t, 50), "--loss", "squared").resize(120, 36)
	u.patient = false
	u.lab.Restart(func(o *options.Options) { o.Loss = loss.Logistic })
	u.send(tick{tag: u.clock.tag})
	if u.sees("Solving the new run").lab.Run.Bowl == nil {
		t.Error("it was solved at once")
	}
	if u.settle().seesNo("Solving").lab.Run.Convex == nil {
		t.Error("it was never solved")
	}
}
