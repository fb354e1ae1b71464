package server_test

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/ddiboard/ddiboard/server/api/wire"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/httpx"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/store/storetest"
)

const (
	closesAtTen = "closes: 2027-03-01 10:00 UTC"
	courseRuns  = "/api/v1/tasks/course/runs"
)

// padded makes a run larger by so many MiB of comments.
func padded(run []byte, mib int) []byte {
	line := "# " + strings.Repeat("x", 1<<19-3) + "\n"
	return append(bytes.Clone(run), strings.Repeat(line, 2*mib)...)
}

// A sending is an upload whose bytes go out when the test says.
type sending struct {
	net.Conn
	last []byte
	t    *testing.T
}

// startSending sends all of an upload but its last bytes.
func startSending(t *testing.T, s *servertest.Server, token, path string, file []byte) *sending {
	t.Helper()
	connection, err := net.Dial("tcp", strings.TrimPrefix(s.URL, "http://"))
	servertest.Check(t, err)
	t.Cleanup(func() { connection.Close() })
	contentType, body := runForm(t, file)
	cut := len(body) - 100
	_, err = fmt.Fprintf(connection, "POST %s HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer %s\r\n"+
		"Cookie: ddiboard_login=%[2]s\r\nContent-Type: %s\r\nContent-Length: %d\r\n\r\n%s",
		path, token, contentType, len(body), body[:cut])
	servertest.Check(t, err)
	return &sending{connection, body[cut:], t}
}

func (u *sending) finish() *sending {
	_, err := u.Write(u.last)
	servertest.Check(u.t, err)
	return u
}

// expect reads an answer's status, and leaves its body in the network.
func (u *sending) expect(status int) *sending {
	u.t.Helper()
	answer, err := http.ReadResponse(bufio.NewReader(u), nil) //nolint:bodyclose // closing would read it
	servertest.Check(u.t, err)
	if answer.StatusCode != status {
		u.t.Fatalf("got %s, want %d", answer.Status, status)
	}
	return u
}

// holdLargePlaces keeps every large upload waiting, until release is called.
func holdLargePlaces(t *testing.T) (release func()) {
	t.Helper()
	contentType, body := runForm(t, padded(nil, 3))
	var held []func()
	for _, address := range []string{"192.0.2.1", "192.0.2.2"} {
		ctx := httpx.WithClient(t.Context(), httpx.Client{Address: address})
		r := httptest.NewRequestWithContext(ctx, http.MethodPost, "/", bytes.NewReader(body))
		r.Header.Set("Content-Type", contentType)
		_, done := httpx.ReceiveUpload(httptest.NewRecorder(), r, r.ContentLength)
		held = append(held, done)
		_, err := r.Body.Read(make([]byte, 1))
		servertest.Check(t, err)
	}
	release = sync.OnceFunc(func() {
		for _, done := range held {
			done()
		}
	})
	t.Cleanup(release)
	return release
}

// publishingWaits reports whether an upload to the course holds publishing up. It publishes nothing.
func publishingWaits(t *testing.T, s *servertest.Server) bool {
	t.Helper()
	for {
		impatient, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
		err := s.Tasks.Publish(impatient, contest.Operator, "course", "missing")
		cancel()
		if strings.Contains(err.Error(), "still waiting to be scored") {
			return true
		}
		if strings.Contains(err.Error(), "no phase") || t.Context().Err() != nil {
			return false
		}
	}
}

