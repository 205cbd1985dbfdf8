package datasets

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/descent/descent/datasets/message"
)

// Choice says which columns a regression is to use. Each is a name or a number from 1, and in X and Drop also
// a range such as 2-7. By default the target is the last numeric column, and the features are the other numeric ones.
type Choice struct {
	X, Drop       []string
	Y             string
	MaxParameters int // one for each feature, and one for the intercept; 0 is no limit
}

// Selection is the part of a table that a regression uses.
type Selection struct {
	Table    *Table // the one selected from, or the file's table of other variables if those were named
	Features []string
	Target   string
	X        [][]float64 // one slice a feature; it may be shared with the table, so never change it
	Y        []float64   // likewise
	Labels   []string    // of a text target, its classes in sorted order; Y then holds each row's place among them
	Inputs   []*Input    // the columns that the features are made from
	Dates    []*Dates    // one for each feature: nil, unless it is a date
	Dropped  int         // rows with a missing value in a column in use
	Uses     []Use       // one for each of Table.Columns
	Notes    []string    // everything left out or guessed, the table's own notes included

	// Guessed says that the target is the last numeric column, and that another was as likely.
	Guessed bool

	target *Input
}

// Role is the part that a column plays in a [Selection].
type Role int

// The roles of a column.
const (
	Unused Role = iota
	Feature
	Target
)

// Use says what became of a column.
type Use struct {
	Role Role
	Why  string // in a few words, when it is Unused
}

// NotChosen is the Why of a column that could be used, but that --x, --y and --drop leave out.
const NotChosen = "not chosen"

// Other reasons why a column is unused, besides its kind.
const (
	whyConstant = "constant"
	whyEmpty    = "empty"
	whyRowNames = "row names"
	whyCounter  = "row numbers"
	whyMargin   = "cells beside the table"
)

// Select picks the features and the target. It is safe to call concurrently.
func (t *Table) Select(asked Choice) (*Selection, error) {
	x, y := asked.X, asked.Y
	byDefault := len(x) == 0 && y == ""
	if t.family != nil {
		x, y = t.pairVariables(x, y)
		t = t.holder(cmp.Or(append([]string{y}, x...)...))
	}
	c, err := t.choose(x, y, asked.Drop)
	if err != nil {
		return nil, err
	}
	if t.renamed || t.Columns[c.target].Kind == Text && !t.hasHeader() {
		t = t.namedFor(c.target)
	}
	s := &Selection{Table: t, Notes: slices.Clone(t.Notes)}
	for i, column := range t.Columns {
		s.Uses = append(s.Uses, Use{Why: cmp.Or(column.whyUnfit(), NotChosen)})
		if i != c.target && !slices.Contains(c.features, i) {
			continue
		}
		if column.cells.IsEmpty() {
			return nil, fmt.Errorf("%s: column %s is empty", t.Name, message.Quote(column.Name))
		} else if column.Kind == Number && column.fault() != nil {
			return nil, column.fault()
		}
	}

	// A constant column must not cost any rows, and dropping rows can leave
	// another constant: so look for them both before and after.
	c.features = s.dropConstants(c.features, everyRow(t.Rows))
	rows := t.completeRows(append(c.features, c.target))
	if rows.count == 0 {
		return nil, fmt.Errorf("%s: every row has a missing value; choose other columns with --x and --y", t.Name)
	}
	s.Dropped = t.Rows - rows.count
	c.features = s.dropConstants(c.features, rows)
	if err := s.fill(c, rows, cmp.Or(asked.MaxParameters, math.MaxInt)); err != nil {
		return nil, err
	}
	if byDefault {
		s.explainVariables()
	}
	s.explainColumns(c)
	s.explainRows(c)
	s.explainTarget(c, rows)
	return s, nil
}

// dropConstants returns the features that vary, or the first if none does.
func (s *Selection) dropConstants(features []int, rows rowSet) []int {
	var varying []int
	for _, i := range features {
		if s.Table.Columns[i].isConstant(rows) {
			s.Uses[i].Why = whyConstant
		} else {
			varying = append(varying, i)
		}
	}
	if len(varying) == 0 {
		return features[:1:1]
	}
	return varying
}

// fill gathers the numbers, and stops short of too many.
func (s *Selection) fill(chosen choice, rows rowSet, maxParameters int) error {
	t := s.Table
	if len(chosen.features) >= maxParameters {
		return fmt.Errorf("%s: %d parameters are past the limit of %d; choose fewer columns with --x",
			t.Name, len(chosen.features)+1, maxParameters)
	}
	for k, i := range chosen.features {
		s.Uses[i] = Use{Role: Feature}
		c := t.Columns[i]
		in, err := newInput(c, i, rows, maxParameters)
		if err != nil {
			return err
		}
		names := in.features()
		if toCome := len(chosen.features[k+1:]); c.Kind == Text && len(s.X)+len(names)+toCome >= maxParameters {
			return fmt.Errorf("%s: one 0/1 feature for each value of %s would pass the limit of %d parameters; "+
				"leave it out of --x", t.Name, message.Quote(c.Name), maxParameters)
		}
		features, err := in.encode(c, rows)
		if err != nil {
			return err
		}
		s.Inputs, s.Features, s.X = append(s.Inputs, in), append(s.Features, names...), append(s.X, features...)
		s.Dates = append(s.Dates, slices.Repeat([]*Dates{in.dates}, len(names))...)
	}
	target := t.Columns[chosen.target]
	s.Uses[chosen.target] = Use{Role: Target}
	s.target, _ = newInput(target, chosen.target, rows, math.MaxInt) // only dates can fail
	s.Target, s.Labels = target.Name, s.target.levels.names()
	var err error
	s.Y, err = s.target.values(target, rows)
	return err
}
