package tasks

import (
	"context"
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/server/announcements"
	"github.com/ddiboard/ddiboard/server/auth"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
)

// List lists the tasks of all campaigns: organizers' own first, newest first, and then the built-in ones.
func (s *Service) List(ctx context.Context, v contest.Viewer) ([]contest.TaskView, error) {
	req, err := s.state.Read(ctx, v)
	if err != nil {
		return nil, err
	}
	return describeTasks(req, req.Tasks), nil
}

// ListIn is List for one campaign.
func (s *Service) ListIn(ctx context.Context, v contest.Viewer, campaign string) ([]contest.TaskView, error) {
	req, c, err := s.state.ReadCampaign(ctx, v, campaign)
	if err != nil {
		return nil, err
	}
	return describeTasks(req, c.Tasks), nil
}

func describeTasks(req *state.Request, among []*contest.Task) []contest.TaskView {
	tasks := []contest.TaskView{}
	for _, t := range among {
		if !req.SeesTask(t) {
			continue
		}
		if t.IsBuiltin() {
			tasks = append(tasks, req.DescribeTask(t))
		} else {
			tasks = slices.Insert(tasks, 0, req.DescribeTask(t))
		}
	}
	return tasks
}

// Organized is Get for the task's organizers alone.
func (s *Service) Organized(ctx context.Context, v contest.Viewer, slug string) (contest.TaskView, error) {
	req, t, err := s.state.ReadOrganizedTask(ctx, v, slug)
	if err != nil {
		return contest.TaskView{}, err
	}
	return req.DescribeTask(t), nil
}

// Get returns one task.
func (s *Service) Get(ctx context.Context, v contest.Viewer, slug string) (contest.TaskView, error) {
	req, t, err := s.state.ReadTask(ctx, v, slug)
	if err != nil {
		return contest.TaskView{}, err
	}
	return req.DescribeTask(t), nil
}

// Overview returns a task with its counts, announcements and the viewer's place in it.
func (s *Service) Overview(ctx context.Context, v contest.Viewer, slug string) (*contest.Overview, error) {
	req, t, err := s.state.ReadTask(ctx, v, slug)
	if err != nil {
		return nil, err
	}
	o := &contest.Overview{
		TaskView: req.DescribeTask(t), Splits: []contest.Split{}, Allowances: map[string]contest.Allowance{},
	}
	if o.Terms != "" {
		o.TermsDigest = auth.Digest(o.Terms)
	}
	if o.Announcements, err = announcements.Shown(req, t.Gate().Scope); err != nil {
		return nil, err
	}
	if o.MaxRunBytes, err = s.scores.RunLimit(req, t); err != nil {
		return nil, err
	}
	if o.Access, err = req.Access(t); err != nil {
		return nil, err
	}
	for _, p := range t.Phases {
		if req.TeamIn(t) == 0 {
			break
		}
		if o.Allowances[p.Slug], err = req.Allowance(p, req.TeamIn(t), req.Now); err != nil {
			return nil, err
		}
	}
	if !t.Ready() {
		return o, nil
	}
	for _, name := range []string{corpus.Train, corpus.Dev, corpus.Test} {
		if t.Gold(name) != nil {
			o.Splits = append(o.Splits, req.DescribeSplit(t, name))
		}
	}
	if o.Access.Admitted && req.SeesSplit(t, corpus.Train) {
		o.Examples, err = s.examplesOf(req, t)
	}
	return o, err
}
