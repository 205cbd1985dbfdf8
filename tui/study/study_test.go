package study_test

import (
	"sync"
	"testing"

	"github.com/descent/descent/engine/solver"
	"github.com/descent/descent/tui/figure"
	"github.com/descent/descent/tui/options"
	"github.com/descent/descent/tui/study"
)

// Jobs share one problem, and run while the user steps on and draws. The race detector watches.
func TestJobsRunSideBySide(t *testing.T) {
	o := options.For([]string{"houses"}, "")
	o.Holdout = 0.2
	s, err := study.Open(o)
	if err != nil {
		t.Fatal(err)
	}
	s.Race.Prepare()
	s.Jobs.Finish()
	entered := len(s.Race.Field.Runs)

	s.Race.PrepareSweep()
	s.Race.Add(solver.Minibatch)
	s.Local.Prepare()
	jobs := s.Jobs.Take()
	if len(jobs) != 3 {
		t.Fatalf("%d jobs are waiting, not a sweep, an entry and a validation", len(jobs))
	}
	var started sync.WaitGroup
	started.Add(len(jobs))
	finishes := make(chan func(), len(jobs))
	for _, job := range jobs {
		go func() {
			started.Done()
			started.Wait() // so that they do overlap
			finishes <- job()
		}()
	}
	s.Seek(500)
	s.Race.Field.Seek(500)
	for _, c := range figure.Charts {
		s.Chart(c.Name)
	}
	for range jobs {
		(<-finishes)()
	}
	err = s.Settle()
	if err != nil || s.Local.Fit == nil || s.Race.Sweep == nil || len(s.Race.Field.Runs) != entered+1 {
		t.Errorf("not every job was applied: %v", err)
	}
}
