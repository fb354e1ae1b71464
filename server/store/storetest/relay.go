package storetest

import (
	"net"
	"net/url"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/ddiboard/ddiboard/server/store"
)

// A Relay stands between a store and PostgreSQL, so that a test can break the way between them.
type Relay struct {
	// Location is the same database, by way of the relay.
	store.Location

	mu          sync.Mutex
	cut, silent bool
	links       []*link
}

type link struct {
	near, far net.Conn
	silent    atomic.Bool
}

// NewRelay relays to a database from Postgres until the test ends.
func NewRelay(t testing.TB, at store.Location) *Relay {
	t.Helper()
	config, err := pgconn.ParseConfig(at.URL)
	if err != nil {
		t.Fatal(err)
	}
	address, err := url.Parse(at.URL)
	if err != nil {
		t.Fatal(err)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	address.Host = listener.Addr().String()
	r := &Relay{Location: store.Location{DataDir: at.DataDir, URL: address.String()}}
	t.Cleanup(func() {
		_ = listener.Close()
		r.Cut()
	})
	go func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			r.join(near, config)
		}
	}()
	return r
}

func (r *Relay) join(near net.Conn, to *pgconn.Config) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.cut {
		_ = near.Close()
		return
	}
	far, err := net.Dial(pgconn.NetworkAddress(to.Host, to.Port))
	if err != nil {
		_ = near.Close()
		return
	}
	l := &link{near: near, far: far}
	l.silent.Store(r.silent)
	r.links = append(r.links, l)
	go l.pass(near, far)
	go l.pass(far, near)
}

func (l *link) pass(from, to net.Conn) {
	buffer := make([]byte, 32<<10)
	for {
		n, err := from.Read(buffer)
		switch {
		case l.silent.Load():
		case err != nil:
			_ = to.Close()
		default:
			_, _ = to.Write(buffer[:n]) // the other direction sees the same failure
		}
		if err != nil {
			return
		}
	}
}

// Cut closes every connection and each new one, as a database that has stopped does.
func (r *Relay) Cut() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.cut = true
	for _, l := range r.links {
		_, _ = l.near.Close(), l.far.Close()
	}
	r.links = nil
}

// Silence drops all that is sent and closes nothing, as a broken network does.
func (r *Relay) Silence() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.silent = true
	for _, l := range r.links {
		l.silent.Store(true)
	}
}

// Mend lets new connections through. Those that were silenced stay so.
func (r *Relay) Mend() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.cut, r.silent = false, false
}
