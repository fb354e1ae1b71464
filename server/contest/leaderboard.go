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
	Portion      store.Portion      `json:"portion,omitempty"`
	GoldVersion  int                `json:"gold_version,omitempty"`
	Entries      []Entry            `json:"entries"`
	Participants []Participant      `json:"participants,omitempty"`
	Published    []published.Result `json:"published"`
	Paging

	// Own is the viewer's team's first entry, on whatever page it is.
	Own *Entry `json:"-"`
	// GoldVersions lists the versions that the viewer may ask for.
	GoldVersions []int         `json:"-"`
	Cuts         []scoring.Cut `json:"-"`
	Columns      []Column      `json:"-"`
	Progress     []chart.Run   `json:"-"`
	// Edition is equal for two boards only if all but Own is.
	Edition Edition `json:"-"`

	// index and rows have every page.
	index indexState
	rows  []row
}

// An Edition identifies a board's content, so that its rendering can be kept.
type Edition struct {
	standing                     standingKey
	goldID                       int64
	page, pageSize               int
	phase                        PhaseState
	note                         string
	marked, organizer, byDefault bool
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
	// Runs is how many runs the team sent.
	Runs int `json:"runs"`
	// TiedWithLeader is absent until the test has run, and beyond the first 50.
	TiedWithLeader *bool `json:"tied_with_leader,omitempty"`
	TeamID         int64 `json:"-"`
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
	gold, err := s.version(p, q.Gold, b)
	if err != nil || gold == nil {
		return b, err
	}
	if err := b.offer(p, gold, q.Order); err != nil {
		return nil, err
	}
	index, err := s.index(gold)
	if err != nil {
		return nil, err
	}
	st, key, err := s.standing(index, p, seen, q.Order)
	if err != nil {
		return nil, err
	}
	b.Edition.standing, b.Edition.goldID, b.index, b.rows = key, gold.ID, index, st.rows
	var rows []row
	if rows, b.Paging = PageOf(st.rows, q.Page, size); b.Hidden {
		for _, r := range rows {
			b.Participants = append(b.Participants, Participant{s.teamName(r.run.TeamID), r.runs})
		}
		return b, nil
	}
	tied := s.tiedWithLeader(p.task, gold, seen.portion, st.leading)
	b.Progress, b.Edition.marked = st.progress, tied != nil
	if b.Entries, err = s.entries(index, seen.portion, rows, tied); err != nil {
		return nil, err
	}
	if i, onBoard := st.firstOf[s.viewer.TeamID]; onBoard {
		own, err := s.entries(index, seen.portion, st.rows[i:i+1], tied)
		if err != nil {
			return nil, err
		}
		b.Own = &own[0]
	}
	return b, nil
}

// version finds the gold that a board is asked for, and lists the others. It is nil while the corpus is missing.
func (s *scene) version(p *phase, wanted int, b *Leaderboard) (found *store.Gold, err error) {
	for _, gold := range p.task.golds {
		if gold.Split != p.Split || !s.seesVersion(gold) {
			continue
		}
		b.GoldVersions = append(b.GoldVersions, gold.Version)
		if gold.Version == wanted || wanted == 0 && gold.State == store.GoldCurrent {
			found, b.GoldVersion = gold, gold.Version
		}
	}
	if found == nil && wanted != 0 {
		return nil, Errorf(NotFound, "This phase's gold has no version %d.", wanted)
	}
	return found, nil
}

// offer fills in the cuts, columns and published results, and refuses an order that is not among them.
func (b *Leaderboard) offer(p *phase, gold *store.Gold, order Order) error {
	t := p.task
	b.Cuts = cutsOf(t, gold)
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

func (s *scene) entries(index indexState, portion store.Portion, rows []row, tied map[int64]bool) ([]Entry, error) {
	scores, err := index.scoresOf(s.db, portion, runIDs(rows))
	if err != nil {
		return nil, err
	}
	entries := make([]Entry, len(rows))
	for i, r := range rows {
		entries[i] = Entry{
			Rank: r.rank, Team: s.owner(&r.run.Run), Baseline: r.run.Baseline != "",
			RunID: r.run.ID, RunName: r.run.Name, OutsideData: r.run.OutsideData, Pretrained: r.run.Pretrained,
			SentAt: r.run.SentAt.UTC(), Score: scores[i], Runs: r.runs, TeamID: r.run.TeamID,
		}
		if is, known := tied[r.run.ID]; known {
			entries[i].TiedWithLeader = &is
		}
	}
	return entries, nil
}
