package runs

import (
	"time"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
)

// runRowBytes is about what a run's rows and indexes take, beside its file, scores and details.
const runRowBytes = 1024

// addressDigestLength is 25 bits. They tell a day's senders apart, but each digest fits
// a hundred IPv4 addresses or more, so not even the database's key reveals one.
const addressDigestLength = 5

// chargeStorage counts bytes that are yet to be stored against their day's bounds and their campaign's limit.
// Those of rows count only towards the day. A refusal undoes the charge with its transaction.
func (s *Service) chargeStorage(
	req *state.Request, tx *store.Tx, teamID int64, address string, bytes, rowBytes int64,
) error {
	digest := s.state.Key.DeriveSecret("storage " + req.Now.Format(time.DateOnly) + " " + address)
	c := req.CampaignByID(req.TeamByID[teamID].CampaignID)
	charge := store.StorageCharge{
		At: req.Now, TeamID: teamID, UserID: req.Viewer.UserID, CampaignID: c.ID,
		AddressDigest: digest[:addressDigestLength], Bytes: bytes + rowBytes,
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

func detailBytes(d contest.Details) int64 {
	links := len(d.PaperURL) + len(d.CodeURL)
	return int64(len(d.Name) + len(d.Description) + len(d.OutsideData) + len(d.Pretrained) + links)
}

// chargeGrowth charges what a stored run's details have grown by. Shorter ones give nothing back.
func (s *Service) chargeGrowth(
	req *state.Request, tx *store.Tx, run *contest.Run, before contest.Details, address string,
) error {
	growth := detailBytes(detailsOf(run)) - detailBytes(before)
	if growth <= 0 {
		return nil
	}
	return s.chargeStorage(req, tx, run.TeamID, address, growth, 0)
}
