package store

import (
	"slices"
	"time"

	"github.com/ddiboard/ddiboard/server/contest"
)

type handoverRow struct {
	ID         int64
	CampaignID int64
	WithTask   string
	Concepts   bool
	Texts      []uint64 `gorm:"serializer:json"`
	CreatedAt  time.Time
}

func (handoverRow) TableName() string { return "handovers" }

func (row handoverRow) domain() contest.Handover { return contest.Handover(row) }

// Handovers lists those of all campaigns, oldest first. The known ones are an earlier list, and are not read again.
func (r Reader) Handovers(known []contest.Handover) ([]contest.Handover, error) {
	var lastID int64
	if len(known) > 0 {
		lastID = known[len(known)-1].ID
	}
	added, err := allAs[handoverRow](r.db.Where("id > ?", lastID).Order("id"))
	return slices.Concat(known, added), err
}

// AddHandover stores a handover, for good.
func (tx *Tx) AddHandover(h contest.Handover) error {
	return tx.touchCatalog(tx.db.Create((*handoverRow)(&h)))
}
