package tui

import (
	"math"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/descent/descent/tui/text"
)

// A stepper is what the clock drives: the run, or the race.
type stepper interface {
	Step() int
	Seek(step int)
	Ended() bool
	Work() int
}

// speeds are in steps a second.
var speeds = []float64{1, 2, 5, 10, 30, 100, 300, 1000, 10_000, 100_000, math.Inf(1)}

const (
	fullSpeed  = "full speed"
	firstSpeed = 3
	frame      = time.Second / 60
	// slice is the longest that stepping may keep a key waiting.
	slice = 6 * time.Millisecond
)

type clock struct {
	playing bool
	speed   int
	owed    float64 // steps that are due but not yet taken; +Inf to run to the end
	last    time.Time
	// Only a tick with this tag counts, so pausing and resuming can never double the speed.
	tag     int
	waiting bool // for that tick
}

type tick struct {
	tag int
	at  time.Time
}

func (c *clock) stop() { c.playing, c.owed, c.waiting, c.tag = false, 0, false, c.tag+1 }

func (c *clock) pace() string {
	if math.IsInf(speeds[c.speed], 0) {
		return fullSpeed
	}
	return text.Count(int(speeds[c.speed])) + "/s"
}

// stepper returns what the screen has to step, if anything, and how many of its steps make one.
func (m *Model) stepper() (stepper, int) {
	switch {
	case hasRace(m):
		return m.lab.Race.Field, m.lab.Race.Field.Tick()
	case !m.on(running):
		return nil, 0
	}
	return m.lab, 1
}

// moving reports whether the clock has steps to take.
func (m *Model) moving() bool {
	s, _ := m.stepper()
	return s != nil && !s.Ended() && (m.clock.playing || m.clock.owed >= 1) && (!m.lab.Normal || m.racing())
}

// wind asks for the next tick, if one is needed. While paused there is none, and no CPU is used.
func (m *Model) wind() {
	c, wait := &m.clock, time.Second/10
	switch s, _ := m.stepper(); {
	case s != nil && s.Ended():
		m.lab.Pace, c.owed = "ended", 0
	case !m.moving():
		m.lab.Pace = "paused"
	case c.owed >= 1 || math.IsInf(speeds[c.speed], 0):
		m.lab.Pace, wait = fullSpeed, time.Millisecond
	default:
		m.lab.Pace = c.pace()
		wait = max(time.Duration(float64(time.Second)*(1-c.owed)/speeds[c.speed]), frame)
	}
	m.lab.Playing = m.moving()
	if !m.moving() {
		c.last = time.Time{}
	} else if c.last.IsZero() {
		c.last = time.Now()
	}
	if !c.waiting && (m.moving() || m.lab.Loading != nil) {
		c.waiting = true
		c.tag++
		tag := c.tag
		m.send(tea.Tick(wait, func(at time.Time) tea.Msg { return tick{tag, at} }))
	}
}

func (m *Model) onTick(t tick) {
	c := &m.clock
	if t.tag != c.tag {
		return
	}
	c.waiting = false
	if !m.moving() {
		return
	}
	_, unit := m.stepper()
	if c.playing {
		// Time spent suspended is not made up for.
		c.owed += speeds[c.speed] * float64(unit) * min(max(t.at.Sub(c.last).Seconds(), 1e-9), 1.1)
	}
	c.last = t.at
	m.payOwed()
}

// payOwed takes as many of the steps that are due as fit in a slice of time.
func (m *Model) payOwed() {
	s, _ := m.stepper()
	c, deadline := &m.clock, time.Now().Add(slice)
	for c.owed >= 1 && !s.Ended() && time.Now().Before(deadline) {
		steps := min(math.Floor(c.owed), float64(1+1_000_000/s.Work()))
		s.Seek(s.Step() + int(steps))
		c.owed -= steps
	}
	if c.playing && c.owed >= 1 { // the machine is the limit, so no debt builds up
		c.owed = 1
	}
}

// onClock wraps a key that works the clock. It leaves the normal equation's view.
func onClock(act func(m *Model, s stepper, unit, key int)) func(*Model, int) {
	return func(m *Model, key int) {
		s, unit := m.stepper()
		if s != nil {
			m.lab.Normal = m.lab.Normal && m.racing()
			act(m, s, unit, key)
		}
	}
}

// playOrPause also replays a run that has ended.
func (m *Model) playOrPause(s stepper, _, _ int) {
	wasMoving := m.moving()
	m.clock.stop()
	if !wasMoving {
		if s.Ended() {
			s.Seek(0)
		}
		m.clock.playing, m.clock.owed = true, 1
		m.payOwed()
	}
}

func (m *Model) stepOnce(s stepper, unit, forward int) {
	m.clock.stop()
	if forward == 0 {
		s.Seek(s.Step() - unit)
		return
	}
	m.clock.owed = float64(unit)
	m.payOwed()
}

func (m *Model) jump(s stepper, _, toEnd int) {
	m.clock.stop()
	if toEnd == 0 {
		s.Seek(0)
		return
	}
	m.clock.owed = math.Inf(1)
	m.payOwed()
}

func (m *Model) changeSpeed(faster int) {
	c := &m.clock
	c.speed, c.waiting = min(max(c.speed+2*faster-1, 0), len(speeds)-1), false
	m.lab.Notice = "Speed: as fast as the machine goes."
	if !math.IsInf(speeds[c.speed], 0) {
		m.lab.Notice = "Speed: " + text.Plural(int(speeds[c.speed]), "step") + " a second."
	}
}
