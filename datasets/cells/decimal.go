package cells

import (
	"encoding/binary"
	"math"
	"math/bits"
)

// ScanDecimal reads the plain number that starts at text[i], such as -12.5e3,
// and returns where it ends. Nearly all the time of a large load is spent here.
// The value has the bits that strconv.ParseFloat would give; it is NaN if there
// is no number, or one too long or too far from 1 to convert cheaply.
func ScanDecimal(text []byte, i int, mark byte) (value float64, end int) {
	if i >= len(text) {
		return math.NaN(), i
	}
	negative := (uint64(text[i]^'-') - 1) >> 63 // 1 or 0, without a branch, which random signs would make slow
	i += int(negative)

	start := i
	mantissa, i := appendDigits(0, text, i)
	digits, exponent := i-start, 0
	if i < len(text) && text[i] == mark && mark != Undecided {
		i++
		fraction, run := i, uint(8)
		for ; run == 8 && i+8 <= len(text); i += int(run) {
			var value uint64
			value, run = digitRun(binary.LittleEndian.Uint64(text[i : i+8]))
			mantissa = mantissa*wholePowersOf10[run] + value
		}
		if run == 8 { // the text's last few bytes
			mantissa, i = appendDigits(mantissa, text, i)
		}
		digits, exponent = digits+i-fraction, fraction-i
	}
	if 1 <= digits && digits <= 15 && i < len(text) && text[i]|0x20 != 'e' { // nearly every number
		return signed(float64(int64(mantissa))/powersOf10[-exponent], negative), i
	}
	for k := start; digits > 19 && (text[k] == '0' || text[k] == mark); k++ {
		if text[k] == '0' { // the zeros that lead 0.00123 cannot overflow
			digits--
		}
	}
	if i+1 < len(text) && text[i]|0x20 == 'e' {
		var power int
		power, i = scanExponent(text, i)
		exponent += power
	}
	if digits == 0 || digits > 19 { // more would overflow
		return math.NaN(), i
	}
	return signed(scale(mantissa, exponent), negative), i
}

func signed(size float64, negative uint64) float64 {
	return math.Float64frombits(math.Float64bits(size) | negative<<63)
}

// appendDigits shifts the digits at text[i] into n.
func appendDigits(n uint64, text []byte, i int) (uint64, int) {
	for ; uint(i) < uint(len(text)) && text[i]-'0' <= 9; i++ {
		n = n*10 + uint64(text[i]-'0')
	}
	return n, i
}

// digitRun converts the run of digits that begins eight bytes of text, all at once.
func digitRun(v uint64) (value uint64, run uint) {
	const each = 0x0101010101010101 // times a byte, that byte eight times
	v ^= '0' * each
	run = uint(bits.TrailingZeros64((v+0x76*each|v)&(0x80*each))) / 8 // up to the first byte above 9
	v <<= 64 - 8*run                                                  // zeros before the digits, nothing after
	v = v * (10<<8 + 1) >> 8 & 0x00FF00FF00FF00FF                     // pairs of digits
	v = v * (100<<16 + 1) >> 16 & 0x0000FFFF0000FFFF                  // fours
	return v * (10000<<32 + 1) >> 32, run
}

// scanExponent reads up to three digits after the e at text[e]. If there are
// none, it stays where it is.
func scanExponent(text []byte, e int) (power, end int) {
	start, sign := e+1, 1
	switch text[start] {
	case '-':
		start, sign = start+1, -1
	case '+':
		start++
	}
	end = e
	for i := start; i < min(len(text), start+3) && text[i]-'0' <= 9; i++ {
		power, end = power*10+int(text[i]-'0'), i+1
	}
	return sign * power, end
}

// scale returns mantissa × 10^exponent rounded once, or NaN if that takes more work.
func scale(mantissa uint64, exponent int) float64 {
	exact := mantissa < 1<<53 // as a float64, and so is every power of ten up to the 22nd
	switch {
	case exact && exponent <= 0 && exponent >= -22:
		return float64(int64(mantissa)) / powersOf10[-exponent]
	case exact && exponent > 0 && exponent <= 22:
		return float64(int64(mantissa)) * powersOf10[exponent]
	case mantissa == 0 || exponent > 0 || -exponent >= len(powersOf5):
		return math.NaN()
	}
	// 10^k is 5^k × 2^k. Divide by 5^k in integers, shifted to leave 62 or 63
	// bits. Setting the last bit where there is a remainder keeps a value just
	// above a tie from being rounded as one.
	divisor := powersOf5[-exponent]
	up, down := bits.LeadingZeros64(mantissa), bits.LeadingZeros64(divisor)
	mantissa <<= up
	quotient, remainder := bits.Div64(mantissa>>2, mantissa<<62, divisor<<down)
	powerOf2 := math.Float64frombits(uint64(1023+exponent+down-up-62) << 52)
	return float64(int64(quotient|min(remainder, 1))) * powerOf2
}

var powersOf10 = [...]float64{
	1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11,
	1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
}

var wholePowersOf10 = [...]uint64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8}

// powersOf5 holds all that fit in 64 bits.
var powersOf5 = func() (powers [28]uint64) {
	powers[0] = 1
	for i := 1; i < len(powers); i++ {
		powers[i] = 5 * powers[i-1]
	}
	return powers
}()
