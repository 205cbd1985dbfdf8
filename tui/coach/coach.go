// Package coach puts a run into words: what is happening, why, and what mends it.
//
// The coach is an ordered list of small rules, and the first that applies speaks. A rule claims only
// what it has measured. It offers a fix only if a forecast or a trial shows that the fix helps.
// Together they fit two lines of 80 columns.
package coach

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/descent/descent/engine"
	"github.com/descent/descent/tui/text"
	"github.com/descent/descent/tui/theme"
)

// Advice is what the coach says.
type Advice struct {
	Rule    string // the name of the one that spoke
	Finding string
	Fix
	Tone theme.Role
}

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
	atRest bool // the run is not playing, so there is time to try a fix out
	// unlearned is a network's mean loss, with no penalty and no passing spike, as a share of a constant guess's.
	unlearned float64
	// eased is a network's J after a short trial with easedRate, which is taken once at most.
	eased func() float64
}

// A Rule is one thing that the coach can say. It may rely on no earlier rule having applied.
type Rule struct {
	Name string
	when func(o observed) bool
	say  func(o observed) Advice
}

// Rules lists them all, in order. Those for each kind of cost end with one that always applies to it.
var Rules = slices.Concat(mistakeRules, functionRules, fitRules, networkRules, generalRules)

// fitRules are for a linear model on data. Past unsolvedRules, its exact answer is known.
var fitRules = only(func(o observed) bool { return o.Bowl != nil || o.Convex != nil },
	slices.Concat(limitRules, misfitRules, arrivalRules, bounceRules, unsolvedRules, unusualRules,
		overshootRules, stopRules, plannedRules, progressRules))

// Run advises on a run where it stands. While the run is playing, fixes that need a trial are left out.
func Run(run *engine.Run, d engine.Diagnosis, playing bool) Advice {
	o := observed{Run: run, Diagnosis: d, atRest: !playing}
	if run.Network != nil {
		o.unlearned = min(run.LowestGap(), run.CostWithoutPenalty()) / run.Network.Ignorance()
		o.eased = sync.OnceValue(func() float64 { return run.CostOnward(easedRate(run)) })
	}
	rule := Rules[slices.IndexFunc(Rules, func(r Rule) bool { return r.when(o) })]
	a := rule.say(o)
	a.Rule, a.Tone = rule.Name, Tone(d.Status)
	return a
}

func always(observed) bool { return true }

// only narrows each rule to runs of one kind.
func only(kind func(o observed) bool, rules []Rule) []Rule {
	for i, rule := range rules {
		rules[i].when = func(o observed) bool { return kind(o) && rule.when(o) }
	}
	return rules
}

func has(status engine.Status) func(observed) bool {
	return func(o observed) bool { return o.Status == status }
}

func endedBy(ending engine.Ending) func(observed) bool {
	return func(o observed) bool { return o.Ending() == ending }
}
