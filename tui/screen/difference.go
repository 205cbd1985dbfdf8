package screen

import (
	"math"
	"slices"

	"github.com/descent/descent/tui/chart"
	"github.com/descent/descent/tui/figure"
	"github.com/descent/descent/tui/text"
)

// nudge is the ε of the finite difference.
const nudge = 1e-5

// drawCheck finds the followed weight's gradient twice: by the chain rule, and by nudging it both ways.
func (w *worked) drawCheck(c chart.Canvas, focused bool) {
	b, run := w.backprop(), w.Run
	name, chain := w.name(b.weight), b.Gradient[b.weight]
	joins := text.Cut(figure.MultipliesWithin(run, b.weight, c.Width()-25), c.Width()-19)
	c = c.Box("Check "+name, joins, focused).Inset(1, 0)
	lossAt := func(by float64) float64 {
		theta := slices.Clone(run.Position())
		theta[b.weight] += by
		return run.Network.WorkOut(theta, b.x, b.y).Loss
	}
	above, below, input := lossAt(nudge), lossAt(-nudge), 1.0
	if b.input > 0 {
		input = b.Inputs[b.layer][b.input-1]
	}
	difference := (above - below) / (2 * nudge)

	var r rows
	say := func(spare int, style chart.Style, ways ...string) {
		r.add(spare, func(c chart.Canvas) { c.Text(0, 0, c.Longest(ways, c.Width()), style) })
	}
	result := func(value float64, ways ...string) {
		r.add(0, func(c chart.Canvas) {
			end := c.Right(c.Width(), 0, text.Short(value, 7), chart.Run|chart.Bold)
			c.Part(0, 0, end, 1).Text(0, 0, c.Longest(ways, end), chart.Plain)
		})
	}
	product := four(b.Delta[b.layer][b.unit]) + "·" + factor(input, 4) + " = "
	say(1, chart.Muted, "by the chain rule, ∂loss/∂"+name+" = δ·input", "by the chain rule")
	result(chain, "δ·input = "+product, "δ·x = "+product, product)
	r.gap(4)
	say(1, chart.Muted, "by a finite difference")
	digits := clamp(c.Width()-26, 6, clamp(digitsFor(above-below, above), 12, 16))
	for i, loss := range []float64{above, below} {
		r.fact(0, "loss at "+name+text.Signed(nudge*float64(1-2*i), 1), text.Digits(loss, digits))
	}
	result(difference, "their difference/"+text.Brief(2*nudge)+" = ", "difference/"+text.Brief(2*nudge)+" = ")
	r.gap(4)
	words, style := agreement(chain, difference, b.Loss)
	say(0, style, words...)
	if run.Batches == nil {
		label, ridge := "g"+w.index(b.weight)+" is its mean", run.RidgeOf(b.weight)
		if ridge > 0 {
			label = "its mean"
		}
		mean := run.Gradient()[b.weight] - ridge*run.Position()[b.weight]
		r.styledFact(3, label+" over "+text.Plural(run.Rows(), "row"), text.Short(mean, 6), chart.Accent|chart.Bold)
	}
	r.draw(c)
}

// agreement says how closely the two ways agree.
func agreement(chain, difference, loss float64) (ways []string, style chart.Style) {
	apart := math.Abs(chain - difference)
	digits := int(min(-math.Log10(apart/math.Abs(chain)), 12))
	switch {
	case apart == 0:
		return []string{"✓ the two are the same"}, chart.Exact
	case digits >= 3:
		return []string{"✓ the two agree to " + text.Plural(digits, "digit")}, chart.Exact
	case apart < min(1e-9*max(loss, 1), 1e-6):
		return []string{"✓ they differ by only " + text.Short(apart, 2)}, chart.Exact
	case apart < 1e-9*loss:
		return []string{"the loss is too large for so small a nudge to show", "the nudge is lost in rounding"},
			chart.Muted
	}
	return []string{"they differ: the loss is not straight so close by", "the loss is not straight here"}, chart.Danger
}
