package jobs_test

import (
	"context"
	"sync"
	"testing"
	"time"

	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/server"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/jobs"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/store/storetest"
	"github.com/ddiboard/ddiboard/server/training"
)

// A diary lists the trainings that began, as "BASELINE TASK".
type diary struct {
	mu    sync.Mutex
	lines []string
}

func (d *diary) noting(name string, then act) act {
	return func(ctx context.Context, task corpus.Task) cue {
		d.mu.Lock()
		d.lines = append(d.lines, name+" "+task.Name)
		d.mu.Unlock()
		if then == nil {
			return cue{}
		}
		return then(ctx, task)
	}
}

func (d *diary) read() []string {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.lines
}

// onBoth runs side by side, since these tests mostly wait.
func onBoth(t *testing.T, test func(*testing.T, store.Location)) {
	t.Helper()
	t.Parallel()
	storetest.OnBoth(t, test)
}

const beat = 400 * time.Millisecond

func start(t *testing.T, at store.Location, scope jobs.Scope, registry ...model.Baseline) *servertest.Server {
	t.Helper()
	return servertest.Start(t, at, func(config *server.Config) {
		config.Jobs, config.Registry = jobs.Config{Baselines: scope, Threads: 1, Beat: beat}, registry
	})
}

func taskFile(slug, kind string) string {
	return "{slug: " + slug + ", title: A task, kind: " + kind +
		", corpus: sample, phases: [{slug: open, split: test, feedback: scores}]}"
}

func baseline(t *testing.T, s *servertest.Server, task, name string) training.Baseline {
	t.Helper()
	found, err := s.Training.Baseline(t.Context(), contest.Operator, task, name)
	servertest.Check(t, err)
	return found.List[0]
}

func await(t *testing.T, s *servertest.Server, task, name string, state store.TrainingState) (b training.Baseline) {
	t.Helper()
	servertest.Eventually(t, name+" on "+task+" is "+string(state), func() bool {
		if b = baseline(t, s, task, name); b.State == store.TrainingFailed && state != b.State {
			t.Fatalf("%s failed on %s: %s", name, task, b.Cause)
		}
		return b.State == state
	})
	return b
}

func awaitStall(t *testing.T, s *servertest.Server, task, name string) {
	t.Helper()
	servertest.Eventually(
		t,
		name+" reports its progress",
		func() bool { return baseline(t, s, task, name).Progress.Stage == "epoch 7" },
	)
}

func expectOnBoard(t *testing.T, s *servertest.Server, task string, runs int) {
	t.Helper()
	if entries := s.Visitor().Board(task, "").Entries; len(entries) != runs {
		t.Errorf("the board of %s has %d runs, want %d", task, len(entries), runs)
	}
}
