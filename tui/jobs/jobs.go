// Package jobs keeps slow work off the goroutine that answers keys.
package jobs

import "context"

// A Job is slow work. It may run on any goroutine; the function that it returns changes the state
// on show, and must be called on the goroutine that owns that.
type Job func() (finish func())

// Work computes on copies, and returns what to do with the result.
type Work func(ctx context.Context) (apply func(), err error)

// A Queue collects jobs until they are taken to be run.
type Queue struct {
	Fail func(error) // is told of work that fails

	waiting []Job
	running int
}

// A Lane runs one piece of work at a time. Newer work overtakes older, whose result is dropped.
type Lane struct {
	cancel  context.CancelFunc // nil while idle
	next    Work
	dropped bool
}

// Do runs light work at once, and queues heavy work as a Job.
func (q *Queue) Do(lane *Lane, heavy bool, work Work) {
	switch {
	case lane.Busy():
		lane.cancel()
		lane.next = work
	case heavy:
		q.queue(lane, work)
	default:
		q.conclude(work(context.Background()))
	}
}

func (q *Queue) queue(lane *Lane, work Work) {
	ctx, cancel := context.WithCancel(context.Background())
	lane.cancel, lane.dropped = cancel, false
	q.running++
	q.waiting = append(q.waiting, func() func() {
		apply, err := work(ctx)
		return func() {
			cancel()
			q.running--
			next := lane.next
			lane.cancel, lane.next = nil, nil
			if next != nil {
				q.queue(lane, next)
			} else if !lane.dropped {
				q.conclude(apply, err)
			}
		}
	})
}

func (q *Queue) conclude(apply func(), err error) {
	if apply != nil {
		apply()
	}
	if err != nil {
		q.Fail(err)
	}
}

// Take hands over the jobs that are waiting to be run.
func (q *Queue) Take() (jobs []Job) {
	jobs, q.waiting = q.waiting, nil
	return jobs
}

// Finish runs every job here and now.
func (q *Queue) Finish() {
	for len(q.waiting) > 0 {
		for _, job := range q.Take() {
			job()()
		}
	}
}

// Busy reports whether a job is under way.
func (q *Queue) Busy() bool { return q.running > 0 }

// Busy reports whether the lane has work under way.
func (l *Lane) Busy() bool { return l.cancel != nil }

// Drop gives up whatever the lane is doing.
func (l *Lane) Drop() {
	if l.Busy() {
		l.cancel()
		l.next, l.dropped = nil, true
	}
}

// A Memo is a lane for something that is worked out when it is asked for, and again when its key changes.
type Memo[K comparable] struct {
	Lane
	key *K
}

// Stale reports whether key is new, and remembers it.
func (m *Memo[K]) Stale(key K) bool {
	stale := m.key == nil || *m.key != key
	m.key = &key
	return stale
}

// Forget drops the work and the key.
func (m *Memo[K]) Forget() {
	m.Drop()
	m.key = nil
}
