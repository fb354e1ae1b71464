package memory

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"
)

func TestWorkWaitsForMemory(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		budget := NewBudget(100 * MiB)
		reserve := func(bytes int64) (func(), error) {
			ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
			defer cancel()
			return budget.Reserve(ctx, bytes)
		}
		release, err := reserve(500 * MiB)
		if err != nil {
			t.Fatalf("work larger than the budget should run alone: %v", err)
		}
		if _, err := reserve(Small); err != nil {
			t.Errorf("small work should not wait: %v", err)
		}
		if _, err := reserve(Small + 1); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("other work should wait, but got %v", err)
		}
		release()
		if _, err := reserve(100 * MiB); err != nil {
			t.Errorf("the whole budget should be free again: %v", err)
		}
	})
}
