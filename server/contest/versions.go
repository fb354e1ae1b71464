package contest

// An OtherGold marks scores that are not under the gold in force.
type OtherGold struct {
	Version int `json:"version"`
	// Current is the version in force.
	Current int `json:"current"`
}

// Superseded is false of a correction that is not yet in force, which only organizers see.
func (g OtherGold) Superseded() bool { return g.Version < g.Current }

// OtherGold describes a version of one of the task's splits. It is nil for the one in force.
func (t *Task) OtherGold(gold *Gold) *OtherGold {
	if gold.State == GoldCurrent {
		return nil
	}
	return &OtherGold{Version: gold.Version, Current: t.Gold(gold.Split).Version}
}

// GoldVersions lists the versions of a phase's gold that the viewer may ask for.
func (policy Policy) GoldVersions(p *Phase) []int {
	var versions []int
	for _, gold := range p.Task.Golds {
		if gold.Split == p.Split && policy.seesVersion(gold) {
			versions = append(versions, gold.Version)
		}
	}
	return versions
}

// GoldVersion finds a version of a phase's gold. Version 0 is the one in force, or nil while the corpus is missing.
func (policy Policy) GoldVersion(p *Phase, version int) (*Gold, error) {
	if version == 0 {
		return p.Task.Gold(p.Split), nil
	}
	for _, gold := range p.Task.Golds {
		if gold.Split == p.Split && gold.Version == version && policy.seesVersion(gold) {
			return gold, nil
		}
	}
	return nil, Errorf(NotFound, "This phase's gold has no version %d.", version)
}
