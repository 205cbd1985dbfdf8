package datasets

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var errTooMuchText = errors.New("the text is past the limit of 2 GiB")

// open returns the bytes of a file in a form that has a size and can be read
// twice, which is what lets the limits be checked before the memory is spent.
func (l *loader) open(path string) (content *io.SectionReader, release func(), err error) {
	if path == "-" {
		if l.Stdin == nil {
			return l.spool(os.Stdin)
		}
		return l.spool(l.Stdin)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, nil, err
	}
	release = func() { _ = file.Close() }
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() && info.Size() > 0 {
		return io.NewSectionReader(file, 0, info.Size()), release, nil
	}
	defer release()
	return l.spool(file)
}

// spool keeps what comes down a pipe: in memory, or in a temporary file if it is much.
func (l *loader) spool(pipe io.Reader) (content *io.SectionReader, release func(), err error) {
	const inMemory = 16 << 20
	pipe = &watchedReader{Reader: pipe, loader: l}
	start, err := io.ReadAll(io.LimitReader(pipe, inMemory))
	if err != nil || len(start) < inMemory {
		return section(start), func() {}, err
	}

	file, err := os.CreateTemp("", "descent-*")
	if err != nil {
		return nil, nil, fmt.Errorf("no room to hold the piped data: %s", Clean(err.Error()))
	}
	_ = os.Remove(file.Name()) // where the system allows it now, not even a kill leaves the file behind
	release = func() { _, _ = file.Close(), os.Remove(file.Name()) }
	size, err := io.Copy(file, io.MultiReader(bytes.NewReader(start), pipe))
	if err != nil {
		release()
		return nil, nil, err
	}
	return io.NewSectionReader(file, 0, size), release, nil
}

func section(b []byte) *io.SectionReader {
	return io.NewSectionReader(bytes.NewReader(b), 0, int64(len(b)))
}

// watchedReader reports its progress, and stops when cancelled or at the limit.
type watchedReader struct {
	io.Reader
	loader      *loader
	done, total int64
	lines       int // counted only in a pipe, which may never end
}

func (w *watchedReader) Read(p []byte) (int, error) {
	n, err := w.Reader.Read(p)
	if w.done += int64(n); w.done > maxTextBytes {
		return n, errTooMuchText
	}
	if w.total == 0 {
		if w.lines += countLines(p[:n]); w.lines > maxRows+maxLinesAbove {
			return n, errTooManyRows
		}
	}
	if cancelled := w.loader.report(w.done, w.total); cancelled != nil {
		return n, cancelled
	}
	return n, err
}

// blockReader cuts text into blocks of whole lines.
type blockReader struct {
	text    io.Reader
	size    int
	partial []byte // the start of the line that the last block stopped short of
	done    bool
}

// blocks decodes content from its start.
func (l *loader) blocks(content *io.SectionReader) *blockReader {
	size := int(min(int64(l.blockSize), content.Size()+1))
	raw := &watchedReader{Reader: io.NewSectionReader(content, 0, content.Size()), loader: l, total: content.Size()}
	text := transform.NewReader(bufio.NewReaderSize(raw, size/4), unicode.BOMOverride(l.encoding.NewDecoder()))
	return &blockReader{text: text, size: size}
}

// appendNext appends the next block to buf. A line past the limit is cut short,
// for the scanner to refuse.
func (b *blockReader) appendNext(buf []byte) ([]byte, error) {
	start := len(buf)
	buf, b.partial = append(buf, b.partial...), b.partial[:0]
	for !b.done && len(buf)-start <= maxLineBytes+len("\r") {
		old := len(buf)
		buf = slices.Grow(buf, b.size)
		n, err := io.ReadFull(b.text, buf[old:old+b.size])
		buf = buf[:old+n]
		if b.done = err != nil; b.done {
			if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
				break
			}
			return nil, err
		}
		// A final CR may be half of a CRLF, so it cannot end a block.
		if end := bytes.LastIndexAny(bytes.TrimSuffix(buf[start:], []byte("\r")), "\r\n"); end >= 0 {
			end += start + 1
			b.partial = append(b.partial, buf[end:]...)
			return buf[:end], nil
		}
	}
	return buf, nil
}

// countLines counts the line ends in text, whichever kind they are.
func countLines(text []byte) int {
	return max(bytes.Count(text, []byte("\n")), bytes.Count(text, []byte("\r")))
}
