package options

import (
	"context"
	"fmt"

	"github.com/descent/descent/datasets"
	"github.com/descent/descent/engine"
	"github.com/descent/descent/engine/linear"
	"github.com/descent/descent/engine/surface"
	"github.com/descent/descent/tui/text"
)

// A Source is a problem, and where it came from. It is never changed once made.
type Source struct {
	Name    string
	Problem *engine.Problem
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
		return &Source{Name: f.Name, Problem: &engine.Problem{Function: f}}, nil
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
	s, err := table.Select(o.X, o.Y)
	if err != nil {
		return nil, err
	}
	data := &linear.Data{Features: s.Features, Target: s.Target, X: s.X, Y: s.Y}
	return &Source{Name: table.Name, Problem: &engine.Problem{Data: data}, Table: s.Table, Selection: s}, nil
}

// Inputs names what a prediction needs.
func (s *Source) Inputs() []string {
	if s.Problem.Data == nil {
		return []string{"x", "y"}
	}
	return s.Problem.Data.Features
}

// CheckInputs refuses an input that has too few or too many numbers.
func (s *Source) CheckInputs(inputs [][]float64) error {
	for _, x := range inputs {
		if names := s.Inputs(); len(x) != len(names) {
			return Usage("a prediction needs %s (%s), and has %d",
				text.Plural(len(names), "number"), text.Names(names), len(x))
		}
	}
	return nil
}

// Summary says in one line what is being fitted, with more or less detail.
func (s *Source) Summary() []string {
	data := s.Problem.Data
	switch {
	case data == nil && s.Name == s.Problem.Function.Formula:
		return []string{"J = " + s.Name, s.Name}
	case data == nil:
		return []string{s.Name + " · J = " + s.Problem.Function.Formula, s.Name}
	}
	rows := s.Name + " · " + text.Plural(data.Rows(), "row")
	return []string{
		fmt.Sprintf("%s · %s → %s", rows, text.Names(data.Features), data.Target),
		fmt.Sprintf("%s · %s → %s", rows, text.Plural(len(data.Features), "feature"), data.Target),
		rows, s.Name,
	}
}
