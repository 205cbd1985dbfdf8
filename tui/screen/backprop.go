package screen

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/descent/descent/engine/data"
	"github.com/descent/descent/engine/network"
	"github.com/descent/descent/tui/chart"
	"github.com/descent/descent/tui/figure"
	"github.com/descent/descent/tui/text"
)

// A backprop is the chosen row's way through a network and back, with one weight followed to its gradient.
type backprop struct {
	*worked
	network.Worked
	net                *network.Network
	x                  []float64
	y                  float64
	index              int // of the row
	weight             int // the one followed,
	layer, unit, input int // and its place
}

func (w *worked) backprop() *backprop {
	run := w.Run
	b := &backprop{worked: w, net: run.Network.Net, index: w.chosen(), weight: w.followed()}
	if run.Batches != nil {
		b.index = run.Batches.Index(run.Step(), b.index)
	}
	b.x, b.y = run.Data.Train.Row(b.index), run.Data.Train.Y[b.index]
	b.Worked = run.Network.WorkOut(run.Position(), b.x, b.y)
	b.layer, b.unit, b.input = b.net.Place(b.weight)
	return b
}

// followed counts on from the first weight, which is the furthest from the loss.
func (w *worked) followed() int { return (1 + w.Shown) % len(w.Run.Position()) }

func four(x float64) string { return text.Short(x, 4) }

// factor is a number as part of a product.
func factor(x float64, digits int) string {
	if x < 0 {
		return "(" + text.Short(x, digits) + ")"
	}
	return text.Short(x, digits)
}

func (b *backprop) name(column, unit int) string {
	if column == len(b.net.Layers) && b.Run.Data.Outputs() == 1 {
		if !b.Run.Loss.Classifies() {
			return "h"
		}
		return "z"
	}
	return figure.UnitNameWithin(b.Run, column, unit, 9)
}

func (b *backprop) stage(l int, headings []string, of func(unit int) unitLine) stage {
	s := stage{headings, b.net.Layers[l].Units, -1, of}
	if l == b.layer {
		s.followed = b.unit
	}
	return s
}

// drawForwards goes from the row's inputs to its loss.
func (w *worked) drawForwards(c chart.Canvas, focused bool) {
	b, run := w.backprop(), w.Run
	note := "row " + text.Count(b.index+1)
	if run.Scaling != data.None {
		note += ", scaled"
	}
	c = c.Box("Forwards", note, focused).Inset(1, 0)
	var r rows
	r.add(0, func(c chart.Canvas) {
		x, inputs := 0, b.Inputs[0]
		for i, value := range inputs {
			label, more := b.name(0, i)+" ", "+"+text.Count(len(inputs)-i)
			if end := x + c.Measure(label+four(value)); end > c.Width() || i < len(inputs)-1 && end+5 > c.Width() {
				c.Text(x, 0, c.Longest([]string{more + " more", more}, c.Width()-x), chart.Muted)
				return
			}
			x = c.Text(c.Text(x, 0, label, chart.Plain), 0, four(value), chart.Data|chart.Bold) + 2
		}
	})
	var stages []stage
	for l, layer := range b.net.Layers {
		function, title := run.Activation.Name, fmt.Sprint("layer ", l+1, ": ")
		headings := wrapEach([]string{"bias + Σ w·input", "bias+Σw·x"}, title+function+"(", ")")
		if layer == b.net.Output() {
			function, headings = "", []string{"output: bias + Σ w·input"}
		}
		stages = append(stages, b.stage(l, headings, func(unit int) unitLine {
			own := layer.Unit(run.Position(), unit)
			e := unitLine{b.name(l+1, unit), sums(own[:1], own[1:], b.Inputs[l], b.Z[l][unit]), b.Z[l][unit]}
			if function != "" {
				e.ways, e.result = wrapEach(e.ways, function+"(", ")"), b.Inputs[l+1][unit]
			}
			return e
		}))
	}
	verdict := b.verdict(c)
	addStages(&r, c, c.Height()-1-len(verdict), stages, chart.Data|chart.Bold)
	append(r, verdict...).draw(c)
}

