package chart

import (
	"cmp"
	"math"
	"slices"

	"github.com/descent/descent/tui/theme"
)

// A Diagram is columns of small pictures, with a wire from each to every one in the next column.
type Diagram struct {
	Columns []Column
	// Tiles returns each node's picture, by column, with so many samples a side.
	Tiles func(samples int) [][]Tile
	// Wire is the sign and the strength, from −1 to 1, of the wire from a node to one of the next column.
	Wire               func(from NodeAt, to int) float64
	Positive, Negative theme.Role
	Chosen             *NodeAt
	// Captions are ways to write a line beneath it, longest first.
	Captions []string
}

// A Column has a name for each of its nodes. Its headings are ways to say what they are, longest first.
type Column struct {
	Headings, Names []string
}

// NodeAt is a node's place in a diagram.
type NodeAt struct{ Column, Node int }

// A Tile is values, shown from −1 to 1, over a square, row by row from the bottom. With one row, it is a curve.
type Tile struct {
	Values             []float64
	Across             int
	Positive, Negative theme.Role
}

// IsCurve reports whether the tile's values depend on one input only.
func (t *Tile) IsCurve() bool { return len(t.Values) == t.Across }

// At interpolates the value at a place, in shares of the tile's sides.
func (t *Tile) At(u, v float64) float64 {
	return Bilinear(t.Values, t.Across, u*float64(t.Across-1), v*float64(len(t.Values)/t.Across-1))
}

// Look is the role and the strength that stand for a value.
func (t *Tile) Look(value float64) (theme.Role, float64) {
	if value < 0 {
		return t.Negative, min(-value, 1)
	}
	return t.Positive, min(value, 1)
}

// Bilinear interpolates a grid of values, which has so many across, at a column and a row within it.
func Bilinear(values []float64, across int, column, row float64) float64 {
	i, j := min(int(column), across-2), min(int(row), len(values)/across-1)
	along := func(row []float64) float64 { return row[i] + (column-float64(i))*(row[i+1]-row[i]) }
	below := along(values[j*across:])
	if row <= float64(j) || (j+1)*across == len(values) {
		return below
	}
	return below + (row-float64(j))*(along(values[(j+1)*across:])-below)
}

// A Link is one wire.
type Link struct {
	From     NodeAt
	To       int
	Strength float64
}

// Links returns the strongest of the wires between some nodes of a column and some of the next, weakest first.
// While a node of either is chosen, its own come last.
func (d *Diagram) Links(column int, from, to [2]int, most int) (links []Link) {
	rank := func(l Link) float64 {
		if d.Touches(l) {
			return 2 + math.Abs(l.Strength)
		}
		return math.Abs(l.Strength)
	}
	for i := from[0]; i < from[1]; i++ {
		for j := to[0]; j < to[1]; j++ {
			link := Link{NodeAt{column, i}, j, d.Wire(NodeAt{column, i}, j)}
			if math.IsNaN(link.Strength) || len(links) == most && rank(link) <= rank(links[0]) {
				continue
			}
			at, _ := slices.BinarySearchFunc(links, rank(link), func(l Link, r float64) int {
				return cmp.Compare(rank(l), r)
			})
			links = slices.Insert(links, at, link)
			links = slices.Delete(links, 0, max(len(links)-most, 0))
		}
	}
	return links
}

// Touches reports whether a wire ends at the chosen node.
func (d *Diagram) Touches(l Link) bool {
	return d.Chosen != nil && (*d.Chosen == l.From || *d.Chosen == NodeAt{l.From.Column + 1, l.To})
}

// Role is the colour of a wire.
func (d *Diagram) Role(l Link) theme.Role {
	if l.Strength < 0 {
		return d.Negative
	}
	return d.Positive
}
