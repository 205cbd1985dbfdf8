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

// Keys marks each [key] of a sentence. Apply it before putting any user's text in.
func Keys(s string) string {
	return bracketedKey.ReplaceAllString(s, string(KeyOn)+"$1"+string(KeyOff))
}

// Width is the number of cells that s takes.
func Width(s string) int { return ansi.StringWidthWc(s) }

// Cut shortens s to a width, and shows that it did.
func Cut(s string, width int) string { return ansi.TruncateWc(s, max(width, 0), "…") }

// Wrap breaks s into lines at spaces.
func Wrap(s string, width int) (lines []string) {
	for paragraph := range strings.SplitSeq(s, "\n") {
		line, used := "", 0
		for word := range strings.SplitSeq(paragraph, " ") {
			w := Width(word)
			if used > 0 && used+1+w > width {
				lines, line, used = append(lines, line), "", 0
			}
			if used > 0 {
				line, used = line+" ", used+1
			}
			line, used = line+word, used+w
			for used > width && width > 1 { // a word longer than the line
				head := ansi.TruncateWc(line, width, "")
				lines, line = append(lines, head), strings.TrimPrefix(line, head)
				if used = Width(line); used >= w {
					break
				}
				w = used
			}
		}
		lines = append(lines, line)
	}
	return lines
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
		"Σe", "sum e", "Xθ", "X*theta", "θ", "theta", "α", "alpha", "β", "beta", "λ", "lambda", "τ", "tau", "Σ", "sum", "√", "sqrt", "∂", "d",
		"ᵀ", "'", "²", "^2", "⁻¹", "^-1", "−", "-", "–", "-", "×", "x", " · ", " | ", "·", "*", "≈", "~", "≤", "<=",
		"←", "<-", "→", "->", "↑", "^", "↓", "v", "⇧", "shift+", "…", "~", "⋯", "~", "“", `"`, "”", `"`,
		"●", "@", "○", "o", "◆", "#", "•", "*", "▸", ">", "◂", "<", "✓", "+", "✗", "x", "╱", "/",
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
