package web

import (
	"errors"
	"fmt"
	"math"

	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/httpx"
	"github.com/ddiboard/ddiboard/server/leaderboard"
	"github.com/ddiboard/ddiboard/server/runs"
)

type runPage struct {
	*contest.RunView
	// Typed is what the form that describes the run holds.
	Typed contest.Details
	// ShownDetails and ShownState are what its forms would replace.
	ShownDetails, ShownState contest.Snapshot
	// The rest is empty while the score is hidden.
	Labels []string
	Heat   []heatRow
	Slices []scoring.Slicing
	Rivals []leaderboard.Rival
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
	// Undefined marks where none meets none, in a task that has no true negatives.
	Undefined bool
}

// runHeading puts a page about a run under its task, unless the task is switched off.
func (r *request) runHeading(title string, run *contest.RunView) heading {
	h := heading{Title: title, Tab: "leaderboard"}
	if run.Baseline {
		h.Tab = "baselines"
	} else if run.Can.Edit {
		h.Tab = "runs"
	}
	if task, err := r.Tasks.Get(r, r.viewer, run.Task); err == nil {
		h.Task = &task
	}
	return h
}

func showRun(r *request) error {
	params, err := bindQuery[httpx.RunParams](r)
	if err != nil {
		return err
	}
	run, err := r.Runs.Get(r, r.viewer, r.id(), params.Query())
	if err != nil {
		return err
	}
	page := runPage{
		RunView: run, Typed: run.Details,
		ShownDetails: runs.DetailsSnapshot(run.ID, run.Details),
		ShownState:   runs.StateSnapshot(run.ID, run.State, run.Reason),
	}
	h := r.runHeading(run.Name, run)
	if r.form.Has("description") {
		page.Typed = httpx.Details(r.form)
	}
	if run.Score != nil {
		breakdown, err := r.Runs.Breakdown(r, r.viewer, run.ID, params.Query())
		if err == nil {
			page.Labels = breakdown.Confusion.Labels
			page.Heat = heatOf(breakdown.Confusion, h.Task)
			page.Slices = breakdown.Slices
		} else if !errors.Is(err, contest.ErrScoreKept) {
			return err
		}
	}
	if page.Heat != nil && h.Task != nil {
		if page.Rivals, err = r.Leaderboard.Rivals(r, r.viewer, run); err != nil {
			return err
		}
	}
	return render(r, "run", h, page)
}

func heatOf(confusion scoring.Confusion, task *contest.TaskView) []heatRow {
	rows := make([]heatRow, len(confusion.Labels))
	for gold, counts := range confusion.Counts {
		total := 0
		for _, n := range counts {
			total += n
		}
		rows[gold].Label = confusion.Labels[gold]
		for predicted, n := range counts {
			level := int(math.Ceil(5 * float64(n) / float64(max(total, 1))))
			rows[gold].Cells = append(rows[gold].Cells, heatCell{n, level, gold == predicted, false})
		}
	}
	if task != nil && task.Kind.AsksRelations() && !scoring.HasNegatives(task.Spec) {
		none := len(rows) - 1
		rows[none].Cells[none] = heatCell{Undefined: true}
	}
	return rows
}

func downloadRun(r *request) error { return r.sendFile(r.Runs.File(r, r.viewer, r.id())) }

func (r *request) doneWithRun(err error, notice string) error {
	return r.done(err, fmt.Sprint("/runs/", r.id()), notice)
}

func editRun(r *request) error {
	err := r.Runs.Edit(r, r.viewer, r.id(), httpx.Details(r.form).AsChange(), httpx.ClientOf(r).Address)
	return r.doneWithRun(err, "Saved.")
}

func chooseRun(r *request) error {
	return r.doneWithRun(r.Runs.Choose(r, r.viewer, r.id()), "This run now counts for your team.")
}

func withdrawRun(r *request) error {
	err := r.Runs.Withdraw(r, r.viewer, r.id(), r.form.Get("reason"))
	return r.doneWithRun(err, "The run is withdrawn. Sending its file again brings it back.")
}

type judgementForm struct {
	State  contest.RunState
	Reason string
}

func judgeRun(r *request) error {
	form := httpx.BindForm[judgementForm](r.form)
	err := r.Runs.Judge(r, r.viewer, r.id(), form.State, form.Reason)
	return r.doneWithRun(err, "Done, and noted in the audit log.")
}
