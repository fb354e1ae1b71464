package runs

import (
	"time"

	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
)

// runRowBytes is about what a run's rows and indexes take, beside its file, scores and description.
const runRowBytes = 1024

// addressDigestLength is 25 bits. They tell a day's senders apart, but each digest fits
// a hundred IPv4 addresses or more, so not even the database's key reveals one.
const addressDigestLength = 5

// chargeStorage counts a new run against its day's bounds and its campaign's limit.
// A refusal undoes the charge with its transaction.
func (s *Service) chargeStorage(req *state.Request, tx *store.Tx, teamID int64, address string, bytes int64) error {
	digest := s.state.Key.DeriveSecret("storage " + req.Now.Format(time.DateOnly) + " " + address)
	c := req.CampaignByID(req.TeamByID[teamID].CampaignID)
	charge := store.StorageCharge{
		At: req.Now, TeamID: teamID, UserID: req.Viewer.UserID, CampaignID: c.ID,
		AddressDigest: digest[:addressDigestLength], Bytes: bytes + runRowBytes,
	}
	stored, err := tx.ChargeStorage(charge)
	if err != nil {
		return err
	}
	if err := req.RequireRoom(s.dailyStorage, stored, charge.Bytes, req.Now); err != nil {
		return err
	}
	return state.ChargeRun(tx, c, bytes)
}
