package stress

import (
	"flag"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/ddiboard/ddiboard/baselines"
)

// trainingCopies of DDI's train split leave about 150,000 pairs, once a tenth has become dev.
const trainingCopies = 6

var trainFor = flag.Duration("train-for", 24*time.Hour, "ends a stage of training after this long, finished or not")

// BenchmarkTraining keeps a steady load on a server while it trains the quick baselines, and then bilstm.
func BenchmarkTraining(b *testing.B) {
	dir := copiesOfDDI(b, trainingCopies**scale, 1)
	onBoth(b, func(b *testing.B, empty database) {
		n := newNight(b, newSite(b, empty, teams), "ddi2013")
		n.apply(b, dir, "night", ownCorpus, scoredPhase)
		n.serve(b)
		n.uploads(b, 0, upTo(scaled(teams)))
		var quick []string
		for _, baseline := range baselines.For(n.task) {
			if about := baseline.Describe(); !about.Slow {
				quick = append(quick, about.Name)
			}
		}
		b.Run("quick", func(b *testing.B) { n.train(b, "quick", quick...) })
		b.Run("bilstm", func(b *testing.B) { n.train(b, "all", "bilstm") })
	})
}

// train starts a server with these --baselines, and loads it until the named ones are on the board.
func (n *night) train(b *testing.B, which string, names ...string) {
	n.serve(b, "--baselines", which)
	var finished atomic.Bool
	stop := repeatEvery(time.Second, func() {
		page := n.get(n.organizer, "/tasks/night/baselines")
		if page.status != http.StatusOK || strings.Contains(string(page.body), `">failed<`) {
			b.Errorf("a training failed: %d %s", page.status, page.body)
		}
		waiting := func(name string) bool { return !isTrained(string(page.body), name) }
		finished.Store(!slices.ContainsFunc(names, waiting))
	})
	defer stop()
	timeIsUp := during(*trainFor)
	enough := func(sent int) bool { return finished.Load() || timeIsUp(sent) }
	used := n.measure(func() { n.mix(b, time.Second/200, enough) })
	used.report(b)
	if !finished.Load() {
		b.Log("this stage was ended before its training had finished")
	}
	if used.peak > 1<<30 {
		b.Error("the server and its training took more than 1 GiB together")
	}
}

// isTrained reads a baseline's row on the Baselines tab.
func isTrained(page, name string) bool {
	_, rest, _ := strings.Cut(page, `/baselines/`+name+`"`)
	row, _, _ := strings.Cut(rest, "</tr>")
	return strings.Contains(row, `">trained<`)
}
