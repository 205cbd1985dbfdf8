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
	gappy := t.quoteGappy(append(c.features, c.target))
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
	if offer := t.offerClasses(c.target, slices.Concat(c.features, c.dropped), rows); offer != "" {
		s.Notes = append(s.Notes, offer)
	}
}

// offerClasses names the --y for the last column of classes that comes after another, or returns "".
func (t *Table) offerClasses(after int, taken []int, rows rowSet) string {
	for i := len(t.Columns) - 1; i > after; i-- {
		c := t.Columns[i]
		if c.whyUnfit() != Text.String() || slices.Contains(taken, i) {
			continue
		}
		if classes := c.classes(rows); classes > 0 {
			return fmt.Sprintf("%s holds %d classes; to predict them, give --y %s",
				message.Quote(c.Name), classes, t.typed(i))
		}
	}
	return ""
}

var plainWord = regexp.MustCompile(`^[\pL\d][\pL\d_.-]{0,39}$`)

// typed returns a column as it can be typed in any shell.
func (t *Table) typed(column int) string {
	if ref := t.Ref(column); plainWord.MatchString(ref) {
		return ref
	}
	return strconv.Itoa(column + 1)
}
