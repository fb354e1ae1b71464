package stress

import (
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/ddiboard/ddiboard/server/store/storetest"
)

// A limit on the size of files needs no privilege, unlike a small disk. The kernel refuses
// the same writes, though with the error that SQLite takes for a failing disk, not a full one.
func TestAServerOutlivesADiskThatTakesNoMore(t *testing.T) {
	t.Parallel()
	at := storetest.SQLite(t)
	p := serve(t, at)
	l := newLedger(p)
	var usual unix.Rlimit
	check(t, unix.Prlimit(p.Process.Pid, unix.RLIMIT_FSIZE, nil, &usual))
	for _, a := range l.flood(p, 3, func() {
		log, err := os.Stat(filepath.Join(at.DataDir, "ddiboard.db-wal"))
		check(t, err)
		check(t, unix.Prlimit(p.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: uint64(log.Size()) + 100_000,
			Max: usual.Max}, nil))
	}) {
		a.expect(t, http.StatusServiceUnavailable, "Try again")
	}
	p.get("", "/tasks/sample/leaderboard").expect(t, http.StatusOK, "")
	if stored := l.stored(p); stored != len(l.ids) {
		t.Errorf("%d runs are stored, and %d were acknowledged", stored, len(l.ids))
	}
	check(t, unix.Prlimit(p.Process.Pid, unix.RLIMIT_FSIZE, &usual, nil))
	l.retry(p)
	l.audit(p)
}
