package screen

import (
	"image"
	"slices"

	"github.com/descent/descent/engine"
	"github.com/descent/descent/tui/chart"
	"github.com/descent/descent/tui/coach"
	"github.com/descent/descent/tui/figure"
	"github.com/descent/descent/tui/lab"
	"github.com/descent/descent/tui/study"
	"github.com/descent/descent/tui/text"
)

// layers is the network, beside what they have learned and how.
func layers(set *study.Set) *Screen {
	l := set.Lab
	diagram, fit := layersPane(l), fitPane(l)
	cost, limit, numbers := chartPane(set, "cost"), limitPane(l), briefPane(l)
	unit := &Pane{Draw: func(c chart.Canvas, focused bool) { c.Draw(l.UnitPicture(), focused) }}
	fit.Move, fit.Enter = nil, nil // here, the keys choose a unit
	s := &Screen{Title: "Network", status: statusPane(l, false)}
	s.Advice = func() coach.Advice { return networkAdvice(l) }
	s.Prepare = func() {
		picture := fit
		if l.Chosen() != nil {
			picture = unit
		}
		s.offer(l.Run, diagram, picture, cost, limit)
		set.Terrain.PrepareLimits()
	}
	s.offer(l.Run, diagram)
	s.arrange = func(area image.Rectangle) []place {
		if l.Run.Data == nil {
			return []place{{s.Focused(), area}}
		}
		picture := s.Panes[1]
		if area.Dx() >= 100 && area.Dy() >= 27 {
			top, bottom := cutTop(area, area.Dy()-clamp(area.Dy()/3, 10, 16))
			left, right := cutLeft(top, top.Dx()*5/8)
			charts, side := cutLeft(bottom, bottom.Dx()-clamp(bottom.Dx()*3/10, 32, 44))
			places := []place{{diagram, left}, {picture, right}, {numbers, side}}
			if !s.shows(limit) {
				return append(places, place{cost, charts})
			}
			left, right = halves(charts)
			return append(places, place{cost, left}, place{limit, right})
		}
		status, area := cutTop(area, 1)
		left, right := cutLeft(area, area.Dx()*23/40)
		top, bottom := cutTop(right, right.Dy()*3/5)
		byStep := cost
		if s.Focused() == limit || s.Focused() != cost && s.shows(limit) && l.Run.Edge() != nil {
			byStep = limit
		}
		return []place{{s.status, status}, {diagram, left}, {picture, top}, {byStep, bottom}}
	}
	return s
}

// limitPane has J beneath the limit, where it is tall enough for both.
func limitPane(l *lab.Lab) *Pane {
	return &Pane{Name: "limit", Need: figure.NeedsLimit, Draw: func(c chart.Canvas, focused bool) {
		if c.Height() < 17 {
			c.Draw(l.Limit(), focused)
		} else {
			c.Draw(l.LimitOverCost(), focused)
		}
	}}
}

func networkAdvice(l *lab.Lab) coach.Advice {
	if l.Run.Data == nil {
		return coach.NeedsData
	}
	return coach.Layers(l.Run, l.Run.Diagnose(), l.Playing)
}

// layersPane is the diagram, where a unit can be chosen.
func layersPane(l *lab.Lab) *Pane {
	var plot chart.Plot
	p := &Pane{Name: "network", Need: figure.NeedsRows}
	p.Draw = func(c chart.Canvas, focused bool) {
		f := figure.Scene{Subject: &l.Subject}.Chart("network")
		if d := f.Diagram; d != nil && d.Captions == nil {
			d.Captions = layerHints(l.Run)
		} else if d != nil && d.Chosen == nil && !l.Gradients {
			d.Captions = append(wrapEach(slices.Clone(d.Captions), "", text.Keys("; [f] others")),
				d.Captions[1], text.Keys("[f] changes the pictures' axes"))
		}
		plot = c.Draw(f, focused)
	}
	p.Move = func(dx, dy int) {
		if l.Run.Data == nil {
			return
		}
		at, columns := l.Chosen(), figure.Columns(l.Run)
		if at == nil {
			at, dx, dy = &chart.NodeAt{Column: 1}, 0, 0
		}
		column := clamp(at.Column+dx, 0, len(columns)-1)
		l.Unit = &chart.NodeAt{Column: column, Node: clamp(at.Node+dy, 0, columns[column]-1)}
	}
	p.Scroll = func(by int) { p.Move(0, by) }
	p.Click = func(cell image.Point) {
		before := l.Chosen()
		l.Unit = nil
		for at, area := range plot.Nodes {
			if cell.In(area) && (before == nil || at != *before) {
				l.Unit = &chart.NodeAt{Column: at.Column, Node: max(at.Node, 0)}
			}
		}
	}
	p.Leave = func() (was bool) {
		was, l.Unit = l.Unit != nil, nil
		return was
	}
	return p
}

func layerHints(run *engine.Run) []string {
	if run.Network == nil {
		return []string{text.Keys("[y] adds a hidden layer")}
	}
	return []string{
		text.Keys("add or remove: [u] [U] a unit, [y] [Y] a layer · [g] weights or gradients"),
		text.Keys("[u] [U] units  [y] [Y] layers  [g] gradients"), text.Keys("[u] [U] units  [y] [Y] layers"),
	}
}

// briefPane is the few numbers that a network is judged by.
func briefPane(l *lab.Lab) *Pane {
	p := &panel{Lab: l, gauge: gauge{Lab: l}}
	return &Pane{Click: p.gauge.click, Draw: func(c chart.Canvas, _ bool) {
		c = c.Box(l.Run.Solver.Title, l.Pace, false).Inset(1, 0)
		var r rows
		p.addHeadline(&r, l.Run.Diagnose())
		r.gap(3)
		p.addScores(&r)
		r.gap(2)
		p.gauge.add(&r)
		r.draw(c)
	}}
}
