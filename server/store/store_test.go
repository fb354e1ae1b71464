package store_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/ddiboard/ddiboard/migrations"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/store/storetest"
)

var noon = time.Date(2027, time.March, 1, 12, 0, 0, 123456000, time.UTC)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func refused(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Fatalf("got error %v, want one that says %q", err, words)
	}
}

func number(t *testing.T, s *store.Store, query string) (n int64) {
	t.Helper()
	check(t, s.Pool().QueryRowContext(t.Context(), query).Scan(&n))
	return n
}

func execute(t *testing.T, s *store.Store, statement string) {
	t.Helper()
	_, err := s.Pool().ExecContext(t.Context(), statement)
	check(t, err)
}

func newTeam(name string) *contest.Team {
	return &contest.Team{CampaignID: contest.HomeID, Name: name, NameKey: name, Invitation: name, CreatedAt: noon}
}

func addTeam(t *testing.T, s *store.Store, name string) (int64, error) {
	team := newTeam(name)
	err := s.Write(t.Context(), func(tx *store.Tx) error { return tx.SaveTeam(team) })
	return team.ID, err
}

func TestStoresOpenedTogetherMigrateOnce(t *testing.T) {
	storetest.OnBoth(t, func(t *testing.T, at store.Location) {
		var group errgroup.Group
		for range 6 {
			group.Go(func() error {
				s, err := store.Open(t.Context(), at)
				if err != nil {
					return err
				}
				return s.Close()
			})
		}
		check(t, group.Wait())
		if applied := number(
			t,
			storetest.Open(t, at),
			"SELECT count(*) FROM goose_db_version WHERE version_id > 0",
		); applied != migrations.Latest() {
			t.Errorf("%d migrations were applied, want %d", applied, migrations.Latest())
		}
	})
}

func TestANewerDatabaseIsRefused(t *testing.T) {
	storetest.OnBoth(t, func(t *testing.T, at store.Location) {
		execute(
			t,
			storetest.Open(t, at),
			fmt.Sprintf(
				"INSERT INTO goose_db_version (version_id, is_applied) VALUES (%d, true)",
				migrations.Latest()+1,
			),
		)
		_, err := store.Open(t.Context(), at)
		refused(t, err, "upgrade ddiboard")
		_, err = store.Backup(t.Context(), at, &strings.Builder{})
		refused(t, err, "upgrade ddiboard")
	})
}

// Caches are keyed by id, so an id that came back would show the row that was deleted.
func TestAnIDIsNeverUsedTwice(t *testing.T) {
	storetest.OnBoth(t, func(t *testing.T, at store.Location) {
		s := storetest.Open(t, at)
		first, err := addTeam(t, s, "first")
		check(t, err)
		check(t, s.Write(t.Context(), func(tx *store.Tx) error { return tx.DeleteTeam(first) }))
		check(t, s.Close())
		second, err := addTeam(t, storetest.Open(t, at), "second")
		if check(t, err); second <= first {
			t.Errorf("id %d followed the deleted %d", second, first)
		}
	})
	s := storetest.Open(t, storetest.SQLite(t))
	const reusing = `SELECT count(*) FROM sqlite_schema t JOIN pragma_table_info(t.name) c
		WHERE t.type = 'table' AND c.pk AND c.type = 'INTEGER'
			AND t.sql NOT LIKE '%AUTOINCREMENT%' AND t.name NOT LIKE 'river%'`
	if n := number(t, s, reusing); n > 0 {
		t.Errorf("%d tables would use the id of a deleted row again", n)
	}
}

func TestWritersOnSeveralStoresTakeTurns(t *testing.T) {
	storetest.OnBoth(t, func(t *testing.T, at store.Location) {
		stores := []*store.Store{storetest.Open(t, at), storetest.Open(t, at)}
		var group errgroup.Group
		for i := range 40 {
			group.Go(func() error {
				return stores[i%2].Write(t.Context(), func(tx *store.Tx) error {
					// Two writers that saw the same count would clash on the name.
					catalog, err := tx.Catalog()
					if err != nil {
						return err
					}
					return tx.SaveTeam(newTeam(fmt.Sprint(len(catalog.Teams))))
				})
			})
		}
		check(t, group.Wait())
		revision, err := stores[0].Revision(t.Context())
		if check(t, err); revision.Serial != 40 || revision.Catalog != 40 {
			t.Errorf("40 writes made revision %+v", revision)
		}
	})
}

func TestAFailedWriteLeavesNeitherRowNorJob(t *testing.T) {
	storetest.OnBoth(t, func(t *testing.T, at store.Location) {
		s := storetest.Open(t, at)
		refused(t, s.Write(t.Context(), func(tx *store.Tx) error {
			check(t, tx.SaveTeam(newTeam("gone")))
			_, err := tx.Enqueue(store.RescoreJob{GoldID: 1})
			check(t, err)
			return errors.New("second thoughts")
		}), "second thoughts")
		if left := number(t, s, "SELECT (SELECT count(*) FROM teams) + (SELECT count(*) FROM river_job)"); left > 0 {
			t.Errorf("%d rows were left", left)
		}
	})
}

func TestASnapshotSeesOneMoment(t *testing.T) {
	storetest.OnBoth(t, func(t *testing.T, at store.Location) {
		s := storetest.Open(t, at)
		check(t, s.Snapshot(t.Context(), func(r store.Reader) error {
			_, err := r.Catalog()
			check(t, err)
			_, err = addTeam(t, s, "late")
			check(t, err)
			catalog, err := r.Catalog()
			if len(catalog.Teams) > 0 {
				t.Error("the snapshot saw a later write")
			}
			return err
		}))
	})
}

func TestTheDataFolderIsPrivateUnderAnyName(t *testing.T) {
	at := store.Location{DataDir: filepath.Join(t.TempDir(), "50% é #1")}
	_, err := addTeam(t, storetest.Open(t, at), "team")
	check(t, err)
	for _, name := range []string{".", "ddiboard.db", "ddiboard.db-wal"} {
		info, err := os.Stat(filepath.Join(at.DataDir, name))
		if check(t, err); runtime.GOOS != "windows" && info.Mode()&0o077 != 0 {
			t.Errorf("%s has mode %v", name, info.Mode())
		}
	}
}
