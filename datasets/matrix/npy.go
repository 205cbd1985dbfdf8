package matrix

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"github.com/descent/descent/datasets/grid"
	"github.com/descent/descent/datasets/message"
)

// A .npy file is a signature, a version, the length of a header, the header as a
// Python dictionary, and the numbers. The manual of numpy.lib.format specifies it.
const npySignature = "\x93NUMPY"

var (
	npyType  = regexp.MustCompile(`['"]descr['"]: *(\[|['"][^'"]*)`)
	npyOrder = regexp.MustCompile(`['"]fortran_order['"]: *(True|False)`)
	npyShape = regexp.MustCompile(`['"]shape['"]: *\(([\d, L]*)\)`)
	digits   = regexp.MustCompile(`\d+`)

	npyNumber     = regexp.MustCompile(`^.([<>|=])(f[48]|[iu][1248]|b1)$`)
	errDamagedNPY = errors.New("the .npy file is damaged; save it again")
)

// IsNPY reports whether a file starts as NumPy's does.
func IsNPY(head []byte) bool { return bytes.HasPrefix(head, []byte(npySignature)) }

// ReadNPY reads an array of one or two dimensions.
func ReadNPY(content *io.SectionReader) (*grid.Grid, error) {
	header, err := npyHeader(content)
	if err != nil {
		return nil, errDamagedNPY
	}
	dtype, order, shape := npyType.FindSubmatch(header), npyOrder.FindSubmatch(header), npyShape.FindSubmatch(header)
	if dtype == nil || order == nil || shape == nil {
		return nil, errDamagedNPY
	}
	number := npyNumber.FindSubmatch(dtype[1])
	if number == nil {
		return nil, fmt.Errorf("the array's type, %s, is not read; save plain numbers, as from astype(float)",
			message.Quote(cmp.Or(string(dtype[1][1:]), "structured")))
	}
	stored := numberType{kind: number[2][0], size: int(number[2][1] - '0'), order: binary.LittleEndian}
	if number[1][0] == '>' {
		stored.order = binary.BigEndian
	}

	var v variable
	if err := v.setShape(wholeNumbers(shape[1])); err != nil {
		return nil, err
	} else if v.unfit != "" {
		return nil, fmt.Errorf("the array is %s; save a vector or a matrix", strings.TrimPrefix(v.unfit, "an array "))
	}
	if int64(v.rows*v.columns*stored.size) > content.Size() {
		return nil, errCutShort
	}
	v.values, err = stored.read(content, v.rows*v.columns)
	if err != nil {
		return nil, err
	}
	if string(order[1]) == "False" {
		v.rows, v.columns = v.columns, v.rows
		v.transpose()
	}
	if v.rows == 1 {
		v.transpose()
	}
	g := &grid.Grid{LineName: "row"}
	return g, v.addTo(g)
}

func npyHeader(r io.Reader) ([]byte, error) {
	const longest = 1 << 20
	start := make([]byte, len(npySignature)+2)
	if _, err := io.ReadFull(r, start); err != nil {
		return nil, err
	}
	lengthType := numberType{kind: 'u', size: 4, order: binary.LittleEndian}
	if major := start[len(npySignature)]; major == 1 {
		lengthType.size = 2
	}
	length, err := lengthType.read(r, 1)
	if err != nil || length[0] > longest {
		return nil, errDamagedNPY
	}
	header := make([]byte, int(length[0]))
	_, err = io.ReadFull(r, header)
	return header, err
}

// wholeNumbers reads the runs of digits in a text. One that is too long gives the largest int.
func wholeNumbers(text []byte) (numbers []int) {
	const most = 64
	for _, run := range digits.FindAll(text, most) {
		n, _ := strconv.Atoi(string(run))
		numbers = append(numbers, n)
	}
	return numbers
}
