package cli

import (
	"fmt"

	"github.com/descent/descent/engine"
	"github.com/descent/descent/engine/linear"
	"github.com/descent/descent/tui/lab"
	"github.com/descent/descent/tui/options"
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
	command.Flags().StringVar(&theta, "theta", "", "your θ as `A,B`, intercept first, with all the digits that you have")
	_ = command.MarkFlagRequired("theta")
	a.takeJSON(command)
	return command
}

func (a *app) check(data []string, theta string) error {
	answer, err := options.ParseAnswer(theta)
	if err != nil {
		return options.Usage("--theta %q: %w", text.Cut(theta, 40), err)
	}
	o, err := a.oneRun(data)
	if err != nil {
		return err
	} else if o.Function != "" || o.Mistake != nil {
		return options.Usage("check tries every mistake itself, on data: leave out --function and --mistake")
	}
	l, err := a.open(o)
	if err != nil {
		return err
	}
	if p := len(l.Run.Position()); len(answer.Theta) != p && len(answer.Theta) != p-1 {
		return options.Usage("--theta needs %s, intercept first, and has %d", text.Plural(p, "number"), len(answer.Theta))
	}
	scalings := []linear.Scaling{o.Scaling}
	if !a.given.Has("scale") {
		scalings = linear.Scalings
	}
	matches, err := l.Source.Problem.Check(answer, o.Settings, scalings)
	if err != nil {
		return err
	}
	a.notes(dataNotes(l.Source, l.Run))
	names, explanations := []string{}, explain(l, matches)
	for _, m := range matches {
		names = append(names, m.Name)
	}
	if a.json {
		return a.out.object(map[string]any{"matches": names, "explanations": explanations})
	}
	for _, paragraph := range explanations {
		a.out.paragraph(paragraph)
	}
	return nil
}

// explain says in plain words what gives a student's θ.
func explain(l *lab.Lab, matches []engine.Match) (paragraphs []string) {
	if matches == nil {
		return explainNothing(l)
	}
	right := matches[0].Name == engine.Correct
	for _, m := range matches {
		where := "after " + text.Plural(m.Step, "step") + ", with scaling " + string(m.Scaling)
		if m.Mistake != nil && m.Mistake.Scaling != "" {
			where = "after " + text.Plural(m.Step, "step")
		}
		if m.Step == engine.AtMinimum {
			where = "at the minimum"
		}
		switch {
		case m.Name == engine.Correct:
			paragraphs = append(paragraphs, "correct: your θ is right. It is what descent gives "+where+".")
		case right:
			paragraphs = append(paragraphs, "(The mistake "+m.Name+" would give the same digits here, so they cannot rule it out.)")
		case m.Name == engine.OtherStep:
			paragraphs = append(paragraphs, fmt.Sprintf("other-step: a correct run has your θ %s, not after %s. Check how often your loop runs.", where, text.Count(l.Options.Iters)))
		default:
			paragraphs = append(paragraphs, fmt.Sprintf("%s: your θ is what comes out %s, if the code %s. %s", m.Name, where, m.Mistake.Did, m.Mistake.Mend))
		}
	}
	return paragraphs
}

func explainNothing(l *lab.Lab) []string {
	show := func(theta []float64) string { return "(" + text.List(numbers(theta), precise, ", ") + ")" }
	paragraphs := []string{"Nothing matches: neither a correct run nor a classic mistake gives your θ.", "The exact θ is " + show(l.Run.Model.Exact.Theta) + "."}
	switch {
	case l.Options.Alpha == engine.Auto:
		return append(paragraphs, "Give --alpha and --iters too, so that your steps can be replayed.")
	case l.Options.Iters != engine.UntilConverged:
		l.Run.Finish()
		return append(paragraphs, fmt.Sprintf("After %s with scaling %s, a correct run has %s.", text.Plural(l.Run.Step(), "step"), l.Run.Scaling, show(l.Run.Theta())))
	}
	return paragraphs
}
