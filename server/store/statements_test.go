package store_test

import (
	"fmt"
	"testing"

	"github.com/ddiboard/ddiboard/server/store/storetest"
)

func TestAStatementCanRunInsideItself(t *testing.T) {
	tx, err := storetest.Open(t, storetest.SQLite(t)).Pool().BeginTx(t.Context(), nil)
	check(t, err)
	defer func() { check(t, tx.Rollback()) }()
	var sum func(depth int) int
	sum = func(depth int) (total int) {
		rows, err := tx.QueryContext(t.Context(), "SELECT $1 UNION ALL SELECT 10 * $1", depth)
		check(t, err)
		defer rows.Close()
		for rows.Next() {
			var n int
			check(t, rows.Scan(&n))
			total += n
			if depth > 1 {
				total += sum(depth - 1)
			}
		}
		check(t, rows.Err())
		return total
	}
	// Each round adds another statement, until kept ones have to go.
	for i := range 200 {
		_, err := tx.ExecContext(t.Context(), fmt.Sprint("SELECT ", i))
		check(t, err)
		if got, want := sum(3), 33+2*(22+2*11); got != want {
			t.Fatalf("round %d gave %d, want %d", i, got, want)
		}
	}
}
