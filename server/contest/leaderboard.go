package contest

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/scoring/chart"
	"github.com/ddiboard/ddiboard/scoring/published"
	"github.com/ddiboard/ddiboard/server/store"
)

// A BoardQuery asks for one page of a board. Its zero value is the first page of the default phase.
type BoardQuery struct {
	Order
	Phase string
	// Gold is a version of the gold. 0 is the current one.
	Gold int
	Page int
	// PageSize is 0 for the usual size.
	PageSize int

	// needsTies waits for the marks of ties however long they take.
	needsTies bool
}

// A Leaderboard is one page of a phase's results, as one viewer may see them.
type Leaderboard struct {
	Task  Task  `json:"-"`
	Phase Phase `json:"phase"`
	// Hidden says that no score shows. Entries is then empty, and Participants lists the teams.
	Hidden bool `json:"hidden"`
	// Note explains what is held back.
	Note string `json:"note,omitempty"`
	// Portion is the documents that the scores are on.
	Portion     store.Portion `json:"portion,omitempty"`
	GoldVersion int           `json:"gold_version,omitempty"`
	// OtherGold is absent on the board of the gold in force.
	OtherGold    *OtherGold         `json:"other_gold,omitempty"`
	Entries      []Entry            `json:"entries"`
	Participants []Participant      `json:"participants,omitempty"`
	Published    []published.Result `json:"published"`
	// TiesPending says that the test for ties is still running, so that no entry is marked yet.
	TiesPending bool `json:"ties_pending,omitempty"`
	Paging

	// Own is the viewer's team's best entry, and OwnPage the page that it is on.
	Own     *Entry `json:"-"`
	OwnPage int    `json:"-"`
	// GoldVersions lists the versions that the viewer may ask for.
	GoldVersions []int         `json:"-"`
	Cuts         []scoring.Cut `json:"-"`
	Columns      []Column      `json:"-"`
	Progress     []chart.Run   `json:"-"`
	// Edition is equal for two boards only if all but Own and OwnPage is.
	Edition Edition `json:"-"`

	// These have every page.
	catalog  *catalog
	index    indexState
	standing *standing
	tied     map[int64]bool
}

// An Edition identifies a board's content, so that its rendering can be kept.
type Edition struct {
	standing                          standingKey
	goldID                            int64
	page, pageSize                    int
	phase                             PhaseState
	note                              string
	tiesPending, organizer, byDefault bool
	// extraTime is the closing time that the viewer's team was granted, if any.
	extraTime time.Time
}

// An Entry is a run on a board.
type Entry struct {
	// Rank is absent for an unranked run.
	Rank int `json:"rank,omitempty"`
	// Team is the team's name, or the baseline's.
	Team        string         `json:"team"`
	Baseline    bool           `json:"baseline,omitempty"`
	RunID       int64          `json:"run_id"`
	RunName     string         `json:"run_name"`
	OutsideData string         `json:"outside_data,omitempty"`
	Pretrained  string         `json:"pretrained,omitempty"`
	SentAt      time.Time      `json:"sent_at"`
	Score       *scoring.Score `json:"score"`
	// ScoreKept says that the score is an older scorer's. Its notices say why.
	ScoreKept bool `json:"score_kept,omitempty"`
	// Runs is how many runs the team sent.
	Runs int `json:"runs"`
	// TiedWithLeader is absent beyond the first 50 ranked runs, in a cut, and for a leader with no rival.
	TiedWithLeader *bool `json:"tied_with_leader,omitempty"`
	TeamID         int64 `json:"-"`
}

// TiedBelowLeader reports whether the entry gets the mark of a tie, which rank 1 has no need of.
func (e Entry) TiedBelowLeader() bool {
	return e.Rank > 1 && e.TiedWithLeader != nil && *e.TiedWithLeader
}

// A Participant is a team in a phase whose scores are hidden.
type Participant struct {
	Team string `json:"team"`
	Runs int    `json:"runs"`
}

// Leaderboard returns a page of a board.
func (c *Contest) Leaderboard(ctx context.Context, v Viewer, taskSlug string, q BoardQuery) (*Leaderboard, error) {
	s, p, err := c.lookAtPhase(ctx, v, taskSlug, q.Phase)
	if err != nil {
		return nil, err
	}
	return s.leaderboard(p, q)
}

