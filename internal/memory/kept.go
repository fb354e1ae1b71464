package memory

import (
	"container/list"
	"context"
)

// maxIdle keeps a large machine from filling with values that nobody asks for again.
const maxIdle = 2048 * MiB

// An entry is a value that is kept between calls. Its size counts in a lane
// while work holds it, and among the idle bytes once it is loaded and let go.
type entry struct {
	key    any
	value  any
	size   int64
	loaded bool
	// loading is full while one caller loads the value.
	loading chan struct{}

	holders int
	lane    *lane
	idle    *list.Element

	// parts point into the value, and so are dropped with it.
	parts map[*entry]bool
	whole *entry
}

// Load returns the value that is kept under a key, and calls load, in one caller at a time, if there is none.
// It does not wait for memory: the caller's reservation covers the value, as a Want or among its bytes.
// A value that points into another gives that one's key as whole, and otherwise nil.
func (b *Budget) Load(ctx context.Context, key, whole any, load func() (any, int64, error)) (any, error) {
	e, loaded := b.find(key)
	if loaded {
		return e.value, nil
	}
	select {
	case e.loading <- struct{}{}:
		defer func() { <-e.loading }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if e.loaded {
		return e.value, nil
	}
	value, size, err := load()
	if err != nil {
		b.abandon(e)
		return nil, err
	}
	b.keep(e, whole, value, size)
	return value, nil
}

func (b *Budget) find(key any) (e *entry, loaded bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	e = b.entryOf(key)
	if e.idle != nil {
		b.idle.MoveToBack(e.idle)
	}
	return e, e.loaded
}

func (b *Budget) entryOf(key any) *entry {
	if b.kept[key] == nil {
		b.kept[key] = &entry{key: key, loading: make(chan struct{}, 1)}
	}
	return b.kept[key]
}

func (b *Budget) abandon(e *entry) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if e.holders == 0 && b.kept[e.key] == e {
		b.drop(e)
	}
}

func (b *Budget) keep(e *entry, wholeKey, value any, size int64) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if e.holders > 0 {
		e.lane.used += size - e.size
	}
	e.value, e.size, e.loaded = value, size, true
	if e.holders == 0 && b.kept[e.key] == e {
		b.addIdle(e)
		if wholeKey != nil {
			b.makePart(e, b.kept[wholeKey])
		}
	}
	b.admit()
}

func (b *Budget) makePart(e, whole *entry) {
	if whole == nil {
		b.drop(e)
		return
	}
	if whole.parts == nil {
		whole.parts = map[*entry]bool{}
	}
	whole.parts[e], e.whole = true, whole
}

func (b *Budget) hold(want Want, l *lane) {
	e := b.entryOf(want.Key)
	e.holders++
	if e.holders > 1 {
		return
	}
	b.removeIdle(e)
	if !e.loaded {
		e.size = want.Size
	}
	e.lane = l
	l.used += e.size
}

func (b *Budget) letGo(e *entry) {
	e.holders--
	if e.holders > 0 {
		return
	}
	e.lane.used -= e.size
	if e.loaded {
		b.addIdle(e)
	} else {
		b.drop(e)
	}
}

func (b *Budget) addIdle(e *entry) {
	e.idle = b.idle.PushBack(e)
	b.countIdle(e, e.size)
}

func (b *Budget) removeIdle(e *entry) {
	if e.idle != nil {
		b.idle.Remove(e.idle)
		e.idle = nil
		b.countIdle(e, -e.size)
	}
}

func (b *Budget) countIdle(e *entry, change int64) {
	b.idleBytes += change
	if e.size <= Small {
		b.idleSmall += change
	}
}

func (b *Budget) drop(e *entry) {
	b.removeIdle(e)
	delete(b.kept, e.key)
	if e.whole != nil {
		delete(e.whole.parts, e)
	}
	for part := range e.parts {
		b.drop(part)
	}
}

// trim drops idle values until all fits.
func (b *Budget) trim() {
	free := b.small.size + b.large.size - b.small.used - b.large.used
	for b.idleBytes > min(free, maxIdle) {
		e := b.nextToDrop()
		if e == nil {
			return
		}
		b.drop(e)
	}
}

// nextToDrop is the idle value that was used longest ago. Small ones are spared while their own share holds them.
func (b *Budget) nextToDrop() *entry {
	sparesSmall := b.small.used+b.idleSmall <= min(b.small.size, maxIdle/2)
	for element := b.idle.Front(); element != nil; element = element.Next() {
		if e := element.Value.(*entry); e.size > Small || !sparesSmall {
			return e
		}
	}
	return nil
}
