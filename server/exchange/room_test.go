package exchange

import (
	"context"
	"testing"
	"testing/synctest"
	"time"
)

func TestOneAddressGetsHalfARoom(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRoom(4)
		enter := func(address string, space int64) func() {
			ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
			defer cancel()
			leave, _ := r.enter(ctx, address, space)
			return leave
		}
		a := enter("a", 2)
		if enter("a", 1) != nil {
			t.Error("an address got more than half")
		}
		b := enter("b", 2)
		if a == nil || b == nil {
			t.Fatal("an address did not get its half")
		}
		if enter("c", 1) != nil {
			t.Error("a full room took another")
		}
		time.AfterFunc(time.Second, a)
		c := enter("c", 2)
		if c == nil {
			t.Fatal("whoever waited did not get the space that was left")
		}
		b()
		c()
		if len(r.shares) > 0 || !r.space.TryAcquire(4) {
			t.Errorf("the empty room remembers %v", r.shares)
		}
	})
}
