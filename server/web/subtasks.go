package web

import (
	"slices"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/tasks"
)

// A subtasksPage is where organizers publish several tasks together, and get their kit. Its tab is labelled "Results".
type subtasksPage struct {
	*tasks.Subtasks
	// Unpublished are the blind phases among them.
	Unpublished []phaseChoice
}

type phaseChoice struct {
	tasks.SubtaskPhase
	Ticked bool
}

func showSubtasks(r *request) error {
	subtasks, err := r.Tasks.Subtasks(r, r.viewer, r.campaign())
	if err != nil {
		return err
	}
	page := subtasksPage{Subtasks: subtasks}
	for _, row := range subtasks.Phases {
		if !row.Phase.AwaitsPublication {
			continue
		}
		// One that is not over is ticked too, so that nobody publishes a part by oversight.
		ticked := row.Final
		if r.problem != nil {
			ticked = slices.Contains(r.form["phase"], row.Name)
		}
		page.Unpublished = append(page.Unpublished, phaseChoice{row, ticked})
	}
	return render(r, "subtasks", heading{Title: "Results", Section: "results"}, page)
}

func publishTogether(r *request) error {
	err := r.Tasks.PublishTogether(r, r.viewer, r.campaign(), contest.ParsePhaseNames(r.form["phase"]))
	return r.done(err, r.inCampaign("/organize/results"), "The results are published.")
}

func downloadJointKit(r *request) error {
	names := contest.ParsePhaseNames(r.http.QueryArray("phase"))
	return r.sendStream(r.Leaderboard.JointKit(r, r.viewer, r.campaign(), names))
}
