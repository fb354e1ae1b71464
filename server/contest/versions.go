package contest

import "github.com/ddiboard/ddiboard/server/store"

// An OtherGold marks scores that are not under the gold in force.
type OtherGold struct {
	Version int `json:"version"`
	// Current is the version in force.
	Current int `json:"current"`
}

// Superseded is false of a correction that is not yet in force, which only organizers see.
func (g OtherGold) Superseded() bool { return g.Version < g.Current }

// otherGold is nil for the gold in force.
func otherGold(t *task, gold *store.Gold) *OtherGold {
	if gold.State == store.GoldCurrent {
		return nil
	}
	return &OtherGold{gold.Version, t.gold(gold.Split).Version}
}

// goldVersions lists the versions of a phase's gold that the viewer may ask for.
func (s *scene) goldVersions(p *phase) []int {
	var versions []int
	for _, gold := range p.task.golds {
		if gold.Split == p.Split && s.seesVersion(gold) {
			versions = append(versions, gold.Version)
		}
	}
	return versions
}

// goldVersion finds a version of a phase's gold. Version 0 is the one in force, or nil while the corpus is missing.
func (s *scene) goldVersion(p *phase, version int) (*store.Gold, error) {
	if version == 0 {
		return p.task.gold(p.Split), nil
	}
	for _, gold := range p.task.golds {
		if gold.Split == p.Split && gold.Version == version && s.seesVersion(gold) {
			return gold, nil
		}
	}
	return nil, Errorf(NotFound, "This phase's gold has no version %d.", version)
}
