package surface

import (
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

func function(t *testing.T, text string) *Function {
	t.Helper()
	f, err := New(text)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return f
}

// hessian puts the bends together again.
func hessian(bends [2]Bend) *mat.SymDense {
	h := mat.NewSymDense(2, nil)
	for _, b := range bends {
		h.SymRankOne(h, b.Curvature, mat.NewVecDense(2, b.Axis[:]))
	}
	return h
}

func TestDerivativesAgainstFiniteDifferences(t *testing.T) {
	formulas := []string{"x*y^3", "(x+3)/(y+3)", "(x+3)^y", "2^(x*y)", "(x+3)^-1.5*y", "x^1*y^0", "x^4 + y^3",
		"sqrt(x*y + 4)", "log(x*y + 4)", "abs(x*y - 4)"}
	for name := range calls {
		formulas = append(formulas, name+"(x^2/4 + y/2 + 2)")
	}
	for _, name := range []string{"sin", "cos", "tanh", "exp"} { // these are smooth at zero too
		formulas = append(formulas, name+"(x*y + x)")
	}
	for _, p := range Presets {
		formulas = append(formulas, p.Name)
	}
	for _, formula := range formulas {
		f := function(t, formula)
		value := func(theta []float64) float64 { return f.Value(theta[0], theta[1]) }
		for _, theta := range [][]float64{{0, 0}, {1e-20, 0}, {0, 1}, {-2, 0}, {-2, 0.5}, {0.7, -1.3},
			{-1.1, -0.4}, {1, 1}} {
			gradient, want := make([]float64, 2), mat.NewSymDense(2, nil)
			f.Eval(theta, gradient)
			if want := fd.Gradient(nil, value, theta, &fd.Settings{Formula: fd.Central}); !floats.EqualApprox(gradient,
				want, 1e-7) {
				t.Errorf("%s at %v: the gradient is %v, want %v", formula, theta, gradient, want)
			}
			fd.Hessian(want, value, theta, &fd.Settings{Formula: fd.Central, Step: 1e-4})
			if got := hessian(f.Bends(theta)); !mat.EqualApprox(got, want, 1e-5) {
				t.Errorf("%s at %v: the Hessian is %v, want %v", formula, theta, got.RawSymmetric().Data,
					want.RawSymmetric().Data)
			}
		}
	}
}

func TestGround(t *testing.T) {
	for _, c := range []struct {
		formula string
		x, y    float64
		want    Ground
	}{
		{"bowl", 0.01, 0, Valley}, {"bowl", 1, 1, Slope}, {"saddle", 0.01, 0.001, Saddle},
		{"plateau", -2.1, 1.4, Plateau}, {"plateau", 0, 0, Valley},
		{"himmelblau", -0.2708, -0.923, Hilltop}, {"himmelblau", 0.0867, 2.8843, Saddle}, {"rosenbrock", 1, 1, Valley},
		{"x^4 + y^4", 0, 0, Valley}, {"x^3 + y^2", 0, 0, Saddle}, {"x*y", 0, 0, Saddle}, {"5", 0, 0, Plateau},
		{"abs(x) + abs(y)", 0, 0, Valley},
		{"x + y", 0, 0, Slope}, {"(x - y)^2", 1, 1, Valley}, {"x^2 + y^2 + 1e6", 0, 0, Valley},
	} {
		f, theta, gradient := function(t, c.formula), []float64{c.x, c.y}, make([]float64, 2)
		f.Eval(theta, gradient)
		if f.Ground(theta, gradient) != c.want {
			t.Errorf("%s at %v: ground %d, want %d", c.formula, theta, f.Ground(theta, gradient), c.want)
		}
		if f.Arrived(theta, gradient, 0, false) != (c.want == Valley && floats.Norm(gradient, 2) == 0) {
			t.Errorf("%s at %v: Arrived is %v", c.formula, theta, f.Arrived(theta, gradient, 0, false))
		}
	}
}

func TestMinima(t *testing.T) {
	four := [][]float64{{3, 2}, {-2.805118087, 3.131312518}, {-3.779310253, -3.283185991}, {3.58442834, -1.848126527}}
	for _, c := range []struct {
		formula string
		want    [][]float64
		bounded bool
	}{
		{"himmelblau", four, true}, {"(x^2+y-11)^2 + (x+y^2-7)^2", four, true},
		{"rosenbrock", [][]float64{{1, 1}}, true},
		{"(1-x)^2 + 100*(y-x^2)^2", [][]float64{{1, 1}}, true}, {"x - log(x) + y^2", [][]float64{{1, 0}}, true},
		{"saddle", nil, false}, {"x + y", nil, false}, {"x^3 - 3*x + y^2", [][]float64{{1, 0}}, false},
	} {
		f := function(t, c.formula)
		missing := slices.ContainsFunc(c.want, func(theta []float64) bool {
			i := f.MinimumNear(theta)
			return i < 0 || math.Hypot(f.Minima[i].X-theta[0], f.Minima[i].Y-theta[1]) > 1e-8
		})
		if missing || len(f.Minima) != len(c.want) || f.Bounded != c.bounded {
			t.Errorf("%s: minima %v, bounded %v", c.formula, f.Minima, f.Bounded)
		}
	}
}

func TestLeavingTheDomainHasAReason(t *testing.T) {
	for formula, want := range map[string]string{
		"log(x)": "log needs", "sqrt(x)": "not negative", "sqrt(x + 1)": "no slope", "1/(x + 1)": "divides by zero",
		"x^0.5": "base", "x^y": "base",
	} {
		f, theta := function(t, formula), []float64{-1, 0.5}
		if !math.IsNaN(f.Eval(theta, make([]float64, 2))) || !strings.Contains(f.Fault(theta), want) {
			t.Errorf("%s: the fault is %q, want %q", formula, f.Fault(theta), want)
		}
		if !finite(f.Eval(f.Start[:], make([]float64, 2))) {
			t.Errorf("%s starts outside its domain, at %v", formula, f.Start)
		}
	}
	if _, err := New("log(-1 - x^2)"); err == nil {
		t.Error("a formula with no value anywhere was accepted")
	}
}

func TestTheLeastValueIsFoundOrNotClaimed(t *testing.T) {
	for formula, want := range map[string][]float64{
		"(x-10)^2+y^2": {10, 0, 0}, "(x+3000)^2+(y-40)^2+7": {-3000, 40, 7}, "abs(x-1)+y^2": {1, 0, 0},
		"abs(x-30)+2*abs(y+1)": {30, -1, 0}, "(x-30)^2+100*(y-x)^2": {30, 30, 0},
		"x^2*(x-7)^2-x+y^2": {7.010159799, 0, -7.005087249}, "(y-x^2)*(y-2*x^2)": nil, "tanh(x)+y^2": nil,
		"x^2+y^2-0.001*x^3": nil, "x*sin(x)+y^2": nil, "x^2-y^2": nil, "exp(x)+y^2": nil, "x+y": nil,
	} {
		f, err := New(formula)
		if err != nil || f.Bounded != (want != nil) {
			t.Fatalf("%s: bounded is %v: %v", formula, f.Bounded, err)
		}
		if f.Bounded &&
			math.Abs(f.Minima[0].X-want[0])+math.Abs(f.Minima[0].Y-want[1])+math.Abs(f.Least-want[2]) > 1e-7 {
			t.Errorf("%s: the least is %v, want %v", formula, f.Minima[0], want)
		}
	}
}

func TestAFlatTailIsNeitherMinimumNorSaddle(t *testing.T) {
	for formula, x := range map[string]float64{
		"tanh(x)+y^2": 14.71, "exp(x)+y^2": -27, "exp(-x)+y^2": 900, "log(1+exp(-x))+y^2": 50, "log(x)+y^2": 1e6,
	} {
		f, err := New(formula)
		if err != nil {
			t.Fatal(err)
		}
		theta, g := []float64{x, 0}, make([]float64, 2)
		f.Eval(theta, g)
		if ground := f.Ground(theta, g); f.Arrived(theta, g, 0, false) || ground == Valley || ground == Saddle {
			t.Errorf("%s at %v: the ground is %v", formula, x, f.Ground(theta, g))
		}
	}
}
