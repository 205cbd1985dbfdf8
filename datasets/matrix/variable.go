// Package matrix reads arrays of numbers: the variables of a MATLAB or an Octave file, and NumPy's .npy.
package matrix

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/descent/descent/datasets/cells"
	"github.com/descent/descent/datasets/grid"
	"github.com/descent/descent/datasets/message"
)

// variable is a named array.
type variable struct {
	name          string
	rows, columns int
	values        []float64 // column by column
	unfit         string    // what it is, if not a matrix of real numbers
}

var errCutShort = errors.New("the file is damaged: it stops short of the numbers that it announces")

// setShape takes the lengths of the dimensions, and refuses sizes past the limit.
func (v *variable) setShape(lengths []int) error {
	if len(lengths) > 2 && slices.ContainsFunc(lengths[2:], func(n int) bool { return n != 1 }) {
		v.unfit = cmp.Or(v.unfit, fmt.Sprintf("an array of %d dimensions", len(lengths)))
	}
	lengths = append(lengths, 1, 1)
	v.rows, v.columns = lengths[0], lengths[1]
	switch {
	case v.unfit != "":
	case v.rows < 0 || v.columns < 0:
		return errors.New("the file is damaged: an array has a negative size")
	case v.rows == 0 || v.columns == 0:
		v.unfit = "empty"
	case max(v.rows, v.columns) > grid.MaxRows:
		return grid.ErrTooManyRows
	case v.rows*v.columns > grid.MaxCells:
		return grid.ErrTooManyCells
	}
	return nil
}

func (v *variable) transpose() {
	if v.rows > 1 && v.columns > 1 {
		turned := make([]float64, len(v.values))
		for row := range v.rows {
			for column := range v.columns {
				turned[row*v.columns+column] = v.values[column*v.rows+row]
			}
		}
		v.values = turned
	}
	v.rows, v.columns = v.columns, v.rows
}

// addTo appends the columns of v to a grid. Those of a matrix X are X1, X2, …
func (v *variable) addTo(g *grid.Grid) error {
	if err := grid.CheckSize(v.rows, len(g.Columns)+v.columns); err != nil {
		return err
	}
	for column := range v.columns {
		g.Columns = append(g.Columns, cells.FromNumbers(v.values[column*v.rows:(column+1)*v.rows]))
		name := v.name
		if v.columns > 1 && strings.TrimRight(name, "0123456789") != name {
			name += "_"
		}
		if v.columns > 1 {
			name += fmt.Sprint(column + 1)
		}
		if v.name != "" {
			g.Names, g.Variables = append(g.Names, name), append(g.Variables, v.name)
		}
	}
	return nil
}

// toGrids puts variables of one length side by side. It returns the
// longest grid that could be fitted, and the rest are its Others.
func toGrids(all []variable) (*grid.Grid, error) {
	var fit []*variable
	var unfit []string
	for i := range all {
		v := &all[i]
		if v.unfit == "" && v.rows*v.columns == 1 {
			v.unfit = "one number"
		}
		switch {
		case v.unfit != "" && (v.name == "X" || v.name == "y"):
			return nil, fmt.Errorf("variable %s is %s; save it as a full matrix of real numbers", v.name, v.unfit)
		case v.unfit != "":
			unfit = append(unfit, fmt.Sprintf("%s (%s)", message.Quote(v.name), v.unfit))
			continue
		case v.rows == 1:
			v.transpose()
		}
		fit = append(fit, v)
	}
	passedOver := strings.Join(unfit[:min(len(unfit), 12)], ", ")
	if len(fit) == 0 {
		return nil, fmt.Errorf("no variable is a vector or a matrix of real numbers; it has %s",
			cmp.Or(passedOver, "none"))
	}

	var notes []string
	for _, x := range fit {
		y := slices.IndexFunc(fit, func(y *variable) bool { return grid.ArePair(x.name, y.name) })
		if y >= 0 && x.rows != fit[y].rows && x.columns == fit[y].rows {
			x.transpose()
			notes = append(notes, fmt.Sprintf("read each column of %s as a row, to match %s",
				message.Quote(x.name), message.Quote(fit[y].name)))
		}
	}
	if unfit != nil {
		notes = append(notes, "passed over "+passedOver)
	}

	var grids []*grid.Grid
	for _, v := range fit {
		i := slices.IndexFunc(grids, func(g *grid.Grid) bool { return g.Rows() == v.rows })
		if i < 0 {
			i, grids = len(grids), append(grids, &grid.Grid{Notes: slices.Clone(notes), LineName: "row"})
		}
		if err := v.addTo(grids[i]); err != nil {
			return nil, fmt.Errorf("variable %s: %w", message.Quote(v.name), err)
		}
	}
	slices.SortStableFunc(grids, func(a, b *grid.Grid) int {
		return cmp.Or(min(len(b.Columns), 2)-min(len(a.Columns), 2), b.Rows()-a.Rows())
	})
	grids[0].Others = grids[1:]
	return grids[0], nil
}