// verdict is the prediction, the target and the loss, which takes a row of its own if it must.
func (b *backprop) verdict(c chart.Canvas) (r rows) {
	room := c.Width() - c.Measure("  loss = "+four(b.Loss))
	lead := c.Longest(b.verdicts(), room) + "  "
	if c.Measure(lead) > room+2 {
		r.add(0, func(c chart.Canvas) { c.Text(0, 0, c.Longest(b.verdicts(), c.Width()), chart.Plain) })
		lead = ""
	}
	r.add(0, func(c chart.Canvas) {
		x := c.Text(c.Text(0, 0, lead, chart.Plain), 0, "loss = ", chart.Plain|chart.Bold)
		c.Text(x, 0, four(b.Loss), chart.Run|chart.Bold)
	})
	return r
}

// beside shows x with digits enough to tell how far it is from another number.
func beside(x, other float64) string { return text.Short(x, min(digitsFor(x-other, x), mostDigits)) }

// predictions are h, or each class's probability.
func (b *backprop) predictions() []float64 {
	return b.Run.Data.Predictions(slices.Clone(b.Z[len(b.Z)-1]))
}

// verdicts set the prediction beside the target.
func (b *backprop) verdicts() []string {
	h, l := b.predictions(), b.Run.Loss
	switch {
	case len(h) > 1:
		name, chance := "P("+b.name(len(b.net.Layers), int(b.Y))+") = ", beside(h[int(b.Y)], 1)
		return []string{name + "softmax = " + chance, name + chance}
	case l.Classifies():
		chance, y := beside(h[0], b.Y), four(b.Y)
		return []string{"h = " + l.Activation + "(z) = " + chance + "  y = " + y, "h = " + chance + "  y = " + y,
			"h " + chance + " y " + y}
	}
	return []string{"y = " + beside(b.Y, h[0])}
}

// drawBackwards goes from the loss back to the first layer.
func (w *worked) drawBackwards(c chart.Canvas, focused bool) {
	b, run := w.backprop(), w.Run
	c = c.Box("Backwards", "δ = ∂loss/∂z", focused).Inset(1, 0)
	last := len(b.net.Layers) - 1
	heading, _, _ := strings.Cut(strings.TrimPrefix(w.errorFormula("h"), "e = "), ", for")
	stages := []stage{b.stage(last, []string{"output: δ = " + strings.ReplaceAll(heading, "±δ", "a limit")},
		b.outputDelta)}
	slope := strings.ReplaceAll(symbolic(run.Activation.SlopeFormula), "a > 0", "1 if a > 0")
	for l := last - 1; l >= 0; l-- {
		heading := fmt.Sprintf("layer %d: δ = (Σ w·δ)·f′", l+1)
		headings := []string{heading + ", where f′ = " + slope, heading + ", f′ = " + slope, heading}
		stages = append(stages, b.stage(l, headings, func(unit int) unitLine { return b.hiddenDelta(l, unit) }))
	}
	var r rows
	addStages(&r, c, c.Height(), stages, chart.Run|chart.Bold)
	r.draw(c)
}

func (b *backprop) outputDelta(unit int) unitLine {
	last, h, y := len(b.net.Layers)-1, b.predictions(), b.Y
	if len(h) > 1 {
		y = math.Max(1-math.Abs(y-float64(unit)), 0)
	}
	delta, digits := b.Delta[last][unit], digitsFor(h[unit]-y, y)
	way := text.Short(h[unit], digits) + " − " + factor(y, digits)
	if b.Run.Loss.UsesDelta {
		way = "cut(" + way + ")"
	} else if b.Run.Loss.Robust {
		way = "sign(" + way + ")"
	}
	if digits > mostDigits || h[unit] == y && delta != 0 { // too close for the difference to be seen
		way = four(delta)
	}
	return unitLine{"δ " + b.name(last+1, unit), []string{way, four(delta)}, delta}
}

// hiddenDelta is the chain rule: the δ of each unit that this one feeds, by its weight there, times its own slope.
func (b *backprop) hiddenDelta(l, unit int) unitLine {
	next, blame := b.net.Layers[l+1], 0.0
	leaving := make([]float64, next.Units)
	for k := range leaving {
		leaving[k] = next.Unit(b.Run.Position(), k)[1+unit]
		blame += leaving[k] * b.Delta[l+1][k]
	}
	slope := b.Run.Activation.Slope(b.Inputs[l+1][unit])
	ways := wrapEach(sums(nil, leaving, b.Delta[l+1], blame), "(", ")·"+four(slope))
	return unitLine{"δ " + b.name(l+1, unit), ways, b.Delta[l][unit]}
}
