package datasets

import (
	"fmt"
	"slices"
)

// Selection is the part of a table that a regression uses.
type Selection struct {
	Features []string
	Target   string
	X        [][]float64 // one slice a feature; it may be shared with the table, so never change it
	Y        []float64   // likewise
	Dropped  int         // rows with a missing value in a column in use
	Uses     []Use       // one for each of Table.Columns
	Notes    []string    // everything left out and why, the table's own notes included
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

// NotChosen is the Why of a column that could be used, but that --x and --y leave out.
const NotChosen = "not chosen"

// Other reasons why a column is unused, besides its kind.
const (
	whyConstant = "constant"
	whyEmpty    = "empty"
	whyRowNames = "row names"
	whyMargin   = "cells beside the table"
)

// Select picks the features x and the target y, each by name or by number from
// 1. By default the target is the last numeric column, and the features are the
// other numeric ones. It is safe to call Select concurrently.
func (t *Table) Select(x []string, y string) (*Selection, error) {
	s := &Selection{Uses: make([]Use, len(t.Columns)), Notes: slices.Clone(t.Notes)}
	features, err := t.findAll(x)
	if err != nil {
		return nil, err
	}
	target, err := t.findTarget(y, features)
	if err != nil {
		return nil, err
	}
	for i, c := range t.Columns {
		// Passing over a column of quantities would move the target.
		if y == "" && i > target && c.Kind == Text && c.aside == "" && c.fault != nil && !slices.Contains(features, i) {
			return nil, c.fault
		}
		s.Uses[i].Why = NotChosen
		if why := c.whyUnfit(); why != "" {
			s.Uses[i].Why = why
		} else if len(x) == 0 && i != target {
			features = append(features, i)
		}
	}
	if len(features) == 0 {
		return nil, t.noFeatureError(target)
	}
	for _, i := range append(features, target) {
		if err := t.check(i); err != nil {
			return nil, err
		}
	}

	// A constant column must not cost any rows, and dropping rows can leave
	// another constant: so look for them both before and after.
	features = s.dropConstants(t, features, t.completeRows(nil))
	rows := t.completeRows(append(features, target))
	if s.Dropped = t.Rows - rows.count; rows.count == 0 {
		return nil, fmt.Errorf("%s: every row has a missing value; choose other columns with --x and --y", t.Name)
	}
	features = s.dropConstants(t, features, rows)

	if err := s.fill(t, features, target, rows); err != nil {
		return nil, err
	}
	s.explain(t, features, target, len(x) > 0, y != "")
	if y == "" && rows.count > 1 && t.Columns[target].isConstant(rows) {
		s.notef("the target %s is constant; choose another with --y", quote(s.Target))
	}
	return s, nil
}

func (t *Table) findAll(refs []string) ([]int, error) {
	var found []int
	for _, ref := range refs {
		i, err := t.find(ref)
		if err != nil {
			return nil, err
		}
		if slices.Contains(found, i) {
			return nil, optionErrorf("--x names column %s twice", quote(t.Columns[i].Name))
		}
		found = append(found, i)
	}
	return found, nil
}

func (t *Table) findTarget(ref string, features []int) (int, error) {
	if ref == "" {
		for i, c := range slices.Backward(t.Columns) {
			if c.whyUnfit() == "" && !slices.Contains(features, i) {
				return i, nil
			}
		}
		return 0, fmt.Errorf("%s: no numeric column is left to be the target", t.Name)
	}
	i, err := t.find(ref)
	if err != nil {
		return 0, err
	}
	switch c := t.Columns[i]; {
	case slices.Contains(features, i):
		return 0, optionErrorf("column %s is in both --x and --y", quote(c.Name))
	case c.Kind != Number:
		return 0, fmt.Errorf("%s: column %s holds %s, and --y needs numbers", t.Name, quote(c.Name), c.contents())
	}
	return i, nil
}

// whyUnfit says why the column is no feature or target by default, or returns "".
func (c *Column) whyUnfit() string {
	switch {
	case c.aside != "":
		return c.aside
	case c.isEmpty():
		return whyEmpty
	case c.Kind != Number:
		return c.Kind.String()
	}
	return ""
}

// contents describes a text or date column by its first word.
func (c *Column) contents() string {
	return fmt.Sprintf("%s such as %s", [...]string{Text: "text", Date: "dates"}[c.Kind], quote(string(c.spelling(0))))
}

// check reports what keeps a column from being used.
func (t *Table) check(column int) error {
	switch c := t.Columns[column]; {
	case c.isEmpty():
		return fmt.Errorf("%s: column %s is empty", t.Name, quote(c.Name))
	case c.Kind == Date:
		return fmt.Errorf("%s: column %s holds %s, and --x needs numbers or categories", t.Name, quote(c.Name), c.contents())
	case c.Kind == Number:
		return c.fault
	}
	return nil
}

func (t *Table) noFeatureError(target int) error {
	hint := "give inputs and targets in one file, or as two files"
	for _, c := range t.Columns {
		if c.Kind == Text {
			hint = fmt.Sprintf("%s holds %s, which --x turns into 0/1 features", quote(c.Name), c.contents())
		}
	}
	return fmt.Errorf("%s: %s is the only numeric column, and a fit needs two; %s", t.Name, quote(t.Columns[target].Name), hint)
}

// dropConstants returns the features that vary, or the first if none does.
func (s *Selection) dropConstants(t *Table, features []int, rows rowSet) []int {
	var varying []int
	for _, i := range features {
		if t.Columns[i].isConstant(rows) {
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

// fill gathers the numbers, once it is sure that they are not too many.
func (s *Selection) fill(t *Table, features []int, target int, rows rowSet) error {
	parameters := 1
	levels := map[int][]level{}
	for _, i := range features {
		c := t.Columns[i]
		if c.Kind == Number {
			parameters++
			continue
		}
		levels[i] = c.levels(rows)
		if parameters += len(levels[i]); parameters > maxParameters {
			return fmt.Errorf("%s: one 0/1 feature for each value of %s would pass the limit of %d parameters; leave it out of --x",
				t.Name, quote(c.Name), maxParameters)
		}
	}
	if parameters > maxParameters {
		return fmt.Errorf("%s: %d parameters are past the limit of %d; choose fewer columns with --x", t.Name, parameters, maxParameters)
	}

	for _, i := range features {
		c := t.Columns[i]
		s.Uses[i] = Use{Role: Feature}
		if c.Kind == Number {
			s.Features, s.X = append(s.Features, c.Name), append(s.X, rows.pick(c.values))
			continue
		}
		for _, l := range levels[i] {
			s.Features = append(s.Features, c.Name+"="+l.name)
		}
		s.X = append(s.X, c.indicators(levels[i], rows)...)
	}
	s.Uses[target] = Use{Role: Target}
	s.Target, s.Y = t.Columns[target].Name, rows.pick(t.Columns[target].values)
	return nil
}

// explain adds the notes on what was left out. What the user's own choice left
// out needs no note.
func (s *Selection) explain(t *Table, features []int, target int, choseX, choseY bool) {
	var reasons []string
	names := map[string][]string{}
	for i, use := range s.Uses {
		passedOverAsTarget := !choseY && i > target
		if use.Role != Unused || use.Why == NotChosen || choseX && use.Why != whyConstant && !passedOverAsTarget {
			continue
		}
		if names[use.Why] == nil {
			reasons = append(reasons, use.Why)
		}
		names[use.Why] = append(names[use.Why], t.Columns[i].Name)
	}
	for _, why := range reasons {
		s.notef("left out %s (%s)", quoteAll(names[why]), why)
	}
	for _, i := range features {
		if c := t.Columns[i]; !choseX && slices.Contains([]string{"date", "datetime", "timestamp"}, foldName(c.Name)) {
			s.notef("%s holds plain numbers, so it is a feature; choose others with --x", quote(c.Name))
		}
	}
	if s.Dropped > 0 {
		var gappy []string
		for _, i := range append(features, target) {
			if c := t.Columns[i]; c.missing > 0 {
				gappy = append(gappy, c.Name)
			}
		}
		s.notef("dropped %d of %d rows for a missing value in %s", s.Dropped, t.Rows, quoteAll(gappy))
	}
}

func (s *Selection) notef(format string, args ...any) {
	s.Notes = append(s.Notes, fmt.Sprintf(format, args...))
}
