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
	o := options.For([]string{"wave"}, "")
	o.Degree, o.Holdout = 3, 0.2
	s, err := study.Open(o)
	if err != nil {
		t.Fatal(err)
	}
	most := 0
	for round := range 4 {
		s.Race.Prepare()
		s.Race.PrepareSweep()
		s.Race.Add(solver.Minibatch)
		s.Local.Prepare()
		if round == 0 {
			s.Load(o)
		}
		jobs := s.Jobs.Take()
		most = max(most, len(jobs))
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
		s.Seek(s.Step() + 500)
		for _, c := range figure.Charts {
			s.Chart(c.Name)
		}
		for range jobs {
			(<-finishes)()
		}
	}
	if err := s.Settle(); err != nil || most < 3 || s.Local.Fit == nil || len(s.Race.Field.Runs) != 7 {
		t.Errorf("at most %d jobs ran at once, and the race has %d runs: %v", most, len(s.Race.Field.Runs), err)
	}
}
