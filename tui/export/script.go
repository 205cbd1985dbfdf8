package export

import (
	"embed"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"
	"text/template"

	"github.com/descent/descent/engine"
	"github.com/descent/descent/engine/data"
	"github.com/descent/descent/engine/fit"
	"github.com/descent/descent/engine/solver"
	"github.com/descent/descent/tui/text"
)

//go:embed *.tmpl
var templates embed.FS

// A Language is one that a script can be written in.
type Language struct {
	Name, Title, Extension string
	operators              *strings.Replacer // from a solver's Formula to this language
}

// Languages lists them.
var Languages = []Language{
	{"numpy", "NumPy", ".py", strings.NewReplacer("^", "**")},
	{"octave", "Octave", ".m", strings.NewReplacer("*", " .* ", "/", " ./ ", "^", " .^ ", "size(", "numel(")},
}

// CanScript says why no script could reproduce a run, or returns nil.
func CanScript(run *engine.Run) error {
	switch {
	case run.Data == nil:
		return errors.New("a script fits rows of data, and a function has none")
	case run.Bowl == nil:
		return errors.New("a script can fit least squares only")
	case run.Batches != nil:
		return errors.New("a script cannot repeat the shuffling of " + run.Solver.Name +
			", so it would not give the same θ")
	case run.Solver == solver.Newton && run.Bowl.Condition() > 1e12, run.Solver == solver.CG &&
		run.Bowl.Condition() > 1e9:
		return errors.New("on terms this alike, rounding steers " + run.Solver.Name +
			", so a script would not give the same θ")
	case run.Solver == solver.Normal && tooIllConditioned(run) && !solvesInBasis(run):
		return errors.New("these terms are too alike for a script's 16 digits, so it would not give the same θ")
	}
	return nil
}

// tooIllConditioned says that a library's least squares would lose more than half of θ's digits.
func tooIllConditioned(run *engine.Run) bool {
	model := run.Bowl
	if model.Exact.Rank < len(model.Terms) { // the script then works in the data's units
		model = model.Factored.Objective(&fit.Objective{Scaled: model.Design.Scale(data.None), Parts: model.Parts})
	}
	return model.Condition() > 1e16 || !model.Exact.Shortest
}

// solvesInBasis says that the script fits Newton's polynomials, as descent does, and multiplies them out.
func solvesInBasis(run *engine.Run) bool {
	return tooIllConditioned(run) && run.Lambda == 0 && !run.NoIntercept && run.Bowl.Rank() == len(run.Bowl.Terms)
}

// script is what the templates are filled in with.
type script struct {
	*engine.Run
	Lines   []string
	Direct  bool         // the normal equation, with no loop
	Nodes   [][]float64  // for each feature, if that is solved in Newton's polynomials
	Scaling data.Scaling // hides the run's own
}

// Script writes a program that holds the data, takes the run's steps, and prints θ.
func (l Language) Script(w io.Writer, run *engine.Run) error {
	if err := CanScript(run); err != nil {
		return err
	}
	s := script{Run: run, Direct: run.Solver == solver.Normal && run.Step() > 0, Scaling: run.Scaling}
	if s.Direct && run.Bowl.Exact.Rank < len(run.Bowl.Terms) {
		s.Scaling = data.None // the shortest θ is the shortest in the data's units
	}
	if s.Direct && solvesInBasis(run) {
		s.Scaling = data.None
		for j := range run.Bowl.Train.X {
			s.Nodes = append(s.Nodes, run.Bowl.Nodes(j))
		}
	}
	s.Lines = run.Solver.Formula
	if run.Mistake != nil {
		s.Lines = slices.Concat([]string{run.Mistake.Formula}, s.Lines)
	} else if run.Solver == solver.Normal {
		s.Lines = nil
	}
	t, err := template.New(l.Name+".tmpl").Funcs(template.FuncMap{
		"code":    l.operators.Replace,
		"number":  text.Exact,
		"numbers": func(xs []float64) string { return text.List(xs, text.Exact, ", ") },
		// A name is only ever written in a comment, quoted, with anything unusual escaped.
		"name": strconv.QuoteToASCII,
		"uses": func(words ...string) bool {
			return slices.ContainsFunc(words, func(word string) bool {
				return strings.Contains(strings.Join(s.Lines, "\n"), word)
			})
		},
	}).ParseFS(templates, l.Name+".tmpl")
	if err != nil {
		return err
	}
	return t.Execute(w, s)
}

// Table is the training rows, each with its target last, as lines of numbers.
func (s script) Table(before, after string) string {
	var table strings.Builder
	for i, y := range s.Bowl.Train.Y {
		table.WriteString(before + text.List(append(s.Bowl.Train.Row(i), y), text.Exact, ", ") + after + "\n")
	}
	return table.String()
}

// First is the column of X at which the features begin, counted from 0.
func (s script) First() int {
	if s.NoIntercept {
		return 0
	}
	return 1
}
