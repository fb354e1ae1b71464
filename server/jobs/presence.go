package jobs

import (
	"context"
	"crypto/rand"
	"log/slog"
	"time"

	"github.com/ddiboard/ddiboard/server/store"
)

// A killed process counts as present for presenceLasts. The margin over
// presenceRenewal is for machines whose clocks differ.
const presenceLasts, presenceRenewal = time.Minute, 15 * time.Second

// A presence tells all servers that this process trains, so that their pages can say when none does.
type presence struct {
	id      string
	renewed time.Time
}

func (p *presence) renew(ctx context.Context, db *store.Store, trainer store.Trainer) error {
	if time.Since(p.renewed) < presenceRenewal {
		return nil
	}
	if p.id == "" {
		p.id = rand.Text()
	}
	now := time.Now()
	trainer.ID = p.id
	trainer.ExpiresAt = now.UTC().Truncate(time.Second).Add(presenceLasts)
	err := db.SaveTrainer(ctx, trainer)
	if err == nil {
		p.renewed = now
	}
	return err
}

// end withdraws the presence of a process that is stopping. It does not wait long for a database that is away.
func (p *presence) end(ctx context.Context, db *store.Store) {
	if p.id == "" {
		return
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
	defer cancel()
	if err := db.DeleteTrainer(ctx, p.id, time.Now().UTC()); err != nil {
		slog.Warn("could not record that this process has stopped training", "error", err)
	}
	*p = presence{}
}
