package contest

import (
	"slices"

	"github.com/ddiboard/ddiboard/corpus/overlap"
)

// A CampaignOverlap counts the answers of a secret test split that a split of another campaign has too.
// No guard follows from it, or one campaign's organizers could silence another's tasks.
type CampaignOverlap struct {
	overlap.Overlap
	Secret, Other *Task
	// Split is the other task's: test, or train for train and dev.
	Split string
}

// CampaignOverlaps lists for admins all that there are, since each tells of two campaigns' gold.
func (policy Policy) CampaignOverlaps(load FingerprintLoader) ([]CampaignOverlap, error) {
	if err := policy.Viewer.RequireAdmin(); err != nil {
		return nil, err
	}
	finder := newOverlapFinder(load, overlapCache{})
	var found []CampaignOverlap
	for _, t := range policy.Tasks {
		if !slices.ContainsFunc(t.Phases, (*Phase).KeepsTestSecret) {
			continue
		}
		inSameCampaign := func(other *Task) bool { return other.Campaign == t.Campaign }
		others := slices.DeleteFunc(slices.Clone(policy.Tasks), inSameCampaign)
		overlaps, err := finder.find(t, sourcesFor(t, others))
		if err != nil {
			return nil, err
		}
		for _, o := range overlaps.Splits {
			if o.Given > 0 {
				found = append(found, CampaignOverlap{o.Overlap, t, policy.TaskByID(o.TaskID), o.Split})
			}
		}
	}
	return found, nil
}
