package process

import (
	"os"
	"sync"
	"time"
)

// A watch kills the child before it and the parent together reach the limit. It runs in
// the parent, since the child gets no time on a processor just when the parent is busiest.
type watch struct {
	// peak and shortage may be read after stop. The shortage is nil unless the watch killed the child.
	peak     int64
	shortage *Shortage

	memory  Memory
	stopped chan struct{}
	running sync.WaitGroup
}

// A process fills some tens of MiB between two looks, which the margin above the ceiling must hold.
const lookEvery = 20 * time.Millisecond

func startWatch(memory Memory, child *os.Process) *watch {
	w := &watch{memory: memory, stopped: make(chan struct{})}
	w.running.Go(func() { w.keep(child) })
	return w
}

func (w *watch) stop() {
	close(w.stopped)
	w.running.Wait()
}

func (w *watch) keep(child *os.Process) {
	looks := time.NewTicker(lookEvery)
	defer looks.Stop()
	var shrunk time.Time
	for {
		select {
		case <-w.stopped:
			return
		case <-looks.C:
		}
		used := resident(child.Pid)
		w.peak = max(w.peak, used)
		both := used + resident(os.Getpid())
		if both > w.memory.ceiling() {
			w.shortage = &Shortage{Reason: Crowded, Used: w.peak, Memory: w.memory}
			if w.isChildsFault(used) {
				w.shortage.Reason = Outgrown
			}
			_ = child.Kill() // it may have ended
			return
		}
		if both > w.memory.ceiling()/100*85 && time.Since(shrunk) > 5*time.Second {
			shrunk = time.Now()
			w.running.Go(w.memory.shrinkParent)
		}
	}
}

// isChildsFault reports whether the child would not fit beside a parent with nothing to do either.
func (w *watch) isChildsFault(used int64) bool {
	return max(used, w.memory.Need) > w.memory.room()
}
