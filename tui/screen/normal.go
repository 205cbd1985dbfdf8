package screen

import (
	"github.com/descent/descent/tui/chart"
	"github.com/descent/descent/tui/figure"
	"github.com/descent/descent/tui/lab"
)

// normalPane shows XᵀX·θ = Xᵀy with its numbers, in the data's units.
func normalPane(l *lab.Lab) *Pane {
	return &Pane{Name: "equation", Need: figure.NeedsBowl, Draw: func(c chart.Canvas, focused bool) {
		bowl := l.Run.Bowl
		p, left := len(bowl.Terms), "XᵀX"
		if bowl.Lambda > 0 {
			left = "(XᵀX + ridge)"
		}
		c = c.Box("Normal equation", left+"·θ = Xᵀy", focused).Inset(1, 0)
		explanation := c.Wrap("X has a row for each example and a column for each parameter. The gradient is zero " +
			"where this holds.")
		spare := c.Height() - p - 1
		if spare > len(explanation) {
			top := (spare - len(explanation) - 1) / 2
			for i, line := range explanation {
				c.Centre(top+p+2+i, line, chart.Muted)
			}
			c = c.Part(0, top, c.Width(), p+1)
		}
		equation(c, 6,
			piece{left, p, p, func(i, j int) float64 {
				if i == j {
					return bowl.Gram(i, j) + bowl.Strength(j)*bowl.Size[j]*bowl.Size[j]
				}
				return bowl.Gram(i, j)
			}, chart.Data},
			sign(" "), vector("θ", bowl.Exact.Theta, chart.Exact|chart.Bold), sign(" = "),
			piece{"Xᵀy", p, 1, func(i, _ int) float64 { return bowl.Gram(i, p) }, chart.Data},
		)
	}}
}
