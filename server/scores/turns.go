package scores

import (
	"context"
	"errors"
	"runtime"

	"github.com/ddiboard/ddiboard/internal/memory"
	"github.com/ddiboard/ddiboard/scoring"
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

// readingTurns bound how many files are being read at once.
type readingTurns struct {
	all turns
	// visitors keep a crowd of them to half of all.
	visitors turns
	// Checks queue among themselves before they reserve anything, and so never fill the queue of uploads.
	visitorsChecking, membersChecking turns
}

func newReadingTurns() readingTurns {
	// With one turn, a visitor could hold them all.
	all := max(runtime.GOMAXPROCS(0), 2)
	return readingTurns{
		all: make(turns, all), visitors: make(turns, all/2),
		visitorsChecking: make(turns, all/2), membersChecking: make(turns, all/2),
	}
}

// largeFile is in bytes. A full run on a usual split is a quarter of it.
const largeFile = 2 << 20

// errLargeFile ends the reading, in a small turn, of a file that turns out to need a large one's memory.
var errLargeFile = errors.New("the file needs a large turn")

// readBySize calls read again if a file only looked small. So no small turn waits for a large
// file's memory, and those who wait for a large turn hold nothing that they have unpacked.
func readBySize(looksLarge bool, read func(isLarge bool) (*scoring.Run, error)) (*scoring.Run, error) {
	run, err := read(looksLarge)
	if errors.Is(err, errLargeFile) {
		return read(true)
	}
	return run, err
}

func (k *Keeper) turnsFor(isLarge bool) *readingTurns {
	if isLarge {
		return &k.large
	}
	return &k.small
}

func (t *readingTurns) toCheck(req *state.Request) (done func(), err error) {
	if req.Viewer.LoggedIn() {
		return t.membersChecking.take(req.Ctx)
	}
	return t.visitorsChecking.take(req.Ctx)
}

// toRead waits until the viewer may read a run file. Visitors first queue
// among themselves for half of the turns, so no crowd of them is ever ahead of an upload.
func (t *readingTurns) toRead(req *state.Request) (done func(), err error) {
	if req.Viewer.LoggedIn() || req.Viewer.Admin {
		return t.all.take(req.Ctx)
	}
	leave, err := t.visitors.take(req.Ctx)
	if err != nil {
		return nil, err
	}
	finish, err := t.all.take(req.Ctx)
	if err != nil {
		leave()
		return nil, err
	}
	return func() {
		finish()
		leave()
	}, nil
}

// readingMemory is that of the files that are being read. Whoever holds some of it waits for nothing else.
// A usual file has a part of its own, and so never waits for a large one's.
type readingMemory struct{ usual, large *memory.Budget }

// usualCost is in bytes. It is that of reading about three full runs on a usual split.
const usualCost = 32 * memory.MiB

func newReadingMemory() readingMemory {
	third := memory.ForReading() / 3
	return readingMemory{usual: memory.NewBudget(third), large: memory.NewBudget(2 * third)}
}

func (m readingMemory) reserve(ctx context.Context, bytes int64) (release func(), err error) {
	if bytes <= usualCost {
		return m.usual.Reserve(ctx, bytes)
	}
	return m.large.Reserve(ctx, bytes)
}
