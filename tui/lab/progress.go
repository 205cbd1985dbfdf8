package lab

import (
	"fmt"
	"path/filepath"
	"strings"
	"sync/atomic"

	"github.com/descent/descent/datasets"
	"github.com/descent/descent/tui/options"
)

// A Progress counts the bytes of a file as they are read.
type Progress struct {
	name        string
	done, total atomic.Int64
}

// NewProgress returns the progress of reading a path.
func NewProgress(path string) *Progress {
	if path == "-" {
		return &Progress{name: "standard input"}
	}
	return &Progress{name: datasets.Clean(filepath.Base(strings.TrimPrefix(path, options.BuiltinPrefix)))}
}

// Set records how far the reading is.
func (p *Progress) Set(done, total int64) {
	p.done.Store(done)
	p.total.Store(total)
}

func (p *Progress) String() string {
	done, total := p.done.Load(), p.total.Load()
	switch {
	case total > 0 && done >= total:
		return "Solving " + p.name + "…"
	case total > 0:
		return fmt.Sprintf("Reading %s: %d%%", p.name, 100*done/total)
	}
	return fmt.Sprintf("Reading %s: %d MB", p.name, done>>20)
}
