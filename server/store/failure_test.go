package store_test

import (
	"fmt"
	"io"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/store/storetest"
)

func unavailable(t *testing.T, err error) {
	t.Helper()
	if !store.Unavailable(err) || store.Full(err) {
		t.Fatalf("%v (%T) is not classed as unavailable", err, err)
	}
}

func TestAMistakeIsNoOutage(t *testing.T) {
	storetest.OnBoth(t, func(t *testing.T, at store.Location) {
		s := storetest.Open(t, at)
		_, err := addTeam(t, s, "twice")
		check(t, err)
		_, duplicate := addTeam(t, s, "twice")
		noTask := store.Scope{CampaignID: 1, TaskID: 9}
		orphan := s.Write(
			t.Context(),
			func(tx *store.Tx) error { return tx.AddAnnouncement(&store.Announcement{Scope: noTask}) },
		)
		missing := s.Read(t.Context()).WriteRunFile(io.Discard, 9)
		_, damaged := store.Pack([]byte("a run"))[:12].Unpack()
		for _, err := range []error{duplicate, orphan, missing, damaged} {
			if err == nil || store.Unavailable(err) || store.Full(err) {
				t.Errorf("%v is not classed as a mistake", err)
			}
		}
	})
}

// At its limit of pages, SQLite fails with the code of a full disk.
func TestAFullSQLiteSaysSoAndRecovers(t *testing.T) {
	s := storetest.Open(t, storetest.SQLite(t))
	s.Pool().SetMaxOpenConns(1)
	execute(t, s, "PRAGMA max_page_count = 1")
	long := strings.Repeat("x", 1<<20)
	if _, err := addTeam(t, s, long); !store.Full(err) {
		t.Fatalf("%v is not classed as full", err)
	}
	execute(t, s, "PRAGMA max_page_count = 1000000")
	_, err := addTeam(t, s, long)
	check(t, err)
}

func TestPostgreSQLsOwnErrorsAreClassed(t *testing.T) {
	s := storetest.Open(t, storetest.Postgres(t))
	raise := func(condition string) error {
		_, err := s.Pool().ExecContext(t.Context(), fmt.Sprintf("DO $$ BEGIN RAISE %s; END $$", condition))
		return err
	}
	if err := raise("disk_full"); !store.Full(err) {
		t.Errorf("%v is not classed as full", err)
	}
	for _, condition := range []string{
		"admin_shutdown", "cannot_connect_now", "too_many_connections", "read_only_sql_transaction", "io_error",
	} {
		unavailable(t, raise(condition))
	}
}

func TestAStoreOutlivesACutConnection(t *testing.T) {
	relay := storetest.NewRelay(t, storetest.Postgres(t))
	s := storetest.Open(t, relay.Location)
	for i, rest := range []func(*store.Tx) error{
		func(*store.Tx) error { return nil },
		func(tx *store.Tx) error { return tx.SaveTeam(newTeam("lost too")) },
		func(tx *store.Tx) error { _, err := tx.Enqueue(store.RescoreJob{}); return err },
	} {
		unavailable(t, s.Write(t.Context(), func(tx *store.Tx) error {
			check(t, tx.SaveTeam(newTeam("lost")))
			relay.Cut()
			return rest(tx)
		}))
		for range 3 {
			_, err := s.Revision(t.Context())
			unavailable(t, err)
		}
		relay.Mend()
		_, err := addTeam(t, s, fmt.Sprint(i))
		check(t, err)
	}
	if teams := number(t, s, "SELECT count(*) FROM teams"); teams != 3 {
		t.Errorf("%d teams are stored, want 3", teams)
	}
}

func TestASilentNetworkHangsNoServer(t *testing.T) {
	at := storetest.Postgres(t)
	at.URL += "&connect_timeout=3"
	relay := storetest.NewRelay(t, at)
	store.SetPatience(t, 6*time.Second)
	cutOff, other := storetest.Open(t, relay.Location), storetest.Open(t, at)
	hung, locked := make(chan error), make(chan struct{})
	go func() {
		hung <- cutOff.Write(t.Context(), func(tx *store.Tx) error {
			relay.Silence()
			close(locked)
			return tx.SaveTeam(newTeam("lost"))
		})
	}()
	<-locked
	// The lock that every writer needs is held by a connection that will never speak again.
	_, err := addTeam(t, other, "other")
	check(t, err)
	unavailable(t, <-hung)
	_, err = store.Open(t.Context(), relay.Location)
	unavailable(t, err)

	// The pool still has a silent connection, which it must not trust.
	relay.Mend()
	_, err = addTeam(t, cutOff, "back")
	check(t, err)
}

func TestNoErrorShowsTheDatabasesPassword(t *testing.T) {
	for _, address := range []string{
		"postgres://ddi:se@cret@127.0.0.1/ddi",
		"postgres://ddi:12/cret@127.0.0.1/ddi",
		"postgres://ddi:se%cret@127.0.0.1/ddi",
		"postgres://ddi:secret@127.0.0.1:port/ddi",
		"postgres://ddi:secret@127.0.0.1/ddi?sslmode=perhaps",
		"postgres://127.0.0.1/ddi?password=se&cret",
		"postgres+psycopg://ddi:secret@127.0.0.1/ddi?sslmode=disable",
		"ddi:secret@127.0.0.1/ddi",
		"host=127.0.0.1 password=se cret",
	} {
		_, err := store.ParseURL(address)
		if refused(t, err, "write it as postgres://"); strings.Contains(err.Error(), "cret") {
			t.Errorf("%s: %v", address, err)
		}
	}
	config, err := store.ParseURL("postgresql://ddi:s%40e%2Fc%25r#e?t@127.0.0.1/ddi")
	if check(t, err); config.Password != "s@e/c%r#e?t" {
		t.Errorf("the password was read as %q", config.Password)
	}
}

func TestAFailedConnectionDoesNotShowThePassword(t *testing.T) {
	relay := storetest.NewRelay(t, storetest.Postgres(t))
	relay.Cut()
	address, err := url.Parse(relay.URL)
	check(t, err)
	address.User = url.UserPassword("ddi", "secret")
	_, err = store.Open(t.Context(), store.Location{URL: address.String()})
	if refused(t, err, "failed to connect"); strings.Contains(err.Error(), "secret") {
		t.Error(err)
	}
}
