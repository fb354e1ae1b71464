package server_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/store/storetest"
)

func TestDeletingATeamTakesItsRunsOffEveryServer(t *testing.T) {
	t.Parallel()
	storetest.OnBoth(t, func(t *testing.T, at store.Location) {
		s, other := servertest.Start(t, at), servertest.Start(t, at)
		s.Apply(course("feedback: scores"))
		organizer, alpha, spam := s.Organizer(), s.Team("Alpha"), s.Team("Spam")
		alpha.Run("course", servertest.SampleRun(t, "test", 3))
		junk := spam.Run("course", servertest.SampleRun(t, "test", 0))
		spam.Run("course", servertest.SampleRun(t, "test", 1))
		spam.Run("sample", servertest.SampleRun(t, "test", 1))
		paths := []string{
			"/", courseBoard, courseBoard + "?runs=all", courseBoard + ".csv", courseBoard + ".csv?runs=all",
			"/api/v1/tasks/course/leaderboard?runs=all", "/tasks/sample/leaderboard", courseDesk + "/runs",
		}
		for _, path := range paths {
			s.As(organizer.Token).Get(path).Expect(200).Has("Spam")
			other.As(organizer.Token).Get(path).Expect(200).Has("Spam")
		}

		deletion := fmt.Sprint("/organize/teams/", s.TeamID(spam), "/delete")
		asked := organizer.Get("/organize/teams").Form(deletion).Send().Expect(422)
		asked.Has("Team Spam will be deleted for good", "phase main of course", "of sample", "keep their accounts")
		spam.Run("course", servertest.SampleRun(t, "test", 2))
		asked.Confirm().Expect(303)

		for _, server := range []*servertest.Server{s, other} {
			expectPlaces(t, server.Visitor().Board("course", "runs=all"), "1 Alpha")
			for _, path := range paths {
				server.As(organizer.Token).Get(path).Expect(200).Lacks("Spam", runPath(junk.ID)+`"`)
			}
			server.As(organizer.Token).Get(runPath(junk.ID)).Expect(404)
			server.As(organizer.Token).Get(runPath(junk.ID) + "/file").Expect(404)
		}
		organizer.Get("/organize/log").Has("Deleted team Spam (members: 1, runs: 4)")

		spam.Upload("course", servertest.SampleRun(t, "test", 0)).Expect(403)
		spam.Submit("/team", "name", "Spam").Expect(303)
		spam.Run("course", servertest.SampleRun(t, "test", 5))
		expectPlaces(t, other.Visitor().Board("course", "runs=all"), "1 Alpha, 2 Spam")
	})
}

func TestDeletingATeamLeavesAPublishedPhaseWhole(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		s.Apply(course("feedback: none", "counts: chosen", "closes: 2027-03-02 12:00 UTC"))
		organizer, alpha, spam := s.Organizer(), s.Team("Alpha"), s.Team("Spam")
		chosen := alpha.Run("course", servertest.SampleRun(t, "test", 3))
		alpha.Run("course", servertest.SampleRun(t, "test", 4))
		alpha.Submit(runPath(chosen.ID) + "/choice").Expect(303)
		spam.Submit(runPath(spam.Run("course", servertest.SampleRun(t, "test", 0)).ID) + "/choice").Expect(303)
		s.Clock.Advance(48 * time.Hour)
		organizer.Submit(courseDesk + "/phases/main/publish").Expect(303)
		expectPlaces(t, s.Visitor().Board("course", ""), "1 Spam, 2 Alpha")

		listed := servertest.Decode[struct{ Teams []contest.TeamView }](organizer.Get("/api/v1/teams?search=spa"))
		id := listed.Teams[0].ID
		organizer.Get("/organize/teams").Form(fmt.Sprint("/organize/teams/", id, "/delete")).Send().
			Expect(422).Has("That phase is published")
		call := fmt.Sprint("/api/v1/teams/", id)
		spam.Do(http.MethodDelete, call, "", nil).Expect(403)
		organizer.Delete(call).Expect(422).Has("will be deleted for good")
		organizer.Delete(call + "?confirm=true").Expect(204)
		organizer.Do(http.MethodDelete, call, "", nil).Expect(404)

		board := s.Visitor().Board("course", "")
		expectPlaces(t, board, "1 Alpha")
		if board.Entries[0].RunID != chosen.ID {
			t.Errorf("run %d counts, not the chosen one", board.Entries[0].RunID)
		}
		organizer.Get(courseDesk + "/phases/main/archive").Expect(200)
		organizer.Get(courseDesk + "/phases/main/paper-kit").Expect(200)
	})
}
