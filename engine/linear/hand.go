package linear

import "slices"

// A hand is a stretch of one pass's order, with its rows copied side by side. On large data,
// waiting for a random row costs as much as the step that uses it, so rows are fetched by the hand.
type hand struct {
	pass, first, end int
	values           []float64
}

const (
	smallHand = 256     // rows: quick to deal after a rewind
	largeHand = 1 << 17 // numbers: worth waking another core for
)

func (h *hand) holds(pass, place int) bool {
	return pass == h.pass && h.first <= place && place < h.end
}

// pickUp makes b.hand hold a place. If much of the pass is left, another core deals the next hand
// meanwhile. The order depends on the seed and the pass alone, so dealing early changes no result.
func (b *Batches) pickUp(pass, place int) {
	if b.dealing != nil {
		b.hand, b.spare, b.dealing = <-b.dealing, b.hand.values, nil
	}
	if !b.hand.holds(pass, place) {
		b.hand = b.deal(pass, place, min(place+smallHand, b.model.Train.Rows()), b.hand.values)
	}
	if first, end := b.hand.end, b.hand.end+largeHand/b.rows.width; end <= b.model.Train.Rows() {
		dealing, room := make(chan hand, 1), b.spare
		b.dealing = dealing
		go func() { dealing <- b.deal(pass, first, end, room) }()
	}
}

// deal copies out a hand, reusing room.
func (b *Batches) deal(pass, first, end int, room []float64) hand {
	order, width := b.order(pass), b.rows.width
	values := slices.Grow(room[:0], (end-first)*width)[:(end-first)*width]
	var rows [smallHand][]float64
	for from := first; from < end; from += smallHand {
		some, out := rows[:min(smallHand, end-from)], values[(from-first)*width:]
		for k := range some {
			some[k] = b.rows.row(order.at(from + k))
		}
		touched := 0.0
		for _, row := range some { // read both ends of every row first, so that the waits overlap
			touched += row[0] + row[width-1]
		}
		out[0] = touched // so that the compiler keeps those reads
		for k, row := range some {
			copy(out[k*width:], row)
		}
	}
	return hand{pass, first, end, values}
}
