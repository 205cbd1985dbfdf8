package cells

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func checkSameBits(t interface{ Fatalf(string, ...any) }, text string) {
	want, err := strconv.ParseFloat(text, 64)
	for _, mark := range []byte{'.', ','} {
		cell := strings.Replace(text, ".", string(mark), 1)
		got, ok := ParseNumber([]byte(cell), mark)
		if ok != (err == nil) || ok && math.Float64bits(got) != math.Float64bits(want) {
			t.Fatalf("%s: got %v, %v; want %v, %v", cell, got, ok, want, err)
		}
		// With text after it, the digits are read eight at a time.
		got, end := ScanDecimal([]byte(cell+";12345678"), 0, mark)
		if end == len(cell) && !math.IsNaN(got) && (err != nil || math.Float64bits(got) != math.Float64bits(want)) {
			t.Fatalf("%s in a row: got %v, want %v, %v", cell, got, want, err)
		}
	}
}

func TestAnySpellingParsesLikeStrconv(t *testing.T) {
	spellings := rapid.StringMatching(`[-+]?[0-9]{0,21}(\.0{0,12}[0-9]{0,21})?([eE][-+]?[0-9]{0,4})?`)
	rapid.Check(t, func(t *rapid.T) {
		for _, text := range rapid.SliceOfN(spellings, 30, 30).Draw(t, "numbers") {
			checkSameBits(t, text)
		}
	})
}

func TestNumbersNearTiesRoundLikeStrconv(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	for range 30_000 {
		v := r.NormFloat64() * math.Pow10(r.IntN(36)-16)
		tie := new(big.Float).SetPrec(64).SetFloat64(v)
		tie.Add(tie, big.NewFloat((math.Nextafter(v, math.Inf(1))-v)/2))
		for _, text := range []string{fmt.Sprint(v), tie.Text('e', 18), tie.Text('g', 17), tie.Text('f', r.IntN(12))} {
			checkSameBits(t, text)
		}
	}
}

func TestNumbersAsPeopleWriteThem(t *testing.T) {
	for cell, want := range map[string]float64{
		"1,234,567.5": 1234567.5, "12,34,567": 1234567, "1 234": 1234, "1’234.5": 1234.5, "1\u202F234": 1234,
		"-$5": -5, "$-5": -5, "($5)": -5, "5 €": 5, "￥５": 5, "−.5": -0.5, "1e−3": 0.001, "5-": -5,
		"1.1%": 0.011, "$-": 0, "$ -": 0, "- €": 0, "£-": 0,
	} {
		if got, ok := ParseNumber([]byte(cell), '.'); !ok || got != want {
			t.Errorf("%s: got %v, %v; want %v", cell, got, ok, want)
		}
	}
	for _, cell := range []string{
		"", "-", ".", "$", "%", "()", "1,5", "1,23", "0,123", "1234,567", "1,234 567", "1.2.3", "1 2", "1-2",
		"--1", "5.-", "-%",

		"65+", "<5", "5 kg", "0x10", "1_000", "1e", "e5", "inf", "+inf", "1e999", "2024-01-31", "12:30",
	} {
		if got, ok := ParseNumber([]byte(cell), '.'); ok {
			t.Errorf("%q was read as %v", cell, got)
		}
	}
}
