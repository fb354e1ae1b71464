package leaderboard

import (
	"context"
	"io"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/scoring/report"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/scores"
)

// PaperKit returns the tables, figures and system descriptions of a phase, for organizers.
func (s *Service) PaperKit(ctx context.Context, v contest.Viewer, taskSlug, phaseSlug string) (*contest.Stream, error) {
	r, err := s.resultsOf(ctx, v, taskSlug, phaseSlug)
	if err != nil {
		return nil, err
	}
	write := func(w io.Writer) error {
		return s.withKit(r, func(kit *report.Kit) error { return kit.Write(w) })
	}
	return &contest.Stream{Name: r.zipName("paper-kit"), Write: write}, nil
}

// JointKit returns one kit for several phases of a campaign, as they stand at one moment.
// With no names it has the final phase of each task.
func (s *Service) JointKit(
	ctx context.Context, v contest.Viewer, campaign string, names []contest.PhaseName,
) (*contest.Stream, error) {
	all, err := s.jointResults(ctx, v, campaign, names)
	if err != nil {
		return nil, err
	}
	view := all[0].DescribeCampaign(all[0].phase.Task.Campaign)
	write := func(w io.Writer) error {
		joint := report.NewJointKit(w, view.Title, all[0].Now)
		// Each phase gives its memory back before the next takes any.
		for _, r := range all {
			add := func(kit *report.Kit) error { return joint.Add(r.phase.Task.Slug, kit) }
			if err := s.withKit(r, add); err != nil {
				return err
			}
		}
		return joint.Close()
	}
	return &contest.Stream{Name: view.Slug + "-paper-kit.zip", Write: write}, nil
}

// withKit makes a phase's kit, which is good until use returns.
func (s *Service) withKit(r *results, use func(*report.Kit) error) error {
	t := r.phase.Task
	var splits []report.Split
	for _, name := range []string{corpus.Train, corpus.Dev, corpus.Test} {
		gold := t.Gold(name)
		if gold == nil {
			continue // the test split may come later
		}
		split, err := s.scores.SumUp(r.Request, t, gold)
		if err != nil {
			return err
		}
		splits = append(splits, split)
	}
	return s.export(*r, 3*scores.CountsCost(t, r.index.Gold), func(r *results) error {
		kit, err := s.kitOf(r, splits)
		if err != nil {
			return err
		}
		return use(kit)
	})
}

func (s *Service) kitOf(r *results, splits []report.Split) (*report.Kit, error) {
	p, t := r.phase, r.phase.Task
	kit := &report.Kit{Title: t.Title, Phase: p.Slug, Created: r.Now, Task: t.Spec, Splits: splits}
	kit.Published = publishedOn(p, r.index.Gold, false)
	kit.Scope = r.scope()
	var runs []contest.Run
	for _, run := range r.runs {
		if run.State == contest.RunScored {
			runs = append(runs, run)
		} else if run.Baseline == "" {
			kit.SetAside = append(kit.SetAside, report.Attempt{Team: r.TeamName(run.TeamID), Time: run.CreatedAt.UTC()})
		}
	}
	ids := make([]int64, len(runs))
	for i := range runs {
		ids[i] = runs[i].ID
	}
	runScores, err := s.scores.Scores(r.Request, r.index, p.FinalPortion(), ids)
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
			OutsideData: run.OutsideData, Pretrained: run.Pretrained, Time: run.CreatedAt.UTC(), Score: *runScores[i],
			PaperURL: run.PaperURL, CodeURL: run.CodeURL,
		}
		if late := r.Lateness(p, &run); late > 0 {
			entry.Late = late.InWords()
		}
		if team := r.TeamByID[run.TeamID]; team != nil {
			entry.Team, entry.Affiliation = team.Name, team.Affiliation
		}
		entry.Kept = r.index.Keeps(run.ID)
		entry.Rank, entry.Counted = ranks[run.ID]
		entry.Counts = func() (*scoring.Counts, error) {
			return s.scores.Counts(r.Request, r.key, run.ID, p.FinalPortion())
		}
		kit.Runs = append(kit.Runs, entry)
	}
	return kit, nil
}

// scope counts the documents that the final scores are on.
func (r *results) scope() report.Scope {
	scope := report.Scope{Split: r.phase.Split, Documents: len(r.key.Split.Documents)}
	for _, shared := range r.key.Shared {
		if !shared || r.phase.FinalPortion() == contest.Whole {
			scope.Scored++
		}
	}
	return scope
}
