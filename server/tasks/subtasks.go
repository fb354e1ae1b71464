package tasks

import (
	"context"
	"errors"
	"slices"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
)

// Subtasks are where the phases of a campaign's own tasks stand, for its organizers.
type Subtasks struct {
	Phases []SubtaskPhase `json:"phases"`
	// Sequence says which test splits wait for which phases, or when they went out.
	Sequence []string `json:"sequence"`
}

// A SubtaskPhase is one phase among those of several tasks.
type SubtaskPhase struct {
	Name  string            `json:"name" example:"names/evaluation" doc:"What a publication or a kit calls it."`
	Task  string            `json:"task"`
	Title string            `json:"title"`
	Phase contest.PhaseView `json:"phase"`
	Runs  int               `json:"runs"`
	Final bool              `json:"final" doc:"A kit that names no phase has this one."`
	// Obstacle is empty for a phase that is not blind, or is published.
	Obstacle string `json:"obstacle,omitempty" doc:"Why it cannot be published yet."`
}

// Subtasks leaves out the built-in tasks.
func (s *Service) Subtasks(ctx context.Context, v contest.Viewer, campaign string) (*Subtasks, error) {
	req, c, err := s.state.ReadOrganizedCampaign(ctx, v, campaign)
	if err != nil {
		return nil, err
	}
	all := &Subtasks{Phases: []SubtaskPhase{}, Sequence: []string{}}
	for _, t := range c.OwnTasks() {
		all.Sequence = append(all.Sequence, waitInWords(req, t)...)
		if h := t.Handover; h != nil {
			all.Sequence = append(all.Sequence, h.InWords()+", so "+t.Slug+" cannot be reopened.")
		}
		for _, p := range t.Phases {
			row, err := describeSubtaskPhase(req, p)
			if err != nil {
				return nil, err
			}
			all.Phases = append(all.Phases, row)
		}
	}
	return all, nil
}

func describeSubtaskPhase(req *state.Request, p *contest.Phase) (row SubtaskPhase, err error) {
	t := p.Task
	row = SubtaskPhase{Name: t.Slug + "/" + p.Slug, Task: t.Slug, Title: t.Title, Phase: req.DescribePhase(p)}
	row.Final = slices.Contains(t.Campaign.FinalPhases(req.Now), contest.PhaseName{Task: t.Slug, Phase: p.Slug})
	if row.Runs, err = req.DB.CountRunsInPhase(p.ID); err != nil || !p.AwaitsPublication() {
		return row, err
	}
	err = requirePublishable(req, p)
	if refusal, ok := errors.AsType[*contest.Error](err); ok {
		row.Obstacle = refusal.Message
		return row, nil
	}
	return row, err
}
