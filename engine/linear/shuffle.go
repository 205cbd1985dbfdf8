package linear

import "math/bits"

// shuffled returns the i-th number of a random order of 0…n−1, chosen by key. It needs no
// table, so any step of any pass can be found at once, which makes rewinding cheap.
//
// Each round (add, multiply by an odd number, fold the high bits down) is one-to-one on
// numbers of n's bit width. A result past n is mixed again until it falls below n.
func shuffled(i, n int, key uint64) int {
	width := max(bits.Len(uint(n-1)), 4)
	mask, fold := uint64(1)<<width-1, width/2&63
	key = mix(key)
	x := uint64(i)
	for {
		x = (x + key) * 0x9e3779b1 & mask
		x = (x ^ x>>fold + key>>16) * 0x85ebca6b & mask
		x = (x ^ x>>fold + key>>32) * 0xc2b2ae35 & mask
		x = (x ^ x>>fold + key>>48) * 0x27d4eb2f & mask
		x ^= x >> fold
		if x < uint64(n) {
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
