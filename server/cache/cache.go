// Package cache gives otter's cache types. It knows nothing of what is cached.
//
// All caches are one instance of otter's generics. Go compiles an instance again in
// every package that can reach it, and one for each cache makes every build slow.
package cache

import (
	"context"

	"github.com/maypok86/otter/v2"
)

// A Cache keeps the values that are used most. Any may be dropped at any time. It is safe for concurrent use.
type Cache[K comparable, V any] struct{ entries entries }

// entries hides otter's type from the packages that import this one.
type entries interface {
	Get(ctx context.Context, key any, loader otter.Loader[any, any]) (any, error)
	GetIfPresent(key any) (any, bool)
	SetIfAbsent(key, value any) (any, bool)
	Invalidate(key any) (any, bool)
}

//go:noinline
func newEntries(size int) entries { return otter.Must(&otter.Options[any, any]{MaximumSize: size}) }

// New returns a cache of at most size values.
func New[K comparable, V any](size int) *Cache[K, V] { return &Cache[K, V]{newEntries(size)} }

// Get returns the key's value, and loads it if need be. Callers that come during a load
// wait for it and share its error, which is not kept.
func (c *Cache[K, V]) Get(ctx context.Context, key K, load func(context.Context, K) (V, error)) (V, error) {
	loader := func(ctx context.Context, _ any) (any, error) { return load(ctx, key) }
	found, err := c.entries.Get(ctx, key, otter.LoaderFunc[any, any](loader))
	value, _ := found.(V)
	return value, err
}

// GetIfPresent loads nothing.
func (c *Cache[K, V]) GetIfPresent(key K) (value V, present bool) {
	found, present := c.entries.GetIfPresent(key)
	value, _ = found.(V)
	return value, present
}

// SetIfAbsent returns the value that the key has afterwards, and whether that is the one given.
func (c *Cache[K, V]) SetIfAbsent(key K, value V) (kept V, isNew bool) {
	found, isNew := c.entries.SetIfAbsent(key, value)
	kept, _ = found.(V)
	return kept, isNew
}

// Invalidate drops the key's value.
func (c *Cache[K, V]) Invalidate(key K) { c.entries.Invalidate(key) }
