package datasets

import (
	"fmt"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Ref returns what to pass to [Table.Select] to get exactly this column: its
// name if that is unambiguous and has no comma, or else its number from 1.
func (t *Table) Ref(column int) string {
	name := t.Columns[column].Name
	if found, err := t.find(name); err == nil && found == column && !strings.Contains(name, ",") {
		return name
	}
	return strconv.Itoa(column + 1)
}

// find returns the index of the column with this number or name. A number comes
// first, so that every column can be reached whatever the names are.
func (t *Table) find(ref string) (int, error) {
	if n, err := strconv.Atoi(strings.TrimSpace(ref)); err == nil && n >= 1 && n <= len(t.Columns) {
		return n - 1, nil
	}
	var names []string
	var exact, alike []int
	key := foldName(ref)
	for i, c := range t.Columns {
		names = append(names, c.Name)
		if c.Name == ref {
			exact = append(exact, i)
		}
		if foldName(c.Name) == key {
			alike = append(alike, i)
		}
	}
	switch {
	case len(exact) == 1:
		return exact[0], nil
	case len(alike) == 1:
		return alike[0], nil
	case len(alike) > 1:
		return 0, fmt.Errorf("%s: columns %d and %d are both named %s; give the number instead",
			t.Name, alike[0]+1, alike[1]+1, quote(ref))
	}
	return 0, fmt.Errorf("%s: no column %s; it has %s", t.Name, quote(ref), quoteAll(names))
}

// foldName leaves what matters when two names are compared.
func foldName(name string) string {
	return strings.Join(strings.Fields(foldCase(Clean(name))), "")
}

func foldCase(s string) string { return strings.ToLower(norm.NFC.String(s)) }
