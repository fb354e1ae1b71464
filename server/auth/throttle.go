package auth

import (
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// A Throttle limits attempts by key, such as a client's address. It counts in
// this process only.
type Throttle struct {
	every time.Duration
	burst int

	mu      sync.Mutex
	buckets map[string]*rate.Limiter
	swept   time.Time
}

// NewThrottle allows each key a burst of attempts, and then one every so often.
func NewThrottle(burst int, every time.Duration) *Throttle {
	return &Throttle{every: every, burst: burst, buckets: map[string]*rate.Limiter{}}
}

// Allow spends one of the key's attempts, if it has any left.
func (t *Throttle) Allow(key string, now time.Time) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	if now.Sub(t.swept) > time.Minute {
		t.swept = now
		for key, bucket := range t.buckets {
			if bucket.TokensAt(now) >= float64(t.burst) {
				delete(t.buckets, key)
			}
		}
	}
	bucket := t.buckets[key]
	if bucket == nil {
		bucket = rate.NewLimiter(rate.Every(t.every), t.burst)
		t.buckets[key] = bucket
	}
	return bucket.AllowN(now, 1)
}

// Forgive gives a key all its attempts back.
func (t *Throttle) Forgive(key string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	delete(t.buckets, key)
}
