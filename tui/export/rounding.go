package export

import (
	"fmt"
	"math"

	"github.com/descent/descent/engine"
	"github.com/descent/descent/engine/solver"
	"github.com/descent/descent/tui/text"
	"gonum.org/v1/gonum/floats"
)

// A ChaosError is the refusal to write a script for a run that magnifies rounding.
type ChaosError struct {
	Sound int // a step up to which it has not
}

func (e ChaosError) Error() string {
	return fmt.Sprintf("rounding steers this run, so a script would not give the same θ; it would at step %s: "+
		"use --step %d", text.Count(e.Sound), e.Sound)
}

// checkRounding repeats the run with other rounding, and compares θ.
func checkRounding(run *engine.Run) error {
	linear := run.Solver.Shrink != nil || run.Solver == solver.Newton || run.Solver == solver.Normal
	if run.Bowl != nil && run.Batches == nil && linear { // an error grows no faster than θ does
		return nil
	}
	twin, err := twinOf(run)
	if err != nil {
		return err
	}
	run = run.Clone()
	// A step along a slope of 0 leaves nothing but rounding in θ, so θ's size at the end counts too, unless it blew up.
	noise := 1e-12 * max(floats.Norm(run.Origin(), 2), min(floats.Norm(run.Position(), 2), 1))
	agreeAt := func(step int, share float64) bool {
		run.Seek(step)
		twin.Seek(step)
		allowed := share*floats.Norm(run.Position(), 2) + noise
		return floats.Distance(twin.Position(), run.Position(), 2) <= allowed
	}
	last, arrived := run.Step(), run.Arrived()
	const seventhDigit = 1e-7
	sound, onTheWay := 0, seventhDigit
	if run.Solver == solver.CG { // it can magnify rounding a thousandfold in a step, and the twin's may start smaller
		onTheWay /= 1000
	}
	for sound < last && agreeAt(min(sound+1+sound/50, last), onTheWay) {
		sound = run.Step()
	}
	// Runs that part may meet again. At a minimum that holds for the script too, and on a cycle it is luck.
	if sound == last || arrived && agreeAt(last, seventhDigit) {
		return nil
	}
	if sound > 10 { // leave a margin, as the script rounds in yet another way
		unit := int(math.Pow10(int(math.Log10(float64(sound)))))
		sound = max(sound*9/10/unit*unit, unit*9/10)
	}
	return ChaosError{sound}
}

// twinOf starts the run again with other rounding. A bowl, whose own gradient is exactly 0 at the bottom, is summed
// row by row as a script sums it, unless the solver needs its exact line search. Other rows go in reverse. Where
// they are shuffled, or there are none, α and the start are off in their last digits.
func twinOf(run *engine.Run) (*engine.Run, error) {
	s := run.Settings
	s.Alpha, s.Tol = engine.Rate(run.FirstRate()), 0
	if s.Iters == engine.UntilConverged {
		s.Iters, s.InPasses, s.Horizon = run.Step(), false, run.PlannedSteps()
	}
	if run.Bowl != nil && run.Batches == nil && !run.Solver.NoAlpha {
		s.Start = run.Unscale(run.Origin())
		return (&engine.Problem{Objective: run.Data}).Start(s)
	}
	if run.Data == nil || run.Batches != nil {
		const nudge = 1 + 1e-15
		s.Alpha, s.Start = s.Alpha*nudge, run.Unscale(run.Origin())
		floats.Scale(nudge, s.Start)
		return run.Problem.Start(s)
	}
	rows := make([]int, run.Data.Train.Rows())
	for i := range rows {
		rows[i] = len(rows) - 1 - i
	}
	s.Delta, s.Holdout = run.Data.Delta, 0
	if run.Network != nil { // the first rows can have a say in its first weights
		s.Start = run.Unscale(run.Origin())
	}
	return (&engine.Problem{Data: run.Data.Train.Pick(rows)}).Start(s)
}
