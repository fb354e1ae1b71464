package stress

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/ddiboard/ddiboard/corpus"
	corpusbuiltin "github.com/ddiboard/ddiboard/corpus/builtin"
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/auth"
	"github.com/ddiboard/ddiboard/server/app"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/store/storetest"
	"github.com/ddiboard/ddiboard/server/taskfile"
	"github.com/ddiboard/ddiboard/server/tasks"
)

const (
	teams      = 1000
	nightRuns  = "/api/v1/tasks/night/runs"
	nightBoard = "/tasks/night/leaderboard"
	// nightTask has a quota and a deadline, so that both are checked, but meets neither.
	nightTask = `{slug: night, title: Deadline night, kind: classification, corpus: %s,
		phases: [{slug: final, split: test, feedback: scores, counts: best,
		runs_total: 1000, closes: 2999-01-01 00:00 UTC}]}`
)

// A night is a server with one task, and the teams that send runs to it.
type night struct {
	*process
	at      store.Location
	corpus  *taskfile.Loaded
	tokens  []string
	systems []string
	sent    int
}

func officialArchives(b *testing.B) corpusbuiltin.Archives {
	b.Helper()
	dir := os.Getenv("DDIBOARD_CORPORA")
	if dir == "" {
		b.Skip("set DDIBOARD_CORPORA to the folder of the official archives")
	}
	return corpusbuiltin.Archives{Dir: dir}
}

func builtin(b *testing.B, name string) *taskfile.Loaded {
	b.Helper()
	task, err := corpusbuiltin.Find(name)
	check(b, err)
	loaded, err := task.Load(b.Context(), officialArchives(b))
	check(b, err)
	return &taskfile.Loaded{Task: task.Task, Corpus: loaded}
}

// onBoth sets a night up on each database in turn.
func onBoth(b *testing.B, own *taskfile.Loaded, stages func(*testing.B, *night)) {
	for _, db := range []struct {
		name  string
		empty func(testing.TB) store.Location
	}{{"sqlite", storetest.SQLite}, {"postgres", storetest.Postgres}} {
		b.Run(db.name, func(b *testing.B) {
			n := &night{at: db.empty(b), corpus: own}
			n.prepare(b)
			// There are fewer systems where their files are large.
			random := rand.New(rand.NewPCG(1, 2))
			for range min(200, 2_000_000/corpus.CountPairs(own.Test.Documents)) {
				n.systems = append(n.systems, n.system(b, random, 0.02+0.3*random.Float64()))
			}
			n.serve(b, "none")
			stages(b, n)
		})
	}
}

// prepare fills the database through contest, since a server would throttle so many registrations from one address.
func (n *night) prepare(b *testing.B) {
	ctx := b.Context()
	db, err := store.Open(ctx, n.at)
	check(b, err)
	defer db.Close()
	services, err := app.New(ctx, db, app.Options{})
	check(b, err)
	check(b, services.Tasks.AddBuiltins(ctx))
	check(b, services.Tasks.ImportBuiltins(ctx, officialArchives(b)))
	source, own := n.corpus.Task.Name, n.corpus
	if source == "" {
		source = "{train: a, test: b}"
	} else {
		own = nil // only a built-in corpus has published results on its board
	}
	definition, err := taskfile.Parse(fmt.Appendf(nil, nightTask, source))
	check(b, err)
	if own != nil {
		servertest.ApplyOwn(b, services, definition, own)
	} else {
		_, err = services.Tasks.Apply(ctx, contest.Operator, tasks.Edit{Definition: definition})
		check(b, err)
	}
	n.tokens = addTeams(b, db, teams)
}

// addTeams returns the token of each new team's one member. Registering them would hash as many passwords.
func addTeams(b *testing.B, db *store.Store, count int) []string {
	shared, err := state.New(b.Context(), db, time.Now)
	check(b, err)
	now := shared.Now()
	tokens := make([]string, count)
	check(b, db.Write(b.Context(), func(tx *store.Tx) error {
		for i := range tokens {
			name := fmt.Sprint("Team ", i)
			team := contest.Team{Name: name, FoldedName: name, Invitation: auth.NewSecret(), CreatedAt: now}
			check(b, tx.SaveTeam(&team))
			user := store.User{Email: servertest.Email(name), Name: name, CreatedAt: now}
			check(b, tx.AddUser(&user))
			check(b, tx.JoinTeam(user.ID, team.ID))
			login := store.Token{ID: auth.NewSecret(), UserID: user.ID, CreatedAt: now, ExpiresAt: now.AddDate(0, 0, 1)}
			check(b, tx.AddToken(&login))
			tokens[i], err = shared.Key.Sign(login.ID, login.ExpiresAt)
			check(b, err)
		}
		return nil
	}))
	return tokens
}

// system is a full run that gives a share of the pairs the label of some other pair.
func (n *night) system(b *testing.B, random *rand.Rand, share float64) string {
	gold := n.corpus.Test
	right := gold.PairLabels()
	labels := slices.Clone(right)
	for i := range labels {
		if random.Float64() < share {
			labels[i] = right[random.IntN(len(labels))]
		}
	}
	var file bytes.Buffer
	check(
		b,
		scoring.WriteRun(
			&file,
			n.corpus.Task,
			gold.Blind(n.corpus.Task),
			corpus.AnswerPairs(gold.Documents, labels),
		),
	)
	return file.String()
}

func (n *night) serve(b *testing.B, baselines string) {
	if n.process != nil {
		n.kill()
	}
	n.process = startIn1GiB(b, n.at, "serve", "--baselines", baselines).ready()
}

// uploads has the teams take turns. A comment makes each file a new run.
func (n *night) uploads(b *testing.B, every time.Duration, enough func(int) bool) timings {
	first := n.sent
	t := crowd{every, enough, func(i int) error {
		i += first
		system := n.systems[(i+i/teams*7)%len(n.systems)]
		return n.ask(n.tokens[i%teams], nightRuns, fmt.Sprintf("# run %d\n%s", i, system))
	}}.run(b)
	n.sent += len(t.each) + clients
	return t
}

// readers fetch a page, each time as a member of another team.
func (n *night) readers(b *testing.B, path string, every time.Duration, enough func(int) bool) timings {
	return crowd{every, enough, func(i int) error { return n.ask(n.tokens[i%teams], path, "") }}.run(b)
}
