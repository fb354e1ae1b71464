package runs

import (
	"cmp"
	"fmt"

	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/scores"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
)

// A shownScore is what one viewer may see of a run's stored score.
type shownScore struct {
	// score is nil while it is hidden.
	score   *scoring.Score
	notices scoring.Notices
	reading *contest.Reading
	kept    bool
}

// showScore loads the score of a run that the viewer may see.
func showScore(
	req *state.Request, gold *contest.Gold, seen contest.Visibility, run *contest.Run, can contest.Permissions,
) (shownScore, error) {
	rows, err := req.DB.Scores(gold.ID, cmp.Or(seen.Portion, contest.Whole), []int64{run.ID})
	if err != nil {
		return shownScore{}, err
	}
	if len(rows) == 0 && gold.State != contest.GoldCurrent {
		return shownScore{}, contest.Errorf(contest.NotFound,
			"This run has no score under version %d of the gold.", gold.Version)
	}
	if len(rows) == 0 {
		return shownScore{}, contest.ErrNoRun
	}
	stored, err := scores.Decode(rows[0])
	if err != nil {
		return shownScore{}, err
	}
	shown := shownScore{notices: stored.KeptNotices(), kept: stored.Outcome.Kept()}
	if shown.kept && seen.ShowsScore(run) {
		shown.notices = append(shown.notices,
			"It has no breakdown, errors or comparison, since its file would not give this score.")
	}
	// That a score changed at all depends on the gold, so it is as secret as the score.
	if stored.Outcome == store.Rescored && seen.ShowsScore(run) {
		shown.notices = append(shown.notices, fmt.Sprintf(
			"This run was scored again, because a newer version of the scorer reads its file differently. "+
				"Its F1 was %.4f.", stored.OtherF1))
	}
	if can.ReadFile {
		if stored.Problem != "" {
			shown.notices = append(shown.notices, "Why the file is refused: "+stored.Problem)
		}
		shown.notices = append(shown.notices, stored.Notices...)
		shown.reading = stored.Reading
	}
	if !seen.ShowsScore(run) {
		return shown, nil
	}
	stored.Notices = shown.notices
	shown.score = &stored.Score
	if seen.TotalsOnly {
		shown.score = scores.WithoutSources(stored.Score)
	}
	return shown, nil
}
