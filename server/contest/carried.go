package contest

import (
	"context"
	"slices"
	"time"
)

// CarriedRuns are those that a person's earlier teams sent to a phase while the person was in them.
// They count against that person's uploads, so that changing teams gives nobody more, and against nobody else's.
type CarriedRuns struct {
	Task  string `json:"task"`
	Phase string `json:"phase"`
	Runs  int    `json:"runs"`
}

// CarriedRuns lists what counts against the viewer in their team or, if they have none, in the next.
func (c *Contest) CarriedRuns(ctx context.Context, v Viewer) ([]CarriedRuns, error) {
	s, err := c.look(ctx, v)
	if err != nil {
		return nil, err
	}
	return s.carriedInto(v.TeamID)
}

// carriedInto leaves out the phases that are over for the team.
func (s *scene) carriedInto(teamID int64) ([]CarriedRuns, error) {
	var list []CarriedRuns
	for _, t := range s.tasks {
		if !s.seesTask(t) {
			continue
		}
		for _, p := range t.phases {
			closes, _ := s.closingTime(p, teamID)
			if !p.limited() || p.PublishedAt != nil || closes != nil && s.now.After(*closes) {
				continue
			}
			runs, err := s.carriedRuns(p, teamID)
			if err != nil {
				return nil, err
			}
			if p.RunsTotal == 0 {
				runs = slices.DeleteFunc(runs, func(at time.Time) bool { return at.Before(dayOf(s.now)) })
			}
			if len(runs) > 0 {
				list = append(list, CarriedRuns{t.Slug, p.Slug, len(runs)})
			}
		}
	}
	return list, nil
}

// carriedRuns returns the arrival times of the runs that the viewer brings to a team. A preview brings none.
func (s *scene) carriedRuns(p *phase, teamID int64) ([]time.Time, error) {
	if !s.viewer.LoggedIn() || s.viewer.Previewing != "" {
		return nil, nil
	}
	return s.db.CarriedRuns(p.ID, s.viewer.UserID, teamID)
}
