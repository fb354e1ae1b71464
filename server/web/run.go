package web

import (
	"fmt"
	"math"
	"slices"

	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/exchange"
	"github.com/ddiboard/ddiboard/server/store"
)

type runPage struct {
	*contest.Run
	// Typed is what the form that describes the run holds.
	Typed contest.Details
	// ShownDetails and ShownState are what its forms would replace.
	ShownDetails, ShownState contest.Snapshot
	// The rest is empty while the score is hidden.
	Labels []string
	Heat   []heatRow
	Slices []scoring.Slicing
	Rivals []rival
}

// A heatRow is one gold label of a confusion matrix.
type heatRow struct {
	Label string
	Cells []heatCell
}

// A heatCell's Level goes from 0 to 5 with its share of its row.
type heatCell struct {
	Count, Level int
	Right        bool
}

// A rival is a run to compare with.
type rival struct {
	ID         int64
	Team, Name string
	F1         float64
}

// runHeading puts a page about a run under its task, unless the task is switched off.
func (r *request) runHeading(title string, run *contest.Run) heading {
	h := heading{Title: title, Tab: "leaderboard"}
	if run.Baseline {
		h.Tab = "baselines"
	} else if run.Can.Edit {
		h.Tab = "runs"
	}
	if task, err := r.contest.Task(r, r.viewer, run.Task); err == nil {
		h.Task = &task
	}
	return h
}

func showRun(r *request) error {
	run, err := r.contest.Run(r, r.viewer, r.id())
	if err != nil {
		return err
	}
	page := runPage{
		Run: run, Typed: run.Details,
		ShownDetails: contest.DetailsSnapshot(run.ID, run.Details),
		ShownState:   contest.StateSnapshot(run.ID, run.State, run.Reason),
	}
	h := r.runHeading(run.Name, run)
	if r.form.Has("description") {
		page.Typed = exchange.Details(r.form)
	}
	if run.Score != nil {
		breakdown, err := r.contest.Breakdown(r, r.viewer, run.ID)
		if err != nil {
			return err
		}
		page.Labels, page.Heat, page.Slices = breakdown.Confusion.Labels, heatOf(breakdown.Confusion), breakdown.Slices
	}
	if run.Score != nil && h.Task != nil {
		if page.Rivals, err = rivalsOf(r, run); err != nil {
			return err
		}
	}
	return render(r, "run", h, page)
}

func heatOf(confusion scoring.Confusion) []heatRow {
	rows := make([]heatRow, len(confusion.Labels))
	for gold, counts := range confusion.Counts {
		total := 0
		for _, n := range counts {
			total += n
		}
		rows[gold].Label = confusion.Labels[gold]
		for predicted, n := range counts {
			level := int(math.Ceil(5 * float64(n) / float64(max(total, 1))))
			rows[gold].Cells = append(rows[gold].Cells, heatCell{n, level, gold == predicted})
		}
	}
	return rows
}

// rivalsOf offers the top of the board, and the latest runs of the viewer's own team.
func rivalsOf(r *request, run *contest.Run) (rivals []rival, err error) {
	add := func(id int64, team, name string, score *scoring.Score) {
		if id != run.ID && score != nil && !slices.ContainsFunc(rivals, func(other rival) bool { return other.ID == id }) {
			rivals = append(rivals, rival{id, team, name, score.Ranking().F1})
		}
	}
	board, err := r.contest.Leaderboard(r, r.viewer, run.Task, contest.BoardQuery{Phase: run.Phase})
	if err != nil {
		return nil, err
	}
	for _, entry := range board.Entries {
		add(entry.RunID, entry.Team, entry.RunName, entry.Score)
	}
	if r.viewer.TeamID == 0 {
		return rivals, nil
	}
	runs, _, err := r.contest.Runs(r, r.viewer, run.Task, 1)
	for _, own := range runs {
		if own.Phase == run.Phase {
			add(own.ID, own.Team, own.Name, own.Score)
		}
	}
	return rivals, err
}

func downloadRun(r *request) error { return r.sendFile(r.contest.RunFile(r, r.viewer, r.id())) }

func (r *request) doneWithRun(err error, notice string) error {
	return r.done(err, fmt.Sprint("/runs/", r.id()), notice)
}

func editRun(r *request) error {
	return r.doneWithRun(r.contest.EditRun(r, r.viewer, r.id(), exchange.Details(r.form)), "Saved.")
}

func chooseRun(r *request) error {
	return r.doneWithRun(r.contest.ChooseRun(r, r.viewer, r.id()), "This run now counts for your team.")
}

func withdrawRun(r *request) error {
	return r.doneWithRun(r.contest.WithdrawRun(r, r.viewer, r.id(), r.form.Get("reason")), "The run is withdrawn. Sending its file again brings it back.")
}

func judgeRun(r *request) error {
	return r.doneWithRun(r.contest.JudgeRun(r, r.viewer, r.id(), store.RunState(r.form.Get("state")), r.form.Get("reason")), "Done, and noted in the audit log.")
}
