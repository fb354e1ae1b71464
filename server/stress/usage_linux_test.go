package stress

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
)

// This file reads in /proc what a process uses. One that has ended uses nothing.

func procFile(pid int, name string) string {
	text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/%s", pid, name))
	return string(text)
}

// statusBytes is one of the sizes in a process's status.
func statusBytes(pid int, field string) int64 {
	_, rest, _ := strings.Cut(procFile(pid, "status"), "\n"+field+":")
	var kB int64
	_, _ = fmt.Sscan(rest, &kB)
	return kB << 10
}

func childrenOf(pid int) (children []int) {
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pid))
	for _, list := range lists {
		text, _ := os.ReadFile(list)
		for child := range strings.FieldsSeq(string(text)) {
			id, _ := strconv.Atoi(child)
			children = append(children, id)
		}
	}
	return children
}

// cpuTime leaves out the process's children.
func cpuTime(pid int) time.Duration {
	const userTime, systemTime, tick = 11, 12, 10 * time.Millisecond // counted from the field after its name
	_, rest, _ := strings.Cut(procFile(pid, "stat"), ") ")
	fields := strings.Fields(rest)
	if len(fields) <= systemTime {
		return 0
	}
	user, _ := strconv.Atoi(fields[userTime])
	system, _ := strconv.Atoi(fields[systemTime])
	return time.Duration(user+system) * tick
}

// A usage is what a process took for some work.
type usage struct {
	elapsed, cpu time.Duration
	// peak is the most memory that it held together with its children, mapped files included.
	peak int64
	// data is the most that counted against its own RLIMIT_DATA.
	data int64
}

func (p *process) measure(work func()) usage {
	pid := p.Process.Pid
	_ = os.WriteFile(fmt.Sprintf("/proc/%d/clear_refs", pid), []byte("5"), 0) // resets VmHWM, unless it has ended
	var used usage
	cpuBefore := cpuTime(pid)
	look := func() {
		together := statusBytes(pid, "VmRSS")
		for _, child := range childrenOf(pid) {
			// Until it has started its program, a child shows its parent's memory.
			if procFile(child, "cmdline") != procFile(pid, "cmdline") {
				together += statusBytes(child, "VmRSS")
			}
		}
		used.peak = max(used.peak, together, statusBytes(pid, "VmHWM"))
		used.data = max(used.data, statusBytes(pid, "VmData"))
		used.cpu = max(used.cpu, cpuTime(pid)-cpuBefore)
	}
	stop := repeatEvery(100*time.Millisecond, look)
	defer stop() // work may end the benchmark
	start := time.Now()
	work()
	elapsed := time.Since(start)
	stop()
	look()
	used.elapsed = elapsed
	return used
}

// repeatEvery calls do in the background. Once stop has returned, it is not running.
func repeatEvery(interval time.Duration, do func()) (stop func()) {
	stopping, stopped := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		for {
			select {
			case <-stopping:
				return
			case <-time.After(interval):
				do()
			}
		}
	}()
	return sync.OnceFunc(func() {
		close(stopping)
		<-stopped
	})
}

func (u usage) report(b *testing.B) {
	b.ReportMetric(0, "ns/op") // hides it
	b.ReportMetric(u.elapsed.Seconds()*1000, "ms")
	b.ReportMetric(u.cpu.Seconds()*1000, "cpu-ms")
	b.ReportMetric(float64(u.peak)/1e6, "peak-MB")
	b.ReportMetric(float64(u.data)/1e6, "data-MB")
}
