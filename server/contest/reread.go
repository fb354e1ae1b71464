package contest

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/store"
)

// This file decides what becomes of a stored run's scores when its file is read again.

// newScores returns the scores that a stored run should have under a gold.
func (s *scene) newScores(t *task, gold *store.Gold, run *store.Run) (runScores, error) {
	key, err := s.answerKey(t, gold)
	if err != nil {
		return nil, err
	}
	read, problem, err := s.rereadRun(key, run)
	if err != nil {
		return nil, err
	}
	old, err := s.storedScores(run.ID, gold)
	if err != nil {
		return nil, err
	}
	p := t.phaseByID(run.PhaseID)
	// A score that the phase does not need is renewed too, since its feedback can change back.
	portions := slices.AppendSeq(key.portions(p), maps.Keys(old))
	slices.Sort(portions)
	fresh := key.score(read, problem, slices.Compact(portions))
	switch {
	case len(old) == 0:
		current := t.gold(gold.Split)
		before, err := s.storedScores(run.ID, current)
		return afterCorrection(before, fresh, current.Version), err
	case old[store.Whole].scorer < scoring.Version:
		return afterUpgrade(old, fresh, problem, p != nil && p.PublishedAt != nil), nil
	case old[store.Whole].outcome.Kept():
		return old.covering(fresh), nil
	}
	maps.Copy(fresh, old)
	return fresh, nil
}

// afterUpgrade chooses between an older scorer's scores and today's. The problem is that of reread.
func afterUpgrade(old, fresh runScores, problem string, published bool) runScores {
	wasEmptied := slices.ContainsFunc(old[store.Whole].Notices, func(n string) bool { return strings.HasPrefix(n, emptyNotice) })
	var changed []store.Portion
	for portion, score := range fresh {
		if before, had := old[portion]; had && !sameFigures(before.Score, score.Score) {
			changed = append(changed, portion)
		}
	}
	if problem != "" && !wasEmptied {
		kept := old.covering(fresh)
		for portion, score := range kept {
			score.outcome, score.Problem = store.KeptRefused, problem
			kept[portion] = score
		}
		return kept
	}
	if published && len(changed) > 0 {
		kept := old.covering(fresh)
		for portion, score := range kept {
			score.outcome, score.Problem, score.OtherF1 = store.KeptPublished, "", fresh[portion].Ranking().F1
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
func afterCorrection(before, fresh runScores, versionBefore int) runScores {
	refused := fresh[store.Whole].outcome == store.Emptied
	switch was := before[store.Whole].outcome; {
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
func (scores runScores) covering(needed runScores) runScores {
	covered := maps.Clone(scores)
	for portion := range needed {
		if _, has := covered[portion]; !has {
			whole := scores[store.Whole]
			whole.FromWhole = true
			covered[portion] = whole
		}
	}
	return covered
}

func (score storedScore) replacing(old storedScore) storedScore {
	score.outcome, score.OtherF1 = store.Rescored, old.Ranking().F1
	return score
}

// sameFigures compares all that is counted, and the interval, which tells apart equal sums of different documents.
func sameFigures(a, b scoring.Score) bool {
	return reflect.DeepEqual(a.Totals, b.Totals) && reflect.DeepEqual(a.BySource, b.BySource) &&
		maps.Equal(a.ByType, b.ByType) && a.Interval == b.Interval
}
