package contest

import (
	"cmp"
	"slices"

	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/scoring/board"
)

// A ScoredRun is a run with its ranking measure on each portion, under one gold.
type ScoredRun struct {
	Run
	whole, share, rest scoring.Measures
	// Kept says that the scores are an older scorer's, which the run's file does not give today.
	Kept bool
	// Predictions is the same for runs that predict the same. It is empty until the run has been read for that.
	Predictions string
}

// On returns the run's ranking measure on a portion.
func (r *ScoredRun) On(portion Portion) *scoring.Measures {
	switch portion {
	case Share:
		return &r.share
	case Rest:
		return &r.rest
	}
	return &r.whole
}

// LatestFirst orders runs by when they were last sent.
func LatestFirst(a, b *ScoredRun) int {
	return cmp.Or(b.SentAt.Compare(a.SentAt), cmp.Compare(b.ID, a.ID))
}

// BoardEntry is a run as ranking takes it.
func (c *Catalog) BoardEntry(p *Phase, run *ScoredRun, portion Portion) board.Entry {
	return board.Entry{
		Run: run.ID, Team: run.TeamID, Submitted: run.SentAt.UnixMicro(), Chosen: run.Chosen,
		Choosing: *run.On(p.ChoosingPortion()), Ranking: *run.On(portion),
		Late: c.Lateness(p, &run.Run) > 0, Excluded: run.State != RunScored,
		Unranked: p.Unranked || run.Baseline != "" || p.HasOrganizer(run.TeamID),
	}
}

// HasOrganizer reports whether a team is unranked in a blind phase because one
// of its members can see the gold. Sending a run settles that for good, and so does publishing.
func (p *Phase) HasOrganizer(teamID int64) bool {
	switch {
	case !p.Blind():
		return false
	case slices.Contains(p.OrganizerTeams, teamID):
		return true
	case p.PublishedAt != nil:
		return false
	}
	return slices.Contains(p.Task.Campaign.OrganizerTeams, teamID)
}

// CountedRuns returns, by team, the id of the run that counts among these runs of a phase.
// It returns none if that would tell the viewer which run is best.
func (policy Policy) CountedRuns(p *Phase, runs []*ScoredRun) map[int64]int64 {
	seen := policy.Visibility(p)
	hidesScores := seen.Portion == "" || !seen.HiddenSince.IsZero()
	if p.Counts == board.Best && hidesScores {
		return nil
	}
	var entries []board.Entry
	for _, run := range runs {
		entries = append(entries, policy.BoardEntry(p, run, p.ChoosingPortion()))
	}
	counted := map[int64]int64{}
	for _, place := range board.Teams(entries, p.Counts) {
		entry := entries[place.Index]
		counted[entry.Team] = entry.Run
	}
	return counted
}
