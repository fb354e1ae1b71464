package contest

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/ddiboard/ddiboard/scoring/archive"
	"github.com/ddiboard/ddiboard/server/store"
)

// Archive returns every run of a phase with its gold and final board, for organizers.
func (c *Contest) Archive(ctx context.Context, v Viewer, taskSlug, phaseSlug string) (*Stream, error) {
	r, err := c.resultsOf(ctx, v, taskSlug, phaseSlug)
	if err != nil {
		return nil, err
	}
	p, t := r.phase, r.phase.task
	m := archive.Manifest{Created: r.now, Title: t.Title, Task: t.Spec, Phase: archive.Phase{Slug: p.Slug}, Rule: p.Counts, Removed: r.index.gold.Removed}
	if p.Opens != nil {
		m.Phase.Opens = p.Opens.UTC()
	}
	if p.Closes != nil {
		m.Phase.Closes = p.Closes.UTC()
	}
	for d, document := range r.key.split.Documents {
		if p.finalPortion() == store.Rest && r.key.shared[d] {
			m.PublicShare = append(m.PublicShare, document.ID)
		}
	}
	m.ChoosesOnRest = p.choosingPortion() == store.Rest
	kept, err := r.keptScores()
	if err != nil {
		return nil, err
	}
	listed := map[int64]bool{}
	for _, run := range r.runs {
		if team := r.teamByID[run.TeamID]; team != nil && !listed[team.ID] {
			listed[team.ID] = true
			m.Teams = append(m.Teams, archive.Team{ID: team.ID, Name: team.Name, Affiliation: team.Affiliation, Unranked: p.Unranked || r.hasOrganizer(p, team.ID)})
		}
		entry := archive.Run{
			ID: run.ID, Team: run.TeamID, Baseline: run.Baseline, Name: run.Name, Description: run.Description,
			OutsideData: run.OutsideData, Pretrained: run.Pretrained, FileName: run.FileName,
			Time: run.CreatedAt.UTC(), Submitted: run.SentAt.UnixMicro(), Chosen: run.Chosen, Reason: run.Reason,
			Layout: run.Layout, Kept: kept[run.ID],
		}
		if run.State != store.RunScored {
			entry.State = archive.State(run.State)
		}
		m.Runs = append(m.Runs, entry)
	}
	for _, counted := range r.board {
		m.Board = append(m.Board, archive.Row{
			Rank: counted.rank, Run: counted.run.ID, Team: r.owner(&counted.run.Run), Measures: *counted.run.on(p.finalPortion()),
		})
	}
	return &Stream{fmt.Sprintf("%s-%s-archive.zip", t.Slug, p.Slug), func(w io.Writer) error {
		return archive.Write(w, m, r.key.split, func(run archive.Run) ([]byte, error) { return r.db.RunFile(run.ID) })
	}}, nil
}

// keptScores has, by run, the scores that whoever verifies the archive will not get from the files.
func (r *results) keptScores() (map[int64]*archive.Kept, error) {
	rows, err := r.db.ScoresWithOutcome(r.index.gold.ID, store.KeptPublished, store.KeptRefused, store.Emptied)
	if err != nil {
		return nil, err
	}
	kept := map[int64]*archive.Kept{}
	for _, row := range rows {
		at, found := r.index.find(row.RunID)
		if !found {
			continue
		}
		score, err := decodeStored(row)
		if err != nil {
			return nil, err
		}
		reasons := score.keptNotices()
		if row.Outcome == store.Emptied {
			reasons = score.Notices
		}
		run := r.index.runs[at]
		kept[run.ID] = &archive.Kept{
			Reason: strings.Join(reasons, " "), Ranking: *run.on(r.phase.finalPortion()), Choosing: *run.on(r.phase.choosingPortion()),
		}
	}
	return kept, nil
}
