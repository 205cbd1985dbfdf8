package text

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// KeyOn and KeyOff enclose the name of a key in a sentence. They are control characters,
// which text from a file never has.
const (
	KeyOn  = '\x0e'
	KeyOff = '\x0f'
)

var bracketedKey = regexp.MustCompile(`\[(\S[^\s\]]*)\]`)

// Key marks the name of a key.
func Key(name string) string { return string(KeyOn) + name + string(KeyOff) }

// Keys marks each [key] of a sentence. Apply it before putting any user's text in.
func Keys(s string) string { return bracketedKey.ReplaceAllString(s, Key("$1")) }

// Width is the number of cells that s takes.
func Width(s string) int { return ansi.StringWidthWc(s) }

// Numerals are the digits.
const Numerals = "0123456789"

// Cut shortens s to a width, and shows that it did. Among other names that begin alike, it keeps the part that
// tells s from them: measure…12.
func Cut(s string, width int, among ...string) string {
	cut := ansi.TruncateWc(s, max(width, 0), "…")
	if cut == s || width < 3 {
		return cut
	}
	shared := len(s)
	for _, other := range among {
		if other != s && strings.HasPrefix(other, strings.TrimSuffix(cut, "…")) {
			shared = min(shared, len(strings.TrimRight(sharedStart(s, other), Numerals)))
		}
	}
	own := Cut(s[shared:], width-2)
	if own == "" || shared == 0 {
		return cut
	}
	return Cut(s[:shared], width-Width(own)) + own
}

func sharedStart(s, other string) string {
	for i, r := range s {
		if !strings.HasPrefix(other[min(i, len(other)):], string(r)) {
			return s[:i]
		}
	}
	return s
}

// The library would count a key's marks as letters, and break --scale or 1e-6 at the hyphen.
// So it sees the marks as styles, and the hyphen as a code point that no text may hold.
var (
	disguise = strings.NewReplacer(string(KeyOn), "\x1b[1m", string(KeyOff), "\x1b[22m", "-", "\ufdd0")
	reveal   = strings.NewReplacer("\x1b[1m", string(KeyOn), "\x1b[22m", string(KeyOff), "\ufdd0", "-")
)

// Wrap breaks s into lines at spaces.
func Wrap(s string, width int) []string {
	return strings.Split(reveal.Replace(ansi.WrapWc(disguise.Replace(s), width, "")), "\n")
}

// Names joins up to three names in words, and counts any more.
func Names(names []string) string {
	switch n := len(names); {
	case n > 3:
		return strings.Join(names[:2], ", ") + " and " + strconv.Itoa(n-2) + " more"
	case n > 1:
		return strings.Join(names[:n-1], ", ") + " and " + names[n-1]
	}
	return strings.Join(names, "")
}

var (
	numberedTheta = regexp.MustCompile(`θ([0-9j])`)
	spelled       = strings.NewReplacer(
		"Σe", "sum e", "Xθ", "X*theta", "θ", "theta", "α", "alpha", "β", "beta", "λ", "lambda", "τ", "tau",
		"Σ", "sum", "′", "'", "ε", "eps", "√", "sqrt", "∂", "d", "ᵀ", "'", "²", "^2", "⁻¹", "^-1", "−", "-", "–",
		"-", "×", "x",
		" · ", " | ", "·", "*", "≈", "~", "≤", "<=",
		"←", "<-", "→", "->", "↑", "^", "↓", "v", "⇧", "shift+", "…", "~", "⋯", "~", "“", `"`, "”", `"`,
		"●", "@", "○", "o", "◆", "#", "△", "^", "□", "=", "δ", "delta", "±", "+-", "•", "*", "▸", ">", "◂", "<",
		"‹", "<", "›", ">", "✓", "+", "✗", "x", "╱", "/", "∫", "S",
		"─", "-", "━", "=", "╌", "-", "│", "|", "╭", "+", "╮", "+", "╰", "+", "╯", "+", "├", "+", "┤", "+",
		"⎡", "[", "⎢", "[", "⎣", "[", "⎤", "]", "⎥", "]", "⎦", "]",
	)
)

// ASCII spells out the program's own symbols. Other text is left as it is.
func ASCII(s string) string {
	if strings.Contains(s, "θ") {
		s = numberedTheta.ReplaceAllString(s, "t$1")
	}
	return spelled.Replace(s)
}
