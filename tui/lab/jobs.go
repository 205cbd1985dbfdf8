package lab

import (
	"context"
)

// A Job is slow work. It may run on any goroutine; the function that it returns changes the Lab,
// and must be called on the Lab's own.
type Job func() (finish func())

// work computes without touching the Lab, and returns what to do with the result.
type work func(ctx context.Context) (apply func(), err error)

// A lane runs one piece of work at a time. Newer work overtakes older, whose result is dropped.
type lane struct {
	cancel  context.CancelFunc // nil while idle
	waiting work
	dropped bool
}

// do runs light work at once, and queues heavy work as a Job.
func (l *Lab) do(lane *lane, heavy bool, w work) {
	switch {
	case lane.cancel != nil:
		lane.cancel()
		lane.waiting = w
	case !heavy:
		l.conclude(w(context.Background()))
	default:
		ctx, cancel := context.WithCancel(context.Background())
		lane.cancel, lane.dropped = cancel, false
		l.running++
		l.jobs = append(l.jobs, func() func() {
			apply, err := w(ctx)
			return func() {
				cancel()
				l.running--
				next := lane.waiting
				if lane.cancel, lane.waiting = nil, nil; next != nil {
					l.do(lane, true, next)
				} else if !lane.dropped {
					l.conclude(apply, err)
				}
			}
		})
	}
}

// drop gives up whatever a lane is doing.
func (lane *lane) drop() {
	if lane.cancel != nil {
		lane.cancel()
		lane.waiting, lane.dropped = nil, true
	}
}

func (l *Lab) conclude(apply func(), err error) {
	if apply != nil {
		apply()
	}
	if err != nil {
		l.Fail(err)
	}
}

// Background runs a task that needs nothing from the Lab, and then what it returns on the Lab's goroutine.
func (l *Lab) Background(task func() (apply func())) {
	l.do(new(lane), true, func(context.Context) (func(), error) { return task(), nil })
}

// TakeJobs hands over the jobs that are waiting to be run.
func (l *Lab) TakeJobs() (jobs []Job) {
	jobs, l.jobs = l.jobs, nil
	return jobs
}

// Settle runs every job here and now, and returns the error of any that failed.
func (l *Lab) Settle() error {
	for len(l.jobs) > 0 {
		for _, job := range l.TakeJobs() {
			job()()
		}
	}
	return l.Err
}

// Busy reports whether a job is under way.
func (l *Lab) Busy() bool { return l.running > 0 }

// A memo is something worked out only when a screen asks for it, and again when its key changes.
type memo[K comparable] struct {
	lane
	key   K
	asked bool
}

// stale reports whether key is new, and remembers it.
func (m *memo[K]) stale(key K) bool {
	stale := !m.asked || m.key != key
	m.key, m.asked = key, true
	return stale
}

func (m *memo[K]) forget() {
	m.drop()
	var none K
	m.key, m.asked = none, false
}
