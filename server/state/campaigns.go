package state

import (
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/store"
)

// RequireStorage refuses a transaction which has stored something, if the campaign is past its limit with that.
func RequireStorage(tx *store.Tx, c *contest.Campaign, what string) error {
	if _, limited := c.Limit(contest.StorageLimit); !limited {
		return nil
	}
	total, err := tx.MeasureCampaign(c.ID)
	if err != nil {
		return err
	}
	return c.RequireRoomFor(what, total)
}

// ChargeRun is RequireStorage for a run that is yet to be stored. It goes by a tally, since uploads are many.
func ChargeRun(tx *store.Tx, c *contest.Campaign, size int64) error {
	if _, limited := c.Limit(contest.StorageLimit); !limited {
		return nil
	}
	const what = "This run"
	total, err := tx.AddStoredBytes(c.ID, size)
	if err != nil || c.RequireRoomFor(what, total) == nil {
		return err
	}
	// The tally does not know what has been deleted.
	if _, err := tx.MeasureCampaign(c.ID); err != nil {
		return err
	}
	if total, err = tx.AddStoredBytes(c.ID, size); err != nil {
		return err
	}
	return c.RequireRoomFor(what, total)
}

// OverlapsOfCampaigns is the policy's CampaignOverlaps, from the stored fingerprints.
func (req *Request) OverlapsOfCampaigns() ([]contest.CampaignOverlap, error) {
	fingerprints := fingerprintLoader{db: req.DB}
	return req.CampaignOverlaps(fingerprints.load)
}
