package contest_test

import (
	"testing"

	"github.com/ddiboard/ddiboard/scoring/board"
	"github.com/ddiboard/ddiboard/server/contest"
)

// fourRuns are best on the whole split, on the share and on the rest, in that order. The fourth is the last.
func fourRuns() []*contest.ScoredRun {
	var runs []*contest.ScoredRun
	for id := range 4 {
		run := contest.Run{ID: int64(id + 1), TeamID: ownTeam, State: contest.RunScored, SentAt: *day(id + 2)}
		runs = append(runs, &contest.ScoredRun{Run: run})
	}
	runs[0].On(contest.Whole).F1 = 0.9
	runs[1].On(contest.Share).F1 = 0.9
	runs[2].On(contest.Rest).F1 = 0.9
	return runs
}

func TestWhichRunCounts(t *testing.T) {
	type runs = []*contest.ScoredRun
	var (
		asSent       = func(runs) {}
		resend       = func(r runs) { r[1].SentAt = now }
		withdrawLast = func(r runs) { r[3].State = contest.RunWithdrawn }
		choose       = func(r runs) { r[1].Chosen = true }
		loseChoice   = func(r runs) { r[1].Chosen, r[1].State = true, contest.RunDisqualified }
		afterShare   = phase{Feedback: contest.FeedbackNone, RanksOnRest: true}
	)
	const hidden = 0
	for name, c := range map[string]struct {
		rule            board.Rule
		phases          []phase
		change          func(runs)
		team, organizer int64
	}{
		"last":                         {board.Last, []phase{blind}, asSent, 4, 4},
		"last, sent again":             {board.Last, []phase{blind}, resend, 2, 2},
		"last, withdrawn":              {board.Last, []phase{blind}, withdrawLast, 3, 3},
		"last, whatever was chosen":    {board.Last, []phase{blind}, choose, 4, 4},
		"chosen":                       {board.Chosen, []phase{blind}, choose, 2, 2},
		"chosen, else the last":        {board.Chosen, []phase{blind}, asSent, 4, 4},
		"chosen, then disqualified":    {board.Chosen, []phase{blind}, loseChoice, 4, 4},
		"best":                         {board.Best, []phase{scores}, asSent, 1, 1},
		"best, on the public share":    {board.Best, []phase{share}, asSent, 2, 2},
		"best, blind":                  {board.Best, []phase{blind}, asSent, hidden, 1},
		"best, blind, after the share": {board.Best, []phase{afterShare}, asSent, hidden, 3},
		"best, published":              {board.Best, []phase{published}, asSent, 1, 1},
		"best, beside a blind phase":   {board.Best, []phase{scores, blind}, asSent, hidden, 1},
	} {
		c.phases[0].Counts = c.rule
		catalog := newCatalog(t, taskWith(c.phases...))
		p := firstPhase(catalog)
		sent := fourRuns()
		c.change(sent)
		expect(t, name+", team", policyFor(catalog, member).CountedRuns(p, sent)[ownTeam], c.team)
		expect(t, name+", organizer", policyFor(catalog, organizer).CountedRuns(p, sent)[ownTeam], c.organizer)
	}
}

func TestWhoIsUnranked(t *testing.T) {
	for name, c := range map[string]struct {
		phase                      phase
		hasOrganizer, hadOrganizer bool
		unranked                   bool
	}{
		"an ordinary team":                {blind, false, false, false},
		"an unranked phase":               {phase{Unranked: true}, false, false, true},
		"has an organizer":                {blind, true, false, true},
		"has one, public share":           {share, true, false, true},
		"had one when it sent a run":      {blind, false, true, true},
		"had one, and it is published":    {published, false, true, true},
		"got one after publication":       {published, true, false, false},
		"has one, but nothing was hidden": {scores, true, true, false},
	} {
		if c.hadOrganizer {
			c.phase.OrganizerTeams = []int64{ownTeam}
		}
		catalog := newCatalog(t, taskWith(c.phase))
		if c.hasOrganizer {
			home(catalog).OrganizerTeams = []int64{ownTeam}
		}
		entry := catalog.BoardEntry(firstPhase(catalog), fourRuns()[0], contest.Whole)
		expect(t, name, entry.Unranked, c.unranked)
	}
}
