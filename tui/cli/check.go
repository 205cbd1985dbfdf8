package cli

import (
	"fmt"
	"strings"

	"github.com/descent/descent/engine"
	"github.com/descent/descent/engine/check"
	"github.com/descent/descent/engine/data"
	"github.com/descent/descent/tui/options"
	"github.com/descent/descent/tui/study"
	"github.com/descent/descent/tui/text"
	"github.com/spf13/cobra"
)

func (a *app) checkCommand() *cobra.Command {
	var theta string
	command := a.takeData(&cobra.Command{
		Use:   "check [DATA] --theta A,B",
		Short: "Find what explains a θ that differs from the expected one",
		Example: `  descent check heights --theta 0.75016,0.06388
  descent check heights --theta 0.0745,0.3543 --alpha 0.07 --iters 1`,
		RunE: func(_ *cobra.Command, data []string) error { return a.check(data, theta) },
	}, options.Reading|options.Running)
	command.Flags().StringVar(&theta, "theta", "",
		"your θ as `A,B`, intercept first, with all the digits that you have")
	a.takeJSON(command)
	return command
}

func (a *app) check(paths []string, theta string) error {
	lower := strings.ToLower(theta)
	if theta == "" {
		return options.Usage("check needs your θ: add --theta A,B")
	} else if strings.Contains(lower, "nan") || strings.Contains(lower, "inf") {
		return options.Usage("a θ of NaN or Inf means that the run diverged: check your θ after one step, with " +
			"--alpha and --iters 1")
	}
	answer, err := options.ParseAnswer(theta)
	if err != nil {
		return options.Usage("--theta %q: %w", text.Cut(theta, 40), err)
	}
	o, err := a.oneRun(paths)
	if err != nil {
		return err
	} else if o.Function != "" || o.Mistake != nil {
		return options.Usage("check tries every mistake itself, on least squares: leave out --function and --mistake")
	}
	l, err := a.open(o)
	if err != nil {
		return err
	} else if l.Run.Bowl == nil {
		return options.Usage("check knows the mistakes of plain least squares, and this is %s: give --loss squared, "+
			"without --cross or the lasso, or hold your θ against that of descent fit", describeCost(l.Run))
	}
	if p := len(l.Run.Position()); len(answer.Theta) != p && len(answer.Theta) != p-1 {
		return options.Usage("--theta needs %s, intercept first, and has %d", text.Plural(p, "number"),
			len(answer.Theta))
	}
	scalings := []data.Scaling{o.Scaling}
	if !a.given.Has("scale") {
		scalings = data.Scalings
	}
	matches, err := check.Explain(l.Source.Problem, answer, o.Settings, scalings)
	if err != nil {
		return err
	}
	notes := append(dataNotes(l.Source, l.Run), a.given.Idle(&o, l.Run)...)
	if a.given.Has("test") {
		notes = append(notes, options.NoEffect("test", "fit, as check looks only at θ"))
	}
	if answer.Rough() && matches != nil {
		notes = append(notes, "so few digits may match by chance: give --theta with all that you have")
	}
	a.notes(notes)
	names, explanations := []string{}, explain(l, matches, scalings)
	for _, m := range matches {
		names = append(names, m.Name)
	}
	if a.json {
		return a.out.object(map[string]any{"matches": names, "explanations": explanations, "notes": notes})
	}
	for _, paragraph := range explanations {
		a.out.paragraph(paragraph)
	}
	return nil
}

// explain says in plain words what gives a student's θ.
func explain(l *study.Set, matches []check.Match, scalings []data.Scaling) (paragraphs []string) {
	if matches == nil {
		return explainNothing(l, scalings)
	}
	if matches[0].Name == check.Correct {
		paragraphs = []string{"correct: your θ is what a correct program gives " + where(matches[0]) + "." +
			overTheLimit(l, matches[0])}
		if len(matches) > 1 {
			names := text.List(matches[1:], func(m check.Match) string { return m.Name }, ", ")
			paragraphs = append(paragraphs, "These digits cannot rule out: "+names+
				". Your θ after one step tells more, with --iters 1.")
		}
		return paragraphs
	}
	for _, m := range matches {
		if m.Mistake == nil {
			paragraphs = append(paragraphs, fmt.Sprintf("%s: a correct run has your θ %s, not after %s. Check how "+
				"often your loop runs.", m.Name, where(m), text.Count(l.Options.Iters))+overTheLimit(l, m))
		} else {
			paragraphs = append(paragraphs, fmt.Sprintf("%s: your θ is what comes out %s, if the code %s. %s", m.Name,
				where(m), m.Mistake.Did, m.Mistake.Mend)+overTheLimit(l, m))
		}
	}
	return paragraphs
}

// overTheLimit warns where a correct program would diverge too.
func overTheLimit(l *study.Set, m check.Match) string {
	if m.Limit == 0 {
		return ""
	}
	return fmt.Sprintf(" But with scaling %s, α %s is over the limit of %s, so even a correct run diverges: lower α.",
		m.Scaling, text.Brief(l.Run.FirstRate()), text.Brief(m.Limit))
}

func where(m check.Match) string {
	if m.Step == check.AtMinimum {
		return "at the minimum"
	}
	return "after " + text.Plural(m.Step, "step") + " with scaling " + string(m.Scaling)
}

// explainNothing gives the student the right numbers to hold theirs against.
func explainNothing(l *study.Set, scalings []data.Scaling) []string {
	show := func(theta []float64) string { return "(" + text.List(numbers(theta), precise, ", ") + ")." }
	paragraphs := []string{"Nothing matches: neither a correct run nor a classic mistake gives your θ.",
		"The exact θ is " + show(l.Run.Bowl.Exact.Theta)}
	s := l.Options.Settings
	if s.Alpha == engine.Auto {
		return append(paragraphs, "Give your --alpha too, so that your steps can be replayed.")
	}
	for _, s.Scaling = range scalings {
		if run, err := l.Source.Problem.Start(s); err == nil && s.Iters != engine.UntilConverged {
			run.Finish()
			outcome := "has " + show(run.Theta())
			if run.Halted() {
				outcome = "overflows: α is too large."
			} else if run.Rate() > run.Limit() {
				outcome += " It is diverging, as α is over the limit of " + text.Brief(run.Limit()) + "."
			}
			paragraphs = append(paragraphs, "A correct run, "+where(check.Match{Scaling: s.Scaling, Step: run.Step()})+
				", "+outcome)
		}
	}
	return paragraphs
}
