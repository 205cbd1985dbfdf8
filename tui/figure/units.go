package figure

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/descent/descent/engine"
	"github.com/descent/descent/engine/data"
	"github.com/descent/descent/tui/chart"
	"github.com/descent/descent/tui/text"
	"gonum.org/v1/gonum/floats"
)

// longName is the most cells that a name is given.
const longName = 28

// termName is the name of θj's term, within a width.
func termName(run *engine.Run, j, width int) string {
	name := run.Data.Term(j).Name
	if text.Width(name) <= width {
		return name
	}
	var names []string
	for _, term := range run.Data.Terms {
		names = append(names, term.Name)
	}
	return text.Cut(name, width, names...)
}

// UnitName names a unit by its column of the network. Column 0 is the inputs; the hidden layers are a, b, c and so on.
func UnitName(run *engine.Run, column, unit int) string {
	return UnitNameWithin(run, column, unit, longName)
}

// UnitNameWithin fits that name in a width.
func UnitNameWithin(run *engine.Run, column, unit, width int) string {
	switch {
	case column == 0:
		return termName(run, run.Data.TermOf(0)+unit, width)
	case column <= len(run.Hidden.Units()):
		return string(rune('a'+column-1)) + strconv.Itoa(unit+1)
	case run.Data.Outputs() > 1:
		classes := ClassNames(run.Data.Classes)
		return text.Cut(classes[unit], width, classes...)
	}
	return "output"
}

// Multiplies says what θj is the weight of. It is empty for an intercept, and on a function.
func Multiplies(run *engine.Run, j int) string { return MultipliesWithin(run, j, longName) }

// MultipliesWithin fits the name of what is multiplied in a width.
func MultipliesWithin(run *engine.Run, j, width int) string {
	switch {
	case run.Network != nil:
		layer, unit, input := run.Network.Net.Place(j)
		if input == 0 {
			return "bias of " + UnitName(run, layer+1, unit)
		}
		return UnitNameWithin(run, layer, input-1, width) + " → " + UnitName(run, layer+1, unit)
	case run.Data != nil && run.Data.Term(j).Power > 0:
		return termName(run, j, width)
	}
	return ""
}

// Columns is the number of inputs, of units in each hidden layer, and of outputs. The run must be on data.
func Columns(run *engine.Run) []int {
	inputs := len(run.Data.Terms) - run.Data.TermOf(0)
	return slices.Concat([]int{inputs}, run.Hidden.Units(), []int{run.Data.Outputs()})
}

// Sizes writes the Columns out.
func Sizes(run *engine.Run, between string) string {
	if run.Data == nil {
		return ""
	}
	return text.List(Columns(run), strconv.Itoa, between)
}

// UnitFormulas write a unit's output out, in the solver's units: whole, and then with only the terms that weigh most.
func (s *Subject) UnitFormulas(at chart.NodeAt) (formulas []string) {
	run, name := s.Run, UnitName(s.Run, at.Column, at.Node)
	if at.Column == 0 {
		return []string{inputFormula(run, at.Node)}
	}
	function := run.Loss.Activation
	if at.Column < len(Columns(run))-1 {
		function = run.Activation.Name
	}
	bias, weights := into(run, s.Position(), at)
	lack, byWeight := make([]float64, len(weights)), make([]int, len(weights))
	for i, weight := range weights {
		lack[i] = -math.Abs(weight)
	}
	floats.ArgsortStable(lack, byWeight)
	write := func(shown, digits int) string {
		sum := text.Short(bias, digits)
		for _, i := range slices.Sorted(slices.Values(byWeight[:shown])) {
			sum += text.Signed(weights[i], digits) + "·" + UnitNameWithin(run, at.Column-1, i, 4*digits)
		}
		if shown < len(weights) {
			sum += " + …"
		}
		if function != "identity" && function != "linear" {
			sum = function + "(" + sum + ")"
		}
		return name + " = " + sum
	}
	const most = 12
	for shown := min(len(weights), most); shown >= 0; shown-- {
		rounded := write(shown, 2)
		formulas = append(formulas, write(shown, 3), rounded, closeUp.Replace(rounded))
	}
	return formulas
}

var closeUp = strings.NewReplacer(" + ", "+", " − ", "−")

// inputFormula says how an input is scaled.
func inputFormula(run *engine.Run, input int) string {
	j, name := run.Data.TermOf(0)+input, UnitName(run, 0, input)
	if run.Scaling == data.None {
		return name + " goes in as it is"
	}
	return "input = (" + name + text.Signed(-run.Data.Centre[j], 3) + ")/" + text.Short(run.Data.Size[j], 3)
}
