package contest

import (
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
)

func TestDefaultDailyStorageGrowsWithWhatTeamsAreGiven(t *testing.T) {
	atLimits := corpus.Counts{Sentences: 220_000, Pairs: corpus.MaxPairs}
	for name, c := range map[string]struct {
		kind        corpus.Kind
		counts      corpus.Counts
		draft       bool
		given, want DailyStorage
	}{
		"like DDI":        {kind: corpus.Detection, counts: corpus.Counts{Pairs: 5716}, want: DailyStorage{256, 2048}},
		"at the limits":   {kind: corpus.Detection, counts: atLimits, want: DailyStorage{1280, 10240}},
		"pairs are gold":  {kind: corpus.Entities, counts: atLimits, want: DailyStorage{256, 2048}},
		"a draft":         {kind: corpus.Detection, counts: atLimits, draft: true, want: DailyStorage{256, 2048}},
		"the team's, set": {kind: corpus.Detection, given: DailyStorage{5, 0}, want: DailyStorage{5, 2048}},
	} {
		catalog := link(Records{
			Campaigns: []CampaignRecord{{ID: HomeID}},
			Tasks: []TaskRecord{
				{ID: 1, CampaignID: HomeID, Kind: c.kind, Spec: corpus.Task{Kind: c.kind}, Draft: c.draft},
			},
			Golds: []Gold{{TaskID: 1, Split: corpus.Test, State: GoldCurrent, Stats: corpus.Stats{Counts: c.counts}}},
		})
		if got := (Policy{Catalog: catalog}).withDefaults(c.given); got != c.want {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}
