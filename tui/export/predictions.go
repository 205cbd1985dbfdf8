package export

import (
	"encoding/csv"
	"io"
	"strconv"
	"strings"

	"github.com/descent/descent/datasets"
	"github.com/descent/descent/engine"
	"github.com/descent/descent/tui/text"
	"gonum.org/v1/gonum/floats"
)

// Predictor returns what a θ predicts: h(x), or with an output for each class their probabilities.
// The class is the likeliest, or "" if the loss has none.
func Predictor(run *engine.Run, theta []float64) func(x []float64) (values []float64, class string) {
	h := run.Predict
	if run.Fit != nil {
		h = run.Fit.Hypothesis(theta)
	}
	return func(x []float64) ([]float64, string) {
		if run.Data == nil || !run.Loss.Classifies() {
			return []float64{h(x)}, ""
		}
		chances := run.Data.Chances(theta, x)
		values := chances[len(chances)-run.Data.Outputs():]
		if floats.HasNaN(chances) {
			return values, ""
		}
		return values, run.Data.Classes[floats.MaxIdx(chances)]
	}
}

// Predictions writes a CSV of some rows and what the run predicts for each. The rows are the table's, whose
// inputs are the last of those given, or with no table the inputs themselves. A nil input gets empty cells.
func Predictions(w io.Writer, run *engine.Run, table *datasets.Table, inputs [][]float64,
	show func(j int, value float64, number func(float64) string) string) error {
	names, cell := run.Data.All.Features, func(row, j int) string { return show(j, inputs[row][j], text.Exact) }
	if table != nil {
		names, inputs = nil, inputs[len(inputs)-table.Rows:]
		for _, column := range table.Columns {
			names = append(names, column.Name)
		}
		cell = func(row, j int) string { return table.Columns[j].Cell(row) }
	}
	out, added := csv.NewWriter(w), predictionNames(run)
	line := make([]string, len(names)+len(added))
	write := func() error {
		for j := range line {
			line[j] = asText(line[j])
		}
		defer clear(line)
		return out.Write(line)
	}
	copy(line[copy(line, names):], added)
	err := write()
	predict := Predictor(run, run.Position())
	for row := 0; row < len(inputs) && err == nil; row++ {
		for j := range names {
			line[j] = cell(row, j)
		}
		if inputs[row] != nil {
			values, class := predict(inputs[row])
			line[len(line)-1] = class // with no classes, the value takes its place
			for k, value := range values {
				if text.Finite(value) {
					line[len(names)+k] = text.Exact(value)
				}
			}
		}
		err = write()
	}
	out.Flush()
	return out.Error()
}

func predictionNames(run *engine.Run) (names []string) {
	switch {
	case !run.Loss.Classifies():
		return []string{"prediction"}
	case run.Data.Outputs() == 1:
		return []string{"prediction", "predicted_class"}
	}
	for _, class := range run.Data.Classes {
		names = append(names, "prediction_"+class)
	}
	return append(names, "predicted_class")
}

// asText puts an apostrophe before a cell that a spreadsheet would run as a formula.
func asText(cell string) string {
	if cell == "" || !strings.Contains("=+-@", cell[:1]) && !strings.HasPrefix(cell, " ") {
		return cell
	}
	if _, err := strconv.ParseFloat(cell, 64); err == nil {
		return cell
	}
	return "'" + cell
}
