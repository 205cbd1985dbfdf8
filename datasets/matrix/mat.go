package matrix

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/descent/descent/datasets/grid"
	"github.com/descent/descent/datasets/message"
)

// A level 5 MAT-file is a header and then an element for each variable, which may
// be compressed. An element is a tag, with its type and size, and data padded to 8
// bytes. That of an array holds more elements: flags, dimensions, name and numbers.
// MathWorks' "MAT-File Format" specifies them, and these are its names.
const (
	matHeaderSize = 128
	miMatrix      = 14
	miCompressed  = 15
)

var (
	matNumbers = map[uint32]numberType{
		1: {kind: 'i', size: 1}, 2: {kind: 'u', size: 1}, 3: {kind: 'i', size: 2}, 4: {kind: 'u', size: 2},
		5: {kind: 'i', size: 4}, 6: {kind: 'u', size: 4}, 7: {kind: 'f', size: 4}, 9: {kind: 'f', size: 8},
		12: {kind: 'i', size: 8}, 13: {kind: 'u', size: 8},
	}
	matClasses = map[uint32]string{1: "a cell array", 2: "a struct", 4: "text", 5: "sparse"}

	errDamagedMAT = errors.New("the MAT-file is damaged; save it again")
)

// IsMAT reports whether a file starts as a MAT-file of level 5, or of version 7.3.
func IsMAT(head []byte) bool {
	if len(head) < matHeaderSize {
		return bytes.HasPrefix(head, []byte("MATLAB 5.0 MAT-file"))
	}
	versions := []string{"\x00\x01IM", "\x01\x00MI", "\x00\x02IM", "\x02\x00MI"}
	return slices.Contains(versions, string(head[matHeaderSize-4:matHeaderSize]))
}

// ReadMAT reads the variables of a MAT-file.
func ReadMAT(content *io.SectionReader) (*grid.Grid, error) {
	var version [4]byte
	if _, err := content.ReadAt(version[:], matHeaderSize-4); err != nil {
		return nil, errDamagedMAT
	}
	f := matFile{content, binary.LittleEndian}
	if version[2] == 'M' {
		f.order = binary.BigEndian
	}
	if f.order.Uint16(version[:]) != 0x0100 {
		return nil, errors.New("this is a MAT-file of version 7.3, which is not read; " +
			"load it in MATLAB, and save it again with save('data.mat', '-v7')")
	}
	// The sizes come first, so that too much is refused before any of it is unpacked.
	if _, err := f.variables(false); err != nil {
		return nil, err
	}
	variables, err := f.variables(true)
	if err != nil {
		return nil, err
	}
	return toGrids(variables)
}

type matFile struct {
	content *io.SectionReader
	order   binary.ByteOrder
}

func (f matFile) variables(withValues bool) (variables []variable, err error) {
	total := 0
	for offset := int64(matHeaderSize); offset < f.content.Size(); {
		kind, size, _, err := f.tag(io.NewSectionReader(f.content, offset, 8))
		offset += 8
		if err != nil || offset+size > f.content.Size() {
			return nil, errCutShort
		}
		v, err := f.variable(kind, io.NewSectionReader(f.content, offset, size), withValues)
		if err != nil {
			return nil, err
		}
		offset += size
		if v.name == "" { // what MATLAB keeps for its objects
			continue
		}
		variables = append(variables, v)
		if v.unfit == "" {
			total += v.rows * v.columns
		}
		if total > grid.MaxCells {
			return nil, grid.ErrTooManyCells
		} else if len(variables) > grid.MaxColumns {
			return nil, grid.ErrTooManyColumns
		}
	}
	return variables, nil
}

func (f matFile) variable(kind uint32, element *io.SectionReader, withValues bool) (v variable, err error) {
	const bestCompression = 1032 // that deflate allows
	r, room := io.Reader(bufio.NewReader(element)), element.Size()
	if kind == miCompressed {
		r, err = zlib.NewReader(r)
		if err == nil {
			kind, _, _, err = f.tag(r)
		}
		room *= bestCompression
	}
	if err != nil || kind != miMatrix {
		return v, errDamagedMAT
	}
	v, err = f.arrayHeader(r)
	if err != nil || v.unfit != "" || !withValues {
		return v, err
	}

	// Whatever the class, the numbers are stored in the smallest type that holds them.
	kind, size, _, err := f.tag(r)
	stored, known := matNumbers[kind]
	if err != nil || !known || size != int64(v.rows*v.columns*stored.size) || size > room {
		return v, errDamagedMAT
	}
	stored.order = f.order
	v.values, err = stored.read(r, v.rows*v.columns)
	if err != nil {
		return v, err
	}
	// Past the padding comes the checksum.
	if _, err := io.CopyN(io.Discard, r, 16); err != nil && !errors.Is(err, io.EOF) {
		return v, errDamagedMAT
	}
	return v, nil
}

func (f matFile) arrayHeader(r io.Reader) (v variable, err error) {
	const firstNumeric, lastNumeric, opaque, isComplex = 6, 15, 17, 0x0800
	flags, err := f.shortElement(r)
	if err != nil || len(flags) < 4 {
		return v, errDamagedMAT
	}
	class := f.order.Uint32(flags) & 0xFF
	if class < firstNumeric || class > lastNumeric {
		v.unfit = cmp.Or(matClasses[class], "a table or another object")
	} else if f.order.Uint32(flags)&isComplex != 0 {
		v.unfit = "complex"
	}
	var dimensions []byte
	if class != opaque {
		dimensions, err = f.shortElement(r)
	}
	name, nameErr := f.shortElement(r)
	if err != nil || nameErr != nil {
		return v, errDamagedMAT
	}
	var lengths []int
	for ; len(dimensions) >= 4; dimensions = dimensions[4:] {
		lengths = append(lengths, int(int32(f.order.Uint32(dimensions))))
	}
	v.name = string(name)
	if err := v.setShape(lengths); err != nil {
		return v, fmt.Errorf("variable %s: %w", message.Quote(name), err)
	}
	return v, nil
}

// tag reads up to the data of an element. Up to 4 bytes of data may share 8 with the tag.
func (f matFile) tag(r io.Reader) (kind uint32, size, padding int64, err error) {
	var word [4]byte
	if _, err := io.ReadFull(r, word[:]); err != nil {
		return 0, 0, 0, err
	}
	kind = f.order.Uint32(word[:])
	if small := int64(kind >> 16); small != 0 {
		return kind & 0xFFFF, small, max(4-small, 0), nil
	}
	_, err = io.ReadFull(r, word[:])
	size = int64(f.order.Uint32(word[:]))
	return kind, size, -size & 7, err
}

func (f matFile) shortElement(r io.Reader) ([]byte, error) {
	const longest = 4096
	_, size, padding, err := f.tag(r)
	if err != nil || size > longest {
		return nil, errDamagedMAT
	}
	data := make([]byte, size+padding)
	_, err = io.ReadFull(r, data)
	return data[:size], err
}
