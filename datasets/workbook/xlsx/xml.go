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
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/orisano/gosax"

	"github.com/descent/descent/datasets/message"
)

// part reads one XML file of the archive. It uses gosax because encoding/xml takes ten times as long over a sheet.
type part struct {
	xml   *gosax.Reader
	limit io.LimitedReader
	err   error // once it is set, there are no more elements
	depth int   // how many elements are open

	// These are valid only until the next tag.
	name       []byte // of the latest element, without a namespace
	attributes []gosax.Attribute
	before     []byte // the text that the latest call of next passed over
}

// walk calls read at the start of each element that an earlier call has not read. It fails unless the part is whole.
func (b *book) walk(name string, read func(*part)) error {
	file := b.parts[name]
	if file == nil {
		return fmt.Errorf("the part %q is missing", name)
	}
	unzipped := unzip(file)
	defer unzipped.Close()
	p := &part{limit: io.LimitedReader{R: unzipped}}
	p.xml = gosax.NewReaderSize(&p.limit, 2*bufferSize(file))
	p.xml.EmitSelfClosingTag = true
	for p.next(0) {
		read(p)
	}
	if errors.Is(p.err, io.EOF) {
		return nil
	}
	return p.err
}

// next moves to the start of the next element, unless the one that is open at this depth ends first.
func (p *part) next(depth int) bool {
	// The limit is renewed at each element, so that no one value can fill the memory.
	const longestValue = 16 << 20
	p.before, p.limit.N = p.before[:0], longestValue
	for p.err == nil && p.depth >= depth {
		event, err := p.xml.Event()
		switch kind := event.Type(); {
		case err != nil && !errors.Is(err, io.EOF):
			p.err = err
		case kind == gosax.EventStart:
			p.start(event.Bytes)
			return true
		case kind == gosax.EventEnd && p.depth > 0:
			p.depth--
		case kind == gosax.EventText:
			p.before = append(p.before, event.Bytes...)
		case kind == gosax.EventCData:
			verbatim := strings.TrimSuffix(strings.TrimPrefix(string(event.Bytes), "<![CDATA["), "]]>")
			p.before = append(p.before, html.EscapeString(verbatim)...)
		case kind == gosax.EventComment, kind == gosax.EventProcessingInstruction, kind == gosax.EventDocType:
		case kind == gosax.EventEnd, p.depth > 0, p.name == nil:
			p.err = errors.New("it stops short")
		default:
			p.err = io.EOF
		}
	}
	return false
}

func (p *part) start(tag []byte) {
	name, rest := gosax.Name(tag)
	p.name, p.attributes, p.depth = localName(name), p.attributes[:0], p.depth+1
	for len(rest) > 0 {
		a, after, err := gosax.NextAttribute(rest)
		if err != nil || len(a.Value) < len(`""`) {
			return
		}
		a.Key, a.Value = localName(a.Key), a.Value[1:len(a.Value)-1]
		p.attributes, rest = append(p.attributes, a), after
	}
}

func localName(name []byte) []byte { return name[slices.Index(name, ':')+1:] }

func (p *part) is(name string) bool { return string(p.name) == name }

// attribute returns a value of the latest element, still escaped, or nil.
func (p *part) attribute(name string) []byte {
	for _, a := range p.attributes {
		if string(a.Key) == name {
			return a.Value
		}
	}
	return nil
}

// text returns the value of an attribute, unescaped.
func (p *part) text(name string) string { return html.UnescapeString(string(p.attribute(name))) }

// skip reads to the end of the latest element, and returns its text, still escaped.
func (p *part) skip() []byte {
	for depth := p.depth; p.depth >= depth && p.err == nil; {
		p.next(depth)
	}
	return p.before
}

// richText reads a string from the runs in the latest element, without their phonetic readings.
func (p *part) richText() (text []byte) {
	const longest = 4096 // more is never shown
	for depth := p.depth; p.next(depth); {
		if p.is("rPh") {
			p.skip()
		} else if p.is("t") {
			run := p.skip()
			text = append(text, run[:min(len(run), longest-len(text))]...)
		}
	}
	return unescape(text)
}

// whole reads a count or an index, which may be absent. It returns -1 if it is malformed.
func whole(digits []byte, absent int) int {
	if digits == nil {
		return absent
	}
	n, err := strconv.Atoi(string(digits))
	if err != nil {
		return -1
	}
	return n
}

func isTrue(value []byte) bool { return string(value) == "1" || string(value) == "true" }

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
