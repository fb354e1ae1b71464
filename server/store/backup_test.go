package store_test

import (
	"bytes"
	"crypto/rand"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/ddiboard/ddiboard/migrations"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/store/storetest"
)

const awkward = "tab\t \"quote\" \\ null\r\n<é> 薬 \u2028 $1 ?"

// filled has a team, a deleted one, a person, a secret, a job that is waiting, one under way and one that is done.
func filled(t *testing.T, at store.Location) *store.Store {
	t.Helper()
	s := storetest.Open(t, at)
	check(t, s.Write(t.Context(), func(tx *store.Tx) error {
		check(t, tx.SaveTeam(newTeam(awkward)))
		check(t, tx.SaveTeam(newTeam("deleted")))
		check(t, tx.DeleteTeam(2))
		check(t, tx.AddUser(&store.User{Email: "a@example.org", Admin: true, CreatedAt: noon}))
		check(t, tx.AddSecret(&store.Secret{Name: "bytes", Value: []byte{0, 0xff, '\n'}}))
		check(t, tx.AddSecret(&store.Secret{Name: "empty", Value: []byte{}}))
		for gold := range int64(3) {
			_, err := tx.Enqueue(store.RescoreJob{GoldID: gold})
			check(t, err)
		}
		return nil
	}))
	execute(t, s, "UPDATE river_job SET state = 'running' WHERE id = 2")
	execute(t, s, "UPDATE river_job SET state = 'completed', finalized_at = created_at WHERE id = 3")
	return s
}

func backUp(t *testing.T, at store.Location) []byte {
	t.Helper()
	var file bytes.Buffer
	_, err := store.Backup(t.Context(), at, &file)
	check(t, err)
	return file.Bytes()
}

func restore(t *testing.T, at store.Location, file []byte) error {
	_, err := store.Restore(t.Context(), at, bytes.NewReader(file))
	return err
}

func text(t *testing.T, file []byte) string {
	t.Helper()
	data, err := store.Packed(file).Unpack()
	check(t, err)
	return string(data)
}

// sameRows ignores the header, and what the databases do in their own ways: the order of
// text, and the spaces in a job's JSON.
func sameRows(t *testing.T, got, want []byte) {
	t.Helper()
	rows := func(file []byte) []string {
		return slices.Sorted(slices.Values(strings.Split(strings.ReplaceAll(text(t, file), `\": `, `\":`), "\n")[1:]))
	}
	if !slices.Equal(rows(got), rows(want)) {
		t.Errorf("the rows differ:\n%.3000s\nwant:\n%.3000s", text(t, got), text(t, want))
	}
}

func TestABackupGoesIntoEitherDatabase(t *testing.T) {
	storetest.OnBoth(t, func(t *testing.T, from store.Location) {
		filled(t, from)
		file := backUp(t, from)
		storetest.OnBoth(t, func(t *testing.T, to store.Location) {
			summary, err := store.Restore(t.Context(), to, bytes.NewReader(file))
			if check(t, err); *summary != (store.Summary{Made: summary.Made, People: 1, Teams: 1, Jobs: 2}) {
				t.Errorf("restored %+v", summary)
			}
			sameRows(t, backUp(t, to), file)

			s := storetest.Open(t, to)
			catalog, err := s.Read(t.Context()).Catalog()
			if check(t, err); catalog.Teams[0].Name != awkward || !catalog.Teams[0].CreatedAt.Equal(noon) {
				t.Errorf("the team came back as %+v", catalog.Teams[0])
			}
			if waiting := number(t, s, "SELECT count(*) FROM river_job WHERE state = 'available'"); waiting != 2 {
				t.Errorf("%d jobs are waiting, want 2", waiting)
			}
			check(t, s.Write(t.Context(), func(tx *store.Tx) error {
				team := newTeam("new")
				check(t, tx.SaveTeam(team))
				job, err := tx.Enqueue(store.RescoreJob{})
				if team.ID != 3 || job != 4 || tx.At.Serial != 2 {
					t.Errorf("the next team is %d, job %d and serial %d, want 3, 4 and 2", team.ID, job, tx.At.Serial)
				}
				return err
			}))
		})
	})
}

// An interruption runs once, when a backup has begun to write.
type interruption struct {
	io.Writer
	do func()
}

func (i interruption) Write(p []byte) (int, error) {
	i.do()
	return i.Writer.Write(p)
}

func TestABackupIsOfOneMomentAndBlocksNoWriter(t *testing.T) {
	storetest.OnBoth(t, func(t *testing.T, at store.Location) {
		s := filled(t, at)
		bulk := make([]byte, 1<<20)
		_, _ = rand.Read(bulk)
		check(
			t,
			s.Write(
				t.Context(),
				func(tx *store.Tx) error { return tx.AddSecret(&store.Secret{Name: "bulk", Value: bulk}) },
			),
		)
		before := backUp(t, at)
		var file bytes.Buffer
		_, err := store.Backup(
			t.Context(),
			at,
			interruption{&file, sync.OnceFunc(func() { execute(t, s, "DELETE FROM users") })},
		)
		check(t, err)
		sameRows(t, file.Bytes(), before)
		if number(t, s, "SELECT count(*) FROM users") > 0 {
			t.Error("the backup was not interrupted")
		}
	})
}

