package archive

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/internal/memory"
	"github.com/ddiboard/ddiboard/internal/tempfile"
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/scoring/board"
	"github.com/ddiboard/ddiboard/scoring/runfile"
)

// A Result is the board that an archive's runs and gold give.
type Result struct {
	Task      string     `json:"task"`
	Phase     string     `json:"phase"`
	Rule      board.Rule `json:"rule"`
	Signature string     `json:"signature"`
	// Figure heads the board's F1: see scoring.RankingTitle.
	Figure string `json:"-"`
	// Files counts the checksums that were checked, and Runs the runs that were scored.
	Files int `json:"files"`
	Runs  int `json:"runs"`
	// RankedDocuments of the split's Documents are outside the public share.
	Documents       int   `json:"documents"`
	RankedDocuments int   `json:"ranked_documents"`
	Board           []Row `json:"board"`
	// Matches says that Board is the recorded board. If not, Differences says where.
	Matches     bool            `json:"matches"`
	Differences []string        `json:"differences,omitempty"`
	Notices     scoring.Notices `json:"notices"`
	// Unchecked are the runs that today's scorer cannot confirm. Board has them as they were recorded.
	Unchecked []Unchecked `json:"unchecked,omitempty"`
}

// Verify checks an archive's checksums, scores every run from its bytes and
// ranks them again. An error means that no board could be computed. One that
// differs from the recorded board is a Result that does not match.
func Verify(ctx context.Context, r io.ReaderAt, size int64) (*Result, error) {
	c, err := open(r, size)
	if err != nil {
		return nil, err
	}
	m, gold, err := c.load(ctx)
	if err != nil {
		return nil, err
	}
	scorer := scoring.NewScorer(m.Task, gold)
	runs, err := c.rescore(ctx, m, gold, scorer)
	if err != nil {
		return nil, err
	}
	result := &Result{
		Task:      m.Task.Name,
		Phase:     m.Phase.Slug,
		Rule:      m.Rule,
		Signature: scorer.Signature(),
		Figure:    scoring.RankingTitle(m.Task),
		Files:     len(c.summed),
		Runs:      len(m.Runs),
		Documents: len(gold.Documents),
		Board:     []Row{},
	}
	public := m.share(gold)
	result.RankedDocuments = m.rankedDocuments(gold)
	if m.Scorer != scoring.Version {
		notice := fmt.Sprintf("The board was recorded by version %d of the scorer, and this is version %d.",
			m.Scorer, scoring.Version)
		result.Notices = append(result.Notices, notice)
	}
	takeKept(scoring.RankingMeasure(m.Task), runs)
	if m.Scorer < scoring.Version {
		perfect := scorer.Count(gold.Gold(m.Task.Kind)).Select(func(d int) bool { return !public[d] }).Ranking()
		takeRecorded(m, runs, perfect.TP+perfect.FN)
	}
	if err := result.rank(m, runs); err != nil {
		return nil, err
	}
	result.Differences = differences(m.Board, result.Board)
	// A wrong board is fault enough, whatever its page shows.
	if len(result.Differences) == 0 {
		if err := c.checkPage(m, gold, result); err != nil {
			return nil, err
		}
	}
	result.Matches = len(result.Differences) == 0
	return result, nil
}

// rank fills in the board, and says which runs it has not scored.
func (result *Result) rank(m *Manifest, runs []scoredRun) error {
	teams := m.teams()
	entries := make([]board.Entry, len(runs))
	for i, run := range runs {
		entries[i] = run.entry
		if run.refusal != nil {
			result.Runs--
		}
		switch {
		case run.unchecked != "":
			result.Unchecked = append(result.Unchecked, Unchecked{run.ID, owner(run.Run, teams), run.unchecked})
		case run.refusal != nil && run.State == "":
			return fmt.Errorf("run %d, %q, cannot be scored: %w", run.ID, run.Path, run.refusal)
		case run.refusal != nil:
			notice := fmt.Sprintf("Run %d cannot be scored. It is %s, so the board does not need it.",
				run.ID, run.State)
			result.Notices = append(result.Notices, notice)
		}
	}
	for _, place := range board.Teams(entries, m.Rule) {
		run := runs[place.Index]
		result.Board = append(result.Board, Row{place.Rank, run.ID, owner(run.Run, teams), run.entry.Ranking})
	}
	return nil
}

