package memory

import (
	"context"

	"golang.org/x/sync/semaphore"
)

// A Budget lets work begin only when there is memory for it, in the order of asking.
type Budget struct {
	size int64
	free *semaphore.Weighted
}

// Small work does not queue, so that it never waits behind a large corpus.
const Small = 8 * MiB

// NewBudget returns a budget of this many bytes.
func NewBudget(size int64) *Budget {
	return &Budget{size: size, free: semaphore.NewWeighted(size)}
}

// Reserve waits until the bytes are free, or the context ends. Work that needs more than
// the whole budget runs alone. Never call it while holding a reservation: two such callers
// could wait for each other.
func (b *Budget) Reserve(ctx context.Context, bytes int64) (release func(), err error) {
	if bytes <= Small {
		return func() {}, nil
	}
	bytes = min(bytes, b.size)
	if err := b.free.Acquire(ctx, bytes); err != nil {
		return nil, err
	}
	return func() { b.free.Release(bytes) }, nil
}
