package leaderboard

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/scoring/chart"
	"github.com/ddiboard/ddiboard/scoring/published"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/scores"
	"github.com/ddiboard/ddiboard/server/state"
)

// A Query asks for one page of a board. Its zero value is the first page of the default phase.
type Query struct {
	Order
	Phase string
	// Gold is a version of the gold. 0 is the current one.
	Gold int
	Page int
	// PageSize is 0 for the usual size.
	PageSize int

	// needsTies waits for the test of ties however long it takes.
	needsTies bool
}

// A Board is a contest.Leaderboard with what only pages and exports need.
type Board struct {
	contest.Leaderboard
	Task contest.TaskView

	// Own is the viewer's team's best entry, and OwnPage the page that it is on.
	Own     *contest.Entry
	OwnPage int
	// GoldVersions lists the versions that the viewer may ask for.
	GoldVersions []int
	Subsets      []scoring.Subset
	Columns      []scoring.Column
	Progress     []chart.Run
	// CacheKey is equal for two boards only if all but Own and OwnPage is.
	CacheKey CacheKey

	// These have every page.
	catalog *contest.Catalog
	phase   *contest.Phase
	index   scores.Index
	ranked  *rankedBoard
	tied    map[int64]bool
}

// A CacheKey identifies a board's content, so that its rendering can be kept.
type CacheKey struct {
	ranking                           rankingKey
	page, pageSize                    int
	phase                             contest.PhaseState
	note                              string
	tiesPending, organizer, byDefault bool
	refusesLateRuns                   bool
	// extraTime is the closing time that the viewer's team was granted, if any.
	extraTime time.Time
}

// Board returns a page of a board.
func (s *Service) Board(ctx context.Context, v contest.Viewer, taskSlug string, q Query) (*Board, error) {
	req, p, err := s.state.ReadPhase(ctx, v, taskSlug, q.Phase)
	if err != nil {
		return nil, err
	}
	return s.board(req, p, q)
}

func (s *Service) board(req *state.Request, p *contest.Phase, q Query) (*Board, error) {
	seen, size := req.Visibility(p), cmp.Or(q.PageSize, contest.PageSize)
	b := &Board{Task: req.DescribeTask(p.Task), phase: p}
	b.Leaderboard = contest.Leaderboard{
		Phase: req.DescribePhase(p), Hidden: seen.Portion == "", Note: seen.Note, Portion: seen.Portion,
		Entries: []contest.Entry{}, Published: []published.Result{}, Paging: contest.PagingOf(0, q.Page, size),
	}
	b.CacheKey = CacheKey{
		ranking: rankingKey{boardView: boardView{phaseID: p.ID, order: q.Order}, catalog: req.Revision},
		page:    b.Page, pageSize: size, phase: b.Phase.State, note: b.Note,
		organizer: req.Organizes(p.Task), byDefault: b.Phase.Default, refusesLateRuns: b.Phase.RefusesLateRuns,
	}
	if b.Phase.ExtraTime {
		b.CacheKey.extraTime = *b.Phase.Closes
	}
	b.catalog, b.ranked, b.GoldVersions = req.Catalog, &rankedBoard{}, req.GoldVersions(p)
	gold, err := req.GoldVersion(p, q.Gold)
	if err != nil || gold == nil {
		return b, err
	}
	b.GoldVersion, b.OtherGold = gold.Version, p.Task.OtherGold(gold)
	if err := b.offer(p, seen, gold, q.Order); err != nil {
		return nil, err
	}
	if b.index, err = s.scores.Index(req, gold); err != nil {
		return nil, err
	}
	ranked, err := s.rankedBoard(req, b.index, p, seen, q.Order)
	if err != nil {
		return nil, err
	}
	b.CacheKey.ranking = ranked.key
	b.ranked, b.Progress = ranked, ranked.progress
	rows, paging := contest.PageOf(ranked.rows, q.Page, size)
	b.Paging = paging
	if b.Hidden {
		for _, r := range rows {
			b.Participants = append(b.Participants, contest.Participant{Team: req.TeamName(r.run.TeamID), Runs: r.runs})
		}
		return b, nil
	}
	if err := s.markTies(req, b, p.Task, q.needsTies); err != nil {
		return nil, err
	}
	if b.Entries, err = s.entriesOfPage(req, b, p.Task, rows); err != nil {
		return nil, err
	}
	if i, onBoard := ranked.bestOf[req.TeamIn(p.Task)]; onBoard {
		own, err := s.entriesOf(req, b, ranked.rows[i:i+1])
		if err != nil {
			return nil, err
		}
		b.Own, b.OwnPage = &own[0], i/size+1
	}
	return b, nil
}

