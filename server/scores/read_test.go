package scores

import (
	"bytes"
	"errors"
	"testing"
	"testing/synctest"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/internal/memory"
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
)

func TestAFileThatOnlyLooksSmallWaitsInALargeTurn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		task := corpus.Task{Kind: corpus.Detection}
		key := &AnswerKey{reader: scoring.NewReader(task, new(corpus.Split).Blind(task))}
		k := &Keeper{reading: newReadingMemory(), small: newReadingTurns(), large: newReadingTurns()}
		k.reading.large = memory.NewBudget(usualCost)
		req := &state.Request{Policy: contest.Policy{Viewer: contest.Viewer{UserID: 1}}, Ctx: t.Context()}
		release, err := k.reading.reserve(req.Ctx, 2*usualCost)
		if err != nil {
			t.Fatal(err)
		}
		outcome := make(chan error)
		go func() {
			_, err := k.readFile(req, key, bytes.Repeat([]byte("nothing\n"), largeFile/8), "", 0)
			outcome <- err
		}()
		synctest.Wait()
		if small, large := len(k.small.all), len(k.large.all); small != 0 || large != 1 {
			t.Errorf("it waits with %d small turns and %d large ones", small, large)
		}
		release()
		err = <-outcome
		if refused, _ := errors.AsType[*contest.Error](err); refused == nil || refused.Refusal == nil {
			t.Errorf("got %v, want the reader's refusal", err)
		}
	})
}
