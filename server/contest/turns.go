package contest

import (
	"context"
	"runtime"
)

// turns bounds how many callers do a thing at once. The others wait in order.
type turns chan struct{}

func (t turns) take(ctx context.Context) (done func(), err error) {
	select {
	case t <- struct{}{}:
		return func() { <-t }, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// readers is how many files are read at once. With one, a visitor could hold them all.
func readers() int { return max(runtime.GOMAXPROCS(0), 2) }

// turnToRead waits until the viewer may read a run file. Visitors first queue
// among themselves for half of the turns, so no crowd of them is ever ahead of an upload.
func (s *scene) turnToRead() (done func(), err error) {
	if s.viewer.LoggedIn() || s.viewer.Organizer {
		return s.reading.take(s.ctx)
	}
	leave, err := s.visitorsReading.take(s.ctx)
	if err != nil {
		return nil, err
	}
	finish, err := s.reading.take(s.ctx)
	if err != nil {
		leave()
		return nil, err
	}
	return func() {
		finish()
		leave()
	}, nil
}
