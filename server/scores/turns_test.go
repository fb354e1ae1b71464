package scores

import (
	"context"
	"testing"
	"testing/synctest"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
)

func TestACrowdOfVisitorsLeavesATurnForUploads(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		k := &readingTurns{all: make(turns, 2), visitors: make(turns, 1)}
		reading := make(chan string, 13)
		ask := func(name string, v contest.Viewer) {
			req := &state.Request{Policy: contest.Policy{Viewer: v}, Ctx: ctx}
			if _, err := k.toRead(req); err == nil {
				reading <- name
			}
		}
		for range 12 {
			go ask("visitor", contest.Viewer{})
		}
		synctest.Wait()
		go ask("team", contest.Viewer{UserID: 1})
		synctest.Wait()
		if len(reading) != 2 || <-reading != "visitor" || <-reading != "team" {
			t.Error("want one visitor reading, and the team beside them")
		}
	})
}
