package stress

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/server/contest"
)

// These benchmarks are series of stages on one server, so run them whole, with -benchtime 1x.

const stageTime = 10 * time.Second

func BenchmarkDeadlineNight(b *testing.B) {
	onBoth(b, builtin(b, "ddi2013"), func(b *testing.B, n *night) {
		n.fill(b, 2000, 20_000)
		n.read(b)
		n.stage(b, "visitors", func(b *testing.B) {
			crowd{
				enough: during(stageTime),
				send:   func(int) error { return n.ask("", nightBoard, "") },
			}.run(b).
				report(b, "pages")
		})
		n.stage(
			b,
			"api",
			func(b *testing.B) { n.readers(b, "/api/v1"+nightBoard, 0, during(stageTime)).report(b, "pages") },
		)
		n.stage(b, "new-leader", n.newLeader)
		n.restart(b)
		n.serve(b, "all")
		n.stage(b, "training", n.training)
	})
}

func BenchmarkTenfoldCorpus(b *testing.B) {
	own := builtin(b, "ddi2013")
	var copies []*corpus.Split
	for i := range 10 {
		copies = append(copies, renamed(own.Test, fmt.Sprint("Copy", i, "-")))
	}
	own.Task.Name, own.Test = "", corpus.Join(corpus.Test, copies...)
	onBoth(b, own, func(b *testing.B, n *night) {
		n.fill(b, 500)
		n.restart(b)
	})
}

// BenchmarkTenfoldRuns has the sample's small files, or it would fill 6 GB.
func BenchmarkTenfoldRuns(b *testing.B) {
	onBoth(b, builtin(b, "sample"), func(b *testing.B, n *night) {
		n.fill(b, 20_000, 200_000)
		n.read(b)
		n.restart(b)
	})
}

// renamed copies a split under other ids.
func renamed(split *corpus.Split, prefix string) *corpus.Split {
	out := split.BySentence()
	for i := range out.Documents {
		d := &out.Documents[i]
		d.ID, d.Name = prefix+d.ID, prefix+d.Name
	}
	for _, s := range out.Sentences() {
		s.ID = prefix + s.ID
		for i := range s.Mentions {
			s.Mentions[i].ID = prefix + s.Mentions[i].ID
		}
		for i := range s.Pairs {
			s.Pairs[i].ID = prefix + s.Pairs[i].ID
		}
	}
	return out.Split()
}

func (n *night) stage(b *testing.B, name string, measure func(*testing.B)) {
	b.Run(name, func(b *testing.B) {
		measure(b)
		n.reportMemory(b)
	})
}

// fill uploads as fast as the server takes them, up to each number of runs in turn.
func (n *night) fill(b *testing.B, totals ...int) {
	stored := 0
	for _, total := range totals {
		n.stage(
			b,
			fmt.Sprint("uploads-to-", total),
			func(b *testing.B) { n.uploads(b, 0, upTo(total-stored)).report(b, "runs") },
		)
		stored = total
	}
}

func (n *night) read(b *testing.B) {
	n.stage(b, "board", func(b *testing.B) { n.readers(b, nightBoard, 0, during(stageTime)).report(b, "pages") })
	n.stage(b, "board-among-uploads", func(b *testing.B) { n.mix(b, 0, during(stageTime)) })
	n.stage(b, "all-runs-sorted", func(b *testing.B) {
		n.readers(b, nightBoard+"?runs=all&sort=recall&page=7", 0, during(stageTime)).report(b, "pages")
	})
}

// mix reads the board while ten runs a second change it.
func (n *night) mix(b *testing.B, pageEvery time.Duration, enough func(int) bool) {
	var runs timings
	var uploading sync.WaitGroup
	uploading.Go(func() { runs = n.uploads(b, time.Second/10, enough) })
	pages := n.readers(b, nightBoard, pageEvery, enough)
	uploading.Wait()
	pages.report(b, "pages")
	runs.report(b, "runs")
}

// newLeader takes the time from sending a run to seeing it on the board.
func (n *night) newLeader(b *testing.B) {
	perfect := n.system(b, rand.New(rand.NewPCG(0, 0)), 0)
	b.ResetTimer()
	receipt := decode[contest.Receipt](b, n.upload(n.tokens[0], nightRuns, perfect), http.StatusCreated)
	n.get("", nightBoard).expect(b, http.StatusOK, fmt.Sprintf(`"/runs/%d"`, receipt.ID))
}

// restart takes the time from a kill to /readyz, and then that of the first board.
func (n *night) restart(b *testing.B) {
	start := time.Now()
	n.serve(b, "none")
	ready := time.Since(start)
	n.stage(b, "first-board-after-restart", func(b *testing.B) {
		check(b, n.ask("", nightBoard, ""))
		b.ReportMetric(ready.Seconds()*1000, "ready-ms")
	})
}

// training keeps a steady load on the server until it has trained its first network.
func (n *night) training(b *testing.B) {
	var trained atomic.Bool
	tooLong := during(20 * time.Minute)
	enough := func(int) bool { return trained.Load() || tooLong(0) || b.Failed() }
	var watching sync.WaitGroup
	watching.Go(func() {
		for ; !enough(0); time.Sleep(time.Second) {
			trained.Store(
				bytes.Contains(n.get("", "/api/v1/tasks/ddi2013/leaderboard").body, []byte(`"team":"bilstm"`)),
			)
		}
	})
	n.mix(b, time.Second/200, enough)
	if watching.Wait(); !trained.Load() {
		b.Error("the network was not trained")
	}
}
