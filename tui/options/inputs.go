package options

import (
	"slices"
	"strings"

	"github.com/descent/descent/datasets"
	"github.com/descent/descent/tui/text"
)

// ReadInputs turns typed inputs into the numbers that the model takes. Each has a word for every
// column or else, where a text column makes several features, a number for every feature.
func (s *Source) ReadInputs(typed ...string) (inputs [][]float64, err error) {
	for _, line := range typed {
		words, columns := strings.Split(line, ","), s.columns()
		if len(words) != len(columns) && len(words) != len(s.Inputs()) {
			return nil, s.countError(len(words))
		} else if len(words) != len(columns) {
			columns = plainColumns(s.Inputs())
		}
		var x []float64
		for k, word := range words {
			values, err := s.readWord(word, columns[k], len(x))
			if err != nil {
				return nil, Usage("--predict %q, for %s: %w", text.Cut(line, 40), columns[k].Name, err)
			}
			x = append(x, values...)
		}
		inputs = append(inputs, x)
	}
	return inputs, nil
}

func (s *Source) columns() []*datasets.Input {
	if s.Selection == nil {
		return plainColumns(s.Inputs())
	}
	return s.Selection.Inputs
}

func plainColumns(names []string) (columns []*datasets.Input) {
	for _, name := range names {
		columns = append(columns, &datasets.Input{Name: name, Kind: datasets.Number})
	}
	return columns
}

func (s *Source) countError(typed int) error {
	noun, names := "number", []string{}
	for _, column := range s.columns() {
		names = append(names, column.Name)
		if column.Kind == datasets.Text {
			noun = "value"
		}
	}
	return Usage("a prediction needs %s (%s), and has %d", text.Plural(len(names), noun), text.Names(names), typed)
}

// readWord returns a column's features, of which the first is feature j.
func (s *Source) readWord(word string, column *datasets.Input, j int) ([]float64, error) {
	x, err := anyNumber.parse(word)
	switch {
	case s.Dates(j) != nil:
		x, err = s.Dates(j).Days(word)
	case column.Kind == datasets.Text:
		features, unseen := column.Indicators(word)
		if isIndicator := err == nil && column.Width() == 1 && x >= 0 && x <= 1; unseen == nil || !isIndicator {
			return features, unseen
		}
	}
	return []float64{x}, err
}

// ShowInput writes an input as it would be typed, with a format for its numbers.
func (s *Source) ShowInput(x []float64, number func(float64) string) string {
	var byFeature, byColumn []string
	for j, value := range x {
		byFeature = append(byFeature, s.ShowValue(j, value, number))
	}
	j := 0
	for _, column := range s.columns() {
		word := byFeature[j]
		if column.Kind == datasets.Text {
			word = column.Category(x[j:][:column.Width()])
		}
		byColumn, j = append(byColumn, word), j+column.Width()
	}
	untypable := func(word string) bool {
		return word == "" || strings.Contains(word, ",") || strings.Contains(word, "  ")
	}
	if slices.ContainsFunc(byColumn, untypable) {
		return strings.Join(byFeature, ",")
	}
	return strings.Join(byColumn, ",")
}

// ShowValue is ShowInput for one feature.
func (s *Source) ShowValue(j int, value float64, number func(float64) string) string {
	if s.Dates(j) != nil {
		return s.Dates(j).Format(value)
	}
	return number(value)
}
