package screen

import (
	"image"

	"github.com/descent/descent/tui/coach"
	"github.com/descent/descent/tui/lab"
	"github.com/descent/descent/tui/study"
)

// descent is the main screen: four charts and the numbers.
func descent(set *study.Set) *Screen {
	l := set.Lab
	fit, contour := fitPane(l), mapPane(l, l.Contour)
	cost, parameters, numbers := chartPane(set, "cost"), chartPane(set, "parameters"), panelPane(l)
	equation, neuron := normalPane(l), &Pane{Draw: (&worked{Lab: l}).drawNeuron}
	s := &Screen{Title: "Descent", status: statusPane(l, false), Advice: func() coach.Advice { return runAdvice(l) }}
	s.Prepare = func() {
		if l.Normal {
			s.offer(l.Run, fit, equation, contour, numbers)
		} else if l.Run.Data == nil {
			s.offer(l.Run, contour, cost, parameters, numbers)
		} else {
			s.offer(l.Run, fit, cost, contour, parameters, numbers)
		}
		set.Starts.Prepare()
	}
	s.Prepare()
	s.arrange = func(area image.Rectangle) []place {
		width := clamp(area.Dx()/4+3, 30, 42)
		if len(l.Run.Position()) > 3 && area.Dx() >= 116 { // room to name the parameters
			width = clamp(area.Dx()/3+2, 42, 52)
		}
		charts, side := cutLeft(area, area.Dx()-width)
		top, bottom := cutTop(charts, (charts.Dy()+1)/2)
		topLeft, topRight := halves(top)
		bottomLeft, bottomRight := halves(bottom)
		switch {
		case !s.shows(fit) || !s.shows(contour):
			top, bottom = cutTop(charts, charts.Dy()*3/5)
			bottomLeft, bottomRight = halves(bottom)
			return []place{{s.Panes[0], top}, {cost, bottomLeft}, {parameters, bottomRight}, {numbers, side}}
		case l.Normal:
			return []place{{fit, topLeft}, {contour, topRight}, {equation, bottom}, {numbers, side}}
		}
		places := []place{{fit, topLeft}, {contour, topRight}, {cost, bottomLeft}, {parameters, bottomRight}}
		if needed := 28 + 2*len(l.Run.Position()); side.Dy() >= needed+14 { // a tall window has room to spare
			var below image.Rectangle
			side, below = cutTop(side, max(needed, top.Dy()))
			places = append(places, place{neuron, below})
		}
		return append(places, place{numbers, side})
	}
	return s
}

func runAdvice(l *lab.Lab) coach.Advice {
	switch {
	case l.Normal:
		return coach.Normal(l.Run)
	case l.Drops != nil:
		return coach.Drops(l.Drops)
	}
	return coach.Run(l.Run, l.Run.Diagnose(), l.Playing)
}
