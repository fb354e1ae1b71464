package stress

import (
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// tenfold runs stages at a tenth of a size, and then at that size.
func tenfold(b *testing.B, size int, stages func(b *testing.B, s *site, size int)) {
	onBoth(b, func(b *testing.B, empty database) {
		atATenth := map[string]time.Duration{}
		for _, size := range []int{scaled(size / 10), 10 * scaled(size/10)} {
			b.Run(fmt.Sprint(size), func(b *testing.B) {
				s := newSite(b, empty, teams)
				s.atATenth = atATenth
				stages(b, s, size)
			})
		}
	})
}

// BenchmarkTenfoldRuns has the sample's small files, so that reading them hides nothing that grows faster.
func BenchmarkTenfoldRuns(b *testing.B) {
	tenfold(b, 20_000, func(b *testing.B, s *site, runs int) {
		s.serve(b)
		n := newNight(b, s, "sample")
		s.apply(b, b.TempDir(), "night", "sample", scoredPhase)
		s.step(b, "uploads", func() { n.uploads(b, 0, upTo(runs)) })
		const csv = nightBoard + ".csv?runs=all"
		s.serve(b)
		s.stage(b, "first-board", func(b *testing.B) { s.visit(b, "", nightBoard) })
		s.stage(b, "first-csv", func(b *testing.B) { s.visit(b, "", csv) })
		s.stage(b, "100-more-csvs", func(b *testing.B) { n.readers(b, csv, 0, upTo(100)) })
		s.stage(b, "10-uploads-and-csvs", func(b *testing.B) {
			for range 10 {
				n.uploads(b, 0, upTo(1))
				s.visit(b, "", csv)
			}
		})
		s.stage(b, "rescoring", func(b *testing.B) { s.relabel(b, "night", s.exampleRun(b, "night")) })
	})
}

// BenchmarkTenfoldTasks gives each task a corpus of its own, with a third of DDI's test split. Every other is blind.
func BenchmarkTenfoldTasks(b *testing.B) {
	train, test := documentsIn(b, trainFolder)[:40], documentsIn(b, testFolder)[:64]
	tenfold(b, 120, func(b *testing.B, s *site, tasks int) {
		dir := b.TempDir()
		var slugs []string
		var last usage
		for i := range tasks {
			writeCopies(b, filepath.Join(dir, "train.zip"), unrelated(train, i), 1)
			writeCopies(b, filepath.Join(dir, "test.zip"), unrelated(test, i), 1)
			slugs = append(slugs, fmt.Sprint("task-", i))
			last = s.apply(b, dir, slugs[i], ownCorpus, []string{scoredPhase, blindPhase}[i%2])
		}
		s.record(b, "import-the-last", last)
		s.serve(b)
		manyTasks{s, slugs}.run(b)
	})
}

type manyTasks struct {
	*site
	slugs []string
}

// visitEach goes round the tasks, which is the worst order for a cache.
func (m manyTasks) visitEach(b *testing.B, rounds int, page string) {
	for round := range rounds {
		for _, slug := range m.slugs {
			m.visit(b, m.tokens[round], "/tasks/"+slug+page)
		}
	}
}

func (m manyTasks) run(b *testing.B) {
	examples := map[string]string{}
	m.step(b, "example-run-of-each", func() {
		for _, slug := range m.slugs {
			examples[slug] = m.exampleRun(b, slug)
		}
	})
	m.step(b, "5-uploads-to-each", func() {
		for round := range 5 {
			for _, slug := range m.slugs {
				m.as(b, m.tokens[round]).Run(slug, []byte(examples[slug]), "confirm", "true")
			}
		}
	})
	m.stage(b, "20-boards-of-each", func(b *testing.B) { m.visitEach(b, 20, "/leaderboard") })
	m.stage(b, "10-pages-of-each", func(b *testing.B) { m.visitEach(b, 10, "") })
	m.stage(b, "100-home-pages", func(b *testing.B) {
		for range 100 {
			m.visit(b, "", "/")
		}
	})
	m.stage(b, "20-changes-of-a-team", func(b *testing.B) {
		member := m.as(b, m.tokens[0])
		for i := range 20 {
			member.Get("/team").Form("/team/edit").Send("name", fmt.Sprint("Name ", i)).Expect(http.StatusSeeOther)
		}
	})
	m.stage(b, "20-checks-of-wrong-ids", func(b *testing.B) {
		wrong := runFile(strings.ReplaceAll(examples[m.slugs[0]], "DDI-", "XYZ-"))
		for range 20 {
			m.as(b, "").SubmitFiles("/api/v1/tasks/task-0/checks", wrong).Expect(http.StatusUnprocessableEntity)
		}
	})
}
