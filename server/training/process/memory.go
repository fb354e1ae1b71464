package process

import (
	"context"
	"fmt"
	"os"
	"runtime/debug"
	"time"

	"github.com/ddiboard/ddiboard/internal/memory"
)

// Memory is what parent and child share, and what the child is expected to take. Sizes are in bytes.
type Memory struct {
	Limit int64
	// Need is an estimate, from the size of the corpus.
	Need int64
	// Budget is the parent's, for the files that it stores.
	Budget *memory.Budget
}

// ceiling is the most that both processes may take. It is short of the limit, at which the kernel
// would kill one: Kubernetes and systemd then end the other too.
func (m Memory) ceiling() int64 { return m.Limit / 100 * 90 }

// room is what a training can count on. The rest is enough for a server that has no large work.
func (m Memory) room() int64 {
	const idleServer = 80 * memory.MiB
	return max(min(m.Limit/100*70, m.ceiling()-idleServer), m.Limit/4)
}

// aim is what the child plans with. It leaves a margin for what Go does not count.
func (m Memory) aim() int64 {
	free := m.ceiling() - resident(os.Getpid())
	return max(min(free, m.room()), m.Limit/4) / 100 * 90
}

// copiesToStore is how often a file is in the parent's memory at once, on its way into the database.
const copiesToStore = 4

// largestFile is the largest model or checkpoint that the parent stores.
func (m Memory) largestFile() int64 { return m.Limit / 2 / copiesToStore }

// forFile does the parent's work on a model or a checkpoint when there is memory for that.
func (m Memory) forFile(ctx context.Context, size int64, work func() error) error {
	release, err := m.Budget.Reserve(ctx, copiesToStore*size)
	if err != nil {
		return err
	}
	defer release()
	if size > memory.Small {
		// A quiet server would keep the copies until the next ones are there too.
		defer debug.FreeOSMemory()
	}
	return work()
}

// Check refuses a training that is so far beyond the room that no error of the estimate could make it fit.
func (m Memory) Check() error {
	if m.Need > 2*m.room() {
		return &Shortage{Reason: Outgrown, Memory: m}
	}
	return nil
}

// AwaitRoom gives a parent that is busy with large work some minutes to finish it, and calls waiting meanwhile.
func (m Memory) AwaitRoom(ctx context.Context, waiting func()) error {
	const patience, pause = 3 * time.Minute, 5 * time.Second
	fits := func() bool { return resident(os.Getpid())+min(m.Need, m.room()) <= m.ceiling() }
	for start := time.Now(); !fits() && time.Since(start) < patience; {
		if m.shrinkParent(); fits() {
			break
		}
		waiting()
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(pause):
		}
	}
	return nil
}

// shrinkParent gives back to the system what the parent holds and does not use.
func (m Memory) shrinkParent() {
	m.Budget.DropIdle()
	debug.FreeOSMemory()
}

// A Shortage is the end of a training for lack of memory. Its text is for the organizers.
type Shortage struct {
	Reason Reason
	// Used is the most that the child was seen to take, or the size of a model that is too large.
	Used   int64
	Memory Memory
}

// A Reason says what ran short.
type Reason int

const (
	// Outgrown is a training that needs more than its room.
	Outgrown Reason = iota
	// Crowded is one that kept within its room, and gave way to the parent. It may fit another time.
	Crowded
	// Killed is one that something else killed, as the kernel does when the machine has no memory left.
	Killed
	// ModelTooLarge is one whose model the parent could not store.
	ModelTooLarge
)

func (s *Shortage) Error() string {
	const advice = " Give the server more memory, or run a worker that has it, and retry."
	m := s.Memory
	need := "about " + mebibytes(m.Need)
	if s.Used > m.Need || s.Reason == Outgrown && m.Need <= m.room() {
		need = "more than " + mebibytes(max(s.Used, m.Need))
	}
	there := fmt.Sprintf("a training may have %s of the %s that there are", mebibytes(m.room()), mebibytes(m.Limit))
	switch s.Reason {
	case Crowded:
		return fmt.Sprintf("It needs %s of memory, and the server's own work left it only %s of the %s that there are.",
			need, mebibytes(s.Used), mebibytes(m.Limit)) + advice
	case Killed:
		return fmt.Sprintf("The system killed its process, as it does when other programs leave no memory. "+
			"It needs %s, and %s.", need, there) + advice
	case ModelTooLarge:
		return fmt.Sprintf("Its model has %s. Storing that needs a server with %s of memory, and this one has %s.",
			mebibytes(s.Used), mebibytes(s.Used*2*copiesToStore), mebibytes(m.Limit)) + advice
	}
	return fmt.Sprintf("It needs %s of memory, and %s.", need, there) + advice
}

func mebibytes(bytes int64) string { return fmt.Sprintf("%d MiB", (bytes+memory.MiB/2)/memory.MiB) }
