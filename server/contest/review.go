package contest

import "time"

// A Review is what organizers may want to look at in a task's runs before they give marks.
type Review struct {
	LateRuns        []LateResult `json:"late_runs" doc:"One for each team that has a late run in a phase."`
	SamePredictions []Match      `json:"same_predictions" doc:"Sets of different teams' runs that predict the same."`
	Uncompared      int          `json:"uncompared,omitempty" doc:"Older runs that have yet to be compared."`
}

// A LateResult sets a team's late result in a phase beside the one that it had in time.
type LateResult struct {
	OnTime *RunBrief `json:"on_time,omitempty" doc:"The run that counts. If it is absent, the late one does."`
	Late   RunBrief  `json:"late" doc:"The run that the phase's rule picks among the team's late ones."`
}

// A RunBrief names a team's run for organizers.
type RunBrief struct {
	ID        int64     `json:"id"`
	Team      string    `json:"team"`
	Phase     string    `json:"phase"`
	Name      string    `json:"name"`
	State     RunState  `json:"state"`
	CreatedAt time.Time `json:"created_at"`
	Late      Lateness  `json:"late_seconds,omitempty"`
	F1        float64   `json:"f1" doc:"The figure that ranks, on the documents that its phase ranks on."`
}

// Brief describes a team's run, with a score that teams may not yet see.
func (c *Catalog) Brief(run *ScoredRun) RunBrief {
	brief := RunBrief{
		ID: run.ID, Team: c.TeamName(run.TeamID), Name: run.Name, State: run.State, CreatedAt: run.CreatedAt.UTC(),
	}
	// The runs may be newer than the catalog.
	if p := c.TaskByID(run.TaskID).PhaseByID(run.PhaseID); p != nil {
		brief.Phase, brief.Late, brief.F1 = p.Slug, c.Lateness(p, &run.Run), run.On(p.FinalPortion()).F1
	}
	return brief
}
