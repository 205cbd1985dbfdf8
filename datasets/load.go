package datasets

import (
	"context"
	"errors"
	"io"
)

// Options settle what a file leaves open.
type Options struct {
	Sheet    string
	Encoding string
	Decimal  string
	Stdin    io.Reader
	Progress func(done, total int64)
}

// Load reads a table.
func Load(context.Context, []string, Options) (*Table, error) {
	return nil, errors.ErrUnsupported
}
