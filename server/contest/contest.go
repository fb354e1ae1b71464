// Package contest holds the rules: accounts and teams, phases and quotas,
// ranking, and the one policy of who may see what. Whatever it returns has
// already lost what its viewer may not see. It knows no HTTP and no SQL.
package contest

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ddiboard/ddiboard/baselines"
	"github.com/ddiboard/ddiboard/baselines/extract"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/auth"
	"github.com/ddiboard/ddiboard/server/memo"
	"github.com/ddiboard/ddiboard/server/store"
)

// Options are a contest's surroundings.
type Options struct {
	// Archives says where the built-in corpora are.
	Archives corpus.Archives
	// Now is the clock. Nil means the real one.
	Now func() time.Time
	// Registry lists the baselines, cheapest first. Nil means the built-in ones.
	Registry []model.Baseline
}

// A Contest is all the tasks of one database. What it keeps in memory is only
// queues and caches, each cache checked against the database's revision on every
// call, so any number of them may share a database.
type Contest struct {
	store   *store.Store
	options Options
	key     auth.Key

	byAddress, byAccount, byReader *auth.Throttle

	catalog        atomic.Pointer[catalog]
	loadingCatalog sync.Mutex
	keys           *memo.Memo[int64, *answerKey]
	indexes        *memo.Memo[int64, *runIndex]
	tables         *memo.Memo[tableKey, *scoring.Table]
	downloads      *memo.Memo[downloadKey, []byte]
	examples       *memo.Memo[int64, []Example]
	pipelines      *memo.Memo[pipelineKey, *extract.Pipeline]
	marks          marker
	// reading bounds how many files are being read at once, and so their memory.
	reading turns
	// visitorsReading and membersChecking each keep a crowd to half of those turns.
	visitorsReading, membersChecking turns
	arrivals                         arrivals
	// exporting does the same for whole boards.
	exporting sync.Mutex
	// trying keeps all visitors' texts together to one core.
	trying chan struct{}
}

// New opens the contest in a store. The first call on a database makes its signing key.
func New(ctx context.Context, db *store.Store, options Options) (*Contest, error) {
	if options.Now == nil {
		options.Now = time.Now
	}
	if options.Registry == nil {
		options.Registry = baselines.All()
	}
	c := &Contest{
		store:   db,
		options: options,
		// A classroom behind one address can all register and log in at once.
		byAddress: auth.NewThrottle(300, time.Second),
		byAccount: auth.NewThrottle(10, time.Minute),
		byReader:  auth.NewThrottle(30, 2*time.Second),
		pipelines: memo.New[pipelineKey, *extract.Pipeline](1),
		trying:    make(chan struct{}, 1),
		keys:      memo.New[int64, *answerKey](24),
		indexes:   memo.New[int64, *runIndex](32),
		tables:    memo.New[tableKey, *scoring.Table](2 * markedRuns),
		downloads: memo.New[downloadKey, []byte](32),
		examples:  memo.New[int64, []Example](64),

		reading:         make(turns, readers()),
		visitorsReading: make(turns, readers()/2),
		membersChecking: make(turns, readers()/2),
	}
	return c, c.loadKey(ctx)
}

func (c *Contest) loadKey(ctx context.Context) error {
	const name = "signing-key"
	secret, err := c.store.Read(ctx).Secret(name)
	if err == nil && secret == nil {
		err = c.store.Write(ctx, func(tx *store.Tx) (err error) {
			if err = tx.AddSecret(&store.Secret{Name: name, Value: auth.NewKey()}); err == nil {
				secret, err = tx.Secret(name)
			}
			return err
		})
	}
	if err != nil {
		return err
	}
	c.key = secret.Value
	return nil
}

// Now is the time in UTC, no finer than both databases keep it.
func (c *Contest) Now() time.Time { return c.options.Now().UTC().Truncate(time.Microsecond) }

// Ping reports whether the database answers.
func (c *Contest) Ping(ctx context.Context) error {
	_, err := c.store.Revision(ctx)
	return err
}

// Close waits for what the contest is working out in the background. Call it before the store's.
func (c *Contest) Close() { c.marks.working.Wait() }
