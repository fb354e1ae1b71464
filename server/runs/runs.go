package runs

import (
	"context"
	"slices"

	"github.com/ddiboard/ddiboard/scoring/board"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/scores"
	"github.com/ddiboard/ddiboard/server/state"
)

// A Query asks for a run as one board has it. Its zero value is the run's own phase and the gold in force.
type Query struct {
	// Phase matters only for a baseline, whose run is on the board of every phase of its split.
	Phase string
	Gold  int
}

// findRun finds a run that the viewer may see, with the phase whose rules it shows under.
func findRun(req *state.Request, id int64) (*contest.Phase, *contest.Run, error) {
	return findRunIn(req, "", id)
}

// findRunIn is findRun with the phase for a baseline's run to show in. With none, it is the task's default.
func findRunIn(req *state.Request, phaseSlug string, id int64) (*contest.Phase, *contest.Run, error) {
	run, err := req.DB.Run(id)
	if err != nil {
		return nil, nil, err
	}
	if run == nil {
		return nil, nil, contest.ErrNoRun
	}
	t := req.TaskByID(run.TaskID)
	// A team keeps its runs even when their task is switched off.
	if t == nil || !req.SeesTask(t) && !req.Owns(run) {
		return nil, nil, contest.ErrNoRun
	}
	p := t.PhaseByID(run.PhaseID)
	if run.Baseline != "" && phaseSlug != "" {
		p = t.PhaseBySlug(phaseSlug)
	} else if run.Baseline != "" {
		p = t.DefaultPhase(req.Now)
	}
	if p == nil || p.Split != run.Split || !req.SeesRun(req.Visibility(p), run) {
		return nil, nil, contest.ErrNoRun
	}
	return p, run, nil
}

func (s *Service) readRun(
	ctx context.Context, v contest.Viewer, id int64,
) (*state.Request, *contest.Phase, *contest.Run, error) {
	req, err := s.state.Read(ctx, v)
	if err != nil {
		return nil, nil, nil, err
	}
	p, run, err := findRun(req, id)
	return req, p, run, err
}

// Get returns a run with the score that one board gives it. The zero Query is its own phase, under the gold in force.
func (s *Service) Get(ctx context.Context, v contest.Viewer, id int64, q Query) (*contest.RunView, error) {
	req, err := s.state.Read(ctx, v)
	if err != nil {
		return nil, err
	}
	p, row, err := findRunIn(req, q.Phase, id)
	if err != nil {
		return nil, err
	}
	gold, err := req.GoldVersion(p, q.Gold)
	if err != nil {
		return nil, err
	}
	run, _, err := s.describeRunUnder(req, gold, p, row)
	if err != nil {
		return nil, err
	}
	if req.Organizes(p.Task) {
		if run.SamePredictions, err = s.matchOf(req, gold, id); err != nil {
			return nil, err
		}
	}
	// A list of errors is under the gold in force, and a baseline's is in the default phase.
	if run.OtherGold != nil || run.Baseline && p != p.Task.DefaultPhase(req.Now) {
		run.Can.SeeErrors = false
	}
	if !req.Owns(row) {
		return &run, nil
	}
	allowance, err := req.Allowance(p, row.TeamID, req.Now)
	if err != nil {
		return nil, err
	}
	run.Can.Edit = true
	run.Can.Withdraw = req.RequireInPlay(p, row, allowance) == nil && row.State == contest.RunScored
	run.Can.Choose = run.Can.Withdraw && run.Late == 0 && p.Counts == board.Chosen && (!row.Chosen || !run.Counted)
	return &run, nil
}

// outline describes a run without its score.
func outline(req *state.Request, p *contest.Phase, seen contest.Visibility, row *contest.Run) contest.RunView {
	return contest.RunView{
		ID: row.ID, Task: p.Task.Slug, Phase: p.Slug, Team: req.OwnerName(row), Baseline: row.Baseline != "",
		Details: detailsOf(row), State: row.State, Reason: row.Reason,
		CreatedAt: row.CreatedAt.UTC(), SentAt: row.SentAt.UTC(), Late: req.Lateness(p, row), Note: seen.Note,
	}
}

// describeRun also returns the id of the run that counts for the same team, or 0.
func (s *Service) describeRun(
	req *state.Request, p *contest.Phase, row *contest.Run,
) (run contest.RunView, counted int64, err error) {
	return s.describeRunUnder(req, p.Task.Gold(p.Split), p, row)
}

