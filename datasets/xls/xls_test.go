package xls

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"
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

func read(file []byte, sheet int) ([]Cell, error) {
	w, err := Open(bytes.NewReader(file), int64(len(file)))
	if err != nil {
		return nil, err
	}
	return w.Cells(sheet)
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
	got, err := read(everyRecord, 0)
	want := []Cell{
		{0, 0, Number, -1, ""}, {0, 1, Number, 0.01, ""}, {0, 2, Number, 123.45, ""},
		{1, 0, Text, 0, "ab語"}, {1, 1, Text, 0, "ok"}, {1, 2, Text, 0, "#DIV/0!"},
		{2, 0, Number, 0.1, ""}, {2, 1, Text, 0, "hi"}, {2, 2, Text, 0, "TRUE"},
		{3, 0, Date, 45000.5, ""}, {4, 0, Text, 0, "é"},
	}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestStringsAcrossContinueRecords(t *testing.T) {
	cells, err := read(sample(t), 2)
	if err != nil || len(cells) != 12 {
		t.Fatal(len(cells), err)
	}
	for row, cell := range cells {
		if cell.Text != fmt.Sprint(row)+strings.Repeat([]string{"é", "語"}[row%2], 1000) {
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

func TestDateFormats(t *testing.T) {
	for format, want := range map[string]bool{
		"yyyy-mm-dd": true, "[$-409]d-mmm;@": true, "[h]:mm:ss.0": true, `m"月"`: true,
		"General": false, "0.00E+00": false, `0.0 "days"`: false, "[Red]0": false, `#,##0\ \k\m`: false, "@": false,
	} {
		if IsDateFormat(format) != want {
			t.Errorf("%s: want %v", format, want)
		}
	}
}

func FuzzOpen(f *testing.F) {
	f.Add(everyRecord)
	f.Add(sample(f))
	f.Fuzz(func(t *testing.T, file []byte) {
		w, err := Open(bytes.NewReader(file), int64(len(file)))
		if err != nil {
			return
		}
		for sheet := range w.SheetNames() {
			cells, _ := w.Cells(sheet)
			if len(cells) > len(file)/6 || !slices.IsSortedFunc(cells, func(a, b Cell) int { return a.Row - b.Row }) {
				t.Fatalf("%d bytes gave the cells %v", len(file), cells)
			}
		}
	})
}
