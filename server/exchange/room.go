package exchange

import (
	"context"
	"sync"

	"golang.org/x/sync/semaphore"
)

// A room is space that requests wait for, in order. One address gets at most half of it, and so cannot shut the others out.
type room struct {
	size  int64
	space *semaphore.Weighted

	mu     sync.Mutex
	shares map[string]*share
}

type share struct {
	*semaphore.Weighted
	requests int
}

func newRoom(size int64) *room {
	return &room{size: size, space: semaphore.NewWeighted(size), shares: map[string]*share{}}
}

func (r *room) enter(ctx context.Context, address string, space int64) (leave func(), err error) {
	own := r.count(address, 1)
	if err = own.Acquire(ctx, space); err == nil {
		if err = r.space.Acquire(ctx, space); err != nil {
			own.Release(space)
		}
	}
	if err != nil {
		r.count(address, -1)
		return nil, err
	}
	return func() { r.leave(address, own, space) }, nil
}

// tryEnter is enter for a request that must not wait.
func (r *room) tryEnter(address string, space int64) (leave func(), ok bool) {
	own := r.count(address, 1)
	if own.TryAcquire(space) {
		if r.space.TryAcquire(space) {
			return func() { r.leave(address, own, space) }, true
		}
		own.Release(space)
	}
	r.count(address, -1)
	return nil, false
}

func (r *room) leave(address string, own *share, space int64) {
	r.space.Release(space)
	own.Release(space)
	r.count(address, -1)
}

// count keeps an address's share for as long as it has requests.
func (r *room) count(address string, requests int) *share {
	r.mu.Lock()
	defer r.mu.Unlock()
	own := r.shares[address]
	if own == nil {
		own = &share{Weighted: semaphore.NewWeighted(r.size / 2)}
		r.shares[address] = own
	}
	if own.requests += requests; own.requests == 0 {
		delete(r.shares, address)
	}
	return own
}

var runFileRoom = newRoom(4)

// AwaitRunFile waits for a turn to hold a stored run in memory. Call done when it has been sent.
func AwaitRunFile(ctx context.Context) (done func(), err error) {
	return runFileRoom.enter(ctx, ClientOf(ctx).Address, 1)
}
