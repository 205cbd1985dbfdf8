package text

import (
	"bytes"
	"math"
	"slices"
	"strconv"

	"github.com/descent/descent/datasets/cells"
)

// isNumberedHeader reports whether the numbers in record i are names, as in
// "country,2019,2020", "x,2020" or pandas's ",0,1".
func (sm *sample) isNumberedHeader(i int) bool {
	r := sm.records[i]
	first, step, ok := countsUp(r)
	if !ok || len(r.cells) != sm.width || i+1 == len(sm.records) || sm.Header == "no" {
		return false
	}
	next := sm.records[i+1]
	if nextFirst, nextStep, ok := countsUp(next); ok && next.numbers > 1 && (nextStep == step || isYear(nextFirst)) {
		return false
	}
	years := isYear(first)
	if r.classes[0] == emptyCell && next.class(0) != emptyCell || sm.inNumeric(r, wordCell) > 0 {
		return years || first <= 1 && step == 1 || r.numbers > 2
	}
	return years && (step == 1 || r.numbers > 2)
}

func isYear(n int) bool { return n >= 1900 && n <= 2100 }

// countsUp reports whether the numbers in r are whole and rise in equal steps.
func countsUp(r record) (first, step int, ok bool) {
	seen := 0
	for i, cell := range r.cells {
		if r.classes[i] != numberCell {
			continue
		}
		n, err := strconv.Atoi(string(cell))
		switch seen {
		case 0:
			first = n
		case 1:
			step = n - first
		}
		if err != nil || seen > 0 && step <= 0 || n != first+seen*step {
			return 0, 0, false
		}
		seen++
	}
	return first, step, seen > 0
}

// isPositions says whether record i is the "0,1" that pandas writes for columns
// with no names. It may as well be the first point of a curve, so the rows
// below decide: "yes", "no", or "" if they cannot.
func (sm *sample) isPositions(i int) string {
	r := sm.records[i]
	below := slices.DeleteFunc(slices.Clone(sm.rows), func(row record) bool { return row.line <= r.line })
	first, step, ok := countsUp(r)
	if !ok || first != 0 || step > 1 || r.numbers < sm.span || len(r.cells) != sm.width || len(below) == 0 {
		return "no"
	}
	unlike, recurring := 0, 0 // columns where no cell below is whole; where one equals that above
	for column, position := range r.cells[:sm.span] {
		if !slices.ContainsFunc(below, func(r record) bool { return isWhole(r.cells[column]) }) {
			unlike++
		}
		if slices.ContainsFunc(below, func(r record) bool { return bytes.Equal(r.cells[column], position) }) {
			recurring++
		}
	}
	stride, even := strideFromZero(below)
	switch {
	case unlike == sm.span && (!even || stride == math.Floor(stride)), unlike > 0 && sm.span > 2:
		return "yes"
	case sm.span == 1, unlike == 0 && (even || recurring == sm.span):
		return "no"
	}
	return ""
}

func isWhole(cell []byte) bool { return cells.IsNumber(cell) && !bytes.ContainsAny(cell, ".,e") }

// strideFromZero reports whether the first column goes on from 0 in equal steps.
func strideFromZero(rows []record) (stride float64, even bool) {
	for i, r := range rows {
		v, _ := cells.ParseNumber(bytes.ReplaceAll(r.cells[0], []byte(","), []byte(".")), '.')
		if i == 0 {
			stride = v
		}
		if math.Abs(v-float64(i+1)*stride) >= 0.01*math.Abs(stride) {
			return 0, false
		}
	}
	return stride, true
}
