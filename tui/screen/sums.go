package screen

import (
	"github.com/descent/descent/engine"
	"github.com/descent/descent/engine/loss"
	"github.com/descent/descent/engine/solver"
	"github.com/descent/descent/tui/chart"
	"github.com/descent/descent/tui/figure"
	"github.com/descent/descent/tui/text"
)

// drawRows is each row's prediction, error and pull on each parameter, over their sums.
func (w *worked) drawRows(c chart.Canvas, focused bool) {
	run, terms := w.Run, w.Run.Data
	if terms == nil {
		c.Draw(chart.Figure{Title: "Rows and neuron", Empty: figure.NeedsRows.Unmet(run)}, focused)
		return
	}
	if w.tooLarge(c, "Rows", focused) {
		return
	}
	work := run.Workings()
	c = c.Box("Rows", "error "+w.errorFormula("h(x)"), focused)
	c = c.Part(0, 0, c.Width()-1, c.Height())
	first := max(len(text.Count(terms.Train.Rows())), 4) + 1

	type column struct {
		name      string
		value     func(engine.RowWork) float64
		sum, mean string
		style     chart.Style
	}
	cell := clamp((c.Width()-first)/7, 8, 11)
	room := max((c.Width()-first)/cell, 1)
	number := func(x float64) string { return text.Within(x, 6, cell-1) }
	var inputs, pulls []column
	for _, j := range w.parameters(max((room-2)/2+1, 2)) {
		pull := column{"e·x" + w.index(j%len(terms.Terms)), func(r engine.RowWork) float64 {
			return r.Error * r.X[j%len(r.X)]
		},
			number(work.Sums[j]), number(work.Sums[j] / float64(run.Rows())), chart.Run}
		if terms.Term(j).Power == 0 {
			pull.name = "e"
		} else {
			inputs = append(inputs, column{name: "x" + w.index(j%len(terms.Terms)),
				value: func(r engine.RowWork) float64 { return r.X[j%len(r.X)] }, style: chart.Data})
		}
		pulls = append(pulls, pull)
	}
	if terms.NoIntercept {
		pulls = append([]column{{name: "e", value: func(r engine.RowWork) float64 { return r.Error },
			style: chart.Run}}, pulls...)
	}
	columns := append(append(inputs,
		column{name: "y", value: func(r engine.RowWork) float64 { return r.Y }, style: chart.Data},
		column{name: "h(x)", value: func(r engine.RowWork) float64 { return r.H }}), pulls...)
	columns = append(columns, column{
		run.Loss.Symbol, func(r engine.RowWork) float64 { return run.Loss.Times * r.Cost },
		number(run.Loss.Times * work.Loss), number(run.Loss.Times * work.Loss / float64(run.Rows())), chart.Plain,
	})
	columns = columns[:min(len(columns), room)]
	cell = min((c.Width()-first)/len(columns), 14)

	visible := clamp(c.Height()-3, 0, run.Rows())
	w.top = clamp(clamp(w.top, w.chosen()-visible+1, w.chosen()), 0, run.Rows()-visible)
	w.table = c.Part(0, 1, c.Width(), visible).Area
	line := func(y int, label string, emphasis chart.Style, value func(column) (string, chart.Style)) {
		c.Text(0, y, label, chart.Muted|emphasis)
		for i, col := range columns {
			entry, style := value(col)
			c.Right(first+(i+1)*cell, y, entry, style|emphasis)
		}
	}
	line(0, " row", 0, func(col column) (string, chart.Style) { return col.name, chart.Muted })
	rows, formats := make([]engine.RowWork, visible), map[string]func(float64) string{}
	for y := range rows {
		rows[y] = run.RowWork(w.top+y, w.output())
	}
	for _, col := range columns {
		values := make([]float64, visible)
		for y, r := range rows {
			values[y] = col.value(r)
		}
		formats[col.name] = text.Column(values, cell-1)
	}
	for y, r := range rows {
		label, emphasis := " ", chart.Style(0)
		if w.top+y == w.row {
			label, emphasis = "▸", chart.Bold
		}
		line(1+y, label+text.Count(r.Index+1), emphasis, func(col column) (string, chart.Style) {
			return formats[col.name](col.value(r)), col.style
		})
	}
	line(1+visible, " Σ of "+text.Count(run.Rows()), chart.Bold, func(col column) (string, chart.Style) {
		return col.sum, chart.Plain
	})
	line(2+visible, " Σ / "+text.Count(run.Rows()), chart.Bold, func(col column) (string, chart.Style) {
		return col.mean, chart.Accent
	})
}

// drawMatrices is the same step in matrix form.
func (w *worked) drawMatrices(c chart.Canvas, focused bool) {
	run := w.Run
	if w.tooLarge(c, "Matrix form", focused) {
		return
	}
	before, after := run.Peek()
	first, p := w.own()
	theta, gradient, next := before.Theta[first:][:p], before.Gradient[first:][:p], after.Theta[first:][:p]
	h := "Xθ"
	if run.Loss.Activation != loss.Squared.Activation {
		h = run.Loss.Activation + "(Xθ)"
	}
	c = c.Box("Matrix form", w.errorFormula(h), focused)
	top := c.Part(0, 0, c.Width(), min(c.Height()-min(p+1, c.Height()/2), max(p+1, 5)))
	rows := make([]engine.RowWork, min(run.Rows(), 20))
	for k := range rows {
		rows[k] = run.RowWork(k, w.output())
	}
	mean, result := make([]float64, p), "g"
	for j, sum := range run.Workings().Sums[first:][:p] {
		mean[j] = sum / float64(run.Rows())
	}
	if run.Lambda > 0 || run.Mistake != nil {
		result = "mean"
	}
	equation(top, 5,
		piece{"Xᵀ", p, run.Rows(), func(j, k int) float64 { return rows[k].X[j] }, chart.Data},
		piece{"e", run.Rows(), 1, func(k, _ int) float64 { return rows[min(k, len(rows)-1)].Error }, chart.Run},
		sign("/"+text.Count(run.Rows())+" = "), vector(result, mean, chart.Accent))

	pieces := []piece{vector("θ", theta, chart.Run), sign("−" + text.Brief(before.Alpha)),
		vector("g", gradient, chart.Accent)}
	if run.Solver.Formula[0] != solver.GD.Formula[0] || run.Data.Shrinks() {
		move := make([]float64, p)
		for j := range move {
			move[j] = next[j] - theta[j]
		}
		pieces[1], pieces[2] = sign(" + "), vector("step", move, chart.Accent)
	}
	gap := min((c.Height()-top.Height()-p-1)/2, 1)
	equation(c.Part(0, top.Height()+max(gap, 0), c.Width(), c.Height()), 5,
		append(pieces, sign(" = "), vector("next θ", next, chart.Run|chart.Bold))...)
}
