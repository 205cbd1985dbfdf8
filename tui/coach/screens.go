package coach

import (
	"math"
	"slices"

	"github.com/descent/descent/engine"
	"github.com/descent/descent/engine/local"
	"github.com/descent/descent/tui/figure"
	"github.com/descent/descent/tui/text"
)

// NeedsData is the advice on a screen that a function cannot fill.
var NeedsData = Say("This screen needs rows of data, and a function has none. Press [d] to pick a data set.")

// Race advises on a race.
func Race(race *engine.Race) Advice {
	order := race.Ranking()
	leader := race.Runs[order[0]]
	who := figure.Tag(order[0]) + " (" + figure.Label(leader) + ")"
	var a Advice
	switch score := race.Score(leader); {
	case race.Step() == 0 && !race.Ended() && leader.KnowsLeast():
		return Say("The runs share one start, and race to close all but a millionth of the gap to the least J. " +
			"Press [space] to run, [S] for solvers or [R] for rates.")
	case !leader.KnowsLeast():
		a = Say("%s is lowest. No least J is known here, so there is no finish line.", who)
	case math.IsInf(score, 0):
		a = Say("No run is within a millionth of the first gap. %s is closest, %s above the least J.", who,
			text.Short(leader.Gap(), 2))
	case race.ByPasses:
		a = Say("%s was first to a millionth of the gap, at pass %s.", who, text.Brief(score))
	default:
		a = Say("%s was first to a millionth of the gap, in %s.", who, text.Plural(int(score), "step"))
	}
	a.Finding += runaways(race)
	if !race.ByPasses && slices.ContainsFunc(race.Runs, func(run *engine.Run) bool { return run.Batches != nil }) {
		return a.then(pointer("Steps differ in cost: [u] counts passes."))
	}
	return a.then(pointer("[enter] opens the chosen run."))
}

// runaways names the runs that diverge, and blames α only where J went up because of it.
func runaways(race *engine.Race) (sentences string) {
	var fell, overshot, others []string
	for i, run := range race.Runs {
		switch o := (observed{Run: run, Diagnosis: run.Diagnose()}); {
		case o.Status != engine.Diverging:
		case run.Function != nil && o.fallsAway():
			fell = append(fell, figure.Tag(i))
		case run.Solver.NoAlpha:
			others = append(others, figure.Tag(i))
		default:
			overshot = append(overshot, figure.Tag(i))
		}
	}
	for i, names := range [][]string{fell, overshot, others} {
		if names != nil {
			sentences += " " + text.Names(names) +
				[]string{" fell out of sight.", " diverged: α is too large.", " diverged."}[i]
		}
	}
	return sentences
}

// Local advises on a local fit.
func Local(l *figure.Local, query string) Advice {
	tau, best := "τ "+text.Brief(l.Tau), l.Validation.Best
	rows := "about " + text.Rough(math.Round(l.Line.Points)) + " of " + text.Plural(l.Data.Rows(), "row")
	switch note := LocalNote(l.Regression, l.Query, query, l.Line.Level); {
	case l.Line.Level:
		return Say("%s.", note).then(pointer("Press [+] to widen τ."))
	case note != "":
		return Say("%s.", note)
	case l.Tau < best/2 && l.Validation.Worse(l.Tau):
		return Say("With %s the line rests on %s, so the curve follows their noise. Press [b] for τ %s, which best "+
			"predicts left-out rows.", tau, rows, text.Brief(best))
	case l.Tau > 2*best && l.Validation.Worse(l.Tau):
		return Say("With %s %s count, so the curve is too stiff. Press [b] for τ %s, which best predicts left-out "+
			"rows.", tau, rows, text.Brief(best))
	}
	return Say("The line at the query is fitted to %s, the nearest counting most. [←] [→] move the query; [+] [-] "+
		"change τ.", rows)
}

// LocalNote says what is unusual about a local prediction, or is empty.
func LocalNote(l *local.Regression, query []float64, shown string, level bool) string {
	at := text.Cut(shown, 24)
	if level {
		return "At " + at + " too few rows carry weight to fix a slope, so the prediction is their weighted mean"
	}
	for j, q := range query {
		if q < l.Min[j] || q > l.Max[j] {
			return at + " lies outside the data, so the prediction extends the line through the nearest rows"
		}
	}
	return ""
}
