package stress

import (
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/servertest"
)

// So many copies of DDI 2013 are just within the limits of a split: they have 973,000 and 995,000 pairs.
const trainCopiesAtLimit, testCopiesAtLimit = 35, 174

// BenchmarkCorpus does all that grows with a corpus: at a tenth of the stated limits, and then at the limits.
func BenchmarkCorpus(b *testing.B) {
	folders := map[string]string{}
	onBoth(b, func(onOne *testing.B, empty database) {
		atATenth := map[string]time.Duration{}
		for _, size := range []struct {
			name  string
			share float64
		}{{"tenth", *scale / 10}, {"limit", *scale}} {
			onOne.Run(size.name, func(atSize *testing.B) {
				if folders[size.name] == "" {
					folders[size.name] = copiesOfDDI(b, trainCopiesAtLimit*size.share, testCopiesAtLimit*size.share)
				}
				l := &large{site: newSite(atSize, empty, 10), dir: folders[size.name]}
				l.atATenth = atATenth
				l.run(atSize, empty)
			})
		}
	})
}

// large is a site whose task, big, has the corpus in dir.
type large struct {
	*site
	dir     string
	example string
	// first and second are the ids of two runs, with many errors.
	first, second int64
}

func (l *large) run(b *testing.B, empty database) {
	l.record(b, "import-by-command", l.apply(b, l.dir, "big", ownCorpus, scoredPhase))
	l.serve(b)
	l.downloads(b)
	l.uploads(b)
	l.errorPages(b)
	l.pages(b)
	l.stage(b, "correction-of-labels", func(b *testing.B) { l.relabel(b, "big", l.example) })
	l.stage(b, "correction-of-split", l.correctSplit)
	l.serve(b) // with empty caches
	l.stage(b, "fifty-at-once", l.fiftyAtOnce)
	l.kill()

	fresh := newSite(b, empty, 0)
	fresh.atATenth = l.atATenth
	fresh.serve(b)
	fresh.stage(b, "import-by-page", func(b *testing.B) { importByPage(b, fresh.as(b, fresh.organizer), l.dir) })
}

func splitFile(b *testing.B, dir, split string) servertest.File {
	content, err := os.ReadFile(filepath.Join(dir, split+".zip"))
	check(b, err)
	return servertest.File{Field: split, Name: split + ".zip", Content: content}
}

// importByPage previews the files, and then creates the task that the form suggests.
func importByPage(b *testing.B, organizer *servertest.Client, dir string) {
	const path = "/organize/new-task"
	files := []servertest.File{splitFile(b, dir, "train"), splitFile(b, dir, "test")}
	sent := organizer.Get(path).Form(path).SendFiles(files,
		"slug", "big", "title", "Big", "show", "new-files", "phase1_opens", "2999-01-01 00:00 UTC")
	settled(organizer, path, settled(organizer, path, sent).Press("Create the task"))
	if task := servertest.Decode[contest.Overview](organizer.Get("/api/v1/tasks/big")); !task.Ready {
		b.Error("the task has no corpus")
	}
}

func (l *large) downloads(b *testing.B) {
	team := l.tokens[0]
	l.stage(b, "task-page", func(b *testing.B) { l.visit(b, team, "/tasks/big") })
	task := servertest.Decode[contest.Overview](l.as(b, team).Get("/api/v1/tasks/big").Expect(http.StatusOK))
	for _, format := range task.Formats {
		l.stage(b, fmt.Sprint("downloads-as-", format), func(b *testing.B) {
			for _, split := range []string{"train", "dev", "test"} {
				l.visit(b, team, fmt.Sprint("/tasks/big/splits/", split, "?format=", format))
			}
		})
	}
	l.stage(b, "downloads-with-gold", func(b *testing.B) {
		l.visit(b, l.organizer, "/tasks/big/splits/dev?labels=true", "/tasks/big/splits/test?labels=true")
	})
	l.stage(b, "download-again", func(b *testing.B) { l.visit(b, team, "/tasks/big/splits/test") })
	l.step(b, "example-run", func() { l.example = l.exampleRun(b, "big") })
}

func runFile(content string) []servertest.File {
	return []servertest.File{{Field: "file", Name: "run.txt", Content: []byte(content)}}
}

func (l *large) uploads(b *testing.B) {
	// The first has to load the answer key.
	l.step(b, "upload-first", func() { l.first = l.as(b, l.tokens[0]).Run("big", []byte(l.example)).ID })
	other := []byte(strings.ReplaceAll(l.example, ".e2|0|null", ".e2|1|effect"))
	l.step(b, "upload-second", func() { l.second = l.as(b, l.tokens[1]).Run("big", other).ID })
	l.stage(b, "check", func(b *testing.B) {
		l.as(b, "").SubmitFiles("/api/v1/tasks/big/checks", runFile(l.example)).Expect(http.StatusOK)
	})
	l.stage(b, "upload-by-page", func(b *testing.B) {
		form := l.as(b, l.tokens[2]).Get("/tasks/big/upload").Form("/tasks/big/upload")
		form.SendFiles(runFile(l.example), "do", "upload").Expect(http.StatusSeeOther)
	})
}

