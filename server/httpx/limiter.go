package httpx

import (
	"context"
	"sync"

	"golang.org/x/sync/semaphore"

	"github.com/ddiboard/ddiboard/server/contest"
)

// A bodyLimiter bounds the bytes, or the number, of the bodies that the server holds at once. Requests wait
// in order. One address gets at most half of the limit, and so cannot shut the others out.
type bodyLimiter struct {
	size  int64
	space *semaphore.Weighted

	mu     sync.Mutex
	shares map[string]*share
}

type share struct {
	*semaphore.Weighted
	requests int
}

func newBodyLimiter(size int64) *bodyLimiter {
	return &bodyLimiter{size: size, space: semaphore.NewWeighted(size), shares: map[string]*share{}}
}

func (l *bodyLimiter) acquire(ctx context.Context, address string, space int64) (release func(), err error) {
	own := l.count(address, 1)
	if err = own.Acquire(ctx, space); err == nil {
		if err = l.space.Acquire(ctx, space); err != nil {
			own.Release(space)
		}
	}
	if err != nil {
		l.count(address, -1)
		return nil, err
	}
	return func() { l.release(address, own, space) }, nil
}

// tryAcquire is acquire for a request that must not wait.
func (l *bodyLimiter) tryAcquire(address string, space int64) (release func(), ok bool) {
	own := l.count(address, 1)
	if own.TryAcquire(space) {
		if l.space.TryAcquire(space) {
			return func() { l.release(address, own, space) }, true
		}
		own.Release(space)
	}
	l.count(address, -1)
	return nil, false
}

func (l *bodyLimiter) release(address string, own *share, space int64) {
	l.space.Release(space)
	own.Release(space)
	l.count(address, -1)
}

// count keeps an address's share for as long as it has requests.
func (l *bodyLimiter) count(address string, requests int) *share {
	l.mu.Lock()
	defer l.mu.Unlock()
	own := l.shares[address]
	if own == nil {
		own = &share{Weighted: semaphore.NewWeighted(l.size / 2)}
		l.shares[address] = own
	}
	own.requests += requests
	if own.requests == 0 {
		delete(l.shares, address)
	}
	return own
}

var runFileLimiter = newBodyLimiter(4)

// AwaitRunFile waits for a turn to unpack a stored run. Call done when it has been written to its Answer.
func AwaitRunFile(ctx context.Context) (done func(), err error) {
	ctx, cancel := context.WithTimeout(ctx, waitTime)
	defer cancel()
	done, err = runFileLimiter.acquire(ctx, ClientOf(ctx).Address, 1)
	if err != nil {
		return nil, contest.Errorf(contest.Unavailable, "The server is busy with other files. Try again in a moment.")
	}
	return done, nil
}
