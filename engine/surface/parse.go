package surface

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// MaxFormula is the length of the longest formula, in characters.
const MaxFormula = 1000

// A SyntaxError points at the character where a formula went wrong.
type SyntaxError struct {
	At      int // counted in characters, from 0
	Problem string
}

func (e *SyntaxError) Error() string { return fmt.Sprintf("at character %d: %s", e.At+1, e.Problem) }

var (
	tokenPattern = regexp.MustCompile(`^(?s:(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?|[a-zA-Z]+|\*\*|.)`)
	// Other spellings, as typed in Python or pasted from a book.
	spellings = map[string]string{"**": "^", "−": "-", "·": "*", "×": "*", "π": "pi", "ln": "log"}
)

// parser reads this grammar, in which −x^2 is −(x²) and 2^3^2 is 2⁹:
//
//	sum     = product {("+" | "-") product}
//	product = signed {("*" | "/") signed}
//	signed  = ("+" | "-") signed | atom ["^" signed]
//	atom    = number | "x" | "y" | "pi" | [function] "(" sum ")"
//
// After an error the tokens run out, so every rule returns without further checks.
type parser struct {
	text, rest string
	token      string // empty at the end
	at         int
	err        *SyntaxError
}

// Check returns the *SyntaxError of a formula, or nil.
func Check(text string) error {
	_, err := parse(text)
	return err
}

func parse(text string) (*node, error) {
	if utf8.RuneCountInString(text) > MaxFormula {
		return nil, &SyntaxError{MaxFormula, "a formula can have at most 1,000 characters"}
	}
	p := &parser{text: text, rest: text}
	p.next()
	formula := p.sum()
	if p.token == ")" {
		p.fail("this ) has no ( before it")
	} else if p.token != "" {
		p.unexpected("an operator such as *")
	}
	if p.err != nil {
		return nil, p.err
	}
	return formula, nil
}

// next moves on, and returns the token that it leaves.
func (p *parser) next() string {
	last := p.token
	p.rest = strings.TrimLeftFunc(p.rest, unicode.IsSpace)
	p.at = utf8.RuneCountInString(p.text[:len(p.text)-len(p.rest)])
	token := tokenPattern.FindString(p.rest)
	p.token, p.rest = strings.ToLower(token), p.rest[len(token):]
	if usual, ok := spellings[p.token]; ok {
		p.token = usual
	}
	return last
}

func (p *parser) fail(problem string) *node {
	if p.err == nil {
		p.err = &SyntaxError{p.at, problem}
	}
	p.token, p.rest = "", ""
	return &node{}
}

func (p *parser) unexpected(wanted string) *node {
	if p.token == "" {
		return p.fail("the formula ends where it needs " + wanted)
	}
	return p.fail(fmt.Sprintf("expected %s, not %q", wanted, p.token))
}

func (p *parser) sum() *node     { return p.chain(p.product, "+", "-") }
func (p *parser) product() *node { return p.chain(p.signed, "*", "/") }

func (p *parser) chain(operand func() *node, operators ...string) *node {
	left := operand()
	for slices.Contains(operators, p.token) {
		left = binary(p.next(), left, operand())
	}
	return left
}

func binary(op string, left, right *node) *node {
	return (&node{op: op, left: left, right: right}).folded()
}

func (p *parser) signed() *node {
	if p.token == "+" || p.token == "-" {
		return binary(p.next(), &node{}, p.signed())
	}
	base := p.atom()
	if p.token == "^" {
		return binary(p.next(), base, p.signed())
	}
	return base
}

func (p *parser) atom() *node {
	switch first, _ := utf8.DecodeRuneInString(p.token); {
	case p.token == "x" || p.token == "y":
		return &node{op: p.next()}
	case p.token == "pi":
		p.next()
		return &node{value: math.Pi}
	case p.token == "(":
		return p.bracketed()
	case calls[p.token] != nil:
		name := p.next()
		return (&node{op: name, call: calls[name], left: p.bracketed()}).folded()
	case unicode.IsLetter(first):
		return p.fail(fmt.Sprintf("%q is not x, y, pi, sin, cos, tanh, exp, log, sqrt or abs", p.token))
	}
	value, err := strconv.ParseFloat(p.token, 64)
	if math.IsInf(value, 0) {
		return p.fail("this number is too large")
	} else if err != nil {
		return p.unexpected("a number, x or y")
	}
	p.next()
	return &node{value: value}
}

func (p *parser) bracketed() *node {
	if p.token != "(" {
		return p.unexpected("(")
	}
	p.next()
	inside := p.sum()
	if p.token != ")" {
		return p.unexpected(")")
	}
	p.next()
	return inside
}
