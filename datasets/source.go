package datasets

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/descent/descent/datasets/grid"
	"github.com/descent/descent/datasets/message"
	"github.com/descent/descent/datasets/text"
)

// headSize is how much of a file may decide its format.
const headSize = 64 << 10

// read reads one file in whatever format it has.
func (l *loader) read(path string) (*grid.Grid, error) {
	source := cmp.Or(l.Stdin, io.Reader(os.Stdin))
	var content *io.SectionReader // it has a size, so the limits can be checked before the memory is spent
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		source = file
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() && info.Size() > 0 {
			content = io.NewSectionReader(file, 0, info.Size())
		}
	}
	stream := bufio.NewReaderSize(source, headSize)
	if magic, _ := stream.Peek(2); string(magic) == "\x1F\x8B" {
		unpacked, err := gzip.NewReader(stream)
		if err != nil {
			return nil, errDamagedGzip
		}
		stream, content = bufio.NewReaderSize(gzipReader{unpacked}, headSize), nil
	}
	head, err := stream.Peek(headSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}

	f, err := l.detect(head)
	if err != nil {
		return nil, err
	} else if l.Sheet != "" && !f.hasSheets() {
		return nil, fmt.Errorf("--sheet is for workbooks, and this is %s", f.name)
	}
	if content == nil {
		var release func()
		content, release, err = spool(&watchedReader{Reader: stream, format: f, report: l.text.Report})
		if err != nil {
			return nil, err
		}
		defer release()
	}
	if content.Size() > f.limit {
		return nil, f.tooLarge()
	}
	g, err := l.parse(f, content)
	if err == nil && l.Header != "" && f != textFile && !f.hasSheets() {
		g.Notef("--header has no effect on %s", f.name)
	}
	return g, err
}

var errDamagedGzip = errors.New("the gzip file is damaged or cut short; fetch or pack it again")

// gzipReader words the errors of a damaged archive.
type gzipReader struct{ io.Reader }

func (g gzipReader) Read(p []byte) (int, error) {
	n, err := g.Reader.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = errDamagedGzip
	}
	return n, err
}

// spool keeps what can be read only once: in memory, or in a temporary file if it is much.
func spool(stream io.Reader) (content *io.SectionReader, release func(), err error) {
	const inMemory = 16 << 20
	start, err := io.ReadAll(io.LimitReader(stream, inMemory))
	if err != nil || len(start) < inMemory {
		return io.NewSectionReader(bytes.NewReader(start), 0, int64(len(start))), func() {}, err
	}

	file, err := os.CreateTemp("", "descent-*")
	if err != nil {
		return nil, nil, fmt.Errorf("no room to hold the data while it is read: %s", Clean(err.Error()))
	}
	_ = os.Remove(file.Name()) // where the system allows it now, not even a kill leaves the file behind
	release = func() { _, _ = file.Close(), os.Remove(file.Name()) }
	size, err := io.Copy(file, io.MultiReader(bytes.NewReader(start), stream))
	if err != nil {
		release()
		return nil, nil, err
	}
	return io.NewSectionReader(file, 0, size), release, nil
}

// watchedReader reports its progress through a stream that may never end, and stops when cancelled or at a limit.
type watchedReader struct {
	io.Reader
	format       format
	report       func(done, total int64) error
	done         int64
	lines        int
	sinceLineEnd int // bytes, give or take one read
}

func (w *watchedReader) Read(p []byte) (int, error) {
	n, err := w.Reader.Read(p)
	w.done += int64(n)
	w.sinceLineEnd += n
	if ends := text.CountLines(p[:n]); ends > 0 || w.format != textFile {
		w.lines, w.sinceLineEnd = w.lines+ends, 0
	}
	switch {
	case w.done > w.format.limit:
		return n, w.format.tooLarge()
	case w.format == textFile && w.lines > grid.MaxRows+text.MaxLinesAbove:
		return n, grid.ErrTooManyRows
	case w.sinceLineEnd > 2*text.MaxLineBytes: // twice, for UTF-16
		return n, message.AtLine(w.lines+1, "past the limit of 4 MiB in a line")
	}
	return n, cmp.Or(w.report(w.done, 0), err)
}
