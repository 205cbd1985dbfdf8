package chart

import (
	"flag"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"
	"github.com/descent/descent/tui/theme"
	"pgregory.net/rapid"
)

func init() { _ = flag.Set("rapid.seed", "1") }

var anyValue = rapid.OneOf(rapid.Float64(), rapid.Float64Range(-10, 10),
	rapid.SampledFrom([]float64{0, 1e19, 1e-310, math.MaxFloat64, -math.MaxFloat64, math.Inf(1), math.NaN()}))

// asciigraph panics on several of these, and a far point must not make a long line.
func TestAnyValuesCanBeDrawn(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		values := rapid.SliceOfN(anyValue, 1, 6).Draw(t, "values")
		f := Figure{X: Over("", 0, float64(len(values))), Y: Over("")}
		f.Y.Scale, f.Y.Unit = Scale(rapid.IntRange(0, 2).Draw(t, "scale")), 1
		f.Y = f.Y.Holding(values[:rapid.IntRange(0, len(values)).Draw(t, "held")]...)
		m := Mark{Low: values, High: values, Glyph: Here, Tag: "A"}
		for i, v := range values {
			m.Points = append(m.Points, Point{float64(i), v})
		}
		for _, m.Kind = range []Kind{Line, Dashed, Dots, Symbol, Series, Level, Moment} {
			f.Add(m)
		}
		width, height := rapid.IntRange(1, 60).Draw(t, "width"), rapid.IntRange(1, 20).Draw(t, "height")
		c := New(width, height, theme.Theme{Profile: colorprofile.TrueColor})
		c.Draw(f, false)
		lines := strings.Split(ansi.Strip(c.String()), "\n")
		for _, line := range lines {
			if len(lines) != height || ansi.StringWidth(line) != width || strings.Contains(line, "NaN") || strings.Contains(line, "Inf") {
				t.Fatalf("drew\n%s", strings.Join(lines, "\n"))
			}
		}
	})
}

func TestTicksSayWhereTheyAre(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size := math.Pow10(rapid.IntRange(-20, 20).Draw(t, "power"))
		low := size * float64(rapid.IntRange(1, 5000).Draw(t, "low")) / 10
		a := Axis{Min: low, Max: low + size*float64(rapid.IntRange(1, 100_000).Draw(t, "span"))/10, Scale: Scale(rapid.IntRange(0, 2).Draw(t, "scale")), Unit: size}
		ticks := a.Ticks(rapid.IntRange(2, 8).Draw(t, "ticks"))
		if len(ticks) == 0 {
			t.Fatalf("no ticks on %v", a)
		}
		for _, tick := range ticks {
			said, err := strconv.ParseFloat(strings.NewReplacer("k", "e3", "M", "e6").Replace(tick.Label), 64)
			if err != nil || math.Abs(a.Placer()(said)-tick.At) > 1e-6 {
				t.Fatalf("%q stands at %v", tick.Label, a.Value(tick.At))
			}
		}
	})
}

func TestASpikeSurvivesReduction(t *testing.T) {
	m := Mark{Kind: Series}
	for i := range 100_000 {
		value := 0.0
		if i == 61_803 {
			value = 1
		}
		m.Points, m.Low, m.High = append(m.Points, Point{float64(i), value}), append(m.Low, value), append(m.High, value)
	}
	for i, sample := range m.Reduce(Over("", 0, 99_999), Over("", 0, 1), 30) {
		if (sample == 1) != (i == 19) {
			t.Errorf("sample %d is %v", i, sample)
		}
	}
}

func TestWideAndHostileTextKeepsTheLayout(t *testing.T) {
	c := New(8, 3, theme.Theme{})
	c.Text(0, 0, "身長と体重です", Plain)
	c.Text(0, 1, "a\x1b\x07\nb́c", Plain)
	c.Text(0, 2, "身長体重", Plain)
	c.Glyph(1, 2, "x", Plain)
	c.Glyph(4, 2, "y", Plain)
	if got, want := c.String(), "身長と… \nab́c     \n x長y 重"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
