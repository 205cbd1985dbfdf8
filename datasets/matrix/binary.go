package matrix

import (
	"encoding/binary"
	"io"
	"math"
	"slices"
)

// numberType is how a binary file stores a number.
type numberType struct {
	kind  byte // f, i or u
	size  int  // in bytes
	order binary.ByteOrder
}

// read reads n numbers.
func (t numberType) read(r io.Reader, n int) ([]float64, error) {
	const atOnce = 8 << 10
	values := make([]float64, n)
	buffer := make([]byte, min(n, atOnce)*t.size)
	for part := range slices.Chunk(values, atOnce) {
		if _, err := io.ReadFull(r, buffer[:len(part)*t.size]); err != nil {
			return nil, errCutShort
		}
		for i := range part {
			part[i] = t.decode(buffer[i*t.size:])
		}
	}
	return values, nil
}

func (t numberType) decode(b []byte) float64 {
	bits := uint64(b[0])
	switch t.size {
	case 2:
		bits = uint64(t.order.Uint16(b))
	case 4:
		bits = uint64(t.order.Uint32(b))
	case 8:
		bits = t.order.Uint64(b)
	}
	switch spare := 64 - 8*t.size; {
	case t.kind == 'f' && t.size == 4:
		return float64(math.Float32frombits(uint32(bits)))
	case t.kind == 'f':
		return math.Float64frombits(bits)
	case t.kind == 'i':
		return float64(int64(bits<<spare) >> spare)
	}
	return float64(bits)
}
