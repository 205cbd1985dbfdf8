package xls

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/descent/descent/datasets/workbook"
)

// record writes a record from strings, bytes, ints (as 16 bits) and other fixed-size values.
func record(kind int, values ...any) []byte {
	var body []byte
	for _, v := range values {
		switch typed := v.(type) {
		case int:
			v = uint16(typed)
		case string:
			v = []byte(typed)
		}
		body, _ = binary.Append(body, binary.LittleEndian, v)
	}
	return append([]byte{byte(kind), byte(kind >> 8), byte(len(body)), byte(len(body) >> 8)}, body...)
}

// stream writes a workbook of one sheet.
func stream(globals []byte, cells ...[]byte) []byte {
	bof, eof := record(recBOF, 0x0600, 0), record(recEOF)
	head := func(offset int) []byte {
		return slices.Concat(bof, globals, record(recBoundSheet, uint32(offset), 0, "\x01\x00S"), eof)
	}
	return slices.Concat(head(len(head(0))), bof, slices.Concat(cells...), eof)
}

func open(file []byte) ([]workbook.Sheet, error) {
	return Open(io.NewSectionReader(bytes.NewReader(file), 0, int64(len(file))))
}

func cellsOf(s workbook.Sheet) (all []workbook.Cell, err error) {
	err = s.Cells(func(c workbook.Cell) error {
		all = append(all, c)
		return nil
	})
	return all, err
}

func read(file []byte, index int) ([]workbook.Cell, error) {
	sheets, err := open(file)
	if err != nil {
		return nil, err
	}
	return cellsOf(sheets[index])
}

func sample(t testing.TB) []byte {
	file, err := os.ReadFile("testdata/xlwt.xls")
	if err != nil {
		t.Fatal(err)
	}
	return file
}

var everyRecord = stream(
	slices.Concat(
		record(recXF, 0, 0), record(recXF, 0, 14),
		// A rich string with phonetic data, which turns wide in one CONTINUE and ends in the next.
		record(recSST, uint32(2), uint32(2), 3, byte(0x0C), 1, uint32(2), "ab"),
		record(recContinue, byte(1), int('語'), "ru"),
		record(recContinue, "nsph", 2, byte(0), "ok"),
	),
	record(recNumber, 3, 0, 1, 45000.5),
	record(recMulRK, 0, 0, 0, uint32(0xFFFFFFFE), 0, uint32(0x3FF00001), 0, uint32(12345<<2|3), 2),
	record(recLabelSST, 1, 0, 0, uint32(0)), record(recLabelSST, 1, 1, 0, uint32(1)),
	record(recBoolErr, 1, 2, 0, byte(7), byte(1)),
	record(recFormula, 2, 0, 0, 0.1),
	record(recFormula, 2, 1, 0, 0, 0, 0, 0xFFFF), record(0x04BC), record(recString, 2, byte(0), "hi"),
	record(recFormula, 2, 2, 0, 1, 1, 0, 0xFFFF),
	record(recBOF), record(recNumber, 0, 0, 0, 99.0), record(recEOF), // a chart
	record(recLabel, 4, 0, 0, 1, byte(0), "\xE9"),
)

func TestEveryRecord(t *testing.T) {
	all, err := read(everyRecord, 0)
	var got []string
	for _, c := range all {
		got = append(got, fmt.Sprintf("%d,%d %t %s", c.Row, c.Column, c.IsNumber, c.Text))
	}
	want := []string{
		"0,0 true -1", "0,1 true 0.01", "0,2 true 123.45",
		"1,0 false ab語", "1,1 false ok", "1,2 false #DIV/0!",
		"2,0 true 0.1", "2,1 false hi", "2,2 false TRUE",
		"3,0 false 2023-03-15 12:00:00", "4,0 false é",
	}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestHiddenSheets(t *testing.T) {
	for state, hidden := range []bool{false, true, true} {
		sheets, err := open(stream(record(recBoundSheet, uint32(0), state, "\x01\x00H")))
		if err != nil || sheets[0].Hidden != hidden || sheets[1].Hidden {
			t.Errorf("state %d: got %v, %v", state, sheets, err)
		}
	}
}

func TestStringsAcrossContinueRecords(t *testing.T) {
	cells, err := read(sample(t), 2)
	if err != nil || len(cells) != 12 {
		t.Fatal(len(cells), err)
	}
	for row, cell := range cells {
		if string(cell.Text) != fmt.Sprint(row)+strings.Repeat([]string{"é", "語"}[row%2], 1000) {
			t.Errorf("row %d is %q", row, cell.Text)
		}
	}
}

func TestTruncationIsNeverSilent(t *testing.T) {
	for size := range len(everyRecord) {
		if _, err := read(everyRecord[:size], 0); !errors.Is(err, ErrDamaged) {
			t.Errorf("%d bytes: got %v", size, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	renamed := func(name string) []byte { // the stream, in its directory entry
		entry := func(name string) []byte {
			var units [32]uint16
			copy(units[:], utf16.Encode([]rune(name)))
			return record(0, units, 2*len(name)+2)[4:]
		}
		return bytes.Replace(sample(t), entry("Workbook"), entry(name), 1)
	}
	for i, c := range []struct {
		file []byte
		want error
	}{
		{record(0x0009, 2, 16), ErrOld},
		{record(recBOF, 0x0500, 5), ErrOld},
		{renamed("Book"), ErrOld},
		{stream(record(recFilePass)), ErrEncrypted},
		{renamed("EncryptedPackage"), ErrEncrypted},
		{renamed("WordDocument"), ErrNotWorkbook},
		{stream(nil, record(recLabelSST, 0, 0, 0, uint32(5))), ErrDamaged},
	} {
		if _, err := read(c.file, 0); !errors.Is(err, c.want) || !HasSignature(c.file[:8]) {
			t.Errorf("case %d: got %v, want %v", i, err, c.want)
		}
	}
}

func FuzzOpen(f *testing.F) {
	f.Add(everyRecord)
	f.Add(sample(f))
	f.Fuzz(func(t *testing.T, file []byte) {
		sheets, err := open(file)
		if err != nil {
			return
		}
		for _, s := range sheets {
			cells, _ := cellsOf(s)
			inOrder := slices.IsSortedFunc(cells, func(a, b workbook.Cell) int { return a.Row - b.Row })
			if len(cells) > len(file)/6 || !inOrder {
				t.Fatalf("%d bytes gave the cells %v", len(file), cells)
			}
		}
	})
}
