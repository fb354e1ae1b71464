package contest

import (
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring/archive"
	"github.com/ddiboard/ddiboard/scoring/report"
	"github.com/ddiboard/ddiboard/server/store"
)

// A Stream is a download that is too large to hold in memory.
type Stream struct {
	Name  string
	Write func(io.Writer) error
}

// results are a phase's runs and final board, taken at one moment.
type results struct {
	*scene
	phase *phase
	index indexState
	key   *answerKey
	// runs have their descriptions, which the index leaves out.
	runs  []store.Run
	board []row
}

func (c *Contest) resultsOf(ctx context.Context, v Viewer, taskSlug, phaseSlug string) (*results, error) {
	s, err := c.lookAsOrganizer(ctx, v)
	if err != nil {
		return nil, err
	}
	r := &results{scene: s}
	if r.phase, err = s.phase(taskSlug, phaseSlug); err != nil {
		return nil, err
	}
	gold := r.phase.task.gold(r.phase.Split)
	if r.key, err = s.answerKey(r.phase.task, gold); err != nil {
		return nil, err
	}
	if r.index, err = s.index(gold); err != nil {
		return nil, err
	}
	stored, err := s.db.RunsInPhase(&r.phase.Phase)
	if err != nil {
		return nil, err
	}
	for _, indexed := range r.index.runs {
		if i, found := slices.BinarySearchFunc(stored, indexed.ID, func(run store.Run, id int64) int { return int(run.ID - id) }); found {
			run := indexed.Run
			run.Description, run.Reason, run.FileName = stored[i].Description, stored[i].Reason, stored[i].FileName
			r.runs = append(r.runs, run)
		}
	}
	r.board = s.rank(r.index, r.phase, s.sight(r.phase), false).rows
	return r, nil
}

// PaperKit returns the tables, figures and system descriptions of a phase, for organizers.
func (c *Contest) PaperKit(ctx context.Context, v Viewer, taskSlug, phaseSlug string) (*Stream, error) {
	r, err := c.resultsOf(ctx, v, taskSlug, phaseSlug)
	if err != nil {
		return nil, err
	}
	p, t := r.phase, r.phase.task
	kit := &report.Kit{Title: t.Title, Phase: p.Slug, Created: r.now, Task: t.Spec, Published: publishedOn(p, r.index.gold, false)}
	for _, name := range []string{corpus.Train, corpus.Dev, corpus.Test} {
		split, err := r.db.Split(t.gold(name).ID)
		if err != nil {
			return nil, err
		}
		kit.Splits = append(kit.Splits, split)
	}
	runs := slices.DeleteFunc(r.runs, func(run store.Run) bool { return run.State != store.RunScored })
	ids := make([]int64, len(runs))
	for i := range runs {
		ids[i] = runs[i].ID
	}
	scores, err := r.index.scoresOf(r.db, p.finalPortion(), ids)
	if err != nil {
		return nil, err
	}
	ranks := map[int64]int{}
	for _, counted := range r.board {
		ranks[counted.run.ID] = counted.rank
	}
	for i, run := range runs {
		entry := report.Run{
			Team: run.Baseline, Baseline: run.Baseline != "", Name: run.Name, Description: run.Description,
			OutsideData: run.OutsideData, Pretrained: run.Pretrained, Time: run.CreatedAt.UTC(), Score: *scores[i],
		}
		if team := r.teamByID[run.TeamID]; team != nil {
			entry.Team, entry.Affiliation = team.Name, team.Affiliation
		}
		if entry.Rank, entry.Counted = ranks[run.ID]; entry.Counted {
			if entry.Table, err = r.table(t, r.index.gold, run.ID, p.finalPortion()); err != nil {
				return nil, err
			}
		}
		kit.Runs = append(kit.Runs, entry)
	}
	return &Stream{fmt.Sprintf("%s-%s-paper-kit.zip", t.Slug, p.Slug), kit.Write}, nil
}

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
