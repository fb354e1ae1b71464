package network

import (
	"sync"
	"sync/atomic"

	"github.com/ddiboard/ddiboard/baselines/kernel"
)

// A worker is one thread's kernels and scratch space.
type worker struct {
	kernel.Worker
	packed  kernel.Packed
	scratch [2]kernel.Matrix
}

// A crew shares an op's work among threads. No two tasks add into the same
// number, so a result does not depend on how many threads there are.
type crew struct{ workers []worker }

func newCrew(kernels *kernel.Set, threads int) *crew {
	c := &crew{make([]worker, max(threads, 1))}
	for i := range c.workers {
		c.workers[i].Set = kernels
	}
	return c
}

// run does tasks 0 to n-1. If one panics, run does, once the others are done.
func (c *crew) run(n int, task func(w *worker, i int)) {
	var shared struct {
		next    atomic.Int64
		helpers sync.WaitGroup
		failure atomic.Pointer[any]
	}
	work := func(w *worker) {
		defer func() {
			if cause := recover(); cause != nil {
				shared.failure.Store(new(cause))
			}
		}()
		for i := int(shared.next.Add(1)) - 1; i < n; i = int(shared.next.Add(1)) - 1 {
			task(w, i)
		}
	}
	for i := 1; i < min(n, len(c.workers)); i++ {
		shared.helpers.Go(func() { work(&c.workers[i]) })
	}
	work(&c.workers[0])
	shared.helpers.Wait()
	if cause := shared.failure.Load(); cause != nil {
		panic(*cause)
	}
}

// halfShare cuts size into a part for each of half the threads: the other half
// has the op's other direction or gradient. Parts are whole multiples of unit.
func (c *crew) halfShare(size, unit int) (part, parts int) {
	threads := (len(c.workers) + 1) / 2
	part = (size + threads*unit - 1) / (threads * unit) * unit
	return part, (size + part - 1) / part
}
