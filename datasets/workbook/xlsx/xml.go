package xlsx

import (
	"archive/zip"
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"html"
	"io"
	"iter"
	"regexp"
	"strconv"
	"strings"

	"github.com/orisano/gosax"

	"github.com/descent/descent/datasets/message"
)

// tag is the start or the end of an element. It is valid only during its visit.
type tag struct {
	name       []byte // without a namespace
	attributes []byte
	text       []byte // what stands between the tag before and this one
	isEnd      bool
	depth      int // 1 for the root
}

func (t *tag) opens(name string) bool  { return !t.isEnd && string(t.name) == name }
func (t *tag) closes(name string) bool { return t.isEnd && string(t.name) == name }

// all yields each attribute's name and its value, still escaped.
func (t *tag) all() iter.Seq2[[]byte, []byte] {
	return func(yield func(name, value []byte) bool) {
		for rest := t.attributes; len(rest) > 0; {
			a, after, err := gosax.NextAttribute(rest)
			if err != nil || len(a.Value) < 2 || !yield(a.Key, a.Value[1:len(a.Value)-1]) {
				return
			}
			rest = after
		}
	}
}

func (t *tag) attribute(name string) string {
	for key, value := range t.all() {
		if string(localName(key)) == name {
			return html.UnescapeString(string(value))
		}
	}
	return ""
}

func (t *tag) flag(name string) bool { return t.attribute(name) == "1" || t.attribute(name) == "true" }

func localName(name []byte) []byte {
	for i, b := range name {
		if b == ':' {
			return name[i+1:]
		}
	}
	return name
}

// whole reads a count or an index, or returns -1.
func whole(digits []byte) int {
	n, err := strconv.Atoi(string(digits))
	if err != nil {
		return -1
	}
	return n
}

// walk visits the tags of a part, and fails unless the part is whole.
// It uses gosax because encoding/xml takes ten times as long over a sheet.
func (b *book) walk(name string, visit func(*tag) error) error {
	if b.parts[name] == nil {
		return fmt.Errorf("the part %q is missing", name)
	}
	part := unzip(b.parts[name])
	defer part.Close()

	// The limit is renewed at each tag, so that no one value can fill the memory.
	const longestValue = 16 << 20
	limited := &io.LimitedReader{R: part, N: longestValue}
	xml := gosax.NewReaderSize(limited, 2*bufferSize(b.parts[name]))
	xml.EmitSelfClosingTag = true
	var t tag
	for {
		event, err := xml.Event()
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		switch event.Type() {
		case gosax.EventText:
			t.text = append(t.text, event.Bytes...)
		case gosax.EventCData:
			verbatim := strings.TrimSuffix(strings.TrimPrefix(string(event.Bytes), "<![CDATA["), "]]>")
			t.text = append(t.text, html.EscapeString(verbatim)...)
		case gosax.EventStart, gosax.EventEnd:
			t.name, t.attributes = gosax.Name(event.Bytes)
			t.name, t.isEnd = localName(t.name), event.Type() == gosax.EventEnd
			if !t.isEnd {
				t.depth++
			}
			if err := visit(&t); err != nil {
				return err
			}
			if t.isEnd {
				t.depth--
			}
			t.text, limited.N = t.text[:0], longestValue
		case gosax.EventComment, gosax.EventProcessingInstruction, gosax.EventDocType:
		default:
			if t.depth != 0 || !t.isEnd {
				return errors.New("it stops short")
			}
			return nil
		}
	}
}

// unzip works on another core, a buffer ahead of its reader, until it is closed.
func unzip(part *zip.File) io.ReadCloser {
	reader, writer := io.Pipe()
	go func() {
		writer.CloseWithError(message.Contain(func() error {
			zipped, err := part.Open()
			if err != nil {
				return err
			}
			buffer := bufio.NewWriterSize(writer, bufferSize(part))
			_, err = buffer.ReadFrom(zipped)
			return cmp.Or(buffer.Flush(), err)
		}))
	}()
	return reader
}

func bufferSize(part *zip.File) int { return int(min(part.UncompressedSize64+4096, 256<<10)) }

// richText gathers a string from its runs, without their phonetic readings.
type richText struct {
	text     []byte
	phonetic bool
}

func (r *richText) read(t *tag) {
	switch {
	case string(t.name) == "rPh":
		r.phonetic = !t.isEnd
	case t.closes("t") && !r.phonetic:
		const longest = 4096 // more is never shown
		r.text = append(r.text, t.text[:min(len(t.text), longest-len(r.text))]...)
	}
}

// take returns the string, and starts the next in the same memory.
func (r *richText) take() []byte {
	text := r.text
	r.text = r.text[:0]
	return unescape(text)
}

// codedCharacter is how a string holds what XML cannot, such as _x000D_.
var codedCharacter = regexp.MustCompile(`_x[0-9A-Fa-f]{4}_`)

func unescape(text []byte) []byte {
	if !bytes.ContainsAny(text, "&_") {
		return text
	}
	return codedCharacter.ReplaceAllFunc([]byte(html.UnescapeString(string(text))), func(code []byte) []byte {
		r, _ := strconv.ParseUint(string(code[2:6]), 16, 16)
		return []byte(string(rune(r)))
	})
}
