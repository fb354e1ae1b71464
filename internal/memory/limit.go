// Package memory finds how much memory the process may use, and shares it out.
// It knows nothing of what the memory is for.
package memory

import (
	"math"
	"os"
	"runtime/debug"
	"sync"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

// MiB is the unit in which sizes are written.
const MiB = 1 << 20

// Limit is the least of the machine's memory, the container's limit and the process's own, in bytes.
var Limit = sync.OnceValue(func() int64 {
	least := uint64(math.MaxInt64)
	for _, source := range []memlimit.Provider{memlimit.FromSystem, memlimit.FromCgroup, fromRlimit} {
		// An error means that this source sets no limit.
		if limit, err := source(); err == nil {
			least = min(least, limit)
		}
	}
	return int64(least)
})

// ForWork is the share of the limit for calls under way, and for what is kept between them.
func ForWork() int64 { return Limit() / 100 * 48 }

// ForReading is the share of the limit for the run files that are being read.
func ForReading() int64 { return Limit() / 100 * 12 }

// TellCollector makes Go collect garbage in time to stay within the limit. The rest
// is room for what Go does not count, such as SQLite's memory. GOMEMLIMIT overrules it.
func TellCollector() {
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(Limit() / 100 * 65)
	}
}
