package process

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/ddiboard/ddiboard/baselines/majority"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/builtin"
	"github.com/ddiboard/ddiboard/internal/memory"
)

func TestMain(m *testing.M) {
	if IsChild() {
		os.Exit(Serve(func(string) (model.Baseline, error) { return &actor{Baseline: majority.Cooccurrence()}, nil }))
	}
	os.Exit(m.Run())
}

// An actor plays the part that its one setting names.
type actor struct {
	model.Baseline
	part string
}

func (a *actor) Flags(flags *flag.FlagSet) { flags.StringVar(&a.part, "part", a.part, "") }

func (a *actor) Train(ctx context.Context, data model.Data, opts model.Options) (model.Model, model.Report, error) {
	switch a.part {
	case "give way":
		GiveWay()
		fallthrough
	case "wait":
		opts.Notify(model.Progress{Stage: "waiting"})
		time.Sleep(time.Hour)
	case "grow":
		var held [][]byte
		for len(held) < 1000 {
			held = append(held, bytes.Repeat([]byte{1}, memory.MiB))
			time.Sleep(time.Millisecond)
		}
	case "be refused":
		_ = syscall.Setrlimit(syscall.RLIMIT_DATA, &syscall.Rlimit{Cur: 1 << 36, Max: 1 << 36})
		opts.Notify(model.Progress{Total: cap(make([]byte, 1<<37))})
	case "save":
		for _, size := range []int{10, 40 * memory.MiB} {
			if err := opts.Checkpoint.Save(ctx, make([]byte, size)); err != nil {
				return nil, model.Report{}, err
			}
		}
	}
	m, report, err := a.Baseline.Train(ctx, data, opts)
	return played{m, a.part}, report, err
}

type played struct {
	model.Model
	part string
}

func (p played) MarshalBinary() ([]byte, error) {
	if p.part == "save" {
		return make([]byte, 40*memory.MiB), nil
	}
	return p.Model.MarshalBinary()
}

// savedSizes is a Checkpoint that only notes what it was given.
type savedSizes []int

