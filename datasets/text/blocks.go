package text

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"
	"slices"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode is the one place where bytes become text. A byte-order mark overrules the encoding.
func Decode(raw io.Reader, e encoding.Encoding) io.Reader {
	return transform.NewReader(raw, unicode.BOMOverride(e.NewDecoder()))
}

// blockReader cuts text into blocks of whole lines.
type blockReader struct {
	raw     *io.SectionReader
	text    io.Reader
	report  func(done, total int64) error
	size    int
	partial []byte // the start of the line that the last block stopped short of
	done    bool
}

// newBlockReader decodes content from its start.
func newBlockReader(content *io.SectionReader, o Options) *blockReader {
	size := int(min(int64(cmp.Or(o.BlockSize, 256<<10)), content.Size()+1))
	raw := io.NewSectionReader(content, 0, content.Size())
	text := Decode(bufio.NewReaderSize(raw, size/4), o.Encoding)
	return &blockReader{raw: raw, text: text, report: o.Report, size: size}
}

// appendNext appends the next block to buf. A line past the limit is cut short,
// for the scanner to refuse.
func (b *blockReader) appendNext(buf []byte) ([]byte, error) {
	start := len(buf)
	buf, b.partial = append(buf, b.partial...), b.partial[:0]
	for !b.done && len(buf)-start <= MaxLineBytes+len("\r") {
		old := len(buf)
		buf = slices.Grow(buf, b.size)
		n, err := io.ReadFull(b.text, buf[old:old+b.size])
		buf = buf[:old+n]
		b.done = errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
		if b.done {
			break
		} else if err != nil {
			return nil, err
		}
		// A final CR may be half of a CRLF, so it cannot end a block.
		if end := bytes.LastIndexAny(bytes.TrimSuffix(buf[start:], []byte("\r")), "\r\n"); end >= 0 {
			end += start + 1
			buf, b.partial = buf[:end], append(b.partial, buf[end:]...)
			break
		}
	}
	position, _ := b.raw.Seek(0, io.SeekCurrent)
	return buf, b.report(position, b.raw.Size())
}

// CountLines counts the line ends in text, whichever kind they are.
func CountLines(text []byte) int {
	return max(bytes.Count(text, []byte("\n")), bytes.Count(text, []byte("\r")))
}
