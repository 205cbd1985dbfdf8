package text

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"github.com/descent/descent/datasets/cells"
)

// separatorLine is how Excel lets a file name its separator.
var separatorLine = regexp.MustCompile(`(?i)^"?sep=([\t,;|:~^ ])`)

// findSeparator samples head with the separator that makes a table of it. The
// candidates are tried from the one least likely to stand inside a cell.
func findSeparator(head []byte, o Options) *sample {
	if o.SheetWidth > 0 {
		return takeSample(head, ',', o)
	}
	if named := separatorLine.FindSubmatch(head[:min(len(head), 8)]); named != nil {
		return takeSample(head, named[1][0], o)
	}
	candidates := []byte{'\t', ';', '|', ',', blanks}
	if o.Mark == ',' || hasCommasBetweenBlanks(head, o) {
		candidates = []byte{'\t', ';', '|', blanks, ','}
	}
	var samples []*sample
	var scores []int
	for _, separator := range candidates {
		if separator != blanks && bytes.IndexByte(head, separator) < 0 {
			continue
		}
		sm := takeSample(head, separator, o)
		score := sm.score()
		if 2*score > CountLines(head[:sm.end])+1 && !sm.isRagged() {
			return sm
		}
		samples, scores = append(samples, sm), append(scores, score)
	}
	best := slices.Index(scores, slices.Max(scores))
	if scores[best] == 0 {
		best = max(0, slices.IndexFunc(samples, func(sm *sample) bool { return sm.err != nil }))
	}
	return samples[best]
}

// hasCommasBetweenBlanks reports whether lines such as "1,5 2,5" are better read
// as two numbers than as three fields.
func hasCommasBetweenBlanks(head []byte, o Options) bool {
	if bytes.IndexByte(head, ',') < 0 || bytes.IndexByte(head, ' ') < 0 {
		return false
	}
	sm := takeSample(head, blanks, o)
	rows := cells.Count(sm.rows, func(r record) bool {
		return slices.ContainsFunc(r.cells, func(cell []byte) bool {
			return bytes.ContainsRune(bytes.Trim(cell, ","), ',') && cells.IsNumber(cell)
		})
	})
	return sm.width > 1 && 2*rows > len(sm.rows) && sm.score() >= takeSample(head, ',', o).score()
}

// score counts the lines that the separator splits into a plausible row or header.
func (sm *sample) score() (lines int) {
	headed := false // a header that splits like the lines vouches for the separator
	for _, r := range sm.records {
		split := r.filled() > 1 || sm.separator == blanks
		if split && len(r.cells) == sm.width && r.numbers == 0 && lines == 0 {
			headed = true
			if sm.width == 1 && bytes.ContainsRune(r.text, ',') {
				return 0 // under "x,y", the row "1,5" is two numbers
			}
		}
		if split && sm.isRow(r) && (headed || !sm.hasGluedCell(r)) {
			lines += max(1, CountLines(r.text))
		}
	}
	if headed && lines > 0 && sm.width > 1 {
		lines++
	}
	return lines
}

func (sm *sample) isRagged() bool {
	return slices.ContainsFunc(sm.records, func(r record) bool {
		return r.numbers > 0 && len(r.cells) > 1 && len(r.cells) != sm.width
	})
}

// hasGluedCell reports whether a cell is really numbers and another separator,
// as "1.5 2" is when a line of blanks and tabs is split at the tabs.
func (sm *sample) hasGluedCell(r record) bool {
	for i, cell := range r.cells {
		if r.classes[i] != wordCell {
			continue
		}
		parts := bytes.FieldsFunc(cell, func(c rune) bool { return strings.ContainsRune(" \t;,", c) })
		if len(parts) > 0 && !slices.ContainsFunc(parts, func(part []byte) bool { return classify(part) == wordCell }) {
			return true
		}
	}
	return false
}
