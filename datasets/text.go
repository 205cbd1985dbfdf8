package datasets

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"
)

var errTooManyRows = errors.New("the table is past the limit of 20,000,000 rows")

// textReader is the state of reading one text into a draft.
type textReader struct {
	*draft
	loader  *loader
	content *io.SectionReader
	blocks  *blockReader

	lines      int    // before the next chunk
	unfinished []byte // a record whose quoted field runs on into the next block
	openQuote  error  // what to say if it never closes
	counted    bool   // the lines of the whole text have been counted
}

// readText reads delimited text, whose separator may be unknown.
func (l *loader) readText(content *io.SectionReader, separator byte) (*draft, error) {
	if content.Size() > maxTextBytes {
		return nil, errTooMuchText
	}
	r := &textReader{loader: l, content: content, blocks: l.blocks(content)}
	head, err := r.readHead()
	if err != nil {
		return nil, err
	}
	var sm *sample
	if separator == unknown {
		sm = findSeparator(head, l.mark)
	} else {
		sm = takeSample(head, separator)
	}
	lay, err := findLayout(sm)
	if errors.Is(err, errNoTable) || bytes.Count(head, []byte{0}) > len(head)/8 {
		return nil, explainNoTable(head)
	} else if err != nil {
		return nil, err
	}

	r.draft = &draft{layout: lay, columns: make([]cells, lay.width), mark: l.mark}
	r.lines = lay.line - 1
	if err := r.reserve(head); err != nil {
		return nil, err
	}
	// Numbers are slow to read until the decimal mark is known, so try to learn
	// it from the sampled rows, and failing that from the rest of the head.
	var c chunk
	for _, text := range [][]byte{head[lay.start:sm.end], head[sm.end:]} {
		c.parse(text, lay, r.mark)
		if err := r.add(&c); err != nil {
			return nil, err
		}
		_ = r.decideMark() // later rows may still settle it
	}
	if err := r.readBody(); err != nil {
		return nil, err
	}
	if r.unfinished != nil {
		return nil, r.openQuote
	}
	if r.rows() == 0 {
		return nil, errNoTable
	}
	if err := r.decideMark(); err != nil {
		return nil, err
	}
	return r.draft, r.sizeLineError()
}

// readHead reads enough text to show the layout, even if the lines are long.
func (r *textReader) readHead() (head []byte, err error) {
	const enoughLines = 200
	for err == nil && !r.blocks.done && len(head) <= maxLineBytes && countLines(head) < enoughLines {
		head, err = r.blocks.appendNext(head)
	}
	return head, err
}

func explainNoTable(head []byte) error {
	switch text := bytes.TrimSpace(head); {
	case len(text) == 0:
		return fmt.Errorf("%w: it is empty", errNoTable)
	case bytes.IndexByte(text, 0) >= 0:
		return fmt.Errorf("%w: it is neither text nor a workbook; if it is UTF-16, give --encoding utf-16le", errNoTable)
	case isGarbled(text):
		return fmt.Errorf("%w, and some bytes are not valid text; try --encoding", errNoTable)
	case strings.IndexByte("<{[", text[0]) >= 0:
		return fmt.Errorf("%w: it looks like HTML, XML or JSON; save it as CSV", errNoTable)
	}
	return errNoTable
}

// readBody parses the remaining blocks on several cores. Each worker takes the
// next block, parses it, and waits for its turn to add the rows.
func (r *textReader) readBody() error {
	if r.blocks.done {
		return nil
	}
	for i := range r.columns {
		r.columns[i].reserveWords(int(r.content.Size()) / r.width)
	}
	var (
		reading  sync.Mutex
		previous = make(chan struct{}) // closed when the block before the next is added
		mark     = r.mark
	)
	close(previous)
	take := func(buf []byte) (block []byte, turn, added chan struct{}, err error) {
		reading.Lock()
		defer reading.Unlock()
		turn, previous = previous, make(chan struct{})
		block, err = r.blocks.appendNext(buf[:0])
		return block, turn, previous, err
	}

	group, ctx := errgroup.WithContext(r.loader.ctx)
	work := func() error {
		var c chunk
		var buf []byte
		for {
			block, turn, added, err := take(buf)
			if buf = block; err != nil || len(block) == 0 {
				return err
			}
			c.parse(block, r.layout, mark)
			select {
			case <-turn:
			case <-ctx.Done():
				return ctx.Err()
			}
			if err := r.add(&c); err != nil {
				return err
			}
			close(added)
		}
	}
	for range min(runtime.GOMAXPROCS(0), 8) {
		group.Go(func() error { return contain(work) })
	}
	return group.Wait()
}

// add appends the rows of the next chunk to the draft.
func (r *textReader) add(c *chunk) error {
	if r.unfinished != nil { // the chunk was parsed as if it began with a record
		c.parse(append(r.unfinished, c.text...), r.layout, c.mark)
		r.unfinished = nil
	}
	if fault, ok := errors.AsType[*lineError](c.err); ok {
		fault.line += r.lines
		if !c.inQuote {
			return fault
		}
		if len(c.text)-c.start > maxLineBytes {
			return fmt.Errorf("%w within the limit of 4 MiB in a line", fault)
		}
		r.unfinished, r.openQuote, c.lines = slices.Clone(c.text[c.start:]), fault, c.line-1
	}

	rows := r.rows() + len(c.columns[0].values)
	if rows > maxRows {
		return errTooManyRows
	}
	if rows > cap(r.columns[0].values) {
		if err := r.reserveExactly(); err != nil {
			return err
		}
	}
	for _, gap := range c.gaps {
		r.addGap(r.rows() + gap)
	}
	r.emptyRows += c.emptyRows
	r.addRemarks(c.remarks, r.lines+c.firstLine)
	for i := range r.columns {
		r.columns[i].addAll(&c.columns[i], r.lines)
	}
	r.lines += c.lines
	return nil
}

// reserve makes room for the rows that the head predicts, because growing the
// columns would double the memory. It does not trust a guess with much of it.
func (r *textReader) reserve(head []byte) error {
	const mostCells = 16 << 20
	rows := float64(countLines(head[r.start:]) + 1)
	if !r.blocks.done {
		rows *= 1.1 * float64(r.content.Size()) / float64(len(head)-r.start)
	}
	if rows*float64(r.width) > mostCells {
		return r.reserveExactly()
	}
	r.grow(int(rows))
	return nil
}

// reserveExactly counts the lines of the whole text, and makes room for them
// unless they are too many.
func (r *textReader) reserveExactly() (err error) {
	if r.counted {
		return nil
	}
	r.counted = true
	quiet := *r.loader
	quiet.Progress = nil
	lines := 1 - r.line
	var block []byte
	for blocks := quiet.blocks(r.content); !blocks.done; {
		if block, err = blocks.appendNext(block[:0]); err != nil {
			return err
		}
		if lines += countLines(block); lines > maxRows {
			return errTooManyRows
		}
	}
	// Every field takes a byte at least, whereas lines may be empty.
	r.grow(int(min(int64(lines), r.content.Size()/int64(r.minWidth))) + 1)
	return nil
}

func (r *textReader) grow(rows int) {
	for i := range r.columns {
		if c := &r.columns[i]; rows > cap(c.values) {
			c.values = append(make([]float64, 0, rows), c.values...)
		}
	}
}
