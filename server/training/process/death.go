package process

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"syscall"
)

// errBrokenPipe stands for any failure to talk to the child, whose own error could pass for the database's.
var errBrokenPipe = errors.New("the training's process is gone")

type childReader struct{ pipe io.Reader }

func (r childReader) Read(data []byte) (int, error) {
	n, err := r.pipe.Read(data)
	if err != nil {
		return n, errBrokenPipe
	}
	return n, nil
}

type childWriter struct{ pipe io.Writer }

func (w childWriter) Write(data []byte) (int, error) {
	n, err := w.pipe.Write(data)
	if err != nil {
		return n, errBrokenPipe
	}
	return n, nil
}

// ErrStopped means that a signal to stop reached the child before it could ignore such signals.
var ErrStopped = errors.New("the training's process was stopped")

// refusedMemory matches the last words of a Go program that the system gives no more memory.
var refusedMemory = regexp.MustCompile(`(?m)^fatal error: .*(out of memory|cannot allocate memory)`)

// explain replaces a broken pipe by the reason why the child is gone.
func (p *Process) explain(err error) error {
	if !errors.Is(err, errBrokenPipe) {
		return err
	}
	// A child that failed while it was being written to has said why.
	var last message
	if p.line.decoder.Decode(&last) == nil && last.Kind == failed {
		return errors.New(last.Error)
	}
	exit := p.end()
	status, _ := p.cmd.ProcessState.Sys().(syscall.WaitStatus)
	switch {
	case p.ctx.Err() != nil:
		return p.ctx.Err()
	case p.watch.shortage != nil:
		return p.watch.shortage
	case refusedMemory.Match(p.stderr):
		return &Shortage{Reason: Outgrown, Used: p.watch.peak, Memory: p.job.Memory}
	case status.Signal() == syscall.SIGKILL:
		return &Shortage{Reason: Killed, Used: p.watch.peak, Memory: p.job.Memory}
	case status.Signal() == syscall.SIGTERM || status.Signal() == syscall.SIGINT:
		return ErrStopped
	}
	return fmt.Errorf("its process crashed (%w): %s", exit, bytes.TrimSpace(p.stderr))
}

// A head keeps the start of what is written to it, which is where a crash gives its cause.
type head []byte

func (h *head) Write(text []byte) (int, error) {
	const most = 8 << 10
	*h = append(*h, text[:min(len(text), most-len(*h))]...)
	return len(text), nil
}