func TestThereIsNoBackupOfNothing(t *testing.T) {
	storetest.OnBoth(t, func(t *testing.T, at store.Location) {
		if _, err := store.Backup(t.Context(), at, io.Discard); err == nil {
			t.Error("a database that was never used was backed up")
		}
		if _, err := os.Stat(filepath.Join(at.DataDir, "ddiboard.db")); err == nil {
			t.Error("the backup made a database")
		}
	})
}

func TestRestoreRefusesADatabaseInUse(t *testing.T) {
	storetest.OnBoth(t, func(t *testing.T, at store.Location) {
		s := filled(t, at)
		earlier := backUp(t, at)
		_, err := addTeam(t, s, "later")
		check(t, err)
		before := backUp(t, at)
		refused(t, restore(t, at, earlier), "not empty")
		sameRows(t, backUp(t, at), before)
	})
}

func TestABadBackupRestoresNothing(t *testing.T) {
	source := storetest.SQLite(t)
	filled(t, source)
	good := backUp(t, source)
	edited := func(old, with string) []byte { return store.Pack([]byte(strings.Replace(text(t, good), old, with, 1))) }
	flipped := func(at int) []byte {
		file := slices.Clone(good)
		file[at] ^= 1
		return file
	}
	storetest.OnBoth(t, func(t *testing.T, at store.Location) {
		s := storetest.Open(t, at)
		for _, bad := range []struct {
			file  []byte
			words string
		}{
			{nil, "not a file"},
			{[]byte(text(t, good)), "not a file"},
			{store.Pack([]byte("{}")), "not a file"},
			{good[:len(good)/2], "damaged"},
			{good[:len(good)-1], "damaged"},
			{flipped(len(good) / 2), "damaged"},
			{flipped(len(good) - 6), "damaged"},
			{slices.Concat(good, good), "goes on after"},
			{store.Pack([]byte(strings.TrimSuffix(text(t, good), "null\n"))), "cut short"},
			{edited(`"table":"users"`, `"table":"others"`), "damaged"},
			{edited(`Z","1"]`, `Z","77"]`), "nothing was restored"},
			{edited(`"version":1`, `"version":2`), "upgrade ddiboard"},
			{edited(fmt.Sprint(`"schema":`, migrations.Latest()), `"schema":9999`), "upgrade ddiboard"},
		} {
			refused(t, restore(t, at, bad.file), bad.words)
			if number(
				t,
				s,
				"SELECT (SELECT count(*) FROM teams) + (SELECT count(*) FROM river_job) + serial FROM revisions",
			) > 0 {
				t.Fatalf("a backup refused with %q left rows", bad.words)
			}
		}
		check(t, restore(t, at, good))
		sameRows(t, backUp(t, at), good)
	})
}

func TestAnOlderSchemaIsBackedUpAsItIsAndMigratedWhenRestored(t *testing.T) {
	storetest.OnBoth(t, func(t *testing.T, old store.Location) {
		check(
			t,
			store.MakeSchema(
				t.Context(),
				old,
				1,
				"INSERT INTO secrets VALUES ('key', 'old'); UPDATE revisions SET serial = 1",
			),
		)
		file := backUp(t, old)
		if !strings.Contains(text(t, file), `"schema":1,`) {
			t.Fatalf("the backup migrated its database: %.100s", text(t, file))
		}
		storetest.OnBoth(t, func(t *testing.T, at store.Location) {
			s := storetest.Open(t, at) // unused, but with tables newer than the backup's
			check(t, restore(t, at, file))
			secret, err := s.Read(t.Context()).Secret("key")
			check(t, err)
			if version := number(
				t,
				s,
				"SELECT max(version_id) FROM goose_db_version",
			); version != migrations.Latest() ||
				string(secret.Value) != "old" {
				t.Errorf("restored to version %d with secret %q", version, secret.Value)
			}
		})
	})
}

func TestABackupCanHoldEveryColumn(t *testing.T) {
	s := storetest.Open(t, storetest.SQLite(t))
	const unknown = `SELECT count(*) FROM sqlite_schema t JOIN pragma_table_info(t.name) c
		WHERE t.type = 'table' AND t.name NOT LIKE 'river%' AND t.name NOT IN ('sqlite_sequence', 'goose_db_version')
		AND c.type NOT IN ('TEXT', 'BLOB', 'BIGINT', 'INTEGER', 'DOUBLE PRECISION', 'BOOLEAN', 'DATETIME')`
	if n := number(t, s, unknown); n > 0 {
		t.Errorf("%d columns have a type that a backup must first learn to spell", n)
	}
}
