package stress

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/builtin"
	"github.com/ddiboard/ddiboard/scoring"
)

const (
	teams      = 1000
	nightRuns  = "/api/v1/tasks/night/runs"
	nightBoard = "/tasks/night/leaderboard"
)

// BenchmarkDeadlineNight fills a task on DDI 2013 with 20,000 runs, and reads its board.
func BenchmarkDeadlineNight(b *testing.B) {
	onBoth(b, func(b *testing.B, empty database) {
		n := newNight(b, newSite(b, empty, teams), "ddi2013")
		n.serve(b, "--corpora", officialArchives(b))
		n.apply(b, b.TempDir(), "night", "ddi2013", scoredPhase)
		n.serve(b)
		n.stage(b, "first-2000-uploads", func(b *testing.B) { n.uploads(b, 0, upTo(scaled(2000))).report(b, "runs") })
		n.stage(b, "18000-more-uploads", func(b *testing.B) { n.uploads(b, 0, upTo(scaled(18_000))).report(b, "runs") })
		n.read(b)
		n.stage(b, "new-leader", n.newLeader(b))
		start := time.Now()
		n.serve(b)
		ready := time.Since(start)
		n.stage(b, "first-board-after-restart", func(b *testing.B) {
			n.visit(b, "", nightBoard)
			b.ReportMetric(ready.Seconds()*1000, "ready-ms")
		})
	})
}

// A night is a site whose teams send runs to the task night.
type night struct {
	*site
	task corpus.Task
	gold *corpus.Split
	// systems are run files of all qualities.
	systems []string
	sent    int
}

// newNight takes the name of the built-in corpus whose test split the task will have.
func newNight(b *testing.B, s *site, corpusName string) *night {
	source, err := builtin.Find(corpusName)
	check(b, err)
	gold, err := source.LoadSplit(b.Context(), builtin.Archives{Dir: officialArchives(b)}, corpus.Test)
	check(b, err)
	n := &night{site: s, task: source.Task, gold: gold}
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		n.systems = append(n.systems, n.system(b, random, 0.02+0.3*random.Float64()))
	}
	return n
}

// system is a full run that gives a share of the pairs the label of some other pair.
func (n *night) system(b *testing.B, random *rand.Rand, share float64) string {
	right := n.gold.PairLabels()
	labels := slices.Clone(right)
	for i := range labels {
		if random.Float64() < share {
			labels[i] = right[random.IntN(len(labels))]
		}
	}
	var file bytes.Buffer
	answers := corpus.AnswerPairs(n.gold.Documents, labels)
	check(b, scoring.WriteRun(&file, n.task, n.gold.Blind(n.task), answers))
	return file.String()
}

// uploads has the teams take turns. A comment makes each file a new run.
func (n *night) uploads(b *testing.B, every time.Duration, enough func(int) bool) timings {
	first := n.sent
	t := crowd{every, enough, func(i int) error {
		i += first
		system := n.systems[(i+i/teams*7)%len(n.systems)]
		return n.ask(n.tokens[i%teams], nightRuns, fmt.Sprintln("# run", i), system)
	}}.run(b)
	n.sent += len(t.each) + clients
	return t
}

// readers fetch a page, each time as a member of another team.
func (n *night) readers(b *testing.B, path string, every time.Duration, enough func(int) bool) timings {
	return crowd{every, enough, func(i int) error { return n.ask(n.tokens[i%teams], path) }}.run(b)
}

func (n *night) read(b *testing.B) {
	aWhile := func() func(int) bool { return during(time.Duration(scaled(10)) * time.Second) }
	page := func(name, path string) {
		n.stage(b, name, func(b *testing.B) { n.readers(b, path, 0, aWhile()).report(b, "pages") })
	}
	page("board", nightBoard)
	n.stage(b, "board-among-uploads", func(b *testing.B) { n.mix(b, 0, aWhile()) })
	n.stage(b, "visitors", func(b *testing.B) {
		visitors := crowd{enough: aWhile(), send: func(int) error { return n.ask("", nightBoard) }}
		visitors.run(b).report(b, "pages")
	})
	page("api", "/api/v1"+nightBoard)
	page("all-runs-sorted", nightBoard+"?runs=all&sort=recall&page=7")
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

// newLeader returns the stage from sending a perfect run to seeing it on the board.
func (n *night) newLeader(b *testing.B) func(*testing.B) {
	perfect := []byte(n.system(b, rand.New(rand.NewPCG(0, 0)), 0))
	return func(b *testing.B) {
		receipt := n.as(b, n.tokens[0]).Run("night", perfect)
		n.as(b, "").Get(nightBoard).Has(fmt.Sprintf(`"/runs/%d"`, receipt.ID))
	}
}
