package contest

import (
	"context"
	"slices"
	"sync"
	"time"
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

// Issued reports whether a token is one of this contest's, and has not expired.
// It does not wait for the database, so it cannot tell whether it was revoked.
func (c *Contest) Issued(token string) bool {
	_, err := c.key.Verify(token, c.Now())
	return err == nil
}

// Arrive records that all of an upload to a task has come. Under the context that
// it returns, Submit goes by this moment however long the upload then waits, and
// goes on if the sender stops waiting. Call done when it has been answered.
func (c *Contest) Arrive(ctx context.Context, taskSlug string) (arrived context.Context, done func()) {
	a := &arrival{task: taskSlug, answered: make(chan struct{})}
	c.arrivals.add(a)
	arrived = context.WithValue(context.WithoutCancel(ctx), arrivalKey{}, c.Now())
	return arrived, func() { c.arrivals.remove(a) }
}

// arrivalTime is the moment that Arrive recorded, or else now.
func (c *Contest) arrivalTime(ctx context.Context) time.Time {
	if at, ok := ctx.Value(arrivalKey{}).(time.Time); ok {
		return at
	}
	return c.Now()
}

// awaitUploads lets an organizer's call wait until the uploads that have arrived
// for a task are answered. Call it outside a transaction, since they need one.
func (c *Contest) awaitUploads(ctx context.Context, v Viewer, taskSlug string) error {
	if err := v.RequireOrganizer(); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	for _, a := range c.arrivals.to(taskSlug) {
		select {
		case <-a.answered:
		case <-ctx.Done():
			return Errorf(Conflict, "A run that has arrived is still waiting to be scored. Try again in a moment.")
		}
	}
	return nil
}
