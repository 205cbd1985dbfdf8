package datasets

import (
	"bytes"
	"math"
)

// evidence is what the numbers in a file say for one decimal mark.
type evidence struct {
	certain  int  // numbers such as 1.5, which need it to be the mark
	possible int  // numbers such as 1.500, where it could also part the thousands
	doubted  bool // one of those stands where thousands are as likely
	example  []byte
	line     int // of the example, which is the first of the possible ones
}

// decideMark chooses the decimal mark from the cells that were left as words
// for want of it, and converts them. It fails if they allow both readings.
func (d *draft) decideMark() error {
	if d.mark != undecided {
		return nil
	}
	point, comma := d.weighMarks()
	switch {
	case point.certain >= comma.certain && point.outweighs(comma):
		d.mark = '.'
	case comma.certain > point.certain && comma.outweighs(point):
		d.mark = ','
	case comma.possible > 0:
		return comma.ask()
	case point.possible == 0:
		return nil
	case d.separator == ';' || comma.certain > 0 || point.doubted: // semicolons are the sign of a decimal comma
		return point.ask()
	default:
		d.mark = '.'
		if d.separator == '\t' { // which a spreadsheet writes in any country
			d.notef("read the point in %s as a decimal mark; if it parts thousands, give --decimal comma", quote(string(point.example)))
		}
	}
	for i := range d.columns {
		if c := &d.columns[i]; len(c.words) > 0 {
			*c = c.reread(d.mark)
		}
	}
	return nil
}

func (d *draft) weighMarks() (point, comma evidence) {
	for i := range d.columns {
		c := &d.columns[i]
		if c.kind() != Number {
			continue
		}
		largest := c.largestWhole()
		for w := range c.words {
			cell := c.spelling(w)
			withPoint, pointFits := parseNumber(cell, '.')
			withComma, commaFits := parseNumber(cell, ',')
			switch {
			case pointFits && commaFits && math.Abs(withPoint) < math.Abs(withComma):
				point.addPossible(cell, c.words[w].line)
				point.doubted = point.doubted || suggestsThousands(cell, largest)
			case pointFits && commaFits:
				comma.addPossible(cell, c.words[w].line)
			case pointFits:
				point.certain++
			case commaFits:
				comma.certain++
			}
		}
	}
	return point, comma
}

// largestWhole returns the size of the largest number below 1000 that needed no mark.
func (c *cells) largestWhole() (largest float64) {
	for _, v := range c.values {
		if size := math.Abs(v); size < 1000 {
			largest = max(largest, size)
		}
	}
	return largest
}

// suggestsThousands reports whether a cell such as 1.200 is money, which seldom
// has three decimals, or shares its column with whole numbers such as 950.
func suggestsThousands(cell []byte, largestWhole float64) bool {
	symbol := symbolOf(cell)
	return symbol != 0 && symbol != '%' || largestWhole >= 100 || largestWhole >= 10 && bytes.HasSuffix(cell, []byte("0"))
}

func (e *evidence) addPossible(cell []byte, line uint32) {
	if e.possible++; e.possible == 1 {
		e.example, e.line = cell, int(line)
	}
}

// outweighs reports whether there is enough for this mark to read the other as
// a thousands separator. One slip of the finger must not multiply a file by 1000.
func (e *evidence) outweighs(other evidence) bool {
	return e.certain >= max(1, other.possible) || e.certain > 1 && 20*e.certain >= other.possible
}

func (e *evidence) ask() error {
	return lineErrorf(e.line, "%s could have a decimal mark or a thousands separator; give --decimal point or --decimal comma", quote(string(e.example)))
}
