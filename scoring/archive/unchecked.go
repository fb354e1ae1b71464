package archive

import (
	"errors"
	"fmt"
	"slices"

	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/scoring/board"
	"github.com/ddiboard/ddiboard/scoring/runfile"
)

// This file deals with runs whose recorded score their file does not give, because the scorer has changed.

// An Unchecked run has its place as the archive records it.
type Unchecked struct {
	Run    int64  `json:"run_id"`
	Team   string `json:"team"`
	Reason string `json:"reason"`
}

// A scoredRun is a run as today's scorer takes it.
type scoredRun struct {
	Run
	entry board.Entry
	// refusal is why the file cannot be read. The entry's measures are then zero.
	refusal error
	// doubtful says that another version of the scorer may have read the file otherwise.
	doubtful bool
	// unchecked, if set, is why the entry holds what was recorded.
	unchecked string
}

// takeKept gives each run the score that the manifest says it kept,
// unless every version of the scorer reads its file alike.
func takeKept(ranking scoring.Measure, runs []scoredRun) {
	for i := range runs {
		if r := &runs[i]; r.Kept != nil && r.doubtful {
			r.entry.Ranking = ranking.Recount(r.Kept.Ranking)
			r.entry.Choosing = ranking.Recount(r.Kept.Choosing)
			r.unchecked = r.Kept.Reason
			if r.unchecked == "" {
				r.unchecked = "The archive gives no reason."
			}
		}
	}
}

// takeRecorded lets the board of an older scorer stand where a doubtful file could explain
// a difference. The documents that rank have this many positives, which every score must add up to.
func takeRecorded(m *Manifest, runs []scoredRun, positives int) {
	ranking := scoring.RankingMeasure(m.Task)
	for _, row := range m.Board {
		i := slices.IndexFunc(runs, func(r scoredRun) bool { return r.ID == row.Run })
		if i < 0 || runs[i].entry.Excluded {
			continue
		}
		counted, recorded := &runs[i], ranking.Recount(row.Measures)
		possible := min(row.TP, row.FP, row.FN) >= 0 && row.TP+row.FN == positives
		if counted.doubtful && counted.unchecked == "" && possible && counted.entry.Ranking != recorded {
			counted.unchecked = counted.readToday()
			counted.entry.Ranking = recorded
			if !m.choosesOnShare() {
				counted.entry.Choosing = recorded
			}
		}
		if m.Rule == board.Best && counted.Team != 0 {
			setRivalsAside(m, runs, counted)
		}
	}
	for i := range runs {
		if r := &runs[i]; r.refusal != nil && r.State == "" && r.unchecked == "" {
			r.unchecked = r.readToday()
		}
	}
}

// setRivalsAside excludes the team's runs that beat its counted one today, but may not have done so then.
func setRivalsAside(m *Manifest, runs []scoredRun, counted *scoredRun) {
	// The board has no figures on the public share.
	countedUnknown := counted.doubtful && m.choosesOnShare()
	for i := range runs {
		rival := &runs[i]
		if rival == counted || rival.Team != counted.Team {
			continue
		}
		if !rival.doubtful && !countedUnknown {
			continue
		}
		if board.Teams([]board.Entry{counted.entry, rival.entry}, board.Best)[0].Index == 1 {
			rival.entry.Excluded = true
			rival.unchecked = fmt.Sprintf("As the files are read today, it would count in place of run %d.", counted.ID)
		}
	}
}

func (r *scoredRun) readToday() string {
	if r.refusal != nil {
		return "This version of the scorer refuses its file: " + firstProblem(r.refusal)
	}
	return fmt.Sprintf("This version of the scorer reads its file differently, and gives it F1 %.4f.",
		r.entry.Ranking.F1)
}

func firstProblem(err error) string {
	if refusal, ok := errors.AsType[*runfile.Refusal](err); ok {
		return refusal.Problems[0].String()
	}
	return err.Error()
}
