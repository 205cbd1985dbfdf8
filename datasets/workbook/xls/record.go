package xls

import (
	"encoding/binary"
	"unicode/utf16"
)

// The types of record that are read, by their names in the specification.
const (
	recFormula    = 0x0006
	recEOF        = 0x000A
	recDate1904   = 0x0022
	recFilePass   = 0x002F
	recContinue   = 0x003C
	recBoundSheet = 0x0085
	recMulRK      = 0x00BD
	recRString    = 0x00D6
	recXF         = 0x00E0
	recSST        = 0x00FC
	recLabelSST   = 0x00FD
	recNumber     = 0x0203
	recLabel      = 0x0204
	recBoolErr    = 0x0205
	recString     = 0x0207
	recRK         = 0x027E
	recFormat     = 0x041E
	recBOF        = 0x0809
)

// reader steps through records and the values in them. A read past the end of
// a record gives zeros and sets damaged, so that callers check only once.
type reader struct {
	body    []byte // what is left of the current record
	rest    []byte // the records after it
	damaged bool
}

// next moves to the next record and returns its type.
func (r *reader) next() int {
	if len(r.rest) >= 4 {
		kind, end := binary.LittleEndian.Uint16(r.rest), 4+int(binary.LittleEndian.Uint16(r.rest[2:]))
		if end <= len(r.rest) {
			r.body, r.rest = r.rest[4:end], r.rest[end:]
			return int(kind)
		}
	}
	r.body, r.damaged = nil, true
	return recEOF
}

// resume moves on to the CONTINUE record that must follow a record that is used up.
func (r *reader) resume() {
	if r.next() != recContinue {
		r.damaged = true
	}
}

// uint reads a little-endian number of up to 8 bytes.
func (r *reader) uint(size int) (n uint64) {
	for i := range size {
		for len(r.body) == 0 && !r.damaged {
			r.resume()
		}
		if r.damaged {
			return 0
		}
		n, r.body = n|uint64(r.body[0])<<(8*i), r.body[1:]
	}
	return n
}

func (r *reader) int(size int) int { return int(r.uint(size)) }

func (r *reader) skip(size int) {
	for size > len(r.body) && !r.damaged {
		size -= len(r.body)
		r.resume()
	}
	if !r.damaged {
		r.body = r.body[size:]
	}
}

// text reads a string whose length takes lengthSize bytes.
func (r *reader) text(lengthSize int) string {
	const wide, phonetic, rich = 0x01, 0x04, 0x08
	length, flags := r.int(lengthSize), r.int(1)
	extras := 0
	if flags&rich != 0 {
		extras += 4 * r.int(2)
	}
	if flags&phonetic != 0 {
		extras += r.int(4)
	}
	var units []uint16
	for len(units) < length && !r.damaged {
		if len(r.body) == 0 { // each CONTINUE says anew how wide its characters are
			r.resume()
			flags = r.int(1)
			continue
		}
		units = append(units, uint16(r.uint(1+flags&wide)))
	}
	r.skip(extras)
	return string(utf16.Decode(units))
}

// hasMore reports whether the current record has more to read, or is continued.
func (r *reader) hasMore() bool {
	return len(r.body) > 0 || len(r.rest) >= 2 && binary.LittleEndian.Uint16(r.rest) == recContinue
}