func (s *scene) leaderboard(p *phase, q BoardQuery) (*Leaderboard, error) {
	seen, size := s.sight(p), cmp.Or(q.PageSize, PageSize)
	b := &Leaderboard{
		Task: s.describeTask(p.task), Phase: s.describePhase(p), Hidden: seen.portion == "", Note: seen.why, Portion: seen.portion,
		Entries: []Entry{}, Published: []published.Result{}, Paging: pagingOf(0, q.Page, size),
	}
	b.Edition = Edition{
		standing: standingKey{catalog: s.revision, phaseID: p.ID, order: q.Order},
		page:     b.Page, pageSize: size, phase: b.Phase.State, note: b.Note, organizer: s.viewer.Organizer, byDefault: b.Phase.Default,
	}
	if b.Phase.ExtraTime {
		b.Edition.extraTime = *b.Phase.Closes
	}
	b.catalog, b.standing, b.GoldVersions = s.catalog, &standing{}, s.goldVersions(p)
	gold, err := s.goldVersion(p, q.Gold)
	if err != nil || gold == nil {
		return b, err
	}
	b.GoldVersion, b.OtherGold = gold.Version, otherGold(p.task, gold)
	if err := b.offer(p, seen, gold, q.Order); err != nil {
		return nil, err
	}
	if b.index, err = s.index(gold); err != nil {
		return nil, err
	}
	st, key, err := s.standing(b.index, p, seen, q.Order)
	if err != nil {
		return nil, err
	}
	b.Edition.standing, b.Edition.goldID = key, gold.ID
	b.standing, b.Progress = st, st.progress
	var rows []row
	if rows, b.Paging = PageOf(st.rows, q.Page, size); b.Hidden {
		for _, r := range rows {
			b.Participants = append(b.Participants, Participant{s.teamName(r.run.TeamID), r.runs})
		}
		return b, nil
	}
	if err := s.markTies(b, p.task, q.needsTies); err != nil {
		return nil, err
	}
	if b.Entries, err = s.entries(b, rows); err != nil {
		return nil, err
	}
	if i, onBoard := st.bestOf[s.viewer.TeamID]; onBoard {
		own, err := s.entries(b, st.rows[i:i+1])
		if err != nil {
			return nil, err
		}
		b.Own, b.OwnPage = &own[0], i/size+1
	}
	return b, nil
}

// Points are the precision and recall of the runs of every page, however the board is sorted.
func (b *Leaderboard) Points() []chart.Point {
	points := make([]chart.Point, len(b.standing.byRank))
	for i, r := range b.standing.byRank {
		m := *r.run.on(b.Portion)
		if cut := b.standing.cut; cut >= 0 {
			m = r.figures.cuts[cut].measures()
		}
		points[i] = chart.Point{Name: b.catalog.owner(&r.run.Run), Precision: m.Precision, Recall: m.Recall}
		if r.run.Baseline != "" {
			points[i].Kind = chart.Baseline
		}
	}
	return points
}

// Tested is how many of the board's runs were tested for a tie with the leader, itself included.
func (b *Leaderboard) Tested() int { return len(b.tied) }

// offer fills in the cuts, columns and published results, and refuses an order that is not among them.
func (b *Leaderboard) offer(p *phase, seen sight, gold *store.Gold, order Order) error {
	t := p.task
	b.Cuts = cutsOf(t, gold)
	if seen.totalsOnly {
		b.Cuts = slices.DeleteFunc(b.Cuts, func(cut scoring.Cut) bool { return cut.By() == "source" })
	}
	if order.Cut != "" && !slices.Contains(b.Cuts, order.Cut) {
		return Errorf(Invalid, "This board has no cut %.60q. Its cuts are %q.", order.Cut, b.Cuts)
	}
	b.Columns = columnsOf(t.Kind, order.Cut)
	if !slices.Contains([]string{"", "rank", "team", "run", "runs", "sent"}, order.Sort) &&
		!slices.ContainsFunc(b.Columns, func(c Column) bool { return c.Key == order.Sort }) {
		return Errorf(Invalid, "This board has no column %.60q.", order.Sort)
	}
	if order.Cut == "" {
		b.Published = append(b.Published, publishedOn(p, gold, order.AllRuns)...)
	}
	return nil
}

// publishedOn returns the published results that were scored as this phase is: same kind, same documents, same gold.
func publishedOn(p *phase, gold *store.Gold, allRuns bool) []published.Result {
	builtin, err := builtinFor(p.task.Origin.Builtin, p.task.Kind)
	if err != nil || builtin.Kind != p.task.Kind || p.Split != corpus.Test || gold.Version != 1 || p.finalPortion() != store.Whole {
		return nil
	}
	if allRuns {
		return published.Results(builtin.Name)
	}
	return published.Best(builtin.Name)
}

func (s *scene) entries(b *Leaderboard, rows []row) ([]Entry, error) {
	scores, err := b.index.scoresOf(s.db, b.Portion, runIDs(rows))
	if err != nil {
		return nil, err
	}
	entries := make([]Entry, len(rows))
	for i, r := range rows {
		entries[i] = Entry{
			Rank: r.rank, Team: s.owner(&r.run.Run), Baseline: r.run.Baseline != "",
			RunID: r.run.ID, RunName: r.run.Name, OutsideData: r.run.OutsideData, Pretrained: r.run.Pretrained,
			SentAt: r.run.SentAt.UTC(), Score: scores[i], ScoreKept: r.run.kept, Runs: r.runs, TeamID: r.run.TeamID,
		}
		if is, known := b.tied[r.run.ID]; known {
			entries[i].TiedWithLeader = &is
		}
	}
	return entries, nil
}