func (*savedSizes) Size(context.Context) (int64, error)  { return 0, nil }
func (*savedSizes) Load(context.Context) ([]byte, error) { return nil, nil }
func (s *savedSizes) Save(_ context.Context, state []byte) error {
	*s = append(*s, len(state))
	return nil
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func documents(split *corpus.Split) Documents {
	return func(yield func(Document, error) bool) {
		for d, document := range split.Documents {
			if !yield(Document{Document: document, Relations: split.Relations[d]}, nil) {
				return
			}
		}
	}
}

func job(t *testing.T, part string, limit int64) Job {
	t.Helper()
	task, err := builtin.Find("sample")
	check(t, err)
	return Job{
		Baseline: &actor{majority.Cooccurrence(), part}, Task: task.Task, Checkpoint: &savedSizes{},
		Memory: Memory{Limit: limit, Need: 40 * memory.MiB, Budget: memory.NewBudget(limit)},
	}
}

const plenty = 1 << 40

// train calls meanwhile, if it is set, when the actor waits.
func train(ctx context.Context, t *testing.T, job Job, meanwhile func(*Process)) (*Process, error) {
	t.Helper()
	var p *Process
	job.Progress = func(progress model.Progress) {
		if progress.Stage == "waiting" {
			meanwhile(p)
		}
	}
	p, err := Start(ctx, job)
	check(t, err)
	t.Cleanup(p.Close)
	return p, p.Train(documents(builtin.Sample().Train), documents(builtin.Sample().Dev))
}

func expectShortage(t *testing.T, err error, reason Reason, text string) {
	t.Helper()
	shortage, ok := errors.AsType[*Shortage](err)
	if !ok || shortage.Reason != reason || !strings.Contains(err.Error(), text) {
		t.Fatalf("got %#v: %v\nwant a shortage of kind %d that says %q", err, err, reason, text)
	}
}

func TestTheChildGivesWayAndHasNoSecrets(t *testing.T) {
	t.Setenv("DATABASE_URL", "postgres://u:hunter2@db/ddiboard")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := train(ctx, t, job(t, "give way", plenty), func(p *Process) {
		defer cancel()
		read := func(name string) string {
			text, err := os.ReadFile(fmt.Sprintf("/proc/%d/%s", p.cmd.Process.Pid, name))
			check(t, err)
			return string(text)
		}
		if score := read("oom_score_adj"); score != "1000\n" {
			t.Errorf("its oom_score_adj is %s", score)
		}
		if told := read("cmdline") + read("environ"); strings.Contains(told, "hunter2") {
			t.Errorf("it was told %q", told)
		}
		threads, err := os.ReadDir(fmt.Sprintf("/proc/%d/task", p.cmd.Process.Pid))
		check(t, err)
		for _, thread := range threads {
			id, _ := strconv.Atoi(thread.Name())
			attributes, err := unix.SchedGetAttr(id, 0)
			check(t, err)
			if attributes.Policy != unix.SCHED_IDLE {
				t.Errorf("thread %d of %d has the policy %d", id, len(threads), attributes.Policy)
			}
		}
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("a canceled training returned %v", err)
	}
}

func TestTheChildEndsWithItsParent(t *testing.T) {
	p, err := train(t.Context(), t, job(t, "wait", plenty), func(p *Process) {
		// It must outlive a signal to the whole group, which the parent gets too.
		check(t, p.cmd.Process.Signal(syscall.SIGTERM))
		check(t, p.toChild.Close())
	})
	if !p.cmd.ProcessState.Success() {
		t.Errorf("without its pipe the child ended with %v", err)
	}
}

func TestTheChildIsSentNoAnswers(t *testing.T) {
	for kind, givesMentions := range map[corpus.Kind]bool{corpus.Classification: true, corpus.Entities: false} {
		var sent bytes.Buffer
		p := &Process{job: Job{Task: corpus.Task{Kind: kind}}, line: newLine(strings.NewReader(""), &sent)}
		if err := p.answer(documents(builtin.Sample().Test), io.Discard); !errors.Is(err, io.EOF) {
			t.Fatal(err)
		}
		got, err := (&child{line: newLine(&sent, io.Discard)}).readSplit(corpus.Test)
		check(t, err)
		stats := got.Stats()
		if stats.Sentences == 0 || stats.Interactions > 0 || stats.Mentions > 0 != givesMentions {
			t.Errorf("in a task of %s it was sent %+v", kind, stats.Counts)
		}
	}
}

func TestAChildThatOutgrowsItsRoomIsKilledInTime(t *testing.T) {
	j := job(t, "grow", 400*memory.MiB)
	j.Memory.shrinkParent()
	// A parent that the race detector has swollen would take the blame.
	j.Memory.Limit = max(j.Memory.Limit, 6*resident(os.Getpid()))
	_, err := train(t.Context(), t, j, nil)
	expectShortage(t, err, Outgrown, "It needs more than")
}

func TestAChildGivesWayToAParentThatGrows(t *testing.T) {
	j := job(t, "wait", 400*memory.MiB)
	j.Memory.Limit = max(j.Memory.Limit, 3*resident(os.Getpid()))
	_, err := train(t.Context(), t, j, func(*Process) {
		const access, private = syscall.PROT_READ | syscall.PROT_WRITE, syscall.MAP_ANON | syscall.MAP_PRIVATE
		held, err := syscall.Mmap(-1, 0, int(j.Memory.ceiling()), access, private|syscall.MAP_POPULATE)
		check(t, err)
		t.Cleanup(func() { check(t, syscall.Munmap(held)) })
	})
	expectShortage(t, err, Crowded, "the server's own work")
}

func TestMemoryThatTheSystemRefusesIsNoCrash(t *testing.T) {
	_, err := train(t.Context(), t, job(t, "be refused", plenty), nil)
	expectShortage(t, err, Outgrown, "It needs more than")
}

func TestTheParentTakesNoFileThatItHasNoMemoryFor(t *testing.T) {
	j := job(t, "save", plenty)
	p, err := Start(t.Context(), j)
	check(t, err)
	defer p.Close()
	p.job.Memory.Limit = 256 * memory.MiB // the watch keeps the old one
	sample := builtin.Sample()
	check(t, p.Train(documents(sample.Train), documents(sample.Dev)))
	if saved := *j.Checkpoint.(*savedSizes); !slices.Equal(saved, []int{10}) {
		t.Errorf("it saved checkpoints of %v bytes", saved)
	}
	check(t, p.Answer(documents(sample.Test), io.Discard))
	err = p.Model(func([]byte) error { return nil })
	expectShortage(t, err, ModelTooLarge, "needs a server with 320 MiB of memory, and this one has 256 MiB")
}

func TestOnlyAHopelessTrainingIsRefusedUntried(t *testing.T) {
	check(t, Memory{Limit: 1024 * memory.MiB, Need: 1000 * memory.MiB}.Check())
	err := Memory{Limit: 1024 * memory.MiB, Need: 3000 * memory.MiB}.Check()
	expectShortage(t, err, Outgrown, "needs about 3000 MiB of memory, and a training may have 717 MiB of the 1024 MiB")
}
