package contest

import (
	"context"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/server/store"
)

// ResumeRescoring queues a job for each correction that is not yet in force. A
// process calls it as it starts: River takes over an hour to notice that a job's process was killed.
func (c *Contest) ResumeRescoring(ctx context.Context) error {
	s, err := c.look(ctx, Operator)
	if err != nil {
		return err
	}
	for _, t := range s.tasks {
		if gold := t.correction(corpus.Test); gold != nil && err == nil {
			err = c.store.Write(ctx, func(tx *store.Tx) error {
				_, err := tx.Enqueue(store.RescoreJob{GoldID: gold.ID})
				return err
			})
		}
	}
	return err
}