func errorsPage(runID int64, page int) string {
	return fmt.Sprintf("/runs/%d/errors?page=%d", runID, page)
}

// atOnce makes n calls at the same time.
func atOnce(b *testing.B, n int, call func(i int) error) {
	var calls sync.WaitGroup
	for i := range n {
		calls.Go(func() {
			if err := call(i); err != nil {
				b.Error(err)
			}
		})
	}
	calls.Wait()
}

func (l *large) errorPages(b *testing.B) {
	l.stage(b, "errors-first-page", func(b *testing.B) { l.visit(b, l.organizer, errorsPage(l.first, 1)) })
	l.stage(b, "errors-20-later-pages", func(b *testing.B) {
		for page := range 20 {
			l.visit(b, l.organizer, errorsPage(l.first, 2+page))
		}
	})
	l.stage(b, "errors-eight-at-once", func(b *testing.B) {
		atOnce(b, 8, func(i int) error { return l.ask(l.organizer, errorsPage(l.second, 1+i)) })
	})
	l.stage(b, "errors-with-a-word", func(b *testing.B) {
		l.visit(b, l.organizer, errorsPage(l.first, 1)+"&word=warfarin")
	})
	l.stage(b, "errors-csv", func(b *testing.B) {
		l.visit(b, l.organizer, fmt.Sprintf("/runs/%d/errors.csv", l.second))
	})
}

const (
	bigDashboard = "/organize/tasks/big"
	bigPaperKit  = bigDashboard + "/phases/final/paper-kit"
)

func (l *large) comparison() string { return fmt.Sprintf("/compare?a=%d&b=%d", l.first, l.second) }

func (l *large) pages(b *testing.B) {
	page := func(name string, paths ...string) {
		l.stage(b, name, func(b *testing.B) { l.visit(b, l.organizer, paths...) })
	}
	run := fmt.Sprint("/runs/", l.first)
	page("board", "/tasks/big/leaderboard", "/tasks/big/leaderboard.csv")
	page("run-page", run, "/api/v1"+run+"/breakdown")
	page("run-file", run+"/file")
	page("comparison", l.comparison())
	page("missed-by-all", bigDashboard+"/missed")
	page("other-pages", "/", "/try", "/tasks/big/upload", "/tasks/big/baselines", "/tasks/big/baselines/svm",
		"/organize", bigDashboard, bigDashboard+"/settings", bigDashboard+"/task.yaml", bigDashboard+"/runs",
		bigDashboard+"/gold")
	page("paper-kit", bigPaperKit)
	page("archive", bigDashboard+"/phases/final/archive")
}

// correctSplit uploads the first test split, which differs from the one in force once that was relabelled.
func (l *large) correctSplit(b *testing.B) {
	if l.as(b, l.organizer).Board("big", "").GoldVersion == 1 {
		b.Skip("this needs correction-of-labels")
	}
	files := []servertest.File{splitFile(b, l.dir, "test")}
	l.correct(b, "big", func(page *servertest.Reply) *servertest.Reply {
		return page.Form(bigDashboard+"/gold/split").SendFiles(files, "split_note", "The first split")
	})
}

// fiftyAtOnce lets requests be told to come back, but the server must live and then do its work.
func (l *large) fiftyAtOnce(b *testing.B) {
	paths := []string{
		"/tasks/big", "/tasks/big/splits/train", "/tasks/big/splits/test", "/tasks/big/splits/test/example-run",
		errorsPage(l.first, 1), fmt.Sprintf("/runs/%d/errors.csv", l.second), fmt.Sprint("/runs/", l.second),
		fmt.Sprintf("/runs/%d/file", l.first), l.comparison(), bigDashboard + "/missed", bigPaperKit,
	}
	const uploads = 6
	var refused atomic.Int64
	atOnce(b, 50, func(i int) error {
		var err error
		if i < uploads {
			err = l.ask(l.tokens[3+i], "/api/v1/tasks/big/runs", l.example)
		} else {
			err = l.ask(l.organizer, paths[i%len(paths)])
		}
		if errors.Is(err, errUnavailable) {
			refused.Add(1)
			return nil
		}
		return err
	})
	l.visit(b, l.organizer, "/readyz", errorsPage(l.first, 1))
	b.ReportMetric(float64(refused.Load()), "refused")
}
