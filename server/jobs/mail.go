package jobs

import (
	"context"
	"errors"
	"math"
	"time"

	"github.com/riverqueue/river"

	"github.com/ddiboard/ddiboard/server/mail"
)

// mailConnections is how many mails a server sends at once, so that one which hangs does not stop the rest.
const mailConnections = 3

// A notice that is over its campaign's limit is looked at again after limitBeats, by default ten minutes.
const limitBeats = 300

// A mailWorker does one kind of job in the queue of mail.
type mailWorker[T river.JobArgs] struct {
	river.WorkerDefaults[T]
	work func(context.Context, T) error
	beat time.Duration
}

func (w *mailWorker[T]) Work(ctx context.Context, job *river.Job[T]) error {
	err := w.work(ctx, job.Args)
	if errors.Is(err, mail.ErrOverLimit) {
		return river.JobSnooze(limitBeats * w.beat)
	}
	return err
}

// NextRetry waits 1, 8, 27… seconds, and at most half an hour. River's own waits grow to days.
func (w *mailWorker[T]) NextRetry(job *river.Job[T]) time.Time {
	seconds := math.Pow(float64(len(job.Errors)+1), 3)
	return time.Now().Add(min(time.Duration(seconds)*time.Second, 30*time.Minute))
}

func addMailWorker[T river.JobArgs](workers *river.Workers, beat time.Duration, work func(context.Context, T) error) {
	river.AddWorker(workers, &mailWorker[T]{work: work, beat: beat})
}
