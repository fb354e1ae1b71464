package cache_test

import (
	"context"
	"errors"
	"testing"

	"github.com/ddiboard/ddiboard/server/cache"
)

func TestAValueIsLoadedOnceAndAnErrorIsNotKept(t *testing.T) {
	type key struct{ name string }
	lengths := cache.New[key, int](8)
	failure := errors.New("not now")
	loads := 0
	load := func(_ context.Context, k key) (int, error) {
		loads++
		if loads == 1 {
			return 0, failure
		}
		return len(k.name), nil
	}
	if _, err := lengths.Get(t.Context(), key{"abc"}, load); !errors.Is(err, failure) {
		t.Errorf("the first load gave %v", err)
	}
	for range 2 {
		if got, err := lengths.Get(t.Context(), key{"abc"}, load); got != 3 || err != nil || loads != 2 {
			t.Errorf("got %d and %v after %d loads", got, err, loads)
		}
	}
	if kept, isNew := lengths.SetIfAbsent(key{"abc"}, 9); kept != 3 || isNew {
		t.Errorf("a present value became %d", kept)
	}
	lengths.Invalidate(key{"abc"})
	if got, present := lengths.GetIfPresent(key{"abc"}); present {
		t.Errorf("%d is still there", got)
	}
}
