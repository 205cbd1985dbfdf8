package cli

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

// signalled is the error of work that a signal stopped.
type signalled struct{ syscall.Signal }

func (s signalled) Error() string { return s.String() }

// exitCode is what a shell reports of a program that the signal ended.
func (s signalled) exitCode() int { return 128 + int(s.Signal) }

// untilSignalled is for work that must clean up before the program ends. Until stop is called, a signal
// cancels the context instead.
func untilSignalled() (ctx context.Context, stop func()) {
	ctx, cancel := context.WithCancelCause(context.Background())
	signals := make(chan os.Signal, 1)
	for _, s := range []os.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT} {
		if !signal.Ignored(s) { // as under nohup
			signal.Notify(signals, s)
		}
	}
	go func() {
		select {
		case s := <-signals:
			cancel(signalled{s.(syscall.Signal)})
		case <-ctx.Done():
		}
	}()
	return ctx, func() {
		signal.Stop(signals)
		cancel(nil)
	}
}
