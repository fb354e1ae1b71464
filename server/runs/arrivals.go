package runs

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
)

// An arrival is an upload whose last byte has come, and which has not been answered.
type arrival struct {
	task     string
	answered chan struct{}
}

// arrivals are those of this server.
type arrivals struct {
	mu      sync.Mutex
	waiting []*arrival
}

func (all *arrivals) add(a *arrival) {
	all.mu.Lock()
	defer all.mu.Unlock()
	all.waiting = append(all.waiting, a)
}

func (all *arrivals) remove(a *arrival) {
	all.mu.Lock()
	defer all.mu.Unlock()
	all.waiting = slices.DeleteFunc(all.waiting, func(other *arrival) bool { return other == a })
	close(a.answered)
}

func (all *arrivals) to(taskSlug string) []*arrival {
	all.mu.Lock()
	defer all.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(all.waiting), func(a *arrival) bool { return a.task != taskSlug })
}

type arrivalKey struct{}

// Arrive records that all of an upload to a task has come. Under the context that
// it returns, Submit goes by this moment however long the upload then waits, and
// goes on if the sender stops waiting. Call done when it has been answered.
func (s *Service) Arrive(ctx context.Context, taskSlug string) (arrived context.Context, done func()) {
	a := &arrival{task: taskSlug, answered: make(chan struct{})}
	s.arrivals.add(a)
	arrived = context.WithValue(state.Patient(context.WithoutCancel(ctx)), arrivalKey{}, s.state.Now())
	return arrived, func() { s.arrivals.remove(a) }
}

// arrivalTime is the moment that Arrive recorded, or else now.
func (s *Service) arrivalTime(ctx context.Context) time.Time {
	if at, ok := ctx.Value(arrivalKey{}).(time.Time); ok {
		return at
	}
	return s.state.Now()
}

// AwaitUploads lets an organizer's call wait until the uploads that have arrived
// for a task are answered. Call it outside a transaction, since they need one.
func (s *Service) AwaitUploads(ctx context.Context, v contest.Viewer, taskSlug string) error {
	if _, _, err := s.state.ReadOrganizedTask(ctx, v, taskSlug); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	for _, a := range s.arrivals.to(taskSlug) {
		select {
		case <-a.answered:
		case <-ctx.Done():
			return contest.Errorf(contest.Conflict,
				"A run that has arrived is still waiting to be scored. Try again in a moment.")
		}
	}
	return nil
}
