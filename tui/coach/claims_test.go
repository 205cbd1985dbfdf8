package coach_test

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/descent/descent/engine"
	"github.com/descent/descent/engine/data"
	"gonum.org/v1/gonum/floats"
)

// after returns the run some steps on, without the limit of --iters.
func (m moment) after(steps int, edits ...func(*engine.Settings)) *engine.Run {
	s := m.Settings
	s.Iters, s.Tol = m.Step()+max(steps, 0), 0
	for _, edit := range edits {
		edit(&s)
	}
	run, err := m.Problem.Start(s)
	if err != nil {
		panic(err)
	}
	run.Seek(m.Step() + steps)
	return run
}

func unscheduled(m moment) func(*engine.Settings) {
	return func(s *engine.Settings) {
		s.Changes = slices.DeleteFunc(slices.Clone(s.Changes), func(c engine.Change) bool { return c.Step > m.Step() })
	}
}

// move is the change of θ in the step after so many.
func (m moment) move(after int) []float64 {
	return floats.SubTo(make([]float64, len(m.Position())), m.after(after+1).Position(), m.after(after).Position())
}

var figures = regexp.MustCompile(`(-?\d[\d,]*(?:\.\d+)?(?:e-?\d+)?)( [mb]illion|%|)|$`)

// stated is the first number after some words of the finding.
func (m moment) stated(words string) float64 {
	_, rest, _ := strings.Cut(m.Finding, words)
	match := figures.FindStringSubmatch(rest)
	x, _ := strconv.ParseFloat(strings.ReplaceAll(match[1], ",", ""), 64)
	return x * map[string]float64{"": 1, "%": 0.01, " million": 1e6, " billion": 1e9}[match[2]]
}

func about(stated, measured float64) bool {
	return math.Abs(stated-measured) <= 0.06*math.Abs(measured)
}

func blowsUp(run *engine.Run) bool {
	return run.Ending() == engine.Overflow || run.Cost() > 100*(run.Least()+math.Abs(run.StartGap()))
}

// grows allows for a run that is so little over the limit that it takes very long to show.
func (m moment) grows() bool {
	return blowsUp(m.after(50_000, unscheduled(m))) ||
		m.after(50_000, unscheduled(m)).Gap() > m.after(25_000, unscheduled(m)).Gap()
}

// forecastHolds takes the steps, if they are few enough, and allows a factor of three.
func (m moment) forecastHolds(words string) bool {
	stated := m.stated(words)
	if !strings.Contains(m.Finding, words) || stated > 1e5 {
		return true
	}
	run := m.after(int(3*stated)+3, func(s *engine.Settings) { s.Iters = engine.UntilConverged })
	return run.Arrived() && float64(run.Step()-m.Step()+3) > stated/3
}

func (m moment) closes() bool {
	const words = "closes"
	share := 1 - math.Sqrt(m.after(2).Gap()/m.Gap())
	return about(m.stated(words), share) || about(m.stated(words), 1-m.after(1).Gap()/m.Gap())
}

func (m moment) turnsBack() bool { return floats.Dot(m.move(0), m.move(1)) < 0 }

// swung says that J has been lower, or is about to rise, or that θ is about to turn.
func (m moment) swung() bool {
	lower := false
	m.Spans(func(s *engine.Span) { lower = lower || s.LowGap() < m.Gap() })
	return lower || m.after(1).Gap() > m.Gap() || m.turnsBack()
}

// restsAtZero is for a classifier whose exact θ is all zeros, which have no digits to agree with.
func (m moment) restsAtZero() bool {
	return m.Loss.Classifies() && floats.Norm(m.Exact(), 2)+floats.Norm(m.Position(), 2) < 1e-13
}

func (m moment) isExact() bool {
	goal := m.Nearest(m.Position())
	return (floats.Distance(m.Position(), goal, 2) <= 1e-6*floats.Norm(goal, 2) || m.restsAtZero()) &&
		m.Gap() <= 1e-6*m.Least()+1e-12*m.StartGap()+1e-24
}

// around returns the least and the greatest change of J on a circle about θ.
func (m moment) around(radius float64) (least, most float64) {
	x, y := m.Position()[0], m.Position()[1]
	least, most = math.Inf(1), math.Inf(-1)
	for degrees := range 360 {
		sin, cos := math.Sincos(float64(degrees) * math.Pi / 180)
		change := m.Function.Value(x+radius*cos, y+radius*sin) - m.Function.Value(x, y)
		least, most = min(least, change), max(most, change)
	}
	return least, most
}

func (m moment) isMinimum() bool {
	least, _ := m.around(0.01)
	return least > -1e-12
}

