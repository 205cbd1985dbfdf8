package screen

import (
	"image"

	"github.com/descent/descent/engine"
	"github.com/descent/descent/engine/data"
	"github.com/descent/descent/tui/chart"
	"github.com/descent/descent/tui/coach"
	"github.com/descent/descent/tui/figure"
	"github.com/descent/descent/tui/lab"
	"github.com/descent/descent/tui/text"
)

// worked is the next step, worked out with its numbers.
type worked struct {
	*lab.Lab
	row, top int // the chosen row of the step, and the first one in view
	line     int // how far the update has been scrolled
	table    image.Rectangle
}

// step shows the arithmetic of one step, and the model as a neuron.
func step(l *lab.Lab) *Screen {
	w := &worked{Lab: l}
	choose := func(by int) { w.row += by }
	table := &Pane{Name: "rows", Draw: w.drawRows, Scroll: choose}
	table.Click = func(at image.Point) {
		if at.In(w.table) {
			w.row = w.top + at.Y - w.table.Min.Y
		}
	}
	update := &Pane{Name: "update", Draw: w.drawUpdate, Scroll: func(by int) { w.line += by }}
	neuron := &Pane{Name: "neuron", Draw: w.drawNeuron, Scroll: choose}
	matrices := &Pane{Name: "matrices", Draw: w.drawMatrices}
	contour := mapPane(l, l.Map)
	forwards := &Pane{Name: "forwards", Draw: w.drawForwards, Scroll: choose}
	backwards := &Pane{Name: "backwards", Draw: w.drawBackwards, Scroll: choose}
	check := &Pane{Name: "check", Draw: w.drawCheck, Scroll: choose}

	s := &Screen{Title: "Step", status: statusPane(l, true), Advice: w.advice}
	s.Prepare = func() {
		switch {
		case l.Run.Data == nil:
			s.offer(l.Run, update, contour)
		case l.Run.Network != nil:
			s.offer(l.Run, forwards, backwards, check, update)
		default:
			s.offer(l.Run, table, update, neuron, matrices)
		}
	}
	s.Prepare()
	s.arrange = func(area image.Rectangle) []place {
		status, area := cutTop(area, 1)
		top, bottom := cutTop(area, area.Dy()-clamp(area.Dy()*9/20, 9, 26))
		topLeft, topRight := cutLeft(top, top.Dx()-clamp(top.Dx()*2/5, 32, 60))
		bottomLeft, bottomRight := cutLeft(bottom, bottom.Dx()*19/40)
		if l.Run.Network != nil {
			top, bottom = cutTop(area, area.Dy()-updateHeight(l.Run, area.Dy()))
			topLeft, topRight = halves(top)
			bottomLeft, bottomRight = halves(bottom)
			return []place{{s.status, status}, {forwards, topLeft}, {backwards, topRight}, {update, bottomLeft},
				{check, bottomRight}}
		}
		if l.Run.Data == nil {
			left, right := cutLeft(area, area.Dx()*11/20)
			top, bottom = cutTop(left, left.Dy()-4)
			return []place{{s.status, status}, {update, top}, {table, bottom}, {contour, right}}
		}
		return []place{{s.status, status}, {table, topLeft}, {neuron, topRight}, {update, bottomLeft},
			{matrices, bottomRight}}
	}
	return s
}

// updateHeight is a network's room for its step, which grows with the formula.
func updateHeight(run *engine.Run, height int) int {
	usual := clamp(height/3, 7, 12)
	lines := len(formula(run))
	if run.EndsByShrinking() {
		lines++
	}
	return clamp(2+4*lines, usual, max(height*9/20, usual))
}

// chosen returns the chosen row, which the step may no longer have.
func (w *worked) chosen() int {
	w.row = clamp(w.row, 0, w.Run.Rows()-1)
	return w.row
}

func (w *worked) advice() coach.Advice {
	run := w.Run
	if d := run.Diagnose(); run.Data == nil || run.Mistake != nil || run.Ended() || d.Status == engine.Diverging {
		return coach.Run(run, d, w.Playing)
	}
	if run.Network != nil {
		return coach.Backpropagation
	}
	rest := "Their mean over all " + text.Plural(run.Rows(), "row") + " is the gradient g."
	switch {
	case run.Batches != nil && run.Lambda > 0 && !run.Data.Shrinks():
		rest = "Their mean, plus the penalty's slope, stands in for g."
	case run.Batches != nil:
		rest = "Their mean over this step's " + text.Plural(run.Rows(), "row") + " stands in for g."
	case run.Data.Outputs() > 1:
		rest = text.Keys("This is one class's θ, and [f] shows the next.")
	case run.Data.Shrinks() && !run.EndsByShrinking():
		rest = "Their mean, plus the lasso's pull, is the slope."
	case run.Data.Shrinks():
		rest = "Their mean is g, and the lasso then shrinks θ."
	case run.Lambda > 0:
		rest = "Their mean, plus the penalty's slope, is the gradient g."
	}
	if run.Scaling != data.None {
		return coach.Say("Each row's error times its scaled input is its pull on that parameter. %s [↑] [↓] pick "+
			"a row.", rest)
	}
	return coach.Say("Each row's error times its input is its pull on that parameter. %s [→] takes the step; [↑] [↓] "+
		"pick a row.", rest)
}

// parameters lists as many as there is room for: the first, and then from the feature on show.
func (w *worked) parameters(room int) []int {
	if w.Run.Network != nil {
		return []int{w.followed()}
	}
	first, count := w.own()
	from, shown := 1, []int{first}
	if rows := w.Run.Data; rows != nil && rows.Outputs() == 1 {
		feature, _ := w.Feature()
		from = clamp(rows.TermOf(feature), 1, max(count-room+1, 1))
	}
	for j := from; j < count && len(shown) < room; j++ {
		shown = append(shown, first+j)
	}
	return shown
}

// output is the class whose θ is worked out, where each has its own.
func (w *worked) output() int {
	if w.Run.Data == nil {
		return 0
	}
	return w.Shown % w.Run.Data.Outputs()
}

// own returns where the output's parameters start in θ, and how many they are.
func (w *worked) own() (first, count int) {
	if w.Run.Data == nil {
		return 0, len(w.Run.Position())
	}
	return w.output() * len(w.Run.Data.Terms), len(w.Run.Data.Terms)
}

// errorFormula says what e is, given a way to write h.
func (w *worked) errorFormula(h string) string {
	switch l := w.Run.Loss; {
	case l.UsesDelta:
		return "e = " + h + " − y, cut to ±δ"
	case l.Robust:
		return "e = sign(" + h + " − y)"
	case l.PerClass != nil:
		return "e = " + h + " − y, for " + text.Cut(w.Run.Data.Classes[w.output()], 12)
	}
	return "e = " + h + " − y"
}

// tooLarge reports whether the step's batch has too many rows to be added up for a frame, and then says so.
func (w *worked) tooLarge(c chart.Canvas, title string, focused bool) bool {
	large := w.Run.Batches != nil && w.Run.Batches.Size*len(w.Run.Position()) > 250_000
	if large {
		why := "The batch is too large to add up here. Make it smaller to see its step."
		c.Draw(chart.Figure{Title: title, Empty: why}, focused)
	}
	return large
}

func (w *worked) name(j int) string { return figure.Parameter(w.Run, j) }

// index is a parameter's subscript.
func (w *worked) index(j int) string {
	if w.Run.Data == nil {
		return w.name(j)
	}
	return w.name(j)[len("θ"):]
}
