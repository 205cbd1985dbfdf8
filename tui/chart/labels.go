package chart

import (
	"cmp"
	"slices"
)

// A Label is the place of a tag. It is one unit tall, and Y counts up from the lowest place that it can have.
type Label struct {
	X, Y, Width float64
	Rank        float64 // how high the thing that it names truly is
}

// Stack moves labels up and down, between 0 and top, so that none covers another. Those that would
// have met stand in the order of their ranks. Where there is no room, some end above top.
func Stack(labels []Label, top float64) {
	var order []*Label
	for i := range labels {
		order = append(order, &labels[i])
	}
	slices.SortStableFunc(order, func(a, b *Label) int { return cmp.Compare(b.Rank, a.Rank) })
	inLine := func(a, b *Label) bool { return a.X < b.X+b.Width && b.X < a.X+a.Width }
	for i, l := range order {
		l.Y = min(l.Y, top)
		for _, above := range order[:i] {
			if inLine(l, above) {
				l.Y = min(l.Y, above.Y-1)
			}
		}
	}
	for i, l := range slices.Backward(order) {
		l.Y = max(l.Y, 0)
		for _, below := range order[i+1:] {
			if inLine(l, below) {
				l.Y = max(l.Y, below.Y+1)
			}
		}
	}
}
