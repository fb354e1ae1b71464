package contest

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/scoring/board"
	"github.com/ddiboard/ddiboard/server/store"
)

// A Run is what one viewer may see of a run.
type Run struct {
	ID    int64  `json:"id"`
	Task  string `json:"task"`
	Phase string `json:"phase"`
	// Team is the team's name, or the baseline's.
	Team     string `json:"team"`
	Baseline bool   `json:"baseline,omitempty"`
	Details
	State store.RunState `json:"state"`
	// Reason is why the run was withdrawn or disqualified.
	Reason    string    `json:"reason,omitempty"`
	CreatedAt time.Time `json:"created_at"`
	SentAt    time.Time `json:"sent_at"`
	// Counted is true of the run that counts for its team, unless that is hidden.
	Counted bool `json:"counted,omitempty"`
	// Notices are remarks on the score and, for those who may read the file, on that. Only they get Reading.
	Notices scoring.Notices `json:"notices"`
	Reading *Reading        `json:"reading,omitempty"`
	Score   *scoring.Score  `json:"score,omitempty"`
	Portion store.Portion   `json:"portion,omitempty"`
	// ScoreKept says that the score is an older scorer's, which the file does not give today.
	ScoreKept bool `json:"score_kept,omitempty"`
	// Note explains what is held back.
	Note string `json:"note,omitempty"`
	Can  Powers `json:"-"`
	// OtherGold is nil unless a RunQuery asked for a gold that is not in force.
	OtherGold *OtherGold `json:"-"`
}

// A RunQuery asks for a run as one board has it. Its zero value is the run's own phase and the gold in force.
type RunQuery struct {
	// Phase matters only for a baseline, whose run is on the board of every phase of its split.
	Phase string
	Gold  int
}

// Powers say what else a viewer may do with a run.
type Powers struct {
	ReadFile, SeeErrors, Edit, Choose, Withdraw bool
}

// run finds a run that the viewer may see, with the phase whose rules it shows under.
func (s *scene) run(id int64) (*phase, *store.Run, error) { return s.runIn("", id) }

// runIn is run with the phase for a baseline's run to show in. With none, it is the task's default.
func (s *scene) runIn(phaseSlug string, id int64) (*phase, *store.Run, error) {
	run, err := s.db.Run(id)
	if err != nil || run == nil {
		return nil, nil, cmp.Or(err, error(errNoRun))
	}
	t := s.taskByID(run.TaskID)
	// A team keeps its runs even when their task is switched off.
	if t == nil || !s.seesTask(t) && !s.viewer.owns(run) {
		return nil, nil, errNoRun
	}
	p := t.phaseByID(run.PhaseID)
	if run.Baseline != "" && phaseSlug != "" {
		p = t.phaseBySlug(phaseSlug)
	} else if run.Baseline != "" {
		p = t.defaultPhase(s.now)
	}
	if p == nil || p.Split != run.Split || !s.seesRun(s.sight(p), run) {
		return nil, nil, errNoRun
	}
	return p, run, nil
}

func (c *Contest) lookAtRun(ctx context.Context, v Viewer, id int64) (*scene, *phase, *store.Run, error) {
	s, err := c.look(ctx, v)
	if err != nil {
		return nil, nil, nil, err
	}
	p, run, err := s.run(id)
	return s, p, run, err
}

// Run returns a run.
func (c *Contest) Run(ctx context.Context, v Viewer, id int64) (*Run, error) {
	return c.RunOn(ctx, v, id, RunQuery{})
}

// RunOn returns a run with the score that one board gives it.
func (c *Contest) RunOn(ctx context.Context, v Viewer, id int64, q RunQuery) (*Run, error) {
	s, err := c.look(ctx, v)
	if err != nil {
		return nil, err
	}
	p, row, err := s.runIn(q.Phase, id)
	if err != nil {
		return nil, err
	}
	gold, err := s.goldVersion(p, q.Gold)
	if err != nil {
		return nil, err
	}
	run, _, err := s.describeRunUnder(gold, p, row)
	// A list of errors is under the gold in force, and a baseline's is in the default phase.
	if run.OtherGold != nil || run.Baseline && p != p.task.defaultPhase(s.now) {
		run.Can.SeeErrors = false
	}
	if err != nil || !s.viewer.owns(row) {
		return &run, err
	}
	allowance, err := s.allowance(p, row.TeamID, s.now)
	run.Can.Edit = true
	run.Can.Withdraw = allowance.Open && row.State == store.RunScored
	run.Can.Choose = run.Can.Withdraw && p.Counts == board.Chosen && (!row.Chosen || !run.Counted)
	return &run, err
}

