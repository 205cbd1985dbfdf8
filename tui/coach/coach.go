// Package coach puts a diagnosis into words: what is happening, why, and what mends it.
// Every claim rests on something measured, and fits two lines of 80 columns.
package coach

import (
	"fmt"
	"math"
	"strings"

	"github.com/descent/descent/engine"
	"github.com/descent/descent/engine/linear"
	"github.com/descent/descent/tui/figure"
	"github.com/descent/descent/tui/text"
	"github.com/descent/descent/tui/theme"
)

// Advice is what the coach says.
type Advice struct {
	Finding string
	Fix
	Tone theme.Role
}

// A Fix is what to do next, told for the explorer and for the command line.
type Fix struct{ Keys, Flags string }

// ForKeys is the advice as the explorer gives it.
func (a Advice) ForKeys() string { return strings.TrimSpace(a.Finding + " " + a.Keys) }

// ForFlags is the advice as a command gives it.
func (a Advice) ForFlags() string { return strings.TrimSpace(a.Finding + " " + a.Flags) }

// Say returns advice that is a sentence with [keys] in it.
func Say(format string, args ...any) Advice {
	return Advice{Finding: fmt.Sprintf(text.Keys(format), args...), Tone: theme.Accent}
}

func (a Advice) then(f Fix) Advice {
	a.Fix = f
	return a
}

func fix(keys, flags string, args ...any) Fix {
	f := Fix{text.Keys(keys), flags}
	if args != nil {
		f = Fix{fmt.Sprintf(f.Keys, args...), fmt.Sprintf(f.Flags, args...)}
	}
	return f
}

// Tone is the colour of a status.
func Tone(status engine.Status) theme.Role {
	switch status {
	case engine.Converged:
		return theme.Exact
	case engine.Diverging:
		return theme.Danger
	case engine.Ready:
		return theme.Accent
	}
	return theme.Run
}

// observed is a run with its diagnosis.
type observed struct {
	*engine.Run
	engine.Diagnosis
}

// Run advises on a run where it stands.
func Run(run *engine.Run, d engine.Diagnosis) (a Advice) {
	switch o := (observed{run, d}); {
	case run.Mistake != nil:
		a = o.mistaken()
	case run.Function != nil:
		a = o.onFunction()
	case d.Status == engine.Converged:
		a = o.converged()
	case d.Status == engine.Diverging || o.StepRate()*atTheLimit >= o.Limit() && !d.Still:
		a = o.overTheLimit()
	case run.Ended():
		a = o.stopped()
	case d.Status == engine.Ready:
		a = o.ready()
	default:
		a = o.underWay()
	}
	a.Tone = Tone(d.Status)
	return a
}

// mistaken says what a bug does and, once that shows, what comes of it.
func (o observed) mistaken() Advice {
	bug, ghost := o.Mistake.Name, Fix{"The ghost is the correct run.", o.Mistake.Mend}
	switch {
	case o.Status == engine.Diverging:
		return Say("With the bug %s, J grows at every step and the run diverges.", bug).then(ghost)
	case o.Status == engine.Converged:
		return Say("The bug %s changed the path but not its end: θ is right after %s.", bug, text.Plural(o.Step(), "step")).then(ghost)
	case o.Ending() == engine.Settled:
		return Say("With the bug %s, the run comes to rest in the wrong place: %s.", bug, o.off()).then(ghost)
	}
	return Say("This run %s.", o.Mistake.Did).then(ghost)
}

func (o observed) alpha() string { return "α " + text.Brief(o.StepRate()) }

// name keeps a column's name from crowding out the sentence.
func name(names ...string) string {
	if len(names) > 2 {
		return text.Count(len(names)) + " columns"
	}
	return text.List(names, func(n string) string { return text.Cut(n, 14) }, " and ")
}

func (o observed) features() string {
	if len(o.Model.Train.Features) > 1 {
		return "the features"
	}
	return name(o.Model.Train.Features[0])
}

// times says how far one number is above another.
func times(ratio float64) string {
	switch {
	case ratio < 3:
		return text.Percent(ratio-1) + " over"
	case !text.Finite(ratio):
		return "far over"
	}
	return text.Rough(ratio) + " times"
}

// off says how far the worst coefficient is from the exact one.
func (o observed) off() string {
	parameter := figure.Parameter(o.Run, o.Worst)
	switch {
	case o.Goal == 0 || o.Share > 3:
		return fmt.Sprintf("%s is %s and should be %s", parameter, text.Short(o.Now, 3), text.Short(o.Goal, 3))
	case o.Share < 1e-4:
		return fmt.Sprintf("%s has %d of its 8 digits", parameter, min(int(-math.Log10(max(o.Share, 1e-9))), 7))
	case o.Now/o.Goal > 0 && o.Now/o.Goal < 1:
		return parameter + " is " + text.Percent(o.Share) + " short"
	}
	return parameter + " is " + text.Percent(o.Share) + " off"
}

func (o observed) scalingHelps() bool {
	return o.Scaling == linear.None && o.Standardised.Condition() < o.Model.Condition()/3
}

var (
	takeBest   = fix("Press [b] for the best α.", "Use --alpha auto.")
	takeFaster = fix("Press [b] for the best α.", "Use --alpha best.")
	takeExact  = fix("Press [n] for the exact answer.", "Use --solver normal for the exact answer.")
)

// remedy is what would speed up a slow run most.
func (o observed) remedy() Fix {
	switch share := o.StepRate() / o.Limit(); {
	case o.Decay*float64(o.Step()) > 9 && !o.Solver.NoAlpha:
		return fix("Decay has cut α to %s: press [o] to change it.", "Decay has cut α to %s: use a smaller --decay.", text.Short(o.StepRate(), 2))
	case share < 0.05:
		return fix("α is only %s of its limit: press [b] for the best.", "α is only %s of its limit: use --alpha best.", text.Percent(share))
	case o.scalingHelps():
		return fix("The valley is long and narrow: press [s] to scale %s.", "The valley is long and narrow: use --scale std to scale %s.", o.features())
	case o.Model.Condition() > 100:
		return fix("Columns that move together make a long valley: [o] has cg, [n] the answer.",
			"Columns that move together make a long valley: use --solver cg or normal.")
	case !o.Solver.NoAlpha && !(o.StepRate() > 0.7*o.BestRate()):
		return takeFaster
	}
	return takeExact
}
