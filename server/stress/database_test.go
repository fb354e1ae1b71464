//go:build unix

package stress

import (
	"fmt"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/store/storetest"
)

func TestAServerOutlivesItsPostgreSQL(t *testing.T) {
	t.Parallel()
	const away, password = "The database is not answering", "not-for-the-log"
	relay := storetest.NewRelay(t, storetest.Postgres(t))
	at := relay.Location
	at.URL += "&sslpassword=" + password
	p := serve(t, at)
	l := newLedger(p)
	for outage := range 3 {
		for _, a := range l.flood(p, 2+outage, relay.Cut) {
			a.expect(t, http.StatusServiceUnavailable, away)
		}
		p.get("", "/tasks/sample/leaderboard").expect(t, http.StatusServiceUnavailable, away)
		p.get("", "/readyz").expect(t, http.StatusServiceUnavailable, "")
		p.get("", "/healthz").expect(t, http.StatusOK, "")
		time.Sleep(1100 * time.Millisecond) // for a second after its last use, a connection is trusted without a ping
		relay.Mend()
		p.get("", "/readyz").expect(t, http.StatusOK, "")
		l.retry(p)
	}
	l.audit(p)
	if log := p.output(); strings.Contains(log, password) || strings.Contains(log, l.token) ||
		!strings.Contains(log, "request failed") {
		t.Error("the log should tell of the failures, and hold no secret")
	}
}

const limitedTask = `
slug: limited
title: Five runs
kind: classification
corpus: sample
phases: [{slug: only, split: test, runs_total: 5, feedback: scores, counts: best}]
`

func TestServersAndAWorkerStartedTogetherAgree(t *testing.T) {
	t.Parallel()
	storetest.OnBoth(t, serversAndAWorkerAgree)
}

func serversAndAWorkerAgree(t *testing.T, at store.Location) {
	a, b, worker := start(t, at, "serve"), start(t, at, "serve"), start(t, at, "worker")
	servers := []*process{a.ready(), b.ready()}
	servertest.Eventually(
		t,
		"the worker has started",
		func() bool { return strings.Contains(worker.output(), "waiting for jobs") },
	)
	token := a.newTeam()
	task := filepath.Join(t.TempDir(), "task.yaml")
	check(t, os.WriteFile(task, []byte(limitedTask), 0o600))
	run(t, at, "task", "apply", task)

	board := func(p *process) answer { return p.get(token, "/api/v1/tasks/limited/leaderboard?runs=all") }
	for _, p := range servers {
		board(p).expect(t, http.StatusOK, `"entries":[]`)
	}
	statuses := make([]int, 12)
	var senders sync.WaitGroup
	for i := range statuses {
		file := string(servertest.SampleRun(t, corpus.Test, i))
		senders.Go(func() { statuses[i] = servers[i%2].upload(token, "/api/v1/tasks/limited/runs", file).status })
	}
	senders.Wait()
	if slices.Sort(
		statuses,
	); !slices.Equal(
		statuses,
		append(slices.Repeat([]int{201}, 5), slices.Repeat([]int{429}, 7)...),
	) {
		t.Errorf("with a quota of 5, uploads got %v", statuses)
	}
	ranking := func(p *process) (rows []string) {
		for _, entry := range decode[contest.Leaderboard](t, board(p), http.StatusOK).Entries {
			rows = append(rows, fmt.Sprint(entry.Rank, entry.RunID, entry.Score.Ranking()))
		}
		return rows
	}
	if onA, onB := ranking(a), ranking(b); len(onA) != 5 || !slices.Equal(onA, onB) {
		t.Errorf("the boards are %v and %v", onA, onB)
	}

	login := decode[contest.Token](t, b.post("", "/api/v1/auth/login", "{"+credentials+"}"), http.StatusOK).Token
	a.post(login, "/api/v1/auth/logout", "").expect(t, http.StatusNoContent, "")
	b.get(login, "/api/v1/me").expect(t, http.StatusUnauthorized, "")

	for _, p := range append(servers, worker) {
		check(t, p.Process.Signal(syscall.SIGTERM))
		if check(t, p.wait()); strings.Contains(p.output(), "level=ERROR") {
			t.Errorf("%v logged an error", p.Args)
		}
	}
}

func TestABackupAmongUploadsMovesToTheOtherDatabase(t *testing.T) {
	t.Parallel()
	storetest.OnBoth(t, func(t *testing.T, from store.Location) {
		to := storetest.Postgres(t)
		if from.URL != "" {
			to = storetest.SQLite(t)
		}
		moveABackupAmongUploads(t, from, to)
	})
}

func moveABackupAmongUploads(t *testing.T, from, to store.Location) {
	p := serve(t, from)
	l := newLedger(p)
	file := filepath.Join(t.TempDir(), "backup")
	var before map[int]int64
	l.flood(p, 10, func() {
		l.mu.Lock()
		before = maps.Clone(l.ids)
		l.mu.Unlock()
		backup := start(t, from, "backup", file)
		go func() {
			_ = backup.wait() // without the file, the restore fails
			p.kill()
		}()
	})
	run(t, to, "restore", file)

	// Of the later runs the backup may have any number, but each of them whole.
	l.ids = before
	p = serve(t, to)
	l.retry(p)
	l.audit(p)
}