func (m moment) isSaddle() bool {
	least, most := m.around(1)
	return least < 0 && most > 0
}

func (m moment) statesSlope() bool { return about(m.stated("slope"), floats.Norm(m.Gradient(), 2)) }

func (m moment) statesStride(words string) bool {
	return about(m.stated(words), floats.Norm(m.move(0), math.Inf(1)))
}

func (m moment) isShort() bool { return !m.Arrived() }

func (m moment) hasCeasedToFall() bool { return m.isShort() && m.Step() >= 10_000 }

func (m moment) isOverTheLimit() bool {
	return about(m.stated("limit of"), m.limitAt(m.Position())) && m.StepRate() > m.LimitHere()*(1-1e-9)
}

func correct(s *engine.Settings) { s.Mistake = nil }

// claims checks what each rule says, by taking the steps or by looking at the ground.
var claims = map[string]func(m moment) bool{
	"bug and α diverge": func(m moment) bool {
		return m.Decays() || blowsUp(m.after(50_000, correct, unscheduled(m)))
	},
	"bug diverges": func(m moment) bool { return m.Gap() > m.StartGap() && (m.Halted() || m.after(2).Gap() > m.Gap()) },
	"bug arrives":  moment.isExact,
	"bug rests":    moment.hasCeasedToFall,
	"bug":          func(m moment) bool { return strings.Contains(m.Finding, m.Mistake.Did) },

	"leaves the domain": func(m moment) bool {
		_, next := m.Peek()
		return math.IsNaN(m.Function.Eval(next.Theta, make([]float64, 2)))
	},
	"starts in a valley":     moment.isMinimum,
	"local minimum":          func(m moment) bool { return m.isMinimum() && m.stated("but") < m.Cost() },
	"one of several minima":  moment.isMinimum,
	"minimum":                moment.isMinimum,
	"falls away":             func(m moment) bool { return !m.Function.Bounded && m.after(1).Cost() <= m.Cost() },
	"thrown out, with decay": func(m moment) bool { return blowsUp(m.Run) || m.after(1).Cost() > m.Cost() },
	"thrown out":             func(m moment) bool { return m.Halted() || blowsUp(m.after(50_000, unscheduled(m))) },
	"flies off": func(m moment) bool {
		return m.Halted() || floats.Norm(m.Position(), 2) > 100 || blowsUp(m.after(100))
	},
	"kink": func(m moment) bool {
		t := 1e-5 / floats.Norm(m.Gradient(), 2)
		return m.Function.Value(m.Position()[0]-t*m.Gradient()[0], m.Position()[1]-t*m.Gradient()[1]) > m.Cost()
	},
	"stuck on a saddle":   moment.isSaddle,
	"near a saddle":       func(m moment) bool { return m.isSaddle() && m.statesSlope() },
	"stuck on a hilltop":  func(m moment) bool { _, most := m.around(0.01); return most < 0 },
	"level ground":        func(m moment) bool { return slices.Equal(m.after(1).Position(), m.Position()) },
	"plateau":             func(m moment) bool { return m.statesSlope() && m.Function.MinimumNear(m.Position()) < 0 },
	"hops":                moment.turnsBack,
	"stopped on a slope":  moment.statesSlope,
	"ready among valleys": func(m moment) bool { return int(m.stated("has")) == len(m.Function.Minima) },
	"ready on a slope":    moment.statesSlope,
	"newton":              moment.statesSlope,
	"swings":              moment.swung,
	"tiny steps":          moment.closes,
	"gentle floor":        moment.closes,
	"on a slope":          moment.statesSlope,

	"J blows up":     func(m moment) bool { return m.Halted() || blowsUp(m.Run) },
	"J at the end":   moment.statesSlope,
	"J at the start": func(m moment) bool { return about(m.stated("J is"), m.Cost()) && m.statesSlope() },
	"J so far":       func(m moment) bool { return about(m.stated(" to"), m.Cost()) && m.statesSlope() },

	"held-out rows fare worse":    heldOutClaim,
	"starts at the minimum":       moment.isExact,
	"one of many minima":          func(m moment) bool { return m.isLeast() && m.hasDependentTerms() },
	"constant target":             func(m moment) bool { return m.Cost() < 1e-15 },
	"solved":                      moment.isExact,
	"as close as rounding allows": moment.isExact,
	"eight digits":                moment.hasEightDigits,
	"another minimum": func(m moment) bool {
		return m.isLeast() && floats.Distance(m.Position(), m.Exact(), 2) > 0 &&
			about(m.stated("has"), m.Unscale(m.Nearest(m.Position()))[m.Diagnose().Worst])
	},
	"the lasso's zeros":    func(m moment) bool { return m.arrivalHolds() && m.countsZeros() },
	"accuracy":             func(m moment) bool { return m.arrivalHolds() && m.countsRight() },
	"beside least squares": func(m moment) bool { return m.arrivalHolds() && m.statesMedians(m.Position()) },

	"no better than the commonest class": func(m moment) bool { return m.isLeast() && m.scoreHolds() },

	"least squares on classes": moment.countsStrays,
	"the test cost was less": func(m moment) bool {
		then := m.after(int(m.stated("step")) - m.Step())
		return about(m.stated("("), then.TestCost()) && about(m.stated("and is"), m.TestCost()) &&
			then.TestCost() < m.TestCost()/1.1 && then.Cost() > m.Cost()
	},

	"thrown up": func(m moment) bool {
		excused := !strings.Contains(m.Finding, "cannot blow up") && m.Lambda > 0 &&
			(m.WarmsUp() || len(m.Coming()) > 0)
		return m.Cost() > m.after(-m.Step()).Cost() && (excused || m.staysBounded())
	},
	"separable":       moment.isSeparable,
	"no exact answer": func(m moment) bool { return about(m.stated("J is"), m.Cost()) && !m.KnowsLeast() },

	"hops about a corner": moment.hops,
	"cannot settle": func(m moment) bool {
		limit := m.limitAt(m.Exact())
		return about(m.stated("minimum,"), limit) && m.StepRate() > 0.999*limit && m.staysBounded() &&
			!m.after(5000).Arrived()
	},
	"over the limit here": func(m moment) bool {
		return m.statesLimitHere() && m.StepRate() > 0.99*m.stated("here,") &&
			(!strings.Contains(m.Finding, "cannot blow up") || m.staysBounded())
	},
	"zigzag here": func(m moment) bool { return m.turnsBack() && m.statesLimitHere() },

	"the ridge overshoots": func(m moment) bool {
		return m.Halted() || blowsUp(m.Run) && (m.Varies() || m.after(200, unscheduled(m)).Cost() > m.Cost())
	},
	"rows overshoot":            func(m moment) bool { return blowsUp(m.Run) },
	"runs away":                 func(m moment) bool { return blowsUp(m.Run) },
	"too large to hold":         func(m moment) bool { return m.Halted() },
	"overflows at once":         func(m moment) bool { return m.Halted() && m.isOverTheLimit() },
	"overflowed":                func(m moment) bool { return m.Halted() && m.isOverTheLimit() },
	"at the limit":              func(m moment) bool { return !m.after(20_000).Arrived() },
	"over the limit for now":    moment.isOverTheLimit,
	"over the limit with decay": moment.isOverTheLimit,
	"diverging":                 func(m moment) bool { return m.isOverTheLimit() && m.grows() },
	"will diverge":              func(m moment) bool { return m.isOverTheLimit() && m.grows() },

	"past the limit by luck": func(m moment) bool {
		return m.Rate() > 0.999*m.limitAt(m.Position()) && m.after(1000, untilConverged).Gap() < m.Gap()/50
	},
	"warms up past the limit": func(m moment) bool {
		return about(m.stated("limit of"), m.limitAt(m.Position())) && m.Rate() > m.limitAt(m.Position()) &&
			about(m.stated("α to"), m.RateAt(m.Warmup))
	},
	"warms up": func(m moment) bool {
		cold := m.after(0, func(s *engine.Settings) { s.Warmup = 0 })
		return cold.Step() < m.Step() || about(m.stated("α at"), m.StepRate()/cold.StepRate())
	},
	"winds down": func(m moment) bool {
		before, _ := m.Peek()
		return about(m.stated(" to"), before.Alpha) && m.Step()+int(m.stated("with")) == m.Iters
	},
	"weight decay": func(m moment) bool { return !m.after(3000, untilConverged).Arrived() || m.Varies() },
	"one at a time": func(m moment) bool {
		move := m.move(0)
		move[int(m.stated("held."))%len(move)] = 0
		return m.NoIntercept || m.Data.Outputs() > 1 || floats.Norm(move, 1) == 0
	},

	"flat cost": func(m moment) bool {
		return m.isShort() && math.Abs(m.after(-1).Gap()-m.Gap()) < m.Tol
	},
	"steps done, with a forecast": func(m moment) bool { return m.Step() == m.Iters && m.forecastHolds("About") },
	"steps done":                  func(m moment) bool { return m.Step() == m.Iters && m.isShort() },
	"stopped early": func(m moment) bool { // by the textbook, the slowest error shrinks by 1 − α·λmin a step
		left := math.Exp(-m.Rate() * m.Bowl.Flattest * float64(64*m.Step()))
		return m.isShort() && !m.after(m.Step()).Arrived() && left > 1e-6
	},
	"gave up":          func(m moment) bool { return m.isShort() && (!m.Loss.Classifies() || m.scoreHolds()) },
	"no longer moves":  func(m moment) bool { return floats.Norm(m.move(0), 1) == 0 },
	"settled in noise": moment.hasCeasedToFall,
	"settled":          func(m moment) bool { return m.hasCeasedToFall() && m.statesStride("θ by") },

	"will cross the limit": func(m moment) bool {
		return m.stated("becomes") >= m.Limit()*(1-1e-3) &&
			(blowsUp(m.after(50_000)) || !m.after(50_000, untilConverged).Arrived())
	},
	"ready, with many minima":     moment.hasDependentTerms,
	"ready, beside least squares": func(m moment) bool { return m.statesMedians(m.Exact()) },
	"ready, for a long wait":      func(m moment) bool { return !m.after(200_000).Arrived() },
	"ready": func(m moment) bool {
		return about(m.stated("J is"), m.Cost()) && about(m.stated("and"), m.Least())
	},
	"rows throw J up": func(m moment) bool { return m.Cost() > m.after(-m.Step()).Cost() },
	"noisy":           func(m moment) bool { return m.swung() },
	"batches":         func(m moment) bool { return int(m.stated("pass")) == m.Step()/m.Batches.PerPass+1 },
	"the last steps": func(m moment) bool {
		closed := 1 - m.Gap()/m.after(-1).Gap()
		return closed <= 0 && strings.Contains(m.Finding, "did not") || about(m.stated("closed"), closed)
	},
	"lost in rounding": func(m moment) bool { return floats.Norm(m.move(0), 1) == 0 },
	"zigzag":           func(m moment) bool { return m.turnsBack() && m.crossingHolds() },
	"momentum swings":  moment.swung,
	"adaptive swings":  func(m moment) bool { return m.swung() && m.statesStride("by") },
	"conjugate":        func(m moment) bool { return m.after(len(m.Position())*3).Gap() < m.Gap() },
	"line search": func(m moment) bool {
		return math.Abs(floats.Dot(m.move(0), m.move(1))) < 1e-3*floats.Norm(m.move(0), 2)*floats.Norm(m.move(1), 2)
	},
	"no longer falls": func(m moment) bool { return m.after(2).Gap() >= m.Gap()*(1-1e-15) },
	"hardly falls":    func(m moment) bool { return m.after(2).Gap() > 0.96*m.Gap() },
	"crawls":          moment.closes,
	"adaptive":        func(m moment) bool { return m.statesStride("θ by") },
	"descends":        func(m moment) bool { return m.closes() && m.forecastHolds("About") },
}

