package store

import (
	"gorm.io/gorm/clause"

	"github.com/ddiboard/ddiboard/server/contest"
)

// SaveCampaign stores a campaign, and sets the id of a new one.
func (tx *Tx) SaveCampaign(campaign *contest.CampaignRecord) error {
	return tx.touchCatalog(tx.db.Save((*campaignRow)(campaign)))
}

// DeleteCampaign removes a campaign that has no tasks and no teams, with all else that it has.
// Its audit log becomes part of the server's.
func (tx *Tx) DeleteCampaign(id int64) error {
	return tx.touchCatalog(tx.db.Delete(&campaignRow{ID: id}))
}

// AddPlace lets a person into a campaign, unless they are in it.
func (tx *Tx) AddPlace(campaignID, userID int64) error {
	row := &placeRow{CampaignID: campaignID, UserID: userID}
	return tx.touchCatalog(tx.db.Clauses(clause.OnConflict{DoNothing: true}).Create(row))
}

// DeletePlace puts a person who has no team there out of a campaign.
func (tx *Tx) DeletePlace(campaignID, userID int64) error {
	return tx.touchCatalog(tx.db.Delete(&placeRow{CampaignID: campaignID, UserID: userID}))
}

// SetOrganizer gives or takes the organizer's role in a campaign.
func (tx *Tx) SetOrganizer(campaignID, userID int64, organizer bool) error {
	if err := tx.AddPlace(campaignID, userID); err != nil {
		return err
	}
	return tx.db.Model(&placeRow{CampaignID: campaignID, UserID: userID}).Update("organizer", organizer).Error
}

// places loads everyone's. It runs at each change of the catalog, so it avoids GORM's reflection.
func (r Reader) places() ([]contest.Place, error) {
	rows, err := r.db.Raw("SELECT campaign_id, user_id, organizer, coalesce(team_id, 0) FROM places").Rows()
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var places []contest.Place
	for rows.Next() {
		var place contest.Place
		if err := rows.Scan(&place.CampaignID, &place.UserID, &place.Organizer, &place.TeamID); err != nil {
			return nil, err
		}
		places = append(places, place)
	}
	return places, rows.Err()
}
