package leaderboard

import (
	"context"
	"io"
	"strings"

	"github.com/ddiboard/ddiboard/internal/memory"
	"github.com/ddiboard/ddiboard/scoring/archive"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/scores"
	"github.com/ddiboard/ddiboard/server/store"
)

// Archive returns every run of a phase with its gold and final board, for organizers.
func (s *Service) Archive(ctx context.Context, v contest.Viewer, taskSlug, phaseSlug string) (*contest.Stream, error) {
	r, err := s.resultsOf(ctx, v, taskSlug, phaseSlug)
	if err != nil {
		return nil, err
	}
	// The gold is written a document at a time, and the files as they are unpacked.
	const buffers = 2 * memory.MiB
	write := func(w io.Writer) error {
		return s.export(*r, buffers, func(whole *results) error { return whole.writeArchive(w) })
	}
	return &contest.Stream{Name: r.zipName("archive"), Write: write}, nil
}

func (r *results) writeArchive(w io.Writer) error {
	p, t := r.phase, r.phase.Task
	m := archive.Manifest{
		Created: r.Now, Title: t.Title, Task: t.Spec,
		Phase: archive.Phase{Slug: p.Slug}, Rule: p.Counts, Removed: r.index.Gold.Removed,
	}
	if p.Opens != nil {
		m.Phase.Opens = p.Opens.UTC()
	}
	if p.Closes != nil {
		m.Phase.Closes = p.Closes.UTC()
	}
	if p.LateUntil != nil {
		m.Phase.LateUntil = p.LateUntil.UTC()
	}
	for d, document := range r.key.Split.Documents {
		if p.FinalPortion() == contest.Rest && r.key.Shared[d] {
			m.PublicShare = append(m.PublicShare, document.ID)
		}
	}
	m.ChoosesOnRest = p.ChoosingPortion() == contest.Rest
	kept, err := r.keptScores()
	if err != nil {
		return err
	}
	listed := map[int64]bool{}
	for _, run := range r.runs {
		if team := r.TeamByID[run.TeamID]; team != nil && !listed[team.ID] {
			listed[team.ID] = true
			m.Teams = append(m.Teams, archive.Team{
				ID: team.ID, Name: team.Name, Affiliation: team.Affiliation,
				Unranked: p.Unranked || p.HasOrganizer(team.ID),
			})
		}
		entry := archive.Run{
			ID: run.ID, Team: run.TeamID, Baseline: run.Baseline, Name: run.Name, Description: run.Description,
			OutsideData: run.OutsideData, Pretrained: run.Pretrained, FileName: run.FileName,
			Time: run.CreatedAt.UTC(), Submitted: run.SentAt.UnixMicro(), Chosen: run.Chosen, Reason: run.Reason,
			Layout: run.Layout, Kept: kept[run.ID],
			PaperURL: run.PaperURL, CodeURL: run.CodeURL, LateSeconds: int64(r.Lateness(p, &run)),
		}
		if run.State != contest.RunScored {
			entry.State = archive.State(run.State)
		}
		m.Runs = append(m.Runs, entry)
	}
	for _, counted := range r.board {
		m.Board = append(m.Board, archive.Row{
			Rank: counted.rank, Run: counted.run.ID, Team: r.OwnerName(&counted.run.Run),
			Measures: *counted.run.On(p.FinalPortion()),
		})
	}
	return archive.Write(w, m, r.key.Split, func(w io.Writer, run archive.Run) error {
		return r.DB.WriteRunFile(w, run.ID)
	})
}

// keptScores has, by run, the scores that whoever verifies the archive will not get from the files.
func (r *results) keptScores() (map[int64]*archive.Kept, error) {
	rows, err := r.DB.ScoresWithOutcome(r.index.Gold.ID, store.KeptPublished, store.KeptRefused, store.Emptied)
	if err != nil {
		return nil, err
	}
	kept := map[int64]*archive.Kept{}
	for _, row := range rows {
		at, found := r.index.Find(row.RunID)
		if !found {
			continue
		}
		score, err := scores.Decode(row)
		if err != nil {
			return nil, err
		}
		reasons := score.KeptNotices()
		if row.Outcome == store.Emptied {
			reasons = score.Notices
		}
		run := r.index.Runs[at]
		kept[run.ID] = &archive.Kept{
			Reason:  strings.Join(reasons, " "),
			Ranking: *run.On(r.phase.FinalPortion()), Choosing: *run.On(r.phase.ChoosingPortion()),
		}
	}
	return kept, nil
}
