package export

import (
	"cmp"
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
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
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

// scripted names the losses and penalties that the templates spell out.
var scripted = strings.Fields("squared absolute huber logistic softmax ridge lasso")

// CanScript says why no script could reproduce a run, or returns nil.
func CanScript(run *engine.Run) error {
	switch {
	case run.Data == nil:
		return errors.New("a script fits rows of data, and a function has none")
	case !slices.Contains(scripted, run.Loss.Name) || run.Lambda > 0 && !slices.Contains(scripted, run.Penalty.Name) ||
		run.Bowl == nil && run.Convex == nil:
		return errors.New("no script is known for this model, loss and penalty")
	case run.Batches != nil:
		return errors.New("a script cannot repeat the shuffling of " + run.Solver.Name +
			", so it would not give the same θ")
	case run.Solver.NoAlpha && run.Bowl == nil && (run.Loss.Bend == nil && run.Loss.Robust || run.Exact() == nil):
		return errors.New("where J has corners or no least value, rounding steers " + run.Solver.Name +
			", so a script would not give the same θ: use --solver gd")
	case run.Solver == solver.Newton && condition(run) > 1e12, run.Solver == solver.CG && condition(run) > 1e9:
		return errors.New("on terms this alike, rounding steers " + run.Solver.Name +
			", so a script would not give the same θ")
	case run.Solver == solver.Normal && tooIllConditioned(run) && !solvesInBasis(run):
		return errors.New("these terms are too alike for a script's 16 digits, so it would not give the same θ")
	}
	return nil
}

// condition is that of least squares on the run's terms.
func condition(run *engine.Run) float64 {
	if run.Bowl != nil {
		return run.Bowl.Condition()
	}
	rows, gram := run.Data.TrainSketch, mat.NewSymDense(len(run.Data.Terms), nil)
	for j := range run.Data.Terms {
		gram.SetSym(j, j, run.Data.Strength(j)/run.Data.M())
	}
	for i := range rows.Rows() {
		x := run.Data.Expand(rows.Row(i))
		gram.SymRankOne(gram, 1/float64(rows.Rows()), mat.NewVecDense(len(x), x))
	}
	return mat.Cond(gram, 2)
}

// ErrChaotic is the refusal to write a script for a run that magnifies rounding.
var ErrChaotic = errors.New("this run bounces, so that its last digit of α steers it, and a script would not give " +
	"the same θ: lower --alpha, or take fewer steps")

// chaotic repeats the run with α changed by a few roundings. On a bowl, that is never magnified.
func chaotic(run *engine.Run) bool {
	if run.Bowl != nil || run.Solver.NoAlpha {
		return false
	}
	settings := run.Settings
	settings.Alpha, settings.Iters, settings.Tol = engine.Rate(run.FirstRate()*(1+1e-15)), run.Step(), 0
	twin, err := run.Problem.Start(settings)
	if err != nil {
		return true
	}
	twin.Finish()
	return floats.Distance(twin.Position(), run.Position(), 2) > 1e-7*floats.Norm(run.Position(), 2)
}

// tooIllConditioned says that a library's least squares would lose more than half of θ's digits.
func tooIllConditioned(run *engine.Run) bool {
	if run.Bowl == nil {
		return condition(run) > 1e14
	}
	model := run.Bowl
	if model.Exact.Rank < len(model.Terms) { // the script then works in the data's units
		model = model.Factored.Objective(&fit.Objective{Scaled: model.Design.Scale(data.None), Parts: model.Parts})
	}
	return model.Condition() > 1e16 || !model.Exact.Shortest
}

// solvesInBasis says that the script fits Newton's polynomials, as descent does, and multiplies them out.
func solvesInBasis(run *engine.Run) bool {
	return run.Bowl != nil && tooIllConditioned(run) && run.Lambda == 0 && !run.NoIntercept &&
		run.Bowl.Rank() == len(run.Bowl.Terms)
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
	} else if chaotic(run) {
		return ErrChaotic
	}
	s := script{Run: run, Direct: run.Solver == solver.Normal && run.Step() > 0, Scaling: run.Scaling}
	if s.Direct && run.Bowl != nil && run.Bowl.Exact.Rank < len(run.Bowl.Terms) {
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
		"code":   l.operators.Replace,
		"number": text.Exact,
		"searched": func(line string) string { // the direction of a line search, or ""
			if direction, ok := strings.CutPrefix(line, "t = best_length(g, "); ok {
				return strings.TrimSuffix(direction, ")")
			}
			return ""
		},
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
	for i, y := range s.Data.Train.Y {
		table.WriteString(before + text.List(append(s.Data.Train.Row(i), y), text.Exact, ", ") + after + "\n")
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

// Ridge says that the penalty adds to the gradient.
func (s script) Ridge() bool { return s.Lambda > 0 && !s.Lasso() }

// Lasso says that each step ends by shrinking θ.
func (s script) Lasso() bool { return s.Data.Shrinks() }

// Gain is what the lasso's shrinking is multiplied by.
func (s script) Gain() string { return cmp.Or(s.Solver.GainFormula, "alpha") }

// Classes are what the numbers in the last column stand for, if anything.
func (s script) Classes() []string {
	if s.Loss.Classifies() {
		return s.Data.Classes
	}
	return s.Data.All.Labels
}

// Powers has a row for each term but the constant, with the power of each feature in it.
func (s script) Powers() (rows [][]float64) {
	for _, term := range s.Data.Terms[s.First():] {
		powers := make([]float64, len(s.Data.Train.X))
		for _, factor := range append([]data.Term{term}, term.Times...) {
			powers[factor.Feature] = float64(factor.Power)
		}
		rows = append(rows, powers)
	}
	return rows
}
