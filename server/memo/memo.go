// Package memo is a small cache for results that never change under their key.
package memo

import "sync"

// A Memo keeps the most recently used results of an expensive function. Callers
// that want the same result at once wait for one computation of it.
type Memo[K comparable, V any] struct {
	limit int

	mu      sync.Mutex
	entries map[K]*entry[V]
	clock   int64
}

type entry[V any] struct {
	used int64 // guarded by the memo's lock

	mu    sync.Mutex
	done  bool
	value V
}

// New makes a memo of at most limit results.
func New[K comparable, V any](limit int) *Memo[K, V] {
	return &Memo[K, V]{limit: limit, entries: map[K]*entry[V]{}}
}

// Get returns the key's value, computing it if need be. A failure is not remembered.
func (m *Memo[K, V]) Get(key K, compute func() (V, error)) (V, error) {
	e := m.entry(key)
	e.mu.Lock()
	defer e.mu.Unlock()
	if !e.done {
		value, err := compute()
		if err != nil {
			return value, err
		}
		e.value, e.done = value, true
	}
	return e.value, nil
}

func (m *Memo[K, V]) entry(key K) *entry[V] {
	m.mu.Lock()
	defer m.mu.Unlock()
	e := m.entries[key]
	if e == nil {
		if len(m.entries) >= m.limit {
			m.evict()
		}
		e = &entry[V]{}
		m.entries[key] = e
	}
	m.clock++
	e.used = m.clock
	return e
}

func (m *Memo[K, V]) evict() {
	var oldest K
	used := m.clock + 1
	for key, e := range m.entries {
		if e.used < used {
			oldest, used = key, e.used
		}
	}
	delete(m.entries, oldest)
}
