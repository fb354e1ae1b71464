package nn

import (
	"sync"
	"sync/atomic"

	"github.com/ddiboard/ddiboard/baselines/kernel"
)

// A Worker is one thread's kernels and scratch space. What a task leaves there, the next may overwrite.
type Worker struct {
	kernel.Worker
	Packed  kernel.Packed
	Scratch [2]kernel.Matrix
}

// SumRows sets sum to the sum of m's rows. Shapes: sum [n]; m [rows, n].
func (w *Worker) SumRows(sum []float32, m kernel.Matrix) {
	clear(sum)
	for i := range m.Rows {
		w.Axpy(sum, m.Row(i), 1)
	}
}

// A Pool shares an op's work among threads. No two tasks may add into the same
// number, so that a result does not depend on how many threads there are.
type Pool struct{ workers []Worker }

// NewPool returns a pool of at least one worker. It holds no goroutine between calls, and needs no closing.
func NewPool(kernels *kernel.Set, threads int) *Pool {
	p := &Pool{make([]Worker, max(threads, 1))}
	for i := range p.workers {
		p.workers[i].Set = kernels
	}
	return p
}

// Worker is the calling goroutine's, for work outside Run.
func (p *Pool) Worker() *Worker { return &p.workers[0] }

// Threads is the number of workers.
func (p *Pool) Threads() int { return len(p.workers) }

// Run does tasks 0 to n-1. If one panics, Run does, once the other workers are done.
func (p *Pool) Run(n int, task func(w *Worker, i int)) {
	// One struct is one allocation.
	var shared struct {
		taken   atomic.Int64
		others  sync.WaitGroup
		failure atomic.Pointer[any]
	}
	work := func(w *Worker) {
		defer func() {
			if cause := recover(); cause != nil {
				shared.failure.Store(new(cause))
			}
		}()
		for {
			i := int(shared.taken.Add(1)) - 1
			if i >= n {
				return
			}
			task(w, i)
		}
	}
	for i := 1; i < min(n, len(p.workers)); i++ {
		shared.others.Go(func() { work(&p.workers[i]) })
	}
	work(p.Worker())
	shared.others.Wait()
	if cause := shared.failure.Load(); cause != nil {
		panic(*cause)
	}
}

// SplitForHalf cuts size into a part for each of half the threads, for an op that has two jobs
// at once, such as two directions or two gradients. The length of a part is a multiple of unit.
func (p *Pool) SplitForHalf(size, unit int) (length, parts int) {
	threads := (len(p.workers) + 1) / 2
	length = (size + threads*unit - 1) / (threads * unit) * unit
	return length, (size + length - 1) / length
}
