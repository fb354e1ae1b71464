package state

import (
	"context"
	"time"

	"github.com/ddiboard/ddiboard/internal/memory"
	"github.com/ddiboard/ddiboard/server/contest"
)

// memoryWait is how long a request waits for memory before it is told to come back.
const memoryWait = time.Minute

type patientKey struct{}

// Patient marks the context of a job or an upload, which must not be refused for having to wait.
func Patient(ctx context.Context) context.Context { return context.WithValue(ctx, patientKey{}, true) }

// Reserve waits for the memory that a call is about to use, and refuses the call after a minute.
// A call reserves once, for all that it will hold, and never inside a transaction.
// Under a Patient context it waits for as long as it takes.
func (s *Shared) Reserve(ctx context.Context, bytes int64, wants ...memory.Want) (release func(), err error) {
	if ctx.Value(patientKey{}) != nil {
		return s.Memory.Reserve(ctx, bytes, wants...)
	}
	waiting, cancel := context.WithTimeout(ctx, memoryWait)
	defer cancel()
	release, err = s.Memory.Reserve(waiting, bytes, wants...)
	if err != nil && ctx.Err() == nil {
		return nil, contest.Errorf(contest.Unavailable, "The server is busy with large files. Try again in a minute.")
	}
	return release, err
}
