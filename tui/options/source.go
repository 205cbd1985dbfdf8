package options

import (
	"context"
	"fmt"
	"strings"

	"github.com/descent/descent/datasets"
	"github.com/descent/descent/engine"
	"github.com/descent/descent/engine/data"
	"github.com/descent/descent/engine/surface"
	"github.com/descent/descent/tui/text"
)

// A Source is a problem, and where it came from. It is never changed once made.
type Source struct {
	Name     string
	Problem  *engine.Problem
	Function *surface.Function // nil for data
	// Table and Selection are nil for a function.
	Table     *datasets.Table
	Selection *datasets.Selection
	Edits     int // points added or removed in memory
}

// Open reads the data or the formula.
func (o *Options) Open(ctx context.Context) (*Source, error) {
	if o.Function != "" {
		f, err := surface.New(o.Function)
		if err != nil {
			return nil, Usage("--function %q: %w", text.Cut(o.Function, 60), err)
		}
		return &Source{Name: f.Name, Problem: &engine.Problem{Objective: f}, Function: f}, nil
	}
	if b := o.builtin(); b != nil {
		return o.Choose(b.Table())
	}
	table, err := datasets.Load(ctx, o.Data, o.Reading)
	if err != nil {
		return nil, err
	}
	return o.Choose(table)
}

// Choose picks the features and the target from a table.
func (o *Options) Choose(table *datasets.Table) (*Source, error) {
	s, err := table.Select(datasets.Choice{X: o.X, Y: o.Y, Drop: o.Drop, MaxParameters: data.MaxParameters})
	if err != nil {
		return nil, err
	}
	rows := &data.Data{Features: s.Features, Target: s.Target, X: s.X, Y: s.Y}
	return &Source{Name: table.Name, Problem: &engine.Problem{Data: rows}, Table: s.Table, Selection: s}, nil
}

// Inputs names what a prediction needs.
func (s *Source) Inputs() []string {
	if s.Problem.Data == nil {
		return []string{"x", "y"}
	}
	return s.Problem.Data.Features
}

// Dates is nil unless input j is a date.
func (s *Source) Dates(j int) *datasets.Dates {
	if s.Selection == nil {
		return nil
	}
	return s.Selection.Dates[j]
}

// ReadInputs turns typed inputs into the numbers that the model takes.
func (s *Source) ReadInputs(typed ...string) (inputs [][]float64, err error) {
	for _, line := range typed {
		words, names := strings.Split(line, ","), s.Inputs()
		if len(words) != len(names) {
			return nil, Usage("a prediction needs %s (%s), and has %d", text.Plural(len(names), "number"),
				text.Names(names), len(words))
		}
		x := make([]float64, len(words))
		for j, word := range words {
			read := anyNumber.parse
			if s.Dates(j) != nil {
				read = s.Dates(j).Days
			}
			x[j], err = read(word)
			if err != nil {
				return nil, Usage("--predict %q, for %s: %w", text.Cut(line, 40), names[j], err)
			}
		}
		inputs = append(inputs, x)
	}
	return inputs, nil
}

// ShowInput writes an input as it would be typed, with a format for its numbers.
func (s *Source) ShowInput(x []float64, number func(float64) string) string {
	words := make([]string, len(x))
	for j, value := range x {
		words[j] = s.ShowValue(j, value, number)
	}
	return strings.Join(words, ",")
}

// ShowValue is ShowInput for one feature.
func (s *Source) ShowValue(j int, value float64, number func(float64) string) string {
	if s.Dates(j) != nil {
		return s.Dates(j).Format(value)
	}
	return number(value)
}

// Summary says in one line what is being fitted, with more or less detail.
func (s *Source) Summary() []string {
	switch {
	case s.Function == nil:
	case s.Name == s.Function.Formula:
		return []string{"J = " + s.Name, s.Name}
	default:
		return []string{s.Name + " · J = " + s.Function.Formula, s.Name}
	}
	d := s.Problem.Data
	rows := s.Name + " · " + text.Plural(d.Rows(), "row")
	return []string{
		fmt.Sprintf("%s · %s → %s", rows, text.Names(d.Features), d.Target),
		fmt.Sprintf("%s · %s → %s", rows, text.Plural(len(d.Features), "feature"), d.Target),
		rows, s.Name,
	}
}