// The tests that hold a place are not parallel, since the servers of one process share their memory.
func TestAnUploadThatWaitsCountsFromItsLastByte(t *testing.T) {
	s := servertest.Start(t, storetest.SQLite(t))
	s.Apply(course("closes: 2027-03-02 00:00 UTC", "runs_per_day: 2", "counts: last"))
	team, run := s.Team("Alpha"), servertest.SampleRun(t, "test", 1)
	release := holdLargePlaces(t)

	s.Clock.Advance(15*time.Hour - 11*time.Second)
	waiting := startSending(t, s, team.Token, courseRuns, padded(run, 3)).finish()
	servertest.Eventually(t, "the upload has arrived", func() bool { return publishingWaits(t, s) })
	s.Clock.Advance(time.Second)
	last := team.Run("course", run)
	s.Clock.Advance(time.Hour)
	published := make(chan error)
	go func() { published <- s.Tasks.Publish(t.Context(), contest.Operator, "course", "main") }()

	release()
	servertest.Check(t, <-published)
	entries := s.Visitor().Board("course", "").Entries
	if len(entries) != 1 || entries[0].Runs != 2 || entries[0].RunID != last.ID {
		t.Errorf("the published board has %+v, want two runs, of which run %d counts", entries, last.ID)
	}
	waiting.expect(http.StatusCreated)
	for _, stored := range servertest.Decode[wire.RunList](team.Get(courseRuns)).Runs {
		if stored.CreatedAt.Day() != 1 {
			t.Errorf("run %d spent the quota of %v", stored.ID, stored.CreatedAt)
		}
	}
}

func TestAnUploadIsStoredThoughItsSenderStopsWaiting(t *testing.T) {
	s := servertest.Start(t, storetest.SQLite(t))
	s.Apply(course(closesAtTen))
	team, file := s.Team("Alpha"), padded(servertest.SampleRun(t, "test", 1), 3)
	release := holdLargePlaces(t)
	waiting := startSending(t, s, team.Token, courseRuns, file).finish()
	servertest.Eventually(t, "the upload has arrived", func() bool { return publishingWaits(t, s) })
	waiting.Close()
	s.Clock.Advance(2 * time.Hour)
	release()
	servertest.Eventually(t, "the upload is done", func() bool { return !publishingWaits(t, s) })
	team.Upload("course", file).Expect(200).Has(`"repeat":true`)
}

func TestStartingEarlyGainsNoTime(t *testing.T) {
	s := servertest.Start(t, storetest.SQLite(t))
	s.Apply(course(closesAtTen))
	team, run := s.Team("Alpha"), servertest.SampleRun(t, "test", 1)
	release := holdLargePlaces(t)
	s.Clock.Advance(time.Hour - time.Second)
	small := startSending(t, s, team.Token, courseRuns, run)
	large := startSending(t, s, team.Token, courseRuns, padded(run, 3))
	s.Clock.Advance(2 * time.Second)
	small.finish().expect(http.StatusForbidden)
	large.finish()
	release()
	large.expect(http.StatusForbidden)
}

func TestSlowSendersAndVisitorsHoldUpNoUpload(t *testing.T) {
	s := servertest.Start(t, storetest.SQLite(t))
	team, slow, run := s.Team("Alpha"), s.Team("Beta"), servertest.SampleRun(t, "test", 1)
	const runs = "/api/v1/tasks/sample/runs"
	first := startSending(t, s, slow.Token, runs, padded(run, 3))
	second := startSending(t, s, slow.Token, runs, padded(run, 4))
	check := startSending(t, s, "", "/tasks/sample/upload", padded(run, 7))
	team.Run("sample", padded(run, 3))
	// Had the upload waited for these, they would have been cut off for stalling.
	first.finish().expect(http.StatusCreated)
	second.finish().expect(http.StatusCreated)
	check.finish().expect(http.StatusOK)
}

func TestARunThatWaitsOnAnotherServerSurvivesPublishing(t *testing.T) {
	t.Parallel()
	storetest.OnBoth(t, func(t *testing.T, at store.Location) {
		s, other := servertest.Start(t, at), servertest.Start(t, at)
		s.Apply(course(closesAtTen))
		viewer, upload := s.Viewer(s.Team("Alpha")), contest.Upload{File: servertest.SampleRun(t, "test", 1)}
		arrived, done := s.Runs.Arrive(t.Context(), "course")
		defer done()
		s.Clock.Advance(2 * time.Hour)
		other.Clock.Advance(2 * time.Hour)
		servertest.Check(t, other.Tasks.Publish(t.Context(), contest.Operator, "course", "main"))
		_, err := s.Runs.Submit(arrived, viewer, "course", upload)
		servertest.Check(t, err)
		if entries := other.Visitor().Board("course", "").Entries; len(entries) != 1 {
			t.Errorf("the published board has %+v", entries)
		}
	})
}