func (s *Service) describeRunUnder(
	req *state.Request, gold *contest.Gold, p *contest.Phase, row *contest.Run,
) (run contest.RunView, counted int64, err error) {
	seen := req.Visibility(p)
	run = outline(req, p, seen, row)
	if run.Can, err = req.Permissions(seen, row); err != nil {
		return run, 0, err
	}
	run.OtherGold = p.Task.OtherGold(gold)
	shown, err := showScore(req, gold, seen, row, run.Can)
	if err != nil {
		return run, 0, err
	}
	run.Notices, run.Reading, run.ScoreKept = shown.notices, shown.reading, shown.kept
	run.Can.SeeErrors = run.Can.SeeErrors && !shown.kept
	if shown.score != nil {
		run.Score, run.Portion = shown.score, seen.Portion
	}
	if row.Replaced() {
		run.Notices = append(slices.Clip(run.Notices),
			"This baseline has since been trained again. Only boards that were published by then keep this run.")
	}
	if run.Baseline {
		return run, 0, nil
	}
	index, err := s.scores.Index(req, gold)
	if err != nil {
		return run, 0, err
	}
	counted = req.CountedRuns(p, index.InPhase(p, row.TeamID))[row.TeamID]
	run.Counted = counted == row.ID
	return run, counted, nil
}

// File returns a run's original bytes.
func (s *Service) File(ctx context.Context, v contest.Viewer, id int64) (*contest.File, error) {
	req, p, run, err := s.readRun(ctx, v, id)
	if err != nil {
		return nil, err
	}
	can, err := req.Permissions(req.Visibility(p), run)
	if err != nil {
		return nil, err
	}
	if !can.ReadFile {
		if err := v.RequireLogin(); err != nil {
			return nil, err
		}
		return nil, contest.Errorf(contest.Forbidden, "Only its team and the organizers may read a run's file.")
	}
	data, release, err := s.scores.RunFile(req, id)
	if err != nil {
		return nil, err
	}
	return &contest.File{Name: run.FileName, ContentType: "application/octet-stream", Data: data, Release: release}, nil
}

// List lists the runs of the viewer's team in a task, latest first, without descriptions or notices.
func (s *Service) List(
	ctx context.Context, v contest.Viewer, taskSlug string, page int,
) ([]contest.RunView, contest.Paging, error) {
	req, t, err := s.state.ReadTask(ctx, v, taskSlug)
	if err != nil {
		return nil, contest.Paging{}, err
	}
	team, err := req.OwnTeam(t.Campaign)
	if err != nil {
		return nil, contest.Paging{}, err
	}
	return s.listRuns(req, t, team.ID, page)
}

// ListAll is List for organizers: those of every team.
func (s *Service) ListAll(
	ctx context.Context, v contest.Viewer, taskSlug string, page int,
) ([]contest.RunView, contest.Paging, error) {
	req, t, err := s.state.ReadOrganizedTask(ctx, v, taskSlug)
	if err != nil {
		return nil, contest.Paging{}, err
	}
	return s.listRuns(req, t, 0, page)
}

func (s *Service) listRuns(
	req *state.Request, t *contest.Task, teamID int64, page int,
) ([]contest.RunView, contest.Paging, error) {
	runs := []contest.RunView{}
	var rows []*contest.ScoredRun
	indexes := map[*contest.Phase]scores.Index{}
	for _, p := range t.Phases {
		gold := t.Gold(p.Split)
		if gold == nil {
			continue
		}
		index, err := s.scores.Index(req, gold)
		if err != nil {
			return nil, contest.Paging{}, err
		}
		indexes[p] = index
		rows = append(rows, index.InPhase(p, teamID)...)
	}
	slices.SortFunc(rows, contest.LatestFirst)
	rows, paging := contest.PageOf(rows, page, contest.PageSize)
	runs = slices.Grow(runs, len(rows))[:len(rows)]
	for p, index := range indexes {
		seen, counted := req.Visibility(p), req.CountedRuns(p, index.InPhase(p, teamID))
		matches, err := s.scores.Matches(req, index)
		if err != nil {
			return nil, contest.Paging{}, err
		}
		var shown []int
		var ids []int64
		for i, row := range rows {
			if row.PhaseID != p.ID {
				continue
			}
			runs[i] = outline(req, p, seen, &row.Run)
			if runs[i].Can, err = req.Permissions(seen, &row.Run); err != nil {
				return nil, contest.Paging{}, err
			}
			runs[i].Counted = counted[row.TeamID] == row.ID
			runs[i].SamePredictions = matches.Of(row)
			if seen.ShowsScore(&row.Run) {
				shown, ids = append(shown, i), append(ids, row.ID)
			}
		}
		scores, err := s.scores.Scores(req, index, seen.Portion, ids)
		if err != nil {
			return nil, contest.Paging{}, err
		}
		for k, i := range shown {
			runs[i].Score, runs[i].Portion = scores[k], seen.Portion
		}
	}
	return runs, paging, nil
}
