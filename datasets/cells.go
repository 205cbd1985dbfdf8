package datasets

import (
	"math"
	"slices"
)

// cells stores a column before its kind is known. Every cell is one float64, so
// that a column of numbers is ready for the solver as it stands. The other
// cells are NaNs, whose spare bits say which word they hold, if any.
type cells struct {
	values  []float64
	words   []word
	text    []byte // the words, end to end
	signs   []sign // of the numbers that had one
	missing int    // how many cells hold neither a number nor a word
}

// word locates a cell that is neither a number nor missing.
type word struct {
	end  uint32 // in cells.text; it starts where the word before it ends
	line uint32 // in the file
}

// missingBits is the NaN of a missing cell. Word i is the NaN missingBits+1+i.
const missingBits = 0x7FF8 << 48

// add appends a cell as what it is: a number, a missing value or a word.
func (c *cells) add(cell []byte, line int, mark byte) {
	if isMissing(cell) {
		c.addMissing()
	} else if v, ok := parseNumber(cell, mark); ok {
		if symbol := symbolOf(cell); symbol != 0 {
			c.signs = append(c.signs, sign{symbol, uint32(len(c.values)), uint32(line)})
		}
		c.addNumber(v)
	} else {
		c.addWord(cell, line)
	}
}

func (c *cells) addNumber(v float64) { c.values = append(c.values, v) }

func (c *cells) addMissing() {
	c.values = append(c.values, math.Float64frombits(missingBits))
	c.missing++
}

func (c *cells) addWord(text []byte, line int) {
	c.text = append(c.text, text...)
	c.words = append(c.words, word{uint32(len(c.text)), uint32(line)})
	c.values = append(c.values, math.Float64frombits(missingBits+uint64(len(c.words))))
}

// addAll appends the cells of more, which counts its lines from linesBefore.
func (c *cells) addAll(more *cells, linesBefore int) {
	first := len(c.values)
	c.values = append(c.values, more.values...)
	c.missing += more.missing
	for _, s := range more.signs {
		c.signs = append(c.signs, sign{s.symbol, s.row + uint32(first), s.line + uint32(linesBefore)})
	}
	if len(more.words) == 0 {
		return
	}
	for row := range more.values {
		if w, ok := more.wordAt(row); ok {
			c.values[first+row] = math.Float64frombits(missingBits + uint64(len(c.words)+w+1))
		}
	}
	for _, w := range more.words {
		c.words = append(c.words, word{w.end + uint32(len(c.text)), w.line + uint32(linesBefore)})
	}
	c.text = append(c.text, more.text...)
}

// reread returns the cells with each word read again, now that the mark is known.
func (c *cells) reread(mark byte) cells {
	again := cells{values: c.values[:0], signs: c.signs} // each value is read before it is overwritten
	for row, v := range c.values {
		switch w, isWord := c.wordAt(row); {
		case isWord:
			again.add(c.spelling(w), int(c.words[w].line), mark)
		case c.isMissing(row):
			again.addMissing()
		default:
			again.addNumber(v)
		}
	}
	return again
}

// drop removes some rows, given in order. Only the cells after the first are moved.
func (c *cells) drop(rows []int) {
	var rest cells
	words := len(c.words) // that stand above the first
	for row := rows[0]; row < len(c.values); row++ {
		w, isWord := c.wordAt(row)
		if isWord {
			words = min(words, w)
		} else if c.isMissing(row) {
			c.missing--
		}
		switch _, dropped := slices.BinarySearch(rows, row); {
		case dropped:
		case isWord:
			rest.addWord(c.spelling(w), int(c.words[w].line))
		case c.isMissing(row):
			rest.addMissing()
		default:
			rest.addNumber(c.values[row])
		}
	}
	c.values, c.words, c.text = c.values[:rows[0]], c.words[:words], c.text[:c.wordStart(words)]
	c.addAll(&rest, 0)

	signs := c.signs[:0]
	for _, s := range c.signs {
		if above, dropped := slices.BinarySearch(rows, int(s.row)); !dropped {
			signs = append(signs, sign{s.symbol, s.row - uint32(above), s.line})
		}
	}
	c.signs = signs
}

// reserveWords makes room for words to go on at the same rate in the rows that
// are reserved, within a budget of bytes.
func (c *cells) reserveWords(budget int) {
	if len(c.words) == 0 {
		return
	}
	growth := min(cap(c.values)/len(c.values)+1, 8*budget/(len(c.text)+8*len(c.words)))
	c.words = append(make([]word, 0, growth*len(c.words)), c.words...)
	c.text = append(make([]byte, 0, growth*len(c.text)*5/4), c.text...)
}

// reset empties c and keeps its memory.
func (c *cells) reset() {
	*c = cells{values: c.values[:0], words: c.words[:0], text: c.text[:0], signs: c.signs[:0]}
}

func (c *cells) numbers() int { return len(c.values) - len(c.words) - c.missing }

func (c *cells) isEmpty() bool { return c.missing == len(c.values) }

func (c *cells) isMissing(row int) bool { return math.Float64bits(c.values[row]) == missingBits }

// wordAt returns the index of the word in a row, if it holds one.
func (c *cells) wordAt(row int) (int, bool) {
	w := math.Float64bits(c.values[row]) - missingBits - 1
	return int(w), w < uint64(len(c.words))
}

// spelling returns word w as the file has it.
func (c *cells) spelling(w int) []byte { return c.text[c.wordStart(w):c.words[w].end] }

func (c *cells) wordStart(w int) uint32 {
	if w == 0 {
		return 0
	}
	return c.words[w-1].end
}
