package store

import (
	"fmt"
	"time"

	"github.com/ddiboard/ddiboard/server/contest"
)

// A StorageCharge is a run's bytes, and those whom they count against.
type StorageCharge struct {
	At             time.Time
	TeamID, UserID int64
	// CampaignID is the team's. A person has a tally in each campaign.
	CampaignID int64
	// AddressDigest stands for the sender's address on that day.
	AddressDigest string
	Bytes         int64
}

type dailyStorageRow struct {
	Holder string
	Bytes  int64
}

// SQLite needs a WHERE to tell the ON of an upsert from that of a join.
const chargeStorage = `INSERT INTO daily_storage (day, holder, bytes)
	SELECT CAST(? AS TEXT), holder, CAST(? AS BIGINT) FROM (
		SELECT 'person ' || user_id || ' in ' || campaign_id AS holder FROM places WHERE team_id = ?
		UNION ALL SELECT CAST(? AS TEXT)
		UNION ALL SELECT CAST(? AS TEXT)
	) holders WHERE TRUE
	ON CONFLICT (day, holder) DO UPDATE SET bytes = daily_storage.bytes + excluded.bytes
	RETURNING holder, bytes`

// ChargeStorage adds a run to the day's tallies of its team, of each member and of its address, and returns them.
func (tx *Tx) ChargeStorage(charge StorageCharge) (contest.StoredToday, error) {
	day := charge.At.UTC().Format(time.DateOnly)
	team, address := fmt.Sprint("team ", charge.TeamID), "address "+charge.AddressDigest
	var rows []dailyStorageRow
	if err := tx.db.Raw(chargeStorage, day, charge.Bytes, charge.TeamID, team, address).Scan(&rows).Error; err != nil {
		return contest.StoredToday{}, err
	}
	tallies := map[string]int64{}
	for _, row := range rows {
		tallies[row.Holder] = row.Bytes
	}
	sender := fmt.Sprintf("person %d in %d", charge.UserID, charge.CampaignID)
	stored := contest.StoredToday{Team: tallies[team], Address: tallies[address], Sender: tallies[sender]}
	// A team's first run of a day is often enough to clear the past.
	if stored.Team > charge.Bytes {
		return stored, nil
	}
	return stored, tx.db.Exec("DELETE FROM daily_storage WHERE day < ?", day).Error
}