// outline describes a run without its score.
func (s *scene) outline(p *phase, seen sight, row *store.Run) Run {
	return Run{
		ID: row.ID, Task: p.task.Slug, Phase: p.Slug, Team: s.owner(row), Baseline: row.Baseline != "",
		Details: Details{row.Name, row.Description, row.OutsideData, row.Pretrained},
		State:   row.State, Reason: row.Reason, CreatedAt: row.CreatedAt.UTC(), SentAt: row.SentAt.UTC(), Note: seen.why,
		Can: Powers{ReadFile: s.seesAnswers(seen, row), SeeErrors: s.seesErrors(seen, row)},
	}
}

// describeRun also returns the id of the run that counts for the same team, or 0.
func (s *scene) describeRun(p *phase, row *store.Run) (run Run, counted int64, err error) {
	return s.describeRunUnder(p.task.gold(p.Split), p, row)
}

func (s *scene) describeRunUnder(gold *store.Gold, p *phase, row *store.Run) (run Run, counted int64, err error) {
	seen := s.sight(p)
	run = s.outline(p, seen, row)
	run.OtherGold = otherGold(p.task, gold)
	shown, err := s.showScore(gold, seen, row)
	if err != nil {
		return run, 0, err
	}
	run.Notices, run.Reading, run.ScoreKept = shown.notices, shown.reading, shown.kept
	run.Can.SeeErrors = run.Can.SeeErrors && !shown.kept
	if shown.score != nil {
		run.Score, run.Portion = shown.score, seen.portion
	}
	if row.Replaced() {
		run.Notices = append(slices.Clip(run.Notices),
			"This baseline has since been trained again. Only boards that were published by then keep this run.")
	}
	if run.Baseline {
		return run, 0, nil
	}
	index, err := s.index(gold)
	if err != nil {
		return run, 0, err
	}
	counted = s.countedRuns(index, p, row.TeamID)[row.TeamID]
	run.Counted = counted == row.ID
	return run, counted, nil
}

// RunFile returns a run's original bytes.
func (c *Contest) RunFile(ctx context.Context, v Viewer, id int64) (*File, error) {
	s, p, run, err := c.lookAtRun(ctx, v, id)
	if err != nil {
		return nil, err
	}
	if !s.seesAnswers(s.sight(p), run) {
		return nil, cmp.Or(v.RequireLogin(), error(Errorf(Forbidden, "Only its team and the organizers may read a run's file.")))
	}
	data, err := s.db.RunFile(id)
	return &File{run.FileName, "application/octet-stream", data}, err
}

// Runs lists the runs of the viewer's team in a task, latest first, without descriptions or notices.
func (c *Contest) Runs(ctx context.Context, v Viewer, taskSlug string, page int) ([]Run, Paging, error) {
	s, t, err := c.lookAtTask(ctx, v, taskSlug)
	if err = cmp.Or(err, v.requireTeam()); err != nil {
		return nil, Paging{}, err
	}
	return s.listRuns(t, v.TeamID, page)
}

// AllRuns is Runs for organizers: those of every team.
func (c *Contest) AllRuns(ctx context.Context, v Viewer, taskSlug string, page int) ([]Run, Paging, error) {
	s, t, err := c.oversee(ctx, v, taskSlug)
	if err != nil {
		return nil, Paging{}, err
	}
	return s.listRuns(t, 0, page)
}

func latestFirst(a, b *indexedRun) int {
	return cmp.Or(b.SentAt.Compare(a.SentAt), cmp.Compare(b.ID, a.ID))
}

func (s *scene) listRuns(t *task, teamID int64, page int) ([]Run, Paging, error) {
	runs := []Run{}
	if !t.ready() {
		return runs, pagingOf(0, page, PageSize), nil
	}
	var rows []*indexedRun
	indexes := map[*phase]indexState{}
	for _, p := range t.phases {
		index, err := s.index(t.gold(p.Split))
		if err != nil {
			return nil, Paging{}, err
		}
		indexes[p] = index
		rows = append(rows, index.inPhase(p, teamID)...)
	}
	slices.SortFunc(rows, latestFirst)
	rows, paging := PageOf(rows, page, PageSize)
	runs = slices.Grow(runs, len(rows))[:len(rows)]
	for p, index := range indexes {
		seen, counted := s.sight(p), s.countedRuns(index, p, teamID)
		var shown []int
		var ids []int64
		for i, row := range rows {
			if row.PhaseID != p.ID {
				continue
			}
			runs[i] = s.outline(p, seen, &row.Run)
			runs[i].Counted = counted[row.TeamID] == row.ID
			if seen.score(&row.Run) {
				shown, ids = append(shown, i), append(ids, row.ID)
			}
		}
		scores, err := index.scoresOf(s.db, seen.portion, ids)
		if err != nil {
			return nil, Paging{}, err
		}
		for k, i := range shown {
			runs[i].Score, runs[i].Portion = scores[k], seen.portion
		}
	}
	return runs, paging, nil
}
