package figure

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/descent/descent/engine"
	"github.com/descent/descent/engine/data"
	"github.com/descent/descent/engine/network"
	"github.com/descent/descent/tui/chart"
	"github.com/descent/descent/tui/text"
	"github.com/descent/descent/tui/theme"
	"gonum.org/v1/gonum/floats"
)

// A NetworkView is the choices of the network's chart, and what has been worked out for a network's map.
type NetworkView struct {
	Unit      *chart.NodeAt // the chosen one, if any
	Gradients bool          // the wires show these, and not the weights
	Slice     *network.Slice
}

// The colours of a sign are those of two classes, as the first is likelier where z is negative.
var negative, positive = theme.Class(0), theme.Class(1)

// Network shows each unit as a picture of its output, and each weight as a wire. A linear model is a single layer.
func (s *Subject) Network() chart.Figure {
	run, sizes := s.Run, Sizes(s.Run, " → ")
	wire, greatest := s.wires()
	d := &chart.Diagram{Tiles: s.tiles, Wire: wire, Positive: positive, Negative: negative, Chosen: s.Chosen()}
	for column, count := range Columns(run) {
		d.Columns = append(d.Columns, columnOf(run, column, count))
	}
	switch {
	case d.Chosen != nil:
		d.Captions = s.UnitFormulas(*d.Chosen)
	case s.Gradients:
		d.Captions = gradientCaptions(greatest)
	case len(run.Data.Train.X) > 2:
		_, _, x, y := s.unitAxes()
		over := "over " + x.Label + " and " + y.Label
		d.Captions = []string{"pictures are " + over + ", the rest at their means", over}
	}
	f := chart.Figure{Title: "Network", Diagram: d, Notes: []string{sizes + ", one neuron", sizes}}
	if run.Network != nil {
		f.Notes = []string{sizes + ", " + run.Activation.Name, Sizes(run, "-") + ", " + run.Activation.Name,
			run.Activation.Name}
	} else if run.Data.Outputs() > 1 {
		f.Notes = []string{sizes + ", a neuron a class", sizes}
	}
	wires := "weight"
	if s.Gradients {
		wires = "gradient"
		scale := "gradients up to " + text.Short(slices.Max(greatest), 2)
		f.Notes = []string{f.Notes[0] + "; " + scale, scale}
	}
	f.Add(chart.Mark{Role: positive, Glyph: "+", Label: "positive " + wires})
	f.Add(chart.Mark{Role: negative, Glyph: "-", Label: "negative"})
	f.Add(chart.Mark{Kind: chart.Dashed, Role: theme.Muted, Label: "weak"})
	return f
}

// Chosen is the chosen unit or, if the network has shrunk, the nearest that is left.
func (s *Subject) Chosen() *chart.NodeAt {
	if s.Unit == nil || s.Run.Data == nil {
		return nil
	}
	columns := Columns(s.Run)
	column := min(s.Unit.Column, len(columns)-1)
	return &chart.NodeAt{Column: column, Node: min(s.Unit.Node, columns[column]-1)}
}

func columnOf(run *engine.Run, column, count int) (c chart.Column) {
	switch n := strconv.Itoa(count); column {
	case 0:
		c.Headings = []string{text.Plural(count, "input"), "inputs", "in"}
	case len(Columns(run)) - 1:
		c.Headings = []string{text.Plural(count, "output"), "output", "out"}
	default:
		c.Headings = []string{text.Plural(count, "unit"), n}
	}
	for unit := range count {
		c.Names = append(c.Names, UnitName(run, column, unit))
	}
	return c
}

// unitAxes are those of the units' pictures. With one feature, a and b are the same.
func (s *Subject) unitAxes() (a, b int, x, y chart.Axis) {
	if len(s.Run.Data.Train.X) > 1 {
		a, b = s.Features()
	}
	return a, b, s.featureAxis(a), s.featureAxis(b)
}

// unitValues returns what every unit gives over a probe, by column.
func (s *Subject) unitValues(p probe) (columns [][][]float64) {
	run, theta := s.Run, s.Position()
	lines := p.lines(run, func(rows data.Block) (lines [][]float64) {
		for j := run.Data.TermOf(0); j < len(run.Data.Terms); j++ {
			lines = append(lines, rows.Column(j))
		}
		if run.Network == nil {
			return append(lines, outputsOf(run, theta, rows)...)
		}
		return append(lines, slices.Concat(run.Network.Net.Outputs(theta, rows)...)...)
	})
	for _, count := range Columns(run) {
		columns, lines = append(columns, lines[:count]), lines[count:]
	}
	predict(run, columns[len(columns)-1])
	return columns
}

