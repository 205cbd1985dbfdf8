package data

import "math/bits"

// A shuffle is a random order of 0…n−1, chosen by a key. It needs no table, so any step of any
// pass can be found at once, which makes rewinding cheap.
type shuffle struct{ n, key, mask, fold uint64 }

func newShuffle(n int, key uint64) shuffle {
	width := uint64(max(bits.Len(uint(n-1)), 4))
	return shuffle{n: uint64(n), key: mix(key), mask: 1<<width - 1, fold: width / 2}
}

// at returns the i-th number of the order. Each round (add, multiply by an odd number, fold the
// high bits down) is one-to-one on numbers of n's bit width. A result past n is mixed again until
// it falls below n.
func (s shuffle) at(i int) int {
	x, fold := uint64(i), s.fold&63
	for {
		x = (x + s.key) * 0x9e3779b1 & s.mask
		x = (x ^ x>>fold + s.key>>16) * 0x85ebca6b & s.mask
		x = (x ^ x>>fold + s.key>>32) * 0xc2b2ae35 & s.mask
		x = (x ^ x>>fold + s.key>>48) * 0x27d4eb2f & s.mask
		x ^= x >> fold
		if x < s.n {
			return int(x)
		}
	}
}

// mix is SplitMix64's scrambler: nearby keys give unrelated results.
func mix(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
