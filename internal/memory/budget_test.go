package memory

import (
	"context"
	"errors"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// reserve gives up after a minute.
func reserve(t *testing.T, b *Budget, bytes int64, wants ...Want) (func(), error) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	return b.Reserve(ctx, bytes, wants...)
}

func TestWorkWaitsForMemory(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		budget := NewBudget(100 * MiB)
		release, err := reserve(t, budget, 500*MiB)
		if err != nil {
			t.Fatalf("work larger than the budget should run alone: %v", err)
		}
		if _, err := reserve(t, budget, Small); err != nil {
			t.Errorf("small work should not wait for large work: %v", err)
		}
		if _, err := reserve(t, budget, Small); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("small work past its share should wait, but got %v", err)
		}
		if _, err := reserve(t, budget, Small+1); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("other work should wait, but got %v", err)
		}
		release()
		if _, err := reserve(t, budget, 100*MiB); err != nil {
			t.Errorf("the whole budget should be free again: %v", err)
		}
	})
}

// use holds a value for a moment, and reports whether it had to be loaded.
func use(t *testing.T, b *Budget, key string, size int64) (loaded bool) {
	t.Helper()
	release, err := reserve(t, b, 0, Want{key, size})
	if err != nil {
		t.Fatal(err)
	}
	defer release()
	return loadPart(t, b, key, nil, size)
}

func loadPart(t *testing.T, b *Budget, key string, whole any, size int64) (loaded bool) {
	t.Helper()
	value, err := b.Load(t.Context(), key, whole, func() (any, int64, error) {
		loaded = true
		return key, size, nil
	})
	if err != nil || value != key {
		t.Fatalf("%s is %v, %v", key, value, err)
	}
	return loaded
}

func TestLargeValuesSpareSmallOnes(t *testing.T) {
	budget := NewBudget(400 * MiB)
	use(t, budget, "small", MiB)
	use(t, budget, "first", 300*MiB)
	loadPart(t, budget, "part", "first", MiB)
	if use(t, budget, "first", 300*MiB) || loadPart(t, budget, "part", "first", MiB) {
		t.Error("what fits should be kept")
	}
	use(t, budget, "second", 300*MiB)
	if use(t, budget, "small", MiB) {
		t.Error("the small value should have been spared")
	}
	if !use(t, budget, "first", 300*MiB) || !loadPart(t, budget, "part", "first", MiB) {
		t.Error("the first value should have been dropped, with its part")
	}
}

func TestFailedLoadIsNotKept(t *testing.T) {
	budget := NewBudget(100 * MiB)
	broken := errors.New("broken")
	_, err := budget.Load(t.Context(), "key", nil, func() (any, int64, error) { return nil, 0, broken })
	if !errors.Is(err, broken) || len(budget.kept) != 0 {
		t.Errorf("got %v, and %d entries", err, len(budget.kept))
	}
}

func TestCrowdStaysWithinBudget(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const size = 500 * MiB
		budget := NewBudget(size)
		sizes := []int64{MiB, 2 * MiB, 30 * MiB, 150 * MiB, 160 * MiB, 170 * MiB}
		loading := make([]atomic.Bool, len(sizes))
		random := rand.New(rand.NewPCG(1, 2))
		var crowd sync.WaitGroup
		for range 300 {
			key, other := random.IntN(len(sizes)), random.IntN(len(sizes))
			work, delay := random.Int64N(sizes[key]/2), time.Duration(random.IntN(100))*time.Second
			crowd.Go(func() {
				time.Sleep(delay)
				release, _ := budget.Reserve(t.Context(), work, Want{key, sizes[key]}, Want{other, sizes[other]})
				defer release()
				_, _ = budget.Load(t.Context(), key, nil, func() (any, int64, error) {
					if loading[key].Swap(true) {
						t.Errorf("value %d is loaded twice at once", key)
					}
					time.Sleep(time.Second)
					loading[key].Store(false)
					return key, sizes[key], nil
				})
				budget.mu.Lock()
				if used := budget.small.used + budget.large.used + budget.idleBytes; used > size {
					t.Errorf("%d MiB are in use", used/MiB)
				}
				budget.mu.Unlock()
				time.Sleep(time.Second)
			})
		}
		crowd.Wait()
		if budget.small.used != 0 || budget.large.used != 0 {
			t.Errorf("%d and %d bytes are still reserved", budget.small.used, budget.large.used)
		}
	})
}
