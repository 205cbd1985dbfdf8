package surface

import (
	"errors"
	"math"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestPrecedence(t *testing.T) {
	const x, y = 3.0, 2.0
	for formula, want := range map[string]float64{
		"-x^2": -9, "(-x)^2": 9, "2^x^y": 512, "x^-y": 1.0 / 9, "-y^-y": -0.25, "x**y": 9, "x - y - 1": 0,
		"x/y/y":   0.75,
		"1 + x*y": 7, "(1 + x)*y": 8, "x*-y": -6, "--x": 3, "+x": 3, "x/y*y": 3, "2*x^2": 18, "(-y)^3": -8,
		"(y-x)^(1+1)":     1,
		"1e2*x + .5 + 2.": 302.5, "1E-1": 0.1, "X × Y − 1": 5, "cos(π) + PI": math.Pi - 1, "ln(exp(x))": 3,
		" sqrt ( abs(-2*y) )\n": 2,
		"sin(x)^2":              math.Sin(x) * math.Sin(x), "tanh(y)": math.Tanh(y), "log(x)": math.Log(x),
		"(x-3)^y": 0,
	} {
		parsed, err := parse(formula)
		if err != nil {
			t.Errorf("%s: %v", formula, err)
		} else if got := parsed.eval(number{Real: x},
			number{Real: y}).Real; !(math.Abs(got-want) <= 1e-14*math.Abs(want)) {
			t.Errorf("%s is %v, want %v", formula, got, want)
		}
	}
}

func TestErrorsPointAtTheCharacter(t *testing.T) {
	for marked, want := range map[string]string{
		"▸": "ends", "x + ▸": "ends", "(x + y▸": "needs )", "x▸)": "no (", "2▸x": "operator such as *",
		"x ▸y":  "operator",
		"x^▸^2": "number", "sin ▸x": "expected (", "1 + ▸tan(x)": `"tan"`, "▸xy": `"xy"`, "x + ▸1e999": "too large",
		"(▸)":        "number",
		"π × x − ▸θ": `"θ"`, "x + ▸\x1b": `"\x1b"`, "1▸,5": `","`, "▸nan": `"nan"`, "▸inf": `"inf"`,
		strings.Repeat("(", MaxFormula) + "▸(": "1,000 characters",
	} {
		before, after, _ := strings.Cut(marked, "▸")
		got, ok := errors.AsType[*SyntaxError](Check(before + after))
		if !ok || got.At != utf8.RuneCountInString(before) || !strings.Contains(got.Problem, want) {
			t.Errorf("%q: got %v, want %q", marked, got, want)
		}
	}
}

func FuzzFormula(f *testing.F) {
	for _, seed := range []string{"bowl", "-x^2 + sin(y)/2", "log(x)*sqrt(y)", "abs(x)^y", "1e308*x*y", "exp(exp(x))",
		"0/0", "x**(", "tanh(π·x)", "\xff"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		function, err := New(text)
		if syntax, ok := errors.AsType[*SyntaxError](err); ok &&
			(syntax.At < 0 || syntax.At > utf8.RuneCountInString(text)) {
			t.Fatalf("%v is outside the formula", err)
		} else if err != nil {
			return
		}
		start, gradient, step := function.Start[:], make([]float64, 2), make([]float64, 2)
		if height := function.Eval(start, gradient); math.IsNaN(height) {
			function.Fault(start)
			return
		}
		function.Ground(start, gradient)
		function.NewtonStep(start, gradient, step)
		if length := function.BestLength(start, gradient, gradient); !finite(length, function.Least) || length < 0 {
			t.Fatalf("the line search gives %v, and J* is %v", length, function.Least)
		}
		for _, m := range function.Minima {
			if !finite(m.X, m.Y, m.Cost) || function.Bounded && m.Cost < function.Least {
				t.Fatalf("%v is a minimum, and J* is %v", m, function.Least)
			}
		}
	})
}
