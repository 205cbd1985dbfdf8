package text

import (
	"math"
	"slices"
	"testing"
)

func TestFormats(t *testing.T) {
	for _, c := range [][2]string{
		{Digits(0.20853, 6), "0.208530"}, {Digits(999999.7, 6), "1.00000e6"},
		{Digits(-9.9999996e-5, 6), "-0.000100000"},
		{Digits(222290, 2), "222290"}, {Digits(math.Inf(1), 6), "overflow"}, {Digits(math.NaN(), 6), "–"},
		{Short(1500, 4), "1500"}, {Short(1e300, 4), "1e300"}, {Within(-123456789, 6, 7), "-1.23e8"},
		{Count(-123456), "-123,456"}, {Rough(1849), "1,800"}, {Rough(6.04e8), "600 million"},
		{Percent(0.9996), "99.96%"}, {Percent(0.1225), "12%"}, {Column([]float64{1.5, -20.25}, 8)(1.5), "1.50"},
		{Names([]string{"a", "b", "c"}), "a, b and c"}, {ASCII("θ0 ← θ − α·g"), "t0 <- theta - alpha*g"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestWrap(t *testing.T) {
	got := Wrap(Keys("press [s] to go\nabcdefghij 身長体重です"), 7)
	if want := []string{Keys("press [s]"), "to go", "abcdefg", "hij", "身長体", "重です"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	got = Wrap("try --scale or -1e-6", 8)
	if want := []string{"try", "--scale", "or -1e-6"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestNamesThatBeginAlikeAreStillToldApart(t *testing.T) {
	names := []string{"measurement_1", "measurement_10", "measurement_11", "sensor_reading_left_side",
		"sensor_reading_right_side", "petal_length_mm", "petal_width_mm", "温度センサーの値甲", "温度センサーの値乙"}
	want := []string{"measure…1", "measur…10", "measur…11", "s…left_s…", "s…right_…", "petal_le…", "petal_wi…", "温度セ…甲",
		"温度セ…乙"}
	for i, name := range names {
		if got := Cut(name, 9, names...); got != want[i] {
			t.Errorf("got %q, want %q", got, want[i])
		}
		for width := range 30 {
			if got := Cut(name, width, names...); Width(got) > width || Width(name) <= width && got != name {
				t.Errorf("in %d cells, %s is %q", width, name, got)
			}
		}
	}
}
