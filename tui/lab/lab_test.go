package lab_test

import (
	"slices"
	"testing"

	"github.com/descent/descent/engine/solver"
	"github.com/descent/descent/tui/lab"
	"github.com/descent/descent/tui/options"
)

func open(t *testing.T, name string) *lab.Lab {
	t.Helper()
	l, err := lab.Open(options.For([]string{name}, ""))
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func TestAlphaGoesOnFromHereAndBranchesAfterARewind(t *testing.T) {
	l := open(t, "heights")
	l.Seek(30)
	l.Seek(10)
	here := l.Run.Theta()
	l.SetAlpha(0.01)
	scene := l.Scene()
	if !slices.Equal(l.Run.Theta(), here) || l.Ghost.Step() != 30 || scene.Get("alpha-at") != "10:0.01" {
		t.Errorf("θ is %v, the ghost at step %d, and the line %s", l.Run.Theta(), l.Ghost.Step(), scene.CommandLine())
	}
}

func TestANewSolverKeepsOnlyAChosenAlpha(t *testing.T) {
	l, toAdam := open(t, "houses"), func(o *options.Options) { o.UseSolver(solver.Adam) }
	l.Restart(toAdam)
	if l.Run.Rate() < 1000 {
		t.Errorf("adam has α %v for prices", l.Run.Rate())
	}
	l = open(t, "houses")
	l.SetAlpha(0.1)
	l.Restart(toAdam)
	if l.Run.Rate() != 0.1 {
		t.Errorf("adam has α %v", l.Run.Rate())
	}
}

func TestAFailedOrOvertakenLoadLeavesNoTrace(t *testing.T) {
	l := open(t, "heights")
	l.Load(options.For([]string{"nowhere.csv"}, ""))
	if l.Settle() == nil || l.Source.Name != "heights" || l.Changing() {
		t.Errorf("it shows %s, with the error %v", l.Source.Name, l.Err)
	}
	l.Err = nil
	l.Load(options.For([]string{"nowhere.csv"}, ""))
	l.Load(options.For([]string{"wave"}, ""))
	if err := l.Settle(); err != nil || l.Source.Name != "wave" {
		t.Errorf("it shows %s, with the error %v", l.Source.Name, err)
	}
}
