package workbook

import "testing"

func TestDateFormats(t *testing.T) {
	for code, want := range map[string]bool{
		"yyyy-mm-dd": true, "[$-409]d-mmm;@": true, "[h]:mm:ss.0": true, `m"月"`: true, `0"年"`: false,
		"General": false, "0.00E+00": false, `0.0 "days"`: false, "[Red]0": false, `#,##0\ \k\m`: false, "@": false,
	} {
		styles := Styles{Formats: []int{14, 15, 2}}
		styles.Define(14, code)
		if styles.ShowsDate(0) != want || !styles.ShowsDate(1) || styles.ShowsDate(2) {
			t.Errorf("%s: want %v", code, want)
		}
	}
}

func TestDates(t *testing.T) {
	for days, want := range map[float64]string{
		1: "1900-01-01", 59: "1900-02-28", 61: "1900-03-01", 45322.75: "2024-01-31 18:00:00", 0.5: "12:00:00",
		2958465: "9999-12-31", -1: "#NUM!", 1e300: "#NUM!",
	} {
		if got := string(new(Styles).Date(days)); got != want {
			t.Errorf("%v: got %s, want %s", days, got, want)
		}
	}
	if got := string((&Styles{From1904: true}).Date(1)); got != "1904-01-02" {
		t.Errorf("got %s", got)
	}
}
