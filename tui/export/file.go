// Package export writes a run out: as a picture, a trace, or a script that repeats it.
package export

import (
	"bufio"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/descent/descent/datasets"
)

// ErrExists is the refusal to replace a file.
var ErrExists = errors.New("it already exists")

// Free returns ErrExists if writing to path would replace a file.
func Free(path string) error {
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		return describe(path, ErrExists)
	}
	return nil
}

// File writes a file whole or not at all: it is made beside its place, and moved there once complete.
func File(ctx context.Context, path string, replace bool, write func(io.Writer) error) error {
	if err := Free(path); err != nil && !replace {
		return err
	}
	return describe(path, writeWhole(ctx, path, write))
}

func writeWhole(ctx context.Context, path string, write func(io.Writer) error) error {
	mode := fs.FileMode(0o666)
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() { // a device or a pipe cannot be replaced
		return writeTo(ctx, path, os.O_WRONLY, mode, write)
	} else if err == nil {
		mode = info.Mode().Perm()
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return err
		}
	}
	draft := filepath.Join(filepath.Dir(path), ".descent-"+rand.Text())
	defer os.Remove(draft) //nolint:errcheck // it is gone already if all went well
	if err := writeTo(ctx, draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode, write); err != nil {
		return err
	}
	return os.Rename(draft, path)
}

func writeTo(ctx context.Context, path string, flags int, mode fs.FileMode, write func(io.Writer) error) error {
	file, err := os.OpenFile(path, flags, mode)
	if err != nil {
		return err
	}
	buffer := bufio.NewWriterSize(interruptible{ctx, file}, 1<<16)
	if err = write(buffer); err == nil {
		err = buffer.Flush()
	}
	if closing := file.Close(); err == nil {
		err = closing
	}
	return err
}

type interruptible struct {
	ctx context.Context
	io.Writer
}

func (w interruptible) Write(p []byte) (int, error) {
	if err := w.ctx.Err(); err != nil {
		return 0, err
	}
	return w.Writer.Write(p)
}

// describe names the file that the user asked for, and not the draft.
func describe(path string, err error) error {
	if err == nil {
		return nil
	}
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		err = failed.Err
	}
	return fmt.Errorf("cannot write %s: %w", datasets.Clean(path), err)
}
