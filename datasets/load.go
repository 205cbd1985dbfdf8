package datasets

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"

	"github.com/descent/descent/datasets/xls"
)

// Options settle what a file leaves open. The zero value suits most files.
type Options struct {
	Sheet    string    // a workbook's sheet, by name or by number from 1
	Encoding string    // of a text file without a byte-order mark, if not UTF-8
	Decimal  string    // the decimal mark: "." or "point", "," or "comma"
	Stdin    io.Reader // what the path "-" reads

	// Progress, if set, is called from another goroutine, one call at a time.
	// The total is 0 while it is unknown.
	Progress func(done, total int64)
}

// Load reads a table from one file, or from two that hold the inputs and the
// targets. The path "-" is o.Stdin. Load returns as soon as ctx is done, with
// its error.
func Load(ctx context.Context, paths []string, o Options) (*Table, error) {
	l, err := newLoader(ctx, paths, o)
	if err != nil {
		return nil, err
	}
	// A read from a stalled pipe cannot be interrupted, only left behind.
	var table *Table
	done := make(chan error, 1)
	go func() {
		done <- contain(func() (err error) {
			table, err = l.load(paths)
			return err
		})
	}()
	select {
	case <-ctx.Done():
	case err = <-done:
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return table, err
}

// contain turns a panic into an error. Nobody else could recover it on one of
// our goroutines, and the workbook libraries do panic on some damaged files.
func contain(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("cannot read the file, which may be damaged: %s", Clean(fmt.Sprint(cause)))
		}
	}()
	return work()
}

// loader is the checked options of one call to Load.
type loader struct {
	Options
	ctx       context.Context
	encoding  encoding.Encoding
	mark      byte // the decimal mark, or undecided
	blockSize int  // how many bytes of text are parsed at a time
}

func newLoader(ctx context.Context, paths []string, o Options) (*loader, error) {
	l := &loader{Options: o, ctx: ctx, encoding: encoding.Nop, blockSize: 256 << 10}
	switch {
	case len(paths) != 1 && len(paths) != 2:
		return nil, optionErrorf("give one file, or two with the inputs and the targets, not %d", len(paths))
	case slices.Equal(paths, []string{"-", "-"}):
		return nil, optionErrorf("only one of the two files can be standard input")
	}
	switch strings.ToLower(o.Decimal) {
	case "":
	case ".", "point":
		l.mark = '.'
	case ",", "comma":
		l.mark = ','
	default:
		return nil, optionErrorf("--decimal is point or comma, not %s", quote(o.Decimal))
	}
	if o.Encoding != "" {
		var err error
		if l.encoding, err = htmlindex.Get(o.Encoding); err != nil {
			return nil, optionErrorf("unknown --encoding %s; try utf-8, utf-16le, windows-1252, gbk or shift_jis", quote(o.Encoding))
		}
	}
	return l, nil
}

func (l *loader) load(paths []string) (*Table, error) {
	var files []*draft
	for _, path := range paths {
		name := Clean(filepath.Base(path))
		if path == "-" {
			name = "stdin"
		}
		d, err := l.readFile(path)
		if err != nil {
			return nil, locate(name, err)
		}
		d.finish(name)
		files = append(files, d)
	}
	if len(files) == 2 {
		return join(files[0], files[1])
	}
	return files[0].table(), nil
}

// readFile lets the first bytes decide the format, whatever the extension.
func (l *loader) readFile(path string) (*draft, error) {
	content, release, err := l.open(path)
	if err != nil {
		return nil, err
	}
	defer release()

	magic := make([]byte, 8)
	n, err := content.ReadAt(magic, 0)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	switch magic = magic[:n]; {
	case bytes.HasPrefix(magic, []byte("PK\x03\x04")):
		return l.readWorkbook(content, openXLSX)
	case xls.HasSignature(magic):
		return l.readWorkbook(content, openXLS)
	case l.Sheet != "":
		return nil, errors.New("--sheet is for workbooks, and this is a text file")
	}
	return l.readText(content, unknown)
}

// report passes on the progress, and says whether to stop.
func (l *loader) report(done, total int64) error {
	if l.Progress != nil && l.ctx.Err() == nil {
		l.Progress(done, total)
	}
	return l.ctx.Err()
}
