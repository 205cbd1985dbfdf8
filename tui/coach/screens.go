package coach

import (
	"math"
	"slices"

	"github.com/descent/descent/engine"
	"github.com/descent/descent/engine/linear"
	"github.com/descent/descent/tui/figure"
	"github.com/descent/descent/tui/text"
)

// NeedsData is the advice on a screen that a function cannot fill.
var NeedsData = Say("This screen needs rows of data, and a function has none. Press [d] to pick a data set.")

// Race advises on a race.
func Race(race *engine.Race) Advice {
	order := race.Ranking()
	leader, unit := race.Runs[order[0]], figure.Unit(race)
	who := figure.Tag(order[0]) + " (" + figure.Label(leader) + ")"
	var diverged []string
	for i, run := range race.Runs {
		if run.Diagnose().Status == engine.Diverging {
			diverged = append(diverged, figure.Tag(i))
		}
	}
	var a Advice
	switch score := race.Score(leader); {
	case race.Step() == 0 && !race.Ended():
		return Say("The runs share one start, and race to close all but a millionth of the gap to the least J. Press [space] to run, [S] for solvers or [R] for rates.")
	case leader.Target() < 0:
		a = Say("%s is lowest. This surface has no least J, so there is no finish line.", who)
	case math.IsInf(score, 0):
		a = Say("No run has reached the target. %s is closest, %s above the least J.", who, text.Short(leader.Gap(), 2))
	default:
		a = Say("%s reached the target first, in %s: %s.", who, unit, text.Brief(score))
		if !race.ByPasses {
			a = Say("%s reached the target first, in %s.", who, text.Plural(int(score), "step"))
		}
	}
	if diverged != nil {
		a.Finding += " " + text.Names(diverged) + " diverged: α is too large."
	}
	if !race.ByPasses && slices.ContainsFunc(race.Runs, func(run *engine.Run) bool { return run.Batches != nil }) {
		return a.then(fix("Steps differ in cost: [u] counts passes.", ""))
	}
	return a.then(fix("[enter] opens the chosen run.", ""))
}

// Local advises on a local fit.
func Local(l *figure.Local) Advice {
	tau, best := "τ "+text.Brief(l.Tau), l.Validation.Best
	rows := "about " + text.Rough(math.Round(l.Line.Points)) + " of " + text.Plural(l.Data.Rows(), "row")
	switch note := LocalNote(l.Local, l.Query, l.Line.Level); {
	case l.Line.Level:
		return Say("%s.", note).then(fix("Press [+] to widen τ.", ""))
	case note != "":
		return Say("%s.", note)
	case l.Tau < best/2:
		return Say("With %s the line rests on %s, so the curve follows their noise. Press [b] for τ %s, which best predicts left-out rows.", tau, rows, text.Brief(best))
	case l.Tau > 2*best:
		return Say("With %s %s count, so the curve is too stiff. Press [b] for τ %s, which best predicts left-out rows.", tau, rows, text.Brief(best))
	}
	return Say("The line at the query is fitted to %s, the nearest counting most. [←] [→] move the query; [+] [-] change τ.", rows)
}

// LocalNote says what is unusual about a local prediction, or is empty.
func LocalNote(l *linear.Local, query []float64, level bool) string {
	at := text.Cut(text.List(query, text.Brief, ","), 24)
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
