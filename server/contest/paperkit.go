package contest

import (
	"context"
	"fmt"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring/report"
	"github.com/ddiboard/ddiboard/server/store"
)

// PaperKit returns the tables, figures and system descriptions of a phase, for organizers.
func (c *Contest) PaperKit(ctx context.Context, v Viewer, taskSlug, phaseSlug string) (*Stream, error) {
	r, err := c.resultsOf(ctx, v, taskSlug, phaseSlug)
	if err != nil {
		return nil, err
	}
	p, t := r.phase, r.phase.task
	kit := &report.Kit{Title: t.Title, Phase: p.Slug, Created: r.now, Task: t.Spec, Published: publishedOn(p, r.index.gold, false)}
	kit.Scope = r.scope()
	for _, name := range []string{corpus.Train, corpus.Dev, corpus.Test} {
		split, err := r.db.Split(t.gold(name).ID)
		if err != nil {
			return nil, err
		}
		kit.Splits = append(kit.Splits, split)
	}
	var runs []store.Run
	for _, run := range r.runs {
		if run.State == store.RunScored {
			runs = append(runs, run)
		} else if run.Baseline == "" {
			kit.SetAside = append(kit.SetAside, report.Attempt{Team: r.teamName(run.TeamID), Time: run.CreatedAt.UTC()})
		}
	}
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
		entry.Kept = r.index.keeps(run.ID)
		if entry.Rank, entry.Counted = ranks[run.ID]; entry.Counted && !entry.Kept {
			if entry.Table, err = r.table(t, r.index.gold, run.ID, p.finalPortion()); err != nil {
				return nil, err
			}
		}
		kit.Runs = append(kit.Runs, entry)
	}
	return &Stream{fmt.Sprintf("%s-%s-paper-kit.zip", t.Slug, p.Slug), kit.Write}, nil
}

// scope counts the documents that the final scores are on.
func (r *results) scope() report.Scope {
	scope := report.Scope{Split: r.phase.Split, Documents: len(r.key.split.Documents)}
	for _, shared := range r.key.shared {
		if !shared || r.phase.finalPortion() == store.Whole {
			scope.Scored++
		}
	}
	return scope
}
