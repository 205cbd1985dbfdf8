package screen

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/descent/descent/engine/solver"
	"github.com/descent/descent/tui/chart"
	"github.com/descent/descent/tui/text"
)

var (
	variable = regexp.MustCompile(`\b(theta|alpha|beta|[gvstk])\b`)
	// A line with a call such as dot(g, s) works on whole vectors, so only its result can be shown.
	vectorCall = regexp.MustCompile(`\w\([^()]*,`)
	symbols    = strings.NewReplacer("theta", "θ", "alpha", "α", "beta", "β", " = ", " ← ", "*", "·", " - ", " − ", "sqrt", "√", "^2", "²")
)

// values names the numbers of parameter j that a rule's formula may use.
func values(s solver.State, j int) map[string]float64 {
	named := map[string]float64{"theta": s.Theta[j], "g": s.Gradient[j], "alpha": s.Alpha, "beta": s.Beta, "t": s.Length}
	if len(s.V) > 0 {
		named["v"] = s.V[j]
	}
	if len(s.S) > 0 {
		named["s"] = s.S[j]
	}
	return named
}

// drawUpdate is the solver's formula, and then the same with each parameter's numbers filled in.
func (w *worked) drawUpdate(c chart.Canvas, focused bool) {
	run := w.Run
	before, after := run.Peek()
	c = c.Box("Update", fmt.Sprintf("step %s → %s", text.Count(before.Step), text.Count(after.Step)), focused).Inset(1, 0)

	var r rows
	w.addCost(&r)
	for i, line := range run.Solver.Formula {
		note := map[string]string{"v": run.Solver.V, "s": run.Solver.S, "theta": "all at once"}[strings.Fields(line)[0]]
		r.add(1+min(len(run.Solver.Formula)-1-i, 1), func(c chart.Canvas) {
			if end := c.Text(0, 0, symbols.Replace(line), chart.Plain|chart.Bold); end+2+len(note) <= c.Width() {
				c.Right(c.Width(), 0, note, chart.Muted)
			}
		})
	}
	r.gap(5)
	lines := len(run.Solver.Formula)
	for _, j := range w.parameters(max((c.Height()-lines-2)/lines, 2)) {
		known, next := values(before, j), values(after, j)
		known["k"] = float64(after.Step)
		for _, line := range run.Solver.Formula {
			name, formula, _ := strings.Cut(line, " = ")
			label, result, spare := symbols.Replace(name), next[name], 0
			switch name {
			case "theta":
				label = w.name(j)
			case "v", "s":
				label += w.index(j)
			}
			if formula == "g" {
				spare = 4 // it only remembers
			}
			now := filled(formula, known, label, result, c)
			if known[name] = result; j == 0 || name != "t" && name != "beta" {
				r.add(spare, func(c chart.Canvas) {
					c.Text(c.Text(0, 0, now, chart.Plain), 0, text.Short(result, 6), chart.Run|chart.Bold)
				})
			}
		}
	}
	r.draw(c)
}

// filled is "label ← formula = " with as many digits as leave room for the result.
func filled(formula string, known map[string]float64, label string, result float64, c chart.Canvas) string {
	for digits := 6; digits >= 2 && !vectorCall.MatchString(formula) && formula != "g"; digits-- {
		line := label + " ← " + symbols.Replace(variable.ReplaceAllStringFunc(formula, func(name string) string {
			if known[name] < 0 && !(name == "theta" && strings.HasPrefix(formula, name)) {
				return "(" + text.Short(known[name], digits) + ")"
			}
			return text.Short(known[name], digits)
		})) + " = "
		if c.Measure(line+text.Short(result, 6)) <= c.Width() {
			return line
		}
	}
	return label + " ← "
}

// addCost shows J before the step, and after it.
func (w *worked) addCost(r *rows) {
	run := w.Run
	sum := "J = "
	if run.Model != nil && run.Batches == nil && run.Lambda == 0 {
		sum = fmt.Sprintf("J = Σe²/%s = ", text.Count(2*run.Rows()))
	}
	r.add(3, func(c chart.Canvas) {
		c.Text(c.Text(0, 0, sum, chart.Plain), 0, text.Short(run.Cost(), 6), chart.Run|chart.Bold)
	})
	before, _ := run.Peek()
	r.add(3, func(c chart.Canvas) {
		shown := before.Gradient[:min(len(before.Gradient), 8)]
		x := c.Text(0, 0, "g = ", chart.Plain)
		c.Text(x, 0, "("+text.List(shown, func(g float64) string { return text.Short(g, 6) }, ", ")+")", chart.Accent|chart.Bold)
	})
	r.gap(4)
}