func (m moment) hasEightDigits() bool {
	return floats.EqualFunc(m.Theta(), m.Unscale(m.Nearest(m.Position())), func(a, b float64) bool {
		return math.Abs(a-b) <= 1e-8*math.Abs(b)+1e-12*floats.Norm(m.Theta(), 2)
	})
}

func (m moment) arrivalHolds() bool {
	return m.isExact() && (m.hasEightDigits() || m.restsAtZero() || !strings.Contains(m.Finding, "8 digits"))
}

func untilConverged(s *engine.Settings) { s.Iters = engine.UntilConverged }

func (m moment) crossingHolds() bool {
	return !strings.Contains(m.Keys, "cross") || blowsUp(m.after(200_000, func(s *engine.Settings) {
		s.Alpha, s.Changes = engine.Rate(engine.LadderUp(m.Rate())), nil
	}))
}

// heldOutClaim works the costs out row by row.
func heldOutClaim(m moment) bool {
	costOn := func(rows *data.Data) float64 {
		return math.Pow(floats.Distance(m.Hypothesis().Over(rows), rows.Y, 2), 2) / float64(2*rows.Rows())
	}
	train, test := costOn(m.Bowl.Train), m.Bowl.Test
	if !about(m.stated("but"), costOn(test)) || costOn(test) < 3*train {
		return false
	}
	if strings.Contains(m.Finding, "One of those") {
		row := slices.IndexFunc(test.Y, func(y float64) bool {
			return math.Abs(y-m.stated(", with "+test.Target)) <= 1e-3*math.Abs(y)
		})
		return about(m.stated("they have"), costOn(test.Without(row)))
	}
	return true
}
