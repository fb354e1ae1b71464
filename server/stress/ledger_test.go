//go:build unix

package stress

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/server/api/wire"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/servertest"
)

// A ledger is a team's own record of what it sent, to hold a server to.
type ledger struct {
	t     testing.TB
	token string
	// runs[n] misses n interactions.
	runs []string

	mu    sync.Mutex
	files []string
	// ids has the run that the server named for each file that it acknowledged.
	ids map[int]int64
}

func newLedger(p *process) *ledger {
	l := &ledger{t: p.t, token: p.newTeam(), ids: map[int]int64{}}
	for misses := range 3 {
		l.runs = append(l.runs, string(servertest.SampleRun(p.t, corpus.Dev, misses)))
	}
	return l
}

// newFile returns a file unlike all before it, and its number.
func (l *ledger) newFile() (int, string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	n := len(l.files)
	l.files = append(l.files, l.runs[n%len(l.runs)]+strings.Repeat("\n", n))
	return n, l.files[n]
}

// note records an answer, and reports whether it acknowledged the file.
func (l *ledger) note(n int, a answer) bool {
	var receipt contest.Receipt
	if a.status != http.StatusCreated && a.status != http.StatusOK || json.Unmarshal(a.body, &receipt) != nil {
		return false
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.ids[n] = receipt.ID
	return true
}

func (l *ledger) upload(p *process) answer {
	n, file := l.newFile()
	a := p.upload(l.token, practice, file)
	l.note(n, a)
	return a
}

// flood uploads on several connections, strikes once so many runs have been
// stored, and returns the first answer on each connection that was no receipt.
func (l *ledger) flood(p *process, stored int, strike func()) []answer {
	last := make([]answer, 4)
	receipts := make(chan struct{})
	var senders sync.WaitGroup
	for i := range last {
		senders.Go(func() {
			for last[i] = l.upload(p); last[i].status == http.StatusCreated; last[i] = l.upload(p) {
				receipts <- struct{}{}
			}
		})
	}
	go func() {
		senders.Wait()
		close(receipts)
	}()
	for range receipts {
		if stored--; stored == 0 {
			strike()
		}
	}
	if stored > 0 {
		l.t.Fatalf("uploads failed before the fault: %d %s", last[0].status, last[0].body)
	}
	return last
}

// retry sends again whatever was not acknowledged, and counts what the server had stored all the same.
func (l *ledger) retry(p *process) (repeats int) {
	l.t.Helper()
	for n, file := range l.files {
		if l.ids[n] != 0 {
			continue
		}
		a := p.upload(l.token, practice, file)
		if !l.note(n, a) {
			l.t.Fatalf("a retry got %d %s", a.status, a.body)
		}
		if a.status == http.StatusOK {
			repeats++
		}
	}
	return repeats
}

func (l *ledger) stored(p *process) int {
	l.t.Helper()
	return decode[wire.RunList](l.t, p.get(l.token, "/api/v1/tasks/sample/runs"), http.StatusOK).Total
}

// audit checks, after a retry, that each file is one run with its bytes and its score, and that there is no other.
func (l *ledger) audit(p *process) {
	l.t.Helper()
	for n, file := range l.files {
		path := fmt.Sprint("/api/v1/runs/", l.ids[n])
		if got := p.get(l.token, path+"/file").expect(l.t, http.StatusOK, ""); string(got.body) != file {
			l.t.Fatalf("%s has other bytes than were sent", path)
		}
		score := decode[contest.RunView](l.t, p.get(l.token, path), http.StatusOK).Score
		if score == nil || score.Ranking().FN != n%len(l.runs) || score.Ranking().TP == 0 {
			l.t.Fatalf("%s misses %d interactions, and has the score %+v", path, n%len(l.runs), score)
		}
	}
	if stored := l.stored(p); stored != len(l.files) {
		l.t.Fatalf("%d files made %d runs", len(l.files), stored)
	}
}
