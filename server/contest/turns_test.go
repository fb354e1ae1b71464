package contest

import (
	"context"
	"testing"
	"testing/synctest"
)

func TestACrowdOfVisitorsLeavesATurnForUploads(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		c := &Contest{reading: make(turns, 2), visitorsReading: make(turns, 1)}
		reading := make(chan string, 13)
		ask := func(name string, v Viewer) {
			s := &scene{Contest: c, ctx: ctx, viewer: v}
			if _, err := s.turnToRead(); err == nil {
				reading <- name
			}
		}
		for range 12 {
			go ask("visitor", Viewer{})
		}
		synctest.Wait()
		go ask("team", Viewer{UserID: 1, TeamID: 1})
		synctest.Wait()
		if len(reading) != 2 || <-reading != "visitor" || <-reading != "team" {
			t.Error("want one visitor reading, and the team beside them")
		}
	})
}
