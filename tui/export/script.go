package export

import (
	"embed"
	"errors"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"text/template"

	"github.com/descent/descent/engine"
	"github.com/descent/descent/engine/data"
	"github.com/descent/descent/tui/text"
)

//go:embed templates
var templates embed.FS

// A Language is one that a script can be written in. Its templates are in the folder of its name.
type Language struct {
	Name, Title, Extension string

	code func(formula string) string // from a solver's Formula
	row  [2]string                   // what stands before and after a row of the table
}

// Languages lists them.
var Languages = []Language{
	{"numpy", "NumPy", ".py", toNumPy, [2]string{"    [", "],\n"}},
	{"octave", "Octave", ".m", toOctave, [2]string{"  ", "\n"}},
}

var (
	library = regexp.MustCompile(`\b(abs|arange|cos|dot|exp|eye|log|maximum|mean|minimum|pi|sign|sin|size|sqrt|sum|` +
		`tanh|tril)\b`)
	numPyWords  = strings.NewReplacer("^", "**", "*", " * ", "/", " / ", "max(", "maximum(", "min(", "minimum(")
	octaveWords = strings.NewReplacer("*", " .* ", "/", " ./ ", "^", " .^ ", "size(", "numel(", ".T", "'", "@", "*")
)

func toNumPy(formula string) string {
	return library.ReplaceAllString(numPyWords.Replace(formula), "np.$1")
}

func toOctave(formula string) string { return octaveWords.Replace(formula) }

// tableMark holds the place of the rows, which may be many, while the rest is laid out.
const tableMark = "\x00"

// Script writes a program that holds the data or the formula, takes the run's steps, and prints θ.
// Where rounding steers a network, it returns a note that says how far θ is the same. Any other such run is refused.
func (l Language) Script(w io.Writer, run *engine.Run) (note string, err error) {
	if err := CanScript(run); err != nil {
		return "", err
	}
	p := programOf(run)
	err = checkRounding(run)
	if chaos, ok := errors.AsType[ChaosError](err); ok && run.Network != nil {
		p.Chaos = &chaos
		same := "up to step " + text.Count(chaos.Sound)
		if chaos.Sound == 0 {
			same = "at the start"
		}
		note = "rounding steers this run: the script has the same θ " + same +
			", and after that a run of the same kind with other digits"
	} else if err != nil {
		return "", err
	}
	return note, l.write(w, p)
}

func (l Language) write(w io.Writer, p program) error {
	t, err := template.New("script.tmpl").Funcs(template.FuncMap{
		"ascii":   text.ASCII,
		"code":    l.code,
		"number":  text.Exact,
		"numbers": numbers,
		"wrapped": wrapped,
		"replace": strings.ReplaceAll,
		"table":   func() string { return tableMark },
		"name":    strconv.QuoteToASCII, // a user's name is only ever in a comment, with anything unusual escaped
	}).ParseFS(templates, "templates/"+l.Name+"/*")
	if err != nil {
		return err
	}
	var script strings.Builder
	if err := t.Execute(&script, p); err != nil {
		return err
	}
	head, tail, hasTable := strings.Cut(spaced(script.String()), tableMark)
	_, err = io.WriteString(w, head)
	if hasTable && err == nil {
		err = l.writeRows(w, p.Data.Train)
	}
	if err == nil {
		_, err = io.WriteString(w, tail)
	}
	return err
}

// writeRows spells the numbers out on every core, a stretch of rows at a time.
func (l Language) writeRows(w io.Writer, rows *data.Data) error {
	stretch := max(1<<18/len(rows.X), 1)
	for first := 0; first < rows.Rows(); first += stretch {
		for _, lines := range data.InShares(min(stretch, rows.Rows()-first), 64, func(from, to int) []byte {
			lines := make([]byte, 0, 12*(to-from)*(len(rows.X)+1))
			for i := first + from; i < first+to; i++ {
				lines = append(lines, l.row[0]...)
				for _, column := range rows.X {
					lines = append(strconv.AppendFloat(lines, column[i], 'g', -1, 64), ", "...)
				}
				lines = append(strconv.AppendFloat(lines, rows.Y[i], 'g', -1, 64), l.row[1]...)
			}
			return lines
		}) {
			if _, err := w.Write(lines); err != nil {
				return err
			}
		}
	}
	return nil
}

var (
	gaps       = regexp.MustCompile(`\n{3,}`)
	definition = regexp.MustCompile(`(?m)^def .*\n( .*\n)+`)
)

// spaced leaves one empty line between paragraphs, and two around a Python function.
func spaced(script string) string {
	script = gaps.ReplaceAllString(strings.TrimSpace(script)+"\n", "\n\n")
	return gaps.ReplaceAllString(definition.ReplaceAllString(script, "\n\n$0\n\n"), "\n\n\n")
}

func numbers(xs []float64) string { return text.List(xs, text.Exact, ", ") }

// wrapped lists numbers, a few to a line.
func wrapped(xs []float64, comma, newline string) string {
	perLine := 4
	if !slices.ContainsFunc(xs, func(x float64) bool { return len(text.Exact(x)) > 3 }) {
		perLine = 20
	}
	line := func(some []float64) string { return text.List(some, text.Exact, comma) }
	return text.List(slices.Collect(slices.Chunk(xs, perLine)), line, newline)
}
