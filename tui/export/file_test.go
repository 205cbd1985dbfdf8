//go:build unix

package export_test

import (
	"context"
	"errors"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/descent/descent/tui/export"
)

func TestFileIsWholeOrNotAtAll(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := errors.Join(os.WriteFile("old", []byte("old"), 0o600), os.Symlink("old", "link")); err != nil {
		t.Fatal(err)
	}
	long := strings.Repeat("new", 100_000) // more than is buffered
	writeThen := func(outcome error) func(io.Writer) error {
		return func(w io.Writer) error {
			_, err := io.WriteString(w, long)
			return errors.Join(err, outcome)
		}
	}
	expect := func(err, wantErr error, want string) {
		t.Helper()
		got, _ := os.ReadFile("old")
		if left, _ := os.ReadDir("."); !errors.Is(err, wantErr) || string(got) != want || len(left) != 2 {
			t.Errorf("got %v, want %v; the file has %d bytes, and the folder %v", err, wantErr, len(got), left)
		}
	}
	interrupted, cancel := context.WithCancel(t.Context())
	cancel()

	expect(export.File(t.Context(), "old", false, writeThen(nil)), export.ErrExists, "old")
	for _, name := range []string{"old", "new"} {
		expect(export.File(t.Context(), name, true, writeThen(io.ErrShortWrite)), io.ErrShortWrite, "old")
		expect(export.File(interrupted, name, true, writeThen(nil)), context.Canceled, "old")
	}
	expect(export.File(t.Context(), "link", true, writeThen(nil)), nil, long)
	if info, err := os.Stat("old"); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("a private file became %v: %v", info, err)
	}
}
