package surface

import (
	"math"

	"gonum.org/v1/gonum/num/hyperdual"
)

// number carries a value with its first and second derivatives, which are therefore exact.
type number = hyperdual.Number

// A node is one operation of a formula: a number, "x", "y", an operator, or a function's name.
type node struct {
	op          string
	value       float64
	left, right *node
	call        func(number) number
}

// calls are the functions that a formula may use.
var calls = map[string]func(number) number{
	"cos": hyperdual.Cos,
	"exp": hyperdual.Exp,
	"log": hyperdual.Log,
	// gonum's Sin, Tanh and Sqrt lose derivatives at or near zero, where runs often start or end.
	"sin": func(u number) number {
		sin, cos := math.Sincos(u.Real)
		return chain(u, sin, cos, -sin)
	},
	"tanh": func(u number) number {
		tanh, cosh := math.Tanh(u.Real), math.Cosh(u.Real)
		return chain(u, tanh, 1/(cosh*cosh), -2*tanh/(cosh*cosh))
	},
	"sqrt": func(u number) number { return raise(u, 0.5) },
	"abs": func(u number) number {
		if u.Real == 0 {
			return number{} // the usual choice of slope at the kink
		}
		return hyperdual.Abs(u)
	},
}

// chain is the chain rule: f(u), given f and its two derivatives at u's value.
func chain(u number, f, slope, bend float64) number {
	return number{Real: f, E1mag: slope * u.E1mag, E2mag: slope * u.E2mag,
		E1E2mag: slope*u.E1E2mag + bend*u.E1mag*u.E2mag}
}

// raise is u to a constant power.
func raise(u number, p float64) number {
	switch p {
	case 0:
		return number{Real: 1}
	case 1:
		return u
	case 2:
		return hyperdual.Mul(u, u)
	}
	return chain(u, math.Pow(u.Real, p), p*math.Pow(u.Real, p-1), p*(p-1)*math.Pow(u.Real, p-2))
}

func (n *node) eval(x, y number) number {
	switch {
	case n.op == "x":
		return x
	case n.op == "y":
		return y
	case n.left == nil:
		return number{Real: n.value}
	case n.call != nil:
		return n.call(n.left.eval(x, y))
	}
	a, b := n.left.eval(x, y), n.right.eval(x, y)
	switch {
	case n.op == "+":
		return hyperdual.Add(a, b)
	case n.op == "-":
		return hyperdual.Sub(a, b)
	case n.op == "*":
		return hyperdual.Mul(a, b)
	case n.op == "/":
		return hyperdual.Mul(a, hyperdual.Inv(b))
	case n.right.constant():
		return raise(a, b.Real)
	}
	return hyperdual.Pow(a, b)
}

func (n *node) constant() bool { return n.op == "" }

// folded replaces an operation on constants with its value.
func (n *node) folded() *node {
	if n.left.constant() && (n.right == nil || n.right.constant()) {
		return &node{value: n.eval(number{}, number{}).Real}
	}
	return n
}

// size counts the operations.
func (n *node) size() int {
	if n == nil {
		return 0
	}
	return 1 + n.left.size() + n.right.size()
}

// fault explains the first operation that has no value or no slope at a point.
// It is empty if there is none, or if a number has merely grown too large.
func (n *node) fault(x, y number) string {
	if n == nil || n.left == nil {
		return ""
	}
	for _, operand := range []*node{n.left, n.right} {
		if fault := operand.fault(x, y); fault != "" {
			return fault
		}
	}
	result, a := n.eval(x, y), n.left.eval(x, y).Real
	switch {
	case finite(result.Real, result.E1mag, result.E2mag) || !finite(a):
		return ""
	case n.op == "log" && a <= 0:
		return "log needs a number above zero"
	case n.op == "sqrt" && a < 0:
		return "sqrt needs a number that is not negative"
	case n.op == "sqrt" && a == 0:
		return "sqrt has no slope at zero"
	case n.op == "/" && n.right.eval(x, y).Real == 0:
		return "it divides by zero"
	case n.op == "^" && a <= 0 &&
		!(n.right.constant() && n.right.value > 0 && n.right.value == math.Trunc(n.right.value)) && a > -1e30:
		return "this power needs a base above zero"
	}
	return ""
}

func finite(values ...float64) bool {
	for _, v := range values {
		if math.IsNaN(v) || math.IsInf(v, 0) {
			return false
		}
	}
	return true
}