// predict turns each z into h.
func predict(run *engine.Run, outputs [][]float64) {
	z := make([]float64, len(outputs))
	for i := range outputs[0] {
		for k := range z {
			z[k] = outputs[k][i]
		}
		for k, h := range run.Data.Predictions(z) {
			outputs[k][i] = h
		}
	}
}

func (s *Subject) tiles(samples int) (tiles [][]chart.Tile) {
	a, b, x, y := s.unitAxes()
	if a == b {
		samples *= 4
	}
	for column, units := range s.unitValues(probeOver(s.Run, a, b, x, y, samples)) {
		tiles = append(tiles, nil)
		for unit, values := range units {
			tiles[column] = append(tiles[column], s.tileOf(chart.NodeAt{Column: column, Node: unit}, values, samples))
		}
	}
	return tiles
}

// tileOf brings a unit's values to −1…1, in place.
func (s *Subject) tileOf(at chart.NodeAt, values []float64, across int) chart.Tile {
	t := chart.Tile{Values: values, Across: across, Positive: positive, Negative: negative}
	if at.Column == len(Columns(s.Run))-1 && s.Run.Data.Outputs() > 1 {
		t.Positive = theme.Class(at.Node)
	}
	low, high := s.unitRange(at, values)
	for i, value := range values {
		values[i] = 0
		if share := (value - low) / (high - low); text.Finite(share) {
			values[i] = 2*share - 1
		}
	}
	return t
}

// unitRange is the values that a picture shows as the most negative and the most positive.
func (s *Subject) unitRange(at chart.NodeAt, values []float64) (low, high float64) {
	run, output := s.Run, at.Column == len(Columns(s.Run))-1
	switch {
	case output && run.Data.Outputs() > 1:
		return -1, 1
	case output:
		return run.Data.Target.Min, run.Data.Target.Max
	case at.Column == 0:
		return floats.Min(values), floats.Max(values)
	case run.Activation.Squashes():
		return run.Activation.Low, run.Activation.High
	}
	reach := cmp.Or(floats.Norm(values, math.Inf(1)), 1)
	return -reach, reach
}

// UnitPicture is the chosen unit's tile, enlarged, with axes and with the rows on it.
func (s *Subject) UnitPicture() chart.Figure {
	at := *cmp.Or(s.Chosen(), &chart.NodeAt{Column: 1})
	a, b, x, y := s.unitAxes()
	name, samples := UnitName(s.Run, at.Column, at.Node), fineness(s.Run)
	if a == b {
		samples = 160
	}
	p := probeOver(s.Run, a, b, x, y, samples)
	values := s.unitValues(p)[at.Column][at.Node]
	span := "from " + text.Short(floats.Min(values), 2) + " to " + text.Short(floats.Max(values), 2)
	f := chart.Figure{Title: "Unit " + UnitNameWithin(s.Run, at.Column, at.Node, 14), X: x, Y: y, NamesAxes: true}
	if a == b {
		f.Y = chart.Over(name, 0).Holding(values...)
		if at.Column > 0 && s.Run.Activation.Squashes() {
			f.Y = f.Y.Holding(s.unitRange(at, values))
		}
		f.Y, f.Notes = f.Y.Padded(0.05), []string{name + " against " + x.Label + ": " + span, span}
		f.Add(chart.Mark{Role: theme.Accent, Label: name},
			pairs(floats.Span(make([]float64, samples), x.Min, x.Max), values)...)
		return f
	}
	if s.Run.Data.Classify {
		f.Marks = s.classScatter("").Marks
	} else {
		rows := s.Run.Data.TrainSketch
		f.Add(chart.Mark{Kind: chart.Dots, Role: theme.Text, Label: "rows"}, pairs(rows.X[a], rows.X[b])...)
	}
	f.Notes = []string{y.Label + " against " + x.Label + ": " + span, span}
	tile := s.tileOf(at, values, samples)
	f.Regions = func(x, y float64) (theme.Role, float64) {
		value, _ := p.at(tile.Values, x, y)
		role, strength := tile.Look(value)
		return role, 1.5 * strength
	}
	f.Hatched = func(x, y float64) bool {
		value, _ := p.at(tile.Values, x, y)
		return value > 0
	}
	return f
}
