package stress

import (
	"flag"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/ddiboard/ddiboard/server/auth"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/store/storetest"
)

// The benchmarks are series of stages on one server, so run them with -benchtime 1x.

var scale = flag.Float64("scale", 1, "multiplies the benchmarks' corpora, tasks, runs and times, to try them quickly")

func scaled(n int) int { return max(1, int(float64(n)**scale)) }

// A database makes empty ones of its kind.
type database func(testing.TB) store.Location

func onBoth(b *testing.B, stages func(*testing.B, database)) {
	b.Run("sqlite", func(b *testing.B) { stages(b, storetest.SQLite) })
	b.Run("postgres", func(b *testing.B) { stages(b, storetest.Postgres) })
}

// A site is a database with an organizer and teams, and a server on it that has 1 GiB.
type site struct {
	*process
	at        store.Location
	organizer string
	// tokens has that of each team's one member.
	tokens []string
	// atATenth has each stage's time on a site of a tenth the size. Of two sites, the smaller fills it in.
	atATenth map[string]time.Duration
}

// newSite stores its people itself. Registering them would hash as many passwords, and be throttled.
func newSite(b *testing.B, empty database, teams int) *site {
	s := &site{at: empty(b), atATenth: map[string]time.Duration{}}
	db, err := store.Open(b.Context(), s.at)
	check(b, err)
	defer db.Close()
	shared, err := state.New(b.Context(), db, time.Now)
	check(b, err)
	now := shared.Now()
	check(b, db.Write(b.Context(), func(tx *store.Tx) error {
		addUser := func(name string, organizer bool) (id int64, token string) {
			user := store.User{Email: servertest.Email(name), Name: name, Admin: organizer, CreatedAt: now}
			check(b, tx.AddUser(&user))
			login := store.Token{ID: auth.NewSecret(), UserID: user.ID, CreatedAt: now, ExpiresAt: now.AddDate(0, 0, 1)}
			check(b, tx.AddToken(&login))
			token, err := shared.Key.Sign(login.ID, login.ExpiresAt)
			check(b, err)
			return user.ID, token
		}
		_, s.organizer = addUser("Organizer", true)
		for i := range teams {
			name := fmt.Sprint("Team ", i)
			team := contest.Team{
				CampaignID: contest.HomeID, Name: name, NameKey: name, Invitation: auth.NewSecret(), CreatedAt: now,
			}
			check(b, tx.SaveTeam(&team))
			userID, token := addUser(name, false)
			check(b, tx.JoinTeam(userID, &team))
			s.tokens = append(s.tokens, token)
		}
		return nil
	}))
	return s
}

// serve starts the server, after killing the one before.
func (s *site) serve(b *testing.B, flags ...string) {
	if s.process != nil {
		s.kill()
	}
	s.process = startIn1GiB(b, s.at, append([]string{"serve"}, flags...)...).ready()
}

const (
	ownCorpus = "{train: train.zip, test: test.zip}"
	// scoredPhase has a quota and a deadline, so that both are checked, but no benchmark meets them.
	scoredPhase = `{slug: final, split: test, feedback: scores, counts: best,
		runs_total: 1000, closes: 2999-01-01 00:00 UTC}`
	blindPhase = `{slug: final, split: test, feedback: none, counts: last,
		runs_total: 1000, opens: 2020-01-01 00:00 UTC, closes: 2999-01-01 00:00 UTC}`
)

// apply runs `task apply` in 1 GiB, on a task file that it writes beside the corpus in dir.
func (s *site) apply(b *testing.B, dir, slug, corpus, phase string) usage {
	const task = "{slug: %s, title: %[1]s, kind: classification, corpus: %s, phases: [%s]}"
	file := filepath.Join(dir, slug+".yaml")
	check(b, os.WriteFile(file, fmt.Appendf(nil, task, slug, corpus, phase), 0o600))
	command := startIn1GiB(b, s.at, "task", "apply", file)
	return command.measure(func() { check(b, command.wait()) })
}

// stage measures the server during some work, unless -bench leaves its name out.
func (s *site) stage(b *testing.B, name string, work func(*testing.B)) {
	b.Run(name, func(b *testing.B) { s.report(b, name, s.measure(func() { work(b) })) })
	if strings.Contains(s.output(), "\nfatal error: ") {
		b.Fatal("the server died")
	}
}

// step is a stage that later ones need, so it is never left out.
func (s *site) step(b *testing.B, name string, work func()) { s.record(b, name, s.measure(work)) }

func (s *site) record(b *testing.B, name string, used usage) {
	b.Run(name, func(b *testing.B) { s.report(b, name, used) })
}

func (s *site) report(b *testing.B, name string, used usage) {
	used.report(b)
	if smaller, found := s.atATenth[name]; found {
		b.ReportMetric(used.elapsed.Seconds()/smaller.Seconds(), "times")
	} else {
		s.atATenth[name] = used.elapsed
	}
}

func (s *site) as(b *testing.B, token string) *servertest.Client {
	return servertest.NewClient(b, s.url, token)
}

// visit fetches pages or downloads one after another, and drops them.
func (s *site) visit(b *testing.B, token string, paths ...string) {
	b.Helper()
	for _, path := range paths {
		check(b, s.ask(token, path))
	}
}

// exampleRun is that of a task's test split.
func (s *site) exampleRun(b *testing.B, slug string) string {
	return string(s.as(b, s.tokens[0]).Get("/tasks/" + slug + "/splits/test/example-run").Expect(http.StatusOK).Body)
}

// settled follows a page that leads on or reloads itself, until it stays.
func settled(as *servertest.Client, path string, page *servertest.Reply) *servertest.Reply {
	for start := time.Now(); ; {
		switch {
		case page.Status == http.StatusSeeOther:
			path = page.Header.Get("Location")
		case page.Header.Get("Refresh") != "" || strings.Contains(page.Expect(http.StatusOK).Text(), " data-reload"):
			time.Sleep(50*time.Millisecond + time.Since(start)/20) // looking often would slow long work
		default:
			return page
		}
		page = as.Get(path)
	}
}

// correct proposes a correction of a task's gold, waits until every run is rescored, and puts it in force.
func (s *site) correct(b *testing.B, slug string, propose func(page *servertest.Reply) *servertest.Reply) {
	organizer, path := s.as(b, s.organizer), "/organize/tasks/"+slug+"/gold"
	before := organizer.Board(slug, "").GoldVersion
	preview := settled(organizer, path, propose(organizer.Get(path).Expect(http.StatusOK)))
	settled(organizer, path, preview.Press(fmt.Sprint("Apply version ", before+1)))
	if after := organizer.Board(slug, "").GoldVersion; after != before+1 {
		b.Fatalf("the gold went from version %d to %d", before, after)
	}
}

// relabel is a correction that gives the first pairs of a task's test split one label.
func (s *site) relabel(b *testing.B, slug, exampleRun string) {
	var labels strings.Builder
	for line := range strings.Lines(exampleRun) {
		// The first two mentions of a sentence are its pair p0.
		sentence, rest, _ := strings.Cut(line, "|")
		if strings.HasPrefix(rest, sentence+".e0|"+sentence+".e1|") {
			fmt.Fprintln(&labels, sentence+".p0", "int")
		}
		if labels.Len() > 200 {
			break
		}
	}
	s.correct(b, slug, func(page *servertest.Reply) *servertest.Reply {
		return page.Press("Preview the correction", "labels", labels.String(), "note", "Some labels")
	})
}
