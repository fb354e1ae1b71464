package scores

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
)

// This file decides what becomes of a stored run's scores when its file is read again.

// Renewed returns the scores that a stored run should have under a gold.
func (k *Keeper) Renewed(req *state.Request, t *contest.Task, gold *contest.Gold, run *contest.Run) (ByPortion, error) {
	key, err := k.AnswerKey(req, t, gold)
	if err != nil {
		return nil, err
	}
	read, problem, err := k.rereadRun(req, key, run)
	if err != nil {
		return nil, err
	}
	old, err := storedScores(req, run.ID, gold)
	if err != nil {
		return nil, err
	}
	p := t.PhaseByID(run.PhaseID)
	// A score that the phase does not need is renewed too, since its feedback can change back.
	portions := slices.AppendSeq(key.portions(p), maps.Keys(old))
	slices.Sort(portions)
	fresh := key.score(read, problem, slices.Compact(portions))
	switch {
	case len(old) == 0:
		current := t.Gold(gold.Split)
		before, err := storedScores(req, run.ID, current)
		return afterCorrection(before, fresh, current.Version), err
	case old[contest.Whole].scorer < scoring.Version:
		return afterUpgrade(old, fresh, problem, p != nil && p.PublishedAt != nil), nil
	case old[contest.Whole].Outcome.Kept():
		return old.covering(fresh), nil
	}
	maps.Copy(fresh, old)
	return fresh, nil
}

// afterUpgrade chooses between an older scorer's scores and today's. The problem is that of RereadFile.
func afterUpgrade(old, fresh ByPortion, problem string, published bool) ByPortion {
	wasEmptied := slices.ContainsFunc(old[contest.Whole].Notices, func(n string) bool { return strings.HasPrefix(n, emptyNotice) })
	var changed []contest.Portion
	for portion, score := range fresh {
		if before, had := old[portion]; had && !sameFigures(before.Score, score.Score) {
			changed = append(changed, portion)
		}
	}
	if problem != "" && !wasEmptied {
		kept := old.covering(fresh)
		for portion, score := range kept {
			score.Outcome, score.Problem = store.KeptRefused, problem
			kept[portion] = score
		}
		return kept
	}
	if published && len(changed) > 0 {
		kept := old.covering(fresh)
		for portion, score := range kept {
			score.Outcome, score.Problem, score.OtherF1 = store.KeptPublished, "", fresh[portion].Ranking().F1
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
func afterCorrection(before, fresh ByPortion, versionBefore int) ByPortion {
	refused := fresh[contest.Whole].Outcome == store.Emptied
	switch was := before[contest.Whole].Outcome; {
	case was == store.KeptRefused && refused:
		kept := before.covering(fresh)
		for portion, score := range kept {
			score.FromGold = cmp.Or(score.FromGold, versionBefore)
			kept[portion] = score
		}
		return kept
	case was.Kept() && !refused:
		for portion, score := range before.covering(fresh) {
			if _, needed := fresh[portion]; needed {
				fresh[portion] = fresh[portion].replacing(score)
			}
		}
	}
	return fresh
}

// covering returns the scores with one on each portion of needed. That on the whole split fills any gap.
func (scores ByPortion) covering(needed ByPortion) ByPortion {
	covered := maps.Clone(scores)
	for portion := range needed {
		if _, has := covered[portion]; !has {
			whole := scores[contest.Whole]
			whole.FromWhole = true
			covered[portion] = whole
		}
	}
	return covered
}

func (score Stored) replacing(old Stored) Stored {
	score.Outcome, score.OtherF1 = store.Rescored, old.Ranking().F1
	return score
}

// sameFigures compares all that is counted, and the interval, which tells apart equal sums of different documents.
func sameFigures(a, b scoring.Score) bool {
	return reflect.DeepEqual(a.Totals, b.Totals) && reflect.DeepEqual(a.BySource, b.BySource) &&
		maps.Equal(a.ByType, b.ByType) && a.Interval == b.Interval
}
