package datasets

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"github.com/descent/descent/datasets/message"
)

func (s *Selection) notef(format string, args ...any) {
	s.Notes = append(s.Notes, fmt.Sprintf(format, args...))
}

// explainVariables names the variables that the defaults leave out.
func (s *Selection) explainVariables() {
	others := s.Table.variables()
	for i, c := range s.Table.Columns {
		if s.Uses[i].Why != NotChosen {
			others = slices.DeleteFunc(others, func(name string) bool { return name == c.variable })
		}
	}
	if len(others) > 0 {
		s.notef("left out %s (other variables); choose with --x and --y", message.QuoteAll(others))
	}
}

// explainColumns says what was left out, and how dates are used. What the user's own choice left out needs no note.
func (s *Selection) explainColumns(c choice) {
	var reasons []string
	columns := map[string][]int{}
	for i, use := range s.Uses {
		passedOverAsTarget := !c.namedY && i > c.target
		isUsersChoice := slices.Contains(c.dropped, i) || c.namedX && use.Why != whyConstant && !passedOverAsTarget
		if use.Role != Unused || use.Why == NotChosen || isUsersChoice {
			continue
		}
		if columns[use.Why] == nil {
			reasons = append(reasons, use.Why)
		}
		columns[use.Why] = append(columns[use.Why], i)
	}
	for _, why := range reasons {
		s.notef("left out %s (%s)", s.Table.quoteNames(columns[why]), why)
	}
	for j, name := range s.Features {
		if s.Dates[j] != nil {
			s.notef("%s is counted in days from %s", message.Quote(name), s.Dates[j].Format(0))
		} else if !c.namedX && slices.Contains([]string{"date", "datetime", "timestamp"}, message.Fold(name)) {
			s.notef("%s holds plain numbers, so it is a feature; choose others with --x", message.Quote(name))
		}
	}
}

func (s *Selection) explainRows(c choice) {
	if s.Dropped == 0 {
		return
	}
	t := s.Table
	whole := t.where(func(c *Column) bool { return c.cells.Missing == 0 })
	gappy := t.quoteNames(without(append(c.features, c.target), whole))
	s.notef("dropped %d of %d rows for a missing value in %s", s.Dropped, t.Rows, gappy)
}

// explainTarget says how a target that was not named was chosen, and what else it could be.
func (s *Selection) explainTarget(c choice, rows rowSet) {
	t := s.Table
	if c.namedY {
		return
	}
	// Of two numeric columns, the second is the target by every convention.
	s.Guessed = !t.endsInTarget && (c.rivals > 1 || c.rivals == 1 && c.namedX)
	if rows.count > 1 && t.Columns[c.target].isConstant(rows) {
		s.notef("the target %s is constant; choose another with --y", message.Quote(s.Target))
	} else if s.Guessed {
		s.notef("the target is %s, the last numeric column; choose another with --y", message.Quote(s.Target))
	}
	for i := len(t.Columns) - 1; i > c.target; i-- {
		if s.Uses[i].Why != Text.String() || slices.Contains(c.dropped, i) {
			continue
		}
		const most = 20 // and they must recur, as classes do and names do not
		classes := len(t.Columns[i].categories(rows, most))
		if classes > 1 && classes <= most && 3*classes <= 2*(rows.count-t.Columns[i].cells.Missing) {
			s.notef("%s holds %d classes; to predict them, give --y %s",
				message.Quote(t.Columns[i].Name), classes, t.typed(i))
			return
		}
	}
}

var plainWord = regexp.MustCompile(`^[\pL\d][\pL\d_.-]{0,39}$`)

// typed returns a column as it can be typed in any shell.
func (t *Table) typed(column int) string {
	if ref := t.Ref(column); plainWord.MatchString(ref) {
		return ref
	}
	return strconv.Itoa(column + 1)
}
