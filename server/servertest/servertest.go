// Package servertest runs a real server on loopback, with a clock that a test
// sets, and talks to it as people and programs do.
package servertest

import (
	"context"
	"io"
	"log/slog"
	"net"
	"net/http"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/ddiboard/ddiboard/server"
	"github.com/ddiboard/ddiboard/server/accounts"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/taskfile"
	"github.com/ddiboard/ddiboard/server/tasks"
)

// Password is that of every account that this package makes.
const Password = "correct horse"

// Epoch is where a Clock starts.
var Epoch = time.Date(2027, time.March, 1, 9, 0, 0, 0, time.UTC)

// A Clock moves only when told to, but for a microsecond at each reading, so that events have an order.
type Clock struct {
	elapsed atomic.Int64
}

// Now reads the clock.
func (c *Clock) Now() time.Time {
	return Epoch.Add(time.Duration(c.elapsed.Add(int64(time.Microsecond))))
}

// Advance moves the clock on.
func (c *Clock) Advance(by time.Duration) { c.elapsed.Add(int64(by)) }

// A Server is running, with its jobs, until the test ends or calls Stop.
type Server struct {
	*server.Server
	URL   string
	Clock *Clock
	Stop  func()

	t          testing.TB
	documented bool
}

var quietLogs = sync.OnceFunc(func() { slog.SetLogLoggerLevel(slog.LevelError) })

// Start serves a database, and returns once the server is ready. Unless changed, it has only the sample corpus.
func Start(t testing.TB, at store.Location, changes ...func(*server.Config)) *Server {
	t.Helper()
	quietLogs()
	s := &Server{Clock: &Clock{}, t: t}
	config := server.Config{Database: at, Now: s.Clock.Now}
	config.Archives.Dir = t.TempDir()
	for _, change := range changes {
		change(&config)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	Check(t, err)
	s.URL = "http://" + listener.Addr().String()
	s.Server, err = server.New(t.Context(), config)
	Check(t, err)
	ctx, cancel := context.WithCancel(context.Background())
	served := make(chan error)
	go func() { served <- s.Serve(ctx, listener, io.Discard) }()
	s.Stop = sync.OnceFunc(func() {
		client.CloseIdleConnections()
		cancel()
		Check(t, <-served)
		Check(t, s.Close())
	})
	t.Cleanup(s.Stop)
	Eventually(t, "the server is ready", func() bool { return s.Visitor().Get("/readyz").Status == http.StatusOK })
	return s
}

// WithCorpora gives a server the real corpora, or skips the test.
func WithCorpora(t testing.TB) func(*server.Config) {
	t.Helper()
	dir := os.Getenv("DDIBOARD_CORPORA")
	if dir == "" {
		t.Skip("set DDIBOARD_CORPORA to the folder of the official archives to test on them")
	}
	return func(config *server.Config) { config.Archives.Dir = dir }
}

// Check ends the test on an error.
func Check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Eventually waits for background work. Its limit only keeps a broken test from hanging.
func Eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for start := time.Now(); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Since(start) > 3*time.Minute {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// Apply applies a task file whose corpus is a built-in one.
func (s *Server) Apply(file string) *tasks.Applied {
	s.t.Helper()
	definition, err := taskfile.Parse([]byte(file))
	Check(s.t, err)
	applied, err := s.Tasks.Apply(s.t.Context(), contest.Operator, tasks.Edit{Definition: definition})
	Check(s.t, err)
	return applied
}

// Visitor is someone who has not logged in.
func (s *Server) Visitor() *Client { return s.As("") }

// As is the owner of a token, which may come from another server on the same database.
func (s *Server) As(token string) *Client {
	return &Client{Token: token, Header: http.Header{}, url: s.URL, t: s.t, documented: s.documented}
}

// Email is the address of the person with this name.
func Email(name string) string {
	return strings.ToLower(strings.ReplaceAll(name, " ", ".")) + "@example.org"
}

// Person registers someone with no team.
func (s *Server) Person(name string) *Client {
	s.t.Helper()
	account := accounts.Account{Email: Email(name), Name: name, Password: Password}
	login, err := s.Accounts.Register(s.t.Context(), name, account)
	Check(s.t, err)
	return s.As(login.Token)
}

// Team registers someone called "Member of NAME", with a team of their own.
func (s *Server) Team(name string) *Client {
	s.t.Helper()
	member := s.Person("Member of " + name)
	member.Submit("/team", "name", name).Expect(http.StatusSeeOther)
	return member
}

// Organizer registers someone called "Organizer", and gives them that role.
func (s *Server) Organizer() *Client {
	s.t.Helper()
	organizer := s.Person("Organizer")
	waive := func(tx *store.Tx) error { return tx.WaiveVerification(s.Viewer(organizer).UserID) }
	Check(s.t, s.State.Store.Write(s.t.Context(), waive))
	Check(s.t, s.Accounts.SetAdmin(s.t.Context(), contest.Operator, s.Viewer(organizer).UserID, true))
	return organizer
}

// Viewer is who a client is to the contest.
func (s *Server) Viewer(c *Client) contest.Viewer {
	s.t.Helper()
	viewer, err := s.Accounts.Authenticate(s.t.Context(), c.Token)
	Check(s.t, err)
	return viewer
}

// TeamID is that of a client's team in the home campaign.
func (s *Server) TeamID(c *Client) int64 {
	s.t.Helper()
	home, err := s.Campaigns.Get(s.t.Context(), s.Viewer(c), "")
	Check(s.t, err)
	return home.Role.TeamID
}
