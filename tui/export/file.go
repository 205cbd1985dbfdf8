// Package export writes a run out: as a picture, a trace, or a script that repeats it.
package export

import (
	"bufio"
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/descent/descent/datasets"
)

// ErrExists is the refusal to replace a file.
var ErrExists = errors.New("it already exists")

// Check says why a file could not be written, so that no work is wasted on it. It never allows
// one of the inputs to be replaced, and any other file only if replace is set.
func Check(path string, replace bool, inputs ...fs.FileInfo) error {
	return describe(path, check(path, replace, inputs))
}

func check(path string, replace bool, inputs []fs.FileInfo) error {
	info, err := os.Stat(path)
	switch {
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return err
	case err != nil:
	case info.IsDir():
		return errors.New("it is a folder")
	case !info.Mode().IsRegular(): // a device or a pipe
		return nil
	case slices.ContainsFunc(inputs, func(input fs.FileInfo) bool { return os.SameFile(input, info) }):
		return errors.New("it is the data that is being read: choose another name")
	case !replace:
		return ErrExists
	case info.Mode().Perm()&0o200 == 0:
		return errors.New("it is read-only")
	}
	draft, _, err := newDraft(path)
	if err != nil {
		return err
	}
	return errors.Join(draft.Close(), os.Remove(draft.Name()))
}

// Inputs describes those of the paths that exist, for Check.
func Inputs(paths []string) (inputs []fs.FileInfo) {
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			inputs = append(inputs, info)
		}
	}
	return inputs
}

// newDraft makes a hidden file beside the place that path leads to.
func newDraft(path string) (draft *os.File, place string, err error) {
	mode := fs.FileMode(0o666)
	if info, err := os.Stat(path); err == nil {
		mode = info.Mode().Perm()
		path, err = filepath.EvalSymlinks(path)
		if err != nil {
			return nil, "", err
		}
	}
	name := filepath.Join(filepath.Dir(path), ".descent-"+rand.Text())
	draft, err = os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	return draft, path, err
}

// File writes a file whole or not at all: it is made beside its place, and moved there once complete.
// It returns as soon as ctx is cancelled, even if write is busy or blocked.
func File(ctx context.Context, path string, replace bool, write func(io.Writer) error) error {
	if err := Check(path, replace); err != nil {
		return err
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() { // a device or a pipe cannot be replaced
		return describe(path, unlessCancelled(ctx, func() error {
			file, err := os.OpenFile(path, os.O_WRONLY, 0) // this waits for a pipe's reader
			if err != nil {
				return err
			}
			return fill(ctx, file, write)
		}))
	}
	return describe(path, writeWhole(ctx, path, write))
}

func writeWhole(ctx context.Context, path string, write func(io.Writer) error) error {
	draft, place, err := newDraft(path)
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name()) //nolint:errcheck // it is gone already if all went well
	defer draft.Close()           //nolint:errcheck // and closed
	if err := unlessCancelled(ctx, func() error { return fill(ctx, draft, write) }); err != nil {
		return err
	}
	return os.Rename(draft.Name(), place)
}

// unlessCancelled waits for some work, or leaves it to end by itself.
func unlessCancelled(ctx context.Context, work func() error) error {
	done := make(chan error, 1)
	go func() { done <- work() }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// fill writes a file, and closes it.
func fill(ctx context.Context, file *os.File, write func(io.Writer) error) error {
	buffer := bufio.NewWriterSize(interruptible{ctx, file}, 1<<16)
	err := write(buffer)
	if err == nil {
		err = buffer.Flush()
	}
	return cmp.Or(err, file.Close())
}

type interruptible struct {
	ctx context.Context
	io.Writer
}

func (w interruptible) Write(p []byte) (int, error) {
	if err := context.Cause(w.ctx); err != nil {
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
