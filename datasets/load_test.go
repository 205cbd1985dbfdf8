package datasets

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"testing"

	"github.com/descent/descent/datasets/grid"
	"github.com/descent/descent/datasets/text"
)

func TestOptions(t *testing.T) {
	for _, c := range []struct {
		text string
		o    Options
		want string
	}{
		{"x;y\n1.500;2\n3.250;4\n", Options{Decimal: "comma"}, "x=1500,3250 y=2,4"},
		{"x;y\n1.500;2\n3.250;4\n", Options{Decimal: "."}, "x=1.5,3.25 y=2,4"},
		{"x,y\n1,2\n\"3,250\",4\n", Options{Decimal: ","}, "x=1,3.25 y=2,4"},
		{"1,5\n2,25\n", Options{Decimal: ","}, "y=1.5,2.25"},
		{"\xC9\xED\xB8\xDF,y\n1,2\n", Options{Encoding: "GBK"}, "身高=1 y=2"},
		{"x,y\n\xA35,\x962\n", Options{Encoding: "windows-1252"}, "x=5 y=-2"},
		{"\xFE\xFF\x001\x00\t\x002", Options{Encoding: "gbk"}, "x1=1 y=2"},
	} {
		if table, err := loadText(t, c.text, c.o); err != nil || show(table) != c.want {
			t.Errorf("%q: got %s, want %s", c.text, outcome(table, err), c.want)
		}
	}
}

func TestWhoIsAtFault(t *testing.T) {
	for _, o := range []Options{
		{Decimal: ";"}, {Encoding: "morse"}, {Header: "1"}, {Summaries: "all"}, {Dates: "dym"},
	} {
		if _, err := loadText(t, "1,2", o); !errors.As(err, new(*OptionError)) {
			t.Errorf("%+v: got %v", o, err)
		}
	}
	_, err := Load(t.Context(), []string{"no\x1bfile"}, Options{})
	if !errors.Is(err, fs.ErrNotExist) || errors.As(err, new(*OptionError)) || err.Error() != Clean(err.Error()) {
		t.Errorf("got %q", err)
	}
}

func TestTwoFiles(t *testing.T) {
	for _, c := range [][3]string{
		{"1 2\n3 5\n", "7\n8\n", "x1=[1 3] x2=[2 5] y=[7 8]"},
		{"age\n1\n2\n3\n", "# m\n# by hand\nsize\n7\nNA\n9\n",
			`age=[1 3] size=[7 9] | b: passed over 2 lines above the table` +
				` | dropped 1 of 3 rows for a missing value in "size"`},
		{"1\n2\n", "7\n", "error: a has 2 rows, but b has 1"},
		{"1\n2\n", "7\nz\n", `error: b: line 2, column 1 ("y"): "z" is not a number`},
		{"1\n2\n", "7,5\n8,5\n", "give --decimal comma"},
		{"1\n\n3\n4\n", "7\n8\n\n9\n", "empty lines in different places"},
	} {
		got := outcome(Load(t.Context(), []string{writeFile(t, "a", c[0]), writeFile(t, "b", c[1])}, Options{}))
		if !strings.Contains(got, c[2]) {
			t.Errorf("got  %s\nwant %s", got, c[2])
		}
	}
}

func TestLongTexts(t *testing.T) {
	whole := "x;y\n" + strings.Repeat("1;2\n3;4\n", 1000)
	for tail, want := range map[string]string{
		"5,5;6\n":        "1 3 5.5] y=",
		"5,500;6\n":      `line 2002: "5,500" could have`,
		"\n5;z\n":        `line 2003, column 2`,
		"5;6;7\n":        "line 2002: 3 fields",
		"5;\"6\n7;8\n\n": "line 2002: a quote opens",
	} {
		if got := outcome(loadInBlocks(t, whole+tail, 50)); !strings.Contains(got, want) {
			t.Errorf("%q: got …%s, want %s", tail, got[max(0, len(got)-100):], want)
		}
	}
}

// repeating reads as its text over and over, without taking the memory.
type repeating string

func (r repeating) ReadAt(p []byte, offset int64) (n int, err error) {
	for n < len(p) {
		n += copy(p[n:], r[(offset+int64(n))%int64(len(r)):])
	}
	return n, nil
}

func TestLimits(t *testing.T) {
	rows := strings.Repeat("1,2\n", 1000)
	for _, c := range []struct {
		text  string
		size  int64
		limit string
	}{
		{rows, 4 * (grid.MaxRows + 1), "20,000,000 rows"},
		{strings.Repeat("1,", grid.MaxColumns) + "1\n", 1 << 30, "10,000 columns"},
		{strings.Repeat("1", 1000), 1 << 30, "4 MiB"},
		{rows + strings.Repeat("a", text.MaxLineBytes+1) + "\n", 1 << 23, "line 1001: past the limit of 4 MiB"},
		{rows + `1,"` + strings.Repeat(rows, 1200), 1 << 23, "4 MiB"},
	} {
		l := must(newLoader(t.Context(), Options{}))
		_, err := l.parse(textFile, io.NewSectionReader(repeating(c.text), 0, c.size))
		if !strings.Contains(fmt.Sprint(err), c.limit) {
			t.Errorf("got %v, want the limit of %s", err, c.limit)
		}
	}
}

func TestLongPipeReportsProgress(t *testing.T) {
	text := strings.Repeat("1,2,"+strings.Repeat("a", 1000)+"\n", 17_000)
	var done, total int64
	table := must(loadText(t, text, Options{Progress: func(d, t int64) { done, total = d, t }}))
	if table.Rows != 17_000 || done != total || total != int64(len(text)) {
		t.Errorf("%d rows, and progress ended at %d of %d", table.Rows, done, total)
	}
}

func TestCancelLeavesAStalledPipe(t *testing.T) {
	pipe, writer := io.Pipe()
	t.Cleanup(func() { _ = writer.Close() })
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		_, _ = io.WriteString(writer, "1,2\n")
		cancel()
	}()
	if _, err := Load(ctx, []string{"-"}, Options{Stdin: pipe}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
