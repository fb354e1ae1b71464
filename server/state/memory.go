package state

import (
	"context"
	"time"

	"github.com/ddiboard/ddiboard/server/contest"
)

// memoryWait is how long a request waits for memory before it is told to come back.
const memoryWait = time.Minute

// Reserve waits for the memory that a call is about to use, and refuses the call after a minute.
// A call reserves once, for all that it will hold, and never inside a transaction.
// Jobs and uploads, which wait for as long as it takes, use Memory itself.
func (s *Shared) Reserve(ctx context.Context, bytes int64) (release func(), err error) {
	waiting, cancel := context.WithTimeout(ctx, memoryWait)
	defer cancel()
	release, err = s.Memory.Reserve(waiting, bytes)
	if err != nil && ctx.Err() == nil {
		return nil, contest.Errorf(contest.Unavailable, "The server is busy with large files. Try again in a minute.")
	}
	return release, err
}
