package grid

import (
	"bytes"
	"math"

	"github.com/descent/descent/datasets/cells"
	"github.com/descent/descent/datasets/message"
)

// evidence is what the numbers in a file say for one decimal mark.
type evidence struct {
	certain  int  // numbers such as 1.5, which need it to be the mark
	possible int  // numbers such as 1.500, where it could also part the thousands
	doubted  bool // one of those stands where thousands are as likely
	example  []byte
	line     int // of the example, which is the first of the possible ones
}

// DecideMark chooses the decimal mark from the cells that were left as words
// for want of it, and converts them. It fails if they allow both readings.
func (g *Grid) DecideMark() error {
	if g.Mark != cells.Undecided {
		return nil
	}
	point, comma := g.weighMarks()
	switch {
	case point.certain >= comma.certain && point.outweighs(comma):
		g.Mark = '.'
	case comma.certain > point.certain && comma.outweighs(point):
		g.Mark = ','
	case comma.possible > 0:
		return comma.ask()
	case point.possible == 0:
		return nil
	case g.Separator == ';' || comma.certain > 0 || point.doubted: // semicolons are the sign of a decimal comma
		return point.ask()
	default:
		g.Mark = '.'
		if g.Separator == '\t' { // which a spreadsheet writes in any country
			g.Notef("read the point in %s as a decimal mark; if it parts thousands, give --decimal comma",
				message.Quote(point.example))
		}
	}
	for i := range g.Columns {
		g.Columns[i].Reread(g.Mark)
	}
	return nil
}

func (g *Grid) weighMarks() (point, comma evidence) {
	for i := range g.Columns {
		c := &g.Columns[i]
		if c.Words() == 0 || c.Kind() != cells.Number {
			continue
		}
		largest := 0.0 // of the numbers below 1000 that needed no mark
		for _, v := range c.Values {
			if math.Abs(v) < 1000 {
				largest = max(largest, math.Abs(v))
			}
		}
		for w := range c.Words() {
			cell := c.Word(w)
			withPoint, pointFits := cells.ParseNumber(cell, '.')
			withComma, commaFits := cells.ParseNumber(cell, ',')
			switch {
			case pointFits && commaFits && math.Abs(withPoint) < math.Abs(withComma):
				point.addPossible(cell, c.Line(w))
				point.doubted = point.doubted || suggestsThousands(cell, largest)
			case pointFits && commaFits:
				comma.addPossible(cell, c.Line(w))
			case pointFits:
				point.certain++
			case commaFits:
				comma.certain++
			}
		}
	}
	return point, comma
}

// suggestsThousands reports whether a cell such as 1.200 is money, which seldom
// has three decimals, or shares its column with whole numbers such as 950.
func suggestsThousands(cell []byte, largestWhole float64) bool {
	symbol := cells.SymbolOf(cell)
	isMoney := symbol != 0 && symbol != '%'
	return isMoney || largestWhole >= 100 || largestWhole >= 10 && bytes.HasSuffix(cell, []byte("0"))
}

func (e *evidence) addPossible(cell []byte, line int) {
	e.possible++
	if e.possible == 1 {
		e.example, e.line = cell, line
	}
}

// outweighs reports whether there is enough for this mark to read the other as
// a thousands separator. One slip of the finger must not multiply a file by 1000.
func (e *evidence) outweighs(other evidence) bool {
	return e.certain >= max(1, other.possible) || e.certain > 1 && 20*e.certain >= other.possible
}

func (e *evidence) ask() error {
	return message.AtLine(e.line, "%s could have a decimal mark or a thousands separator; "+
		"give --decimal point or --decimal comma", message.Quote(e.example))
}
