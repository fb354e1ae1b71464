package cache

import (
	"context"

	"github.com/ddiboard/ddiboard/internal/memory"
)

// A Sized cache keeps large values in the memory that work leaves free. All the caches of one
// budget share that, and the value that was used longest ago goes first. It is safe for concurrent use.
type Sized[K comparable, V any] struct{ budget *memory.Budget }

// A Name tells one value from all others in a budget.
type Name struct{ cache, key any }

// NewSized returns an empty cache.
func NewSized[K comparable, V any](budget *memory.Budget) *Sized[K, V] { return &Sized[K, V]{budget} }

// Name returns that of a key's value, for a memory.Want or for GetPart.
func (c *Sized[K, V]) Name(key K) Name { return Name{c, key} }

// Get returns the key's value. If need be one caller loads it, and says how many bytes it takes.
// Get does not wait for memory: the caller's reservation must cover the value.
func (c *Sized[K, V]) Get(ctx context.Context, key K, load func() (V, int64, error)) (V, error) {
	return c.get(ctx, key, nil, load)
}

// GetPart is Get for a value that points into another, which the caller holds.
// It is dropped with that one, which it would otherwise keep alive.
func (c *Sized[K, V]) GetPart(ctx context.Context, whole Name, key K, load func() (V, int64, error)) (V, error) {
	return c.get(ctx, key, whole, load)
}

func (c *Sized[K, V]) get(ctx context.Context, key K, whole any, load func() (V, int64, error)) (V, error) {
	found, err := c.budget.Load(ctx, c.Name(key), whole, func() (any, int64, error) { return load() })
	value, _ := found.(V)
	return value, err
}
