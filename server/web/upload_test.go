package web

import (
	"testing"

	"github.com/ddiboard/ddiboard/server/contest"
)

func TestUploadPageSelectsPracticeWhileNothingElseTakesRuns(t *testing.T) {
	for _, c := range []struct {
		practice, evaluation, later contest.PhaseState
		asked, want                 string
	}{
		{contest.Open, contest.Published, contest.Upcoming, "", "practice"},
		{contest.Open, contest.Closed, contest.Upcoming, "", "practice"},
		{contest.Open, contest.Upcoming, contest.Upcoming, "", "practice"},
		{contest.Open, contest.Open, contest.Upcoming, "", "evaluation"},
		{contest.Open, contest.Late, contest.Upcoming, "", "evaluation"},
		{contest.Closed, contest.Published, contest.Upcoming, "", "evaluation"},
		{contest.Closed, contest.Closed, contest.Open, "", "evaluation"},
		{contest.Open, contest.Published, contest.Upcoming, "evaluation", "evaluation"},
	} {
		rows := []phaseRow{
			{PhaseView: contest.PhaseView{Slug: "practice", Split: "dev", State: c.practice}},
			{PhaseView: contest.PhaseView{Slug: "evaluation", Split: "test", State: c.evaluation, Default: true}},
			{PhaseView: contest.PhaseView{Slug: "later", Split: "test", State: c.later}},
		}
		if got := likelyPhase(rows, c.asked, practiceInstead(rows)); got != c.want {
			t.Errorf("%+v: selected %s", c, got)
		}
	}
}
