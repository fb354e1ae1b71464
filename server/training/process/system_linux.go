package process

import (
	"fmt"
	"os"
	"strconv"

	"golang.org/x/sys/unix"
)

// program is this very program, even if an upgrade has since replaced its file.
func program() (string, error) { return "/proc/self/exe", nil }

// resident is the bytes of a process that the kernel cannot take back by dropping a file's pages.
// It is 0 for one that has ended.
func resident(pid int) int64 {
	text, err := os.ReadFile(fmt.Sprintf("/proc/%d/statm", pid))
	if err != nil {
		return 0
	}
	var mapped, present, ofFiles int64
	if _, err := fmt.Sscan(string(text), &mapped, &present, &ofFiles); err != nil {
		return 0
	}
	return (present - ofFiles) * int64(os.Getpagesize())
}

// GiveWay makes this process the first that the kernel kills for memory, and the last
// that it gives a processor. A sandbox may refuse any step, and the others still help.
func GiveWay() {
	_ = os.WriteFile("/proc/self/oom_score_adj", []byte("1000"), 0)
	_ = os.WriteFile("/proc/self/comm", []byte("ddiboard-train"), 0) // top would call it exe
	// Each thread has a priority of its own, which a new one inherits. One may begin during a round.
	lowered := map[string]bool{}
	for before := -1; before != len(lowered); {
		before = len(lowered)
		threads, _ := os.ReadDir("/proc/self/task")
		for _, thread := range threads {
			id, _ := strconv.Atoi(thread.Name())
			_ = unix.Setpriority(unix.PRIO_PROCESS, id, 19)
			// Unlike a nice thread, an idle one loses the processor the moment that the server wakes.
			_ = unix.SchedSetAttr(id, &unix.SchedAttr{Policy: unix.SCHED_IDLE, Nice: 19}, 0)
			lowered[thread.Name()] = true
		}
	}
}