// Points are the precision and recall of the runs of every page, however the board is sorted.
func (b *Board) Points() []chart.Point {
	points := make([]chart.Point, len(b.ranked.byRank))
	averages := scoring.RankingMeasure(b.Task.Spec).Averages()
	for i, r := range b.ranked.byRank {
		m := *r.run.On(b.Portion)
		if subset := b.ranked.subset; subset >= 0 {
			m = r.figures.subsets[subset]
		}
		points[i] = chart.Point{Name: b.catalog.OwnerName(&r.run.Run), Precision: m.Precision, Recall: m.Recall}
		if averages {
			points[i].F1 = m.F1
		}
		if r.run.Baseline != "" {
			points[i].Kind = chart.Baseline
		}
	}
	return points
}

// Tested is how many of the board's runs were tested for a tie with the leader, itself included.
func (b *Board) Tested() int { return len(b.tied) }

// offer fills in the subsets, columns and published results, and refuses an order that is not among them.
func (b *Board) offer(p *contest.Phase, seen contest.Visibility, gold *contest.Gold, order Order) error {
	t := p.Task
	b.Subsets = subsetsOf(t, gold)
	if seen.TotalsOnly {
		b.Subsets = slices.DeleteFunc(b.Subsets, func(subset scoring.Subset) bool { return subset.By() == "source" })
	}
	if order.Subset != "" && !slices.Contains(b.Subsets, order.Subset) {
		return contest.Errorf(contest.Invalid, "This board has no cut %.60q. Its cuts are %q.", order.Subset, b.Subsets)
	}
	b.Columns = scoring.Columns(t.Spec, order.Subset)
	if !slices.Contains([]string{"", "rank", "team", "run", "runs", "sent"}, order.Sort) &&
		!slices.ContainsFunc(b.Columns, func(c scoring.Column) bool { return c.Key == order.Sort }) {
		return contest.Errorf(contest.Invalid, "This board has no column %.60q.", order.Sort)
	}
	if order.Subset == "" {
		b.Published = append(b.Published, publishedOn(p, gold, order.AllRuns)...)
	}
	return nil
}

// publishedOn returns the published results that were scored as this phase is: same kind, same documents, same gold.
func publishedOn(p *contest.Phase, gold *contest.Gold, allRuns bool) []published.Result {
	if p.Split != corpus.Test || gold.Version != 1 || p.FinalPortion() != contest.Whole {
		return nil
	}
	return slices.Concat(challengeResults(p, allRuns), published.FromReferences(p.Task.Published))
}

// challengeResults are those that come with a built-in corpus.
func challengeResults(p *contest.Phase, allRuns bool) []published.Result {
	builtin, err := contest.BuiltinFor(p.Task.Origin.Builtin, p.Task.Kind)
	if err != nil || builtin.Kind != p.Task.Kind || p.Task.Spec.RankBy != "" {
		return nil
	}
	if allRuns {
		return published.Results(builtin.Name)
	}
	return published.Best(builtin.Name)
}

// A pageOfEntries is kept with its ranked board, since looking up each row's score is much of a visit.
type pageOfEntries struct {
	key        CacheKey
	hidesShare bool
	entries    []contest.Entry
}

func (s *Service) entriesOfPage(req *state.Request, b *Board, t *contest.Task, rows []row) ([]contest.Entry, error) {
	hidesShare := req.HidesShare(t)
	if last := b.ranked.lastPage.Load(); last != nil && last.key == b.CacheKey && last.hidesShare == hidesShare {
		return slices.Clone(last.entries), nil
	}
	entries, err := s.entriesOf(req, b, rows)
	if err == nil && len(entries) <= contest.PageSize {
		b.ranked.lastPage.Store(&pageOfEntries{b.CacheKey, hidesShare, slices.Clone(entries)})
	}
	return entries, err
}

func (s *Service) entriesOf(req *state.Request, b *Board, rows []row) ([]contest.Entry, error) {
	stored, err := s.scores.Scores(req, b.index, b.Portion, runIDs(rows))
	if err != nil {
		return nil, err
	}
	entries := make([]contest.Entry, len(rows))
	for i, r := range rows {
		entries[i] = contest.Entry{
			Rank: r.rank, Team: req.OwnerName(&r.run.Run), Baseline: r.run.Baseline != "",
			RunID: r.run.ID, RunName: r.run.Name, OutsideData: r.run.OutsideData, Pretrained: r.run.Pretrained,
			PaperURL: r.run.PaperURL, CodeURL: r.run.CodeURL, Late: req.Lateness(b.phase, &r.run.Run),
			SentAt: r.run.SentAt.UTC(), Score: stored[i], ScoreKept: r.run.Kept, Runs: r.runs, TeamID: r.run.TeamID,
		}
		if is, known := b.tied[r.run.ID]; known {
			entries[i].TiedWithLeader = &is
		}
	}
	return entries, nil
}
