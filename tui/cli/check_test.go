package cli_test

import (
	"fmt"
	"testing"
)

func expectMatches(t *testing.T, cases map[string]string) {
	t.Helper()
	for line, want := range cases {
		if got := fmt.Sprint(asJSON(t, "check "+line)["matches"]); got != "["+want+"]" {
			t.Errorf("%s: %s, want [%s]", line, got, want)
		}
	}
}

// On line, from (1, 3) with α 0.02, the first gradient is (−10, −22.667), so a pencil gives all of these.
func TestCheckByHand(t *testing.T) {
	expectMatches(t, map[string]string{
		"line --iters 1 --theta 1.2000,3.4533":   "correct",
		"line --iters 1 --theta 1.2000,3.4453":   "sequential",
		"line --iters 1 --theta 1.4000,3.9067":   "no-half",
		"line --iters 1 --theta 1.6000,4.3600":   "no-mean",
		"line --iters 1 --theta 0.8000,2.5467":   "wrong-sign",
		"line --iters 1 --theta 1.0000,3.4533":   "no-intercept",
		"line --iters 9 --theta 1.2000,3.4533":   "other-step",
		"line --iters 1 --theta 8.2857":          "no-intercept",
		"line --iters 1 --theta 0,8.2857":        "no-intercept",
		"line --iters 1 --theta 7.0000,3.0000":   "reversed",
		"line --iters 1 --theta 17.000,5.7155":   "population-std",
		"line --iters 1 --theta 17.000,7.0000":   "scaled-units",
		"line --iters 1 --theta 2.7183,3.1416":   "",
		"line --scale none --theta 17.000,7.000": "",
	})
}

func TestCheckOnCourseFiles(t *testing.T) {
	inReference(t, "course")
	expectMatches(t, map[string]string{
		"ex1data1.txt --alpha 0.01 --iters 1500 --theta -3.6303,1.1664":           "correct",
		"ex1data1.txt --alpha 0.01 --iters 1500 --theta -3.6361,1.1670":           "sequential",
		"ex1data1.txt --alpha 0.01 --theta -3.636063475,1.166989158":              "sequential",
		"ex1data1.txt --alpha 0.01 --iters 1500 --theta -3.878137691,1.191261195": "no-half",
		"ex1data1.txt --theta -3.8958,1.1930":                                     "correct",
		"ex1data1.txt --theta -3.6303,1.1664":                                     "",
		"ex3x.dat ex3y.dat --theta [8.9598e+04;1.3921e+02;-8.7380e+03]":           "correct",
		"ex3x.dat ex3y.dat --theta 340413,110631,-6649":                           "scaled-units",
		"ex3x.dat ex3y.dat --theta 110631,-6649":                                  "no-intercept",
		"ex3x.dat ex3y.dat --theta 139.21,-8738.0,89598":                          "reversed",
	})
}

func TestCheckExplains(t *testing.T) {
	for line, want := range map[string]string{
		"line --iters 1 --theta 1.2000,3.4453":             "Compute every gradient from the old θ first",
		"line --iters 9 --theta 1.2000,3.4533":             "after 1 step with scaling none, not after 9",
		"line --iters 1 --theta 2.7183,3.1416":             "after 1 step with scaling none, has (1.2, 3.453333333)",
		"line --alpha auto --theta 2.7183,3.1416":          "Give your --alpha",
		"line --theta 3.000,7.000":                         "cannot rule out: sequential",
		"line --alpha 9 --iters 999 --theta 2.7183,3.1416": "overflows",
		"line --theta 3,7":                                 "may match by chance",
	} {
		o := run("check " + line)
		mention(t, o.out+o.err, want)
	}
}