// rescore reads and scores every run.
func (c *contents) rescore(
	ctx context.Context, m *Manifest, gold *corpus.Split, scorer *scoring.Scorer,
) ([]scoredRun, error) {
	public, blind := m.share(gold), gold.Blind(m.Task)
	reader := scoring.NewReader(m.Task, blind, scoring.WithRemoved(m.Removed))
	plain := sync.OnceValue(func() *plainFiles { return newPlainFiles(m.Task, blind) })
	teams := m.teams()
	runs := make([]scoredRun, len(m.Runs))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(c.runsAtOnce(m))
	for i, run := range m.Runs {
		group.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			var buffer tempfile.Buffer
			defer buffer.Close()
			if err := c.copy(&buffer, run.Path); err != nil {
				return err
			}
			file, err := buffer.Take()
			if err != nil {
				return err
			}
			r := &runs[i]
			r.Run = run
			r.entry = board.Entry{
				Run:       run.ID,
				Team:      run.Team,
				Submitted: run.Submitted,
				Chosen:    run.Chosen,
				Late:      run.LateSeconds > 0,
				Excluded:  run.State != "",
				Unranked:  run.Team == 0 || teams[run.Team].Unranked,
			}
			var read *scoring.Run
			read, r.refusal = reader.ReadAs(file, runfile.Layout(run.Layout))
			if errors.Is(r.refusal, tempfile.ErrNoRoom) {
				return r.refusal // which is no fault of the file's
			}
			if m.Scorer < scoring.Version || run.Kept != nil {
				r.doubtful = read == nil || !plain().isPlain(file, read.Answers)
			}
			if read == nil {
				return nil
			}
			counts := scorer.Count(read.Answers).Counts
			r.entry.Ranking = counts.Select(func(d int) bool { return !public[d] }).Ranking()
			r.entry.Choosing = counts.Select(func(d int) bool { return public[d] == m.choosesOnShare() }).Ranking()
			return nil
		})
	}
	return runs, group.Wait()
}

// runsAtOnce is how many runs there are cores and memory for.
func (c *contents) runsAtOnce(m *Manifest) int {
	var largest uint64
	for _, run := range m.Runs {
		largest = max(largest, c.files[run.Path].UncompressedSize64)
	}
	// Reading a file takes some times its size, and a run's answers about as much as the gold's JSON.
	cost := int64(8*largest + 2*c.files[goldFile].UncompressedSize64)
	return min(runtime.GOMAXPROCS(0), 1+int(memory.ForWork()/2/cost))
}

// differences compares two boards row by row.
func differences(recorded, computed []Row) []string {
	var lines []string
	for i := range max(len(recorded), len(computed)) {
		if was, is := describe(recorded, i), describe(computed, i); was != is {
			lines = append(lines, fmt.Sprintf("row %d is recorded as %s, but computes as %s", i+1, was, is))
		}
	}
	return lines
}

// describe says all that must agree about a row. The counts are exact; the
// measures may have been rounded by a program that rewrote the JSON.
func describe(rows []Row, i int) string {
	if i >= len(rows) {
		return "absent"
	}
	r := rows[i]
	return fmt.Sprintf("%q (rank %d, run %d, TP %d, FP %d, FN %d, P %.6f, R %.6f, F1 %.6f)",
		r.Team, r.Rank, r.Run, r.TP, r.FP, r.FN, r.Precision, r.Recall, r.F1)
}
