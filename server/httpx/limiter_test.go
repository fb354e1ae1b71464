package httpx

import (
	"context"
	"testing"
	"testing/synctest"
	"time"
)

func TestOneAddressGetsHalfOfTheLimit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newBodyLimiter(4)
		acquire := func(address string, space int64) func() {
			ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
			defer cancel()
			release, _ := r.acquire(ctx, address, space)
			return release
		}
		a := acquire("a", 2)
		if acquire("a", 1) != nil {
			t.Error("an address got more than half")
		}
		b := acquire("b", 2)
		if a == nil || b == nil {
			t.Fatal("an address did not get its half")
		}
		if acquire("c", 1) != nil {
			t.Error("a full limiter took another")
		}
		time.AfterFunc(time.Second, a)
		c := acquire("c", 2)
		if c == nil {
			t.Fatal("whoever waited did not get the space that was left")
		}
		b()
		c()
		if len(r.shares) > 0 || !r.space.TryAcquire(4) {
			t.Errorf("the empty limiter remembers %v", r.shares)
		}
	})
}
