package store

import (
	"database/sql"
	"reflect"
	"strings"
	"testing"

	"gorm.io/gorm"
)

func emptySQLite(t *testing.T) *Store {
	s, err := connect(Location{DataDir: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func TestEverySQLiteConnectionSyncsToTheDisk(t *testing.T) {
	s := emptySQLite(t)
	for range 3 {
		conn, err := s.pool.Conn(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		defer conn.Close()
		const atEveryCommit = 2
		for pragma, want := range map[string]int{"fullfsync": 1, "synchronous": atEveryCommit} {
			var got int
			if err := conn.QueryRowContext(t.Context(), "PRAGMA "+pragma).Scan(&got); err != nil || got != want {
				t.Errorf("%s is %d, want %d: %v", pragma, got, want, err)
			}
		}
	}
}

// A keywordRow has a column that must be quoted.
type keywordRow struct {
	ID    int64
	Order int64 `gorm:"default:null"`
}

func withKeywordRows(t *testing.T, rows []keywordRow) *gorm.DB {
	s := emptySQLite(t)
	db, err := s.openGORM(s.pool)
	if err != nil {
		t.Fatal(err)
	}
	if err := db.Exec(`CREATE TABLE keyword_rows (id INTEGER PRIMARY KEY, "order" INTEGER)`).Error; err != nil {
		t.Fatal(err)
	}
	if err := db.Create(rows).Error; err != nil {
		t.Fatal(err)
	}
	return db
}

func TestASQLiteBatchFillsInWhatItsRowsLeaveOut(t *testing.T) {
	rows := []keywordRow{{ID: 7}, {Order: 5}}
	db := withKeywordRows(t, rows)
	if want := []keywordRow{{ID: 7}, {ID: 8, Order: 5}}; !reflect.DeepEqual(rows, want) {
		t.Errorf("the batch became %v, want %v", rows, want)
	}
	var stored []sql.NullInt64
	err := db.Model(&keywordRow{}).Order("id").Pluck("Order", &stored).Error
	if want := []sql.NullInt64{{}, {Int64: 5, Valid: true}}; err != nil || !reflect.DeepEqual(stored, want) {
		t.Errorf("stored %v, want %v: %v", stored, want, err)
	}
}

func TestSQLiteTakesALimitAndAnOffsetAloneOrTogether(t *testing.T) {
	db := withKeywordRows(t, []keywordRow{{Order: 1}, {Order: 2}, {Order: 3}})
	for i, c := range []struct {
		query *gorm.DB
		want  []int64
	}{
		{db.Limit(2), []int64{1, 2}},
		{db.Offset(1), []int64{2, 3}},
		{db.Offset(1).Limit(1), []int64{2}},
		{db.Offset(-1).Limit(-1), []int64{1, 2, 3}},
		{db.Limit(0), []int64{}},
	} {
		var ids []int64
		err := c.query.Model(&keywordRow{}).Order("id").Pluck("id", &ids).Error
		if err != nil || !reflect.DeepEqual(ids, c.want) {
			t.Errorf("query %d gave %v, want %v: %v", i, ids, c.want, err)
		}
	}
}

func TestSQLiteTakesAQuotedNameForNothingElse(t *testing.T) {
	db := withKeywordRows(t, []keywordRow{{Order: 5}})
	if n, err := count(db.Model(&keywordRow{}).Where("keyword_rows.order", 5)); err != nil || n != 1 {
		t.Errorf("a column of a table matched %d rows: %v", n, err)
	}
	for _, name := range []string{"misspelt", "id`>0--"} {
		_, err := count(db.Model(&keywordRow{}).Where(name, 5))
		if err == nil || !strings.Contains(err.Error(), "no such column") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
