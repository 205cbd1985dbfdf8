// Package cells says what the text of a cell means, and stores a column of cells.
package cells

import (
	"iter"
	"math"
	"slices"
)

// Column stores cells before their kind is known. Every cell is one float64, so
// that a column of numbers is ready for the solver as it stands. The other
// cells are NaNs, whose spare bits say which word they hold, if any.
type Column struct {
	Values  []float64
	Missing int // how many cells hold neither a number nor a word

	words []word
	text  []byte // the words, end to end
	signs []sign // of the numbers that had one
}

// word locates a cell that is neither a number nor missing.
type word struct {
	end  uint32 // in Column.text; it starts where the word before it ends
	line uint32 // in the file
}

// missingBits is the NaN of a missing cell. Word i is the NaN missingBits+1+i.
const missingBits = 0x7FF8 << 48

// FromNumbers makes a column in the memory of values, where NaN means missing.
func FromNumbers(values []float64) Column {
	c := Column{Values: values[:0:len(values)]}
	for row, v := range values {
		switch {
		case math.IsNaN(v):
			c.AddMissing()
		case math.IsInf(v, 0):
			c.addWord([]byte(FormatNumber(v)), row+1)
		default:
			c.AddNumber(v)
		}
	}
	return c
}

// Add appends a cell as what it is: a number, a missing value or a word.
func (c *Column) Add(cell []byte, line int, mark byte) {
	if IsMissing(cell) {
		c.AddMissing()
		return
	}
	v, ok := ParseNumber(cell, mark)
	if !ok {
		c.addWord(cell, line)
		return
	}
	if symbol := SymbolOf(cell); symbol != 0 {
		c.signs = append(c.signs, sign{symbol, uint32(len(c.Values)), uint32(line)})
	}
	c.AddNumber(v)
}

// AddNumber appends a finite number.
func (c *Column) AddNumber(v float64) { c.Values = append(c.Values, v) }

// AddMissing appends a cell with no value.
func (c *Column) AddMissing() {
	c.Values = append(c.Values, math.Float64frombits(missingBits))
	c.Missing++
}

func (c *Column) addWord(text []byte, line int) {
	c.text = append(c.text, text...)
	c.words = append(c.words, word{uint32(len(c.text)), uint32(line)})
	c.Values = append(c.Values, math.Float64frombits(missingBits+uint64(len(c.words))))
}

// AddAll appends the cells of more, which counts its lines from linesBefore.
func (c *Column) AddAll(more *Column, linesBefore int) {
	first := len(c.Values)
	c.Values = append(c.Values, more.Values...)
	c.Missing += more.Missing
	for _, s := range more.signs {
		c.signs = append(c.signs, sign{s.symbol, s.row + uint32(first), s.line + uint32(linesBefore)})
	}
	for row, w := range more.AllWords() {
		c.words = append(c.words, word{more.words[w].end + uint32(len(c.text)), uint32(more.Line(w) + linesBefore)})
		c.Values[first+row] = math.Float64frombits(missingBits + uint64(len(c.words)))
	}
	c.text = append(c.text, more.text...)
}

// Reread reads each word again, now that the decimal mark is known.
func (c *Column) Reread(mark byte) {
	if len(c.words) == 0 {
		return
	}
	again := Column{Values: c.Values[:0], signs: c.signs} // each value is read before it is overwritten
	for row := range c.Values {
		if w, ok := c.WordAt(row); ok {
			again.Add(c.Word(w), c.Line(w), mark)
		} else {
			again.addFrom(c, row)
		}
	}
	*c = again
}

func (c *Column) addFrom(other *Column, row int) {
	switch w, isWord := other.WordAt(row); {
	case isWord:
		c.addWord(other.Word(w), other.Line(w))
	case other.IsMissing(row):
		c.AddMissing()
	default:
		c.AddNumber(other.Values[row])
	}
}

// Drop removes some rows, given in order. Only the cells after the first are moved.
func (c *Column) Drop(rows []int) {
	var rest Column
	words := len(c.words) // that stand above the first
	for row := rows[0]; row < len(c.Values); row++ {
		if w, ok := c.WordAt(row); ok {
			words = min(words, w)
		} else if c.IsMissing(row) {
			c.Missing--
		}
		if _, dropped := slices.BinarySearch(rows, row); !dropped {
			rest.addFrom(c, row)
		}
	}
	c.Values, c.words, c.text = c.Values[:rows[0]], c.words[:words], c.text[:c.wordStart(words)]
	c.AddAll(&rest, 0)

	signs := c.signs[:0]
	for _, s := range c.signs {
		if above, dropped := slices.BinarySearch(rows, int(s.row)); !dropped {
			signs = append(signs, sign{s.symbol, s.row - uint32(above), s.line})
		}
	}
	c.signs = signs
}

// ReserveWords makes room for words to go on at the same rate in the rows that
// are reserved, within a budget of bytes.
func (c *Column) ReserveWords(budget int) {
	if len(c.words) == 0 {
		return
	}
	growth := min(cap(c.Values)/len(c.Values)+1, 8*budget/(len(c.text)+8*len(c.words)))
	c.words = append(make([]word, 0, growth*len(c.words)), c.words...)
	c.text = append(make([]byte, 0, growth*len(c.text)*5/4), c.text...)
}

// Reset empties c and keeps its memory.
func (c *Column) Reset() {
	*c = Column{Values: c.Values[:0], words: c.words[:0], text: c.text[:0], signs: c.signs[:0]}
}

// Numbers counts the cells that hold one.
func (c *Column) Numbers() int { return len(c.Values) - len(c.words) - c.Missing }

// Words counts the cells that hold one.
func (c *Column) Words() int { return len(c.words) }

// IsEmpty reports whether every cell is missing.
func (c *Column) IsEmpty() bool { return c.Missing == len(c.Values) }

// IsMissing reports whether a row has no value.
func (c *Column) IsMissing(row int) bool { return math.Float64bits(c.Values[row]) == missingBits }

// WordAt returns the index of the word in a row, if it holds one.
func (c *Column) WordAt(row int) (int, bool) {
	w := math.Float64bits(c.Values[row]) - missingBits - 1
	return int(w), w < uint64(len(c.words))
}

// AllWords yields the row and the index of each word.
func (c *Column) AllWords() iter.Seq2[int, int] {
	return func(yield func(row, w int) bool) {
		for row := 0; row < len(c.Values) && len(c.words) > 0; row++ {
			if w, ok := c.WordAt(row); ok && !yield(row, w) {
				return
			}
		}
	}
}

// Word returns word w as the file has it.
func (c *Column) Word(w int) []byte { return c.text[c.wordStart(w):c.words[w].end] }

// Line returns where in the file word w stands.
func (c *Column) Line(w int) int { return int(c.words[w].line) }

func (c *Column) wordStart(w int) uint32 {
	if w == 0 {
		return 0
	}
	return c.words[w-1].end
}
