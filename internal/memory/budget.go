package memory

import (
	"container/list"
	"context"
	"slices"
	"sync"
)

// Small work has a queue and a share of its own, so that it never waits behind a large corpus.
const Small = 8 * MiB

// A Budget lets work begin only when there is memory for it, in the order of asking.
// What work leaves free holds the values that are kept between calls: see kept.go.
type Budget struct {
	mu           sync.Mutex
	small, large lane
	kept         map[any]*entry
	// idle lists the entries that no work holds, the one that was used longest ago first.
	idle                 list.List
	idleBytes, idleSmall int64
}

// A lane is a share of the budget, and the queue for it.
type lane struct {
	size, used int64
	running    int
	waiting    []*claim
}

// A Want is a kept value that some work will use, and the bytes that loading it would take.
type Want struct {
	Key  any
	Size int64
}

type claim struct {
	bytes    int64
	wants    []Want
	lane     *lane
	admitted chan struct{}
}

// NewBudget returns a budget of this many bytes, of which an eighth is for small work.
func NewBudget(size int64) *Budget {
	return &Budget{small: lane{size: size / 8}, large: lane{size: size - size/8}, kept: map[any]*entry{}}
}

// Reserve waits until the bytes are free, with room for the wanted values, or until the context ends.
// Those values are not dropped before release, and are counted once however many hold them.
// Work that needs more than its whole share runs alone.
//
// Never call it while holding a reservation: two such callers could wait for each other.
func (b *Budget) Reserve(ctx context.Context, bytes int64, wants ...Want) (release func(), err error) {
	c := &claim{bytes: bytes, wants: wants, lane: &b.large, admitted: make(chan struct{})}
	if c.isSmall() {
		c.lane = &b.small
	}
	b.mu.Lock()
	c.lane.waiting = append(c.lane.waiting, c)
	b.admit()
	b.mu.Unlock()
	select {
	case <-c.admitted:
		return sync.OnceFunc(func() { b.leave(c) }), nil
	case <-ctx.Done():
		b.leave(c)
		return nil, ctx.Err()
	}
}

func (c *claim) isSmall() bool {
	bytes := c.bytes
	for _, want := range c.wants {
		bytes += want.Size
	}
	return bytes <= Small
}

// admit starts the work that fits, and drops what it displaces.
func (b *Budget) admit() {
	for _, l := range []*lane{&b.small, &b.large} {
		for len(l.waiting) > 0 && b.fits(l.waiting[0]) {
			c := l.waiting[0]
			l.waiting = slices.Delete(l.waiting, 0, 1)
			l.running++
			l.used += c.bytes
			for _, want := range c.wants {
				b.hold(want, l)
			}
			close(c.admitted)
		}
	}
	b.trim()
}

func (b *Budget) fits(c *claim) bool {
	bytes := c.bytes
	for _, want := range c.wants {
		switch e := b.kept[want.Key]; {
		case e == nil || !e.loaded && e.holders == 0:
			bytes += want.Size
		case e.holders == 0:
			bytes += e.size
		}
	}
	return c.lane.running == 0 || c.lane.used+bytes <= c.lane.size
}

// leave ends a claim, whether it is running or still waiting.
func (b *Budget) leave(c *claim) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if place := slices.Index(c.lane.waiting, c); place >= 0 {
		c.lane.waiting = slices.Delete(c.lane.waiting, place, place+1)
	} else {
		c.lane.running--
		c.lane.used -= c.bytes
		for _, want := range c.wants {
			b.letGo(b.kept[want.Key])
		}
	}
	b.admit()
}
