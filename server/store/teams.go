package store

import (
	"slices"
	"time"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/validate"
)

// Teams lists all teams by name. It sorts them itself, since the two databases would differ.
func (r Reader) Teams() ([]contest.Team, error) {
	teams, err := allAs[teamRow](r.db)
	if err != nil {
		return nil, err
	}
	grants, err := allAs[grantRow](r.db.Where("closes IS NOT NULL"))
	if err != nil {
		return nil, err
	}
	extraTime := map[int64]map[int64]time.Time{}
	for _, grant := range grants {
		if extraTime[grant.TeamID] == nil {
			extraTime[grant.TeamID] = map[int64]time.Time{}
		}
		extraTime[grant.TeamID][grant.PhaseID] = *grant.Closes
	}
	for i := range teams {
		teams[i].ExtraTime = extraTime[teams[i].ID]
	}
	slices.SortFunc(teams, func(a, b contest.Team) int { return validate.CompareNames(a.Name, b.Name) })
	return teams, nil
}

// SaveTeam stores a team, and sets the id of a new one.
func (tx *Tx) SaveTeam(team *contest.Team) error {
	return tx.touchCatalog(tx.db.Save((*teamRow)(team)))
}

// TakesPart reports whether a team has a run, an enrolment or a grant.
func (r Reader) TakesPart(teamID int64) (bool, error) {
	for _, table := range []string{"runs", "enrolments", "grants"} {
		rows, err := count(r.db.Table(table).Where("team_id = ?", teamID))
		if err != nil || rows > 0 {
			return rows > 0, err
		}
	}
	return false, nil
}

// CountRunsByPhase counts a team's runs, by the id of their phase.
func (r Reader) CountRunsByPhase(teamID int64) (map[int64]int, error) {
	var phaseIDs []int64
	err := r.db.Model(&runRow{}).Where("team_id = ?", teamID).Pluck("phase_id", &phaseIDs).Error
	counts := map[int64]int{}
	for _, id := range phaseIDs {
		counts[id]++
	}
	return counts, err
}

// DeleteTeam removes a team with its runs and all else that refers to it. Its members are left with no team.
func (tx *Tx) DeleteTeam(id int64) error {
	if err := tx.db.Model(&placeRow{}).Where("team_id = ?", id).Update("team_id", nil).Error; err != nil {
		return err
	}
	if err := tx.db.Delete(&runRow{}, "team_id = ?", id).Error; err != nil {
		return err
	}
	return tx.touchCatalog(tx.db.Delete(&teamRow{ID: id}))
}
