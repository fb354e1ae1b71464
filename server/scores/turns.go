package scores

import (
	"context"
	"runtime"

	"github.com/ddiboard/ddiboard/server/state"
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
func (k *Keeper) turnToRead(req *state.Request) (done func(), err error) {
	if req.Viewer.LoggedIn() || req.Viewer.Organizer {
		return k.reading.take(req.Ctx)
	}
	leave, err := k.visitorsReading.take(req.Ctx)
	if err != nil {
		return nil, err
	}
	finish, err := k.reading.take(req.Ctx)
	if err != nil {
		leave()
		return nil, err
	}
	return func() {
		finish()
		leave()
	}, nil
}
