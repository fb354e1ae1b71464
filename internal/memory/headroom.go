package memory

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

// headroom is the garbage that may gather between collections, however little is in use.
const headroom = 80 * MiB

// KeepHeadroom spares a process with a small heap from collecting it many times a second.
// A heap larger than the headroom doubles as usual, and the limit holds either way. GOGC overrules it.
var KeepHeadroom = sync.OnceFunc(func() {
	if os.Getenv("GOGC") == "" {
		setHeadroom(struct{}{})
	}
})

func setHeadroom(struct{}) {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(growthPercent(int64(live[0].Value.Uint64())))
	// The next collection frees this, and so calls again.
	runtime.AddCleanup(new(*int), setHeadroom, struct{}{})
}

// growthPercent is the GOGC for a heap with this many live bytes.
func growthPercent(live int64) int {
	const smallestHeap = 16 * MiB
	return int(max(100, 100*headroom/max(live, smallestHeap)))
}
