package screen

import (
	"github.com/descent/descent/tui/chart"
	"github.com/descent/descent/tui/text"
)

// A piece is part of a displayed equation: a matrix under its name or, with no entries, a sign.
type piece struct {
	name          string
	rows, columns int
	at            func(i, j int) float64
	style         chart.Style
}

func sign(s string) piece { return piece{name: s} }

func vector(name string, values []float64, style chart.Style) piece {
	return piece{name, len(values), 1, func(i, _ int) float64 { return values[i] }, style}
}

// cells writes out as much of a matrix as may be shown, with dots for the rest.
func (p piece) cells(rows, columns, digits int) (cells [][]string, widths []int) {
	for j := range min(p.columns, columns+1) {
		column, width := make([]string, min(p.rows, rows)), 1
		for i := range column {
			switch {
			case j == columns:
				column[i] = "⋯"
			case i == rows-1 && p.rows > rows && rows > 1:
				column[i] = ":"
			default:
				column[i] = text.Short(p.at(i, j), digits)
			}
			width = max(width, text.Width(column[i]))
		}
		cells, widths = append(cells, column), append(widths, width)
	}
	return cells, widths
}

// equation draws the pieces in a row, with as many columns and digits as fit.
func equation(c chart.Canvas, mostDigits int, pieces ...piece) {
	nowhere := c.Part(0, 0, 0, 0)
	for _, try := range [][2]int{{8, mostDigits}, {6, mostDigits}, {4, mostDigits}, {3, mostDigits}, {3, 4},
		{2, mostDigits}, {2, 4}, {2, 3}, {1, 4}, {1, 3}, {1, 2}, {0, 2}} {
		if width := drawPieces(nowhere, c.Height()-1, try[0], try[1], pieces); width <= c.Width() || try[0] == 0 {
			drawPieces(c.Part(max(c.Width()-width, 0)/2, 0, c.Width(), c.Height()), c.Height()-1, max(try[0], 1),
				try[1], pieces)
			return
		}
	}
}

func drawPieces(c chart.Canvas, rows, columns, digits int, pieces []piece) (x int) {
	middle := 1 + (min(pieces[len(pieces)-1].rows, rows)-1)/2
	for _, p := range pieces {
		if p.at == nil {
			c.Text(x, middle, p.name, chart.Plain)
			x += c.Measure(p.name)
			continue
		}
		cells, widths := p.cells(max(rows, 1), max(columns, 1), digits)
		left := x
		for j, column := range cells {
			x += widths[j] + 1 + min(j, digits/6)
			for i, entry := range column {
				c.Right(x, 1+i, entry, p.style)
			}
		}
		for i, n := 0, len(cells[0]); i < n; i++ {
			brackets := [2]string{"⎢", "⎥"}
			switch {
			case n == 1:
				brackets = [2]string{"[", "]"}
			case i == 0:
				brackets = [2]string{"⎡", "⎤"}
			case i == n-1:
				brackets = [2]string{"⎣", "⎦"}
			}
			c.Glyph(left, 1+i, brackets[0], chart.Muted)
			c.Glyph(x, 1+i, brackets[1], chart.Muted)
		}
		x++
		c.Text(left+max(x-left-c.Measure(p.name), 0)/2, 0, p.name, chart.Muted)
	}
	return x
}
