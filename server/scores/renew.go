package scores

import (
	"cmp"
	"maps"
	"reflect"
	"slices"

	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
)

// This file decides what becomes of a stored run's scores when the scorer, the gold or its phase changes.

// Renewed returns the scores that a stored run should have under a gold.
func (k *Keeper) Renewed(
	req *state.Request, t *contest.Task, gold *contest.Gold, run *contest.Run,
) ([]store.Score, error) {
	key, release, err := k.HoldKey(req, t, gold, RunCost(t, gold))
	if err != nil {
		return nil, err
	}
	defer release()
	old, err := storedScores(req, run.ID, gold)
	if err != nil {
		return nil, err
	}
	p := t.PhaseByID(run.PhaseID)
	// A score that the phase does not need is renewed too, since its feedback can change back.
	portions := slices.AppendSeq(key.portions(p), maps.Keys(old))
	slices.Sort(portions)
	portions = slices.Compact(portions)
	if old[contest.Whole].scorer >= scoring.Version {
		return k.withPortions(req, key, run.ID, old, portions)
	}

	read, err := k.rereadRun(req, key, run)
	if err != nil {
		return nil, err
	}
	counts := key.scorer.Count(read.Answers).Counts
	fresh := key.score(counts, key.accountOf(read), portions)
	if len(old) > 0 {
		published := p != nil && p.PublishedAt != nil
		return key.rowsWithTable(afterUpgrade(old, fresh, read.problem, published), counts, read.Answers)
	}
	current := t.Gold(gold.Split)
	before, err := storedScores(req, run.ID, current)
	if err != nil {
		return nil, err
	}
	return key.rowsWithTable(afterCorrection(before, fresh, current.Version), counts, read.Answers)
}

// withPortions adds the portions that a run's scores lack. It leaves the others as they are.
func (k *Keeper) withPortions(
	req *state.Request, key *AnswerKey, runID int64, old byPortion, portions []contest.Portion,
) ([]store.Score, error) {
	whole := old[contest.Whole]
	if whole.Outcome.Kept() {
		return old.covering(portions).rows(key.goldID, nil)
	}
	counts, err := k.Counts(req, key, runID, contest.Whole)
	if err != nil {
		return nil, err
	}
	scores := key.score(counts, whole.account(), portions)
	maps.Copy(scores, old)
	return scores.rows(key.goldID, counts)
}

// afterUpgrade chooses between an older scorer's scores and today's. The problem is why today's refuses the file.
func afterUpgrade(old, fresh byPortion, problem string, published bool) byPortion {
	if problem != "" && !old[contest.Whole].account().emptied() {
		kept := old.covering(fresh.portions())
		for portion, score := range kept {
			score.Outcome = store.KeptRefused
			score.Problem = problem
			kept[portion] = score
		}
		return kept
	}
	var changed []contest.Portion
	for portion, before := range old {
		if !sameFigures(before.Score, fresh[portion].Score) {
			changed = append(changed, portion)
		}
	}
	if published && len(changed) > 0 {
		kept := old.covering(fresh.portions())
		for portion, score := range kept {
			score.Outcome = store.KeptPublished
			score.Problem = ""
			score.predictions = fresh[portion].predictions
			score.OtherF1 = fresh[portion].Ranking().F1
			kept[portion] = score
		}
		return kept
	}
	for _, portion := range changed {
		fresh[portion] = fresh[portion].replacing(old[portion])
	}
	return fresh
}

// afterCorrection returns a run's scores under a corrected gold, given those under the version before it.
// A correction moves published boards too, so only a file that was refused already keeps its score.
func afterCorrection(before, fresh byPortion, versionBefore int) byPortion {
	was := before[contest.Whole].Outcome
	refused := fresh[contest.Whole].Outcome == store.Emptied
	if was == store.KeptRefused && refused {
		kept := before.covering(fresh.portions())
		for portion, score := range kept {
			score.FromGold = cmp.Or(score.FromGold, versionBefore)
			kept[portion] = score
		}
		return kept
	}
	if was.Kept() && !refused {
		kept := before.covering(fresh.portions())
		for portion, score := range fresh {
			fresh[portion] = score.replacing(kept[portion])
		}
	}
	return fresh
}

func (scores byPortion) portions() []contest.Portion { return slices.Collect(maps.Keys(scores)) }

// covering returns the scores with one on each of these portions. That on the whole split fills any gap.
func (scores byPortion) covering(portions []contest.Portion) byPortion {
	covered := maps.Clone(scores)
	for _, portion := range portions {
		if _, has := covered[portion]; !has {
			whole := scores[contest.Whole]
			whole.FromWhole = true
			covered[portion] = whole
		}
	}
	return covered
}

func (score Stored) replacing(old Stored) Stored {
	score.Outcome = store.Rescored
	score.OtherF1 = old.Ranking().F1
	return score
}

// sameFigures compares all that is counted, and the interval, which tells apart equal sums of different documents.
func sameFigures(a, b scoring.Score) bool {
	return reflect.DeepEqual(a.Totals, b.Totals) && reflect.DeepEqual(a.BySource, b.BySource) &&
		maps.Equal(a.ByType, b.ByType) && a.Interval == b.Interval
}
