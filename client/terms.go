package client

import (
	"context"

	"github.com/ddiboard/ddiboard/server/api/wire"
	"github.com/ddiboard/ddiboard/server/contest"
)

// AcceptTerms accepts the terms as they read in task, for the token's owner. It fails if they have changed since.
func (c *Client) AcceptTerms(ctx context.Context, task *contest.Overview) error {
	_, err := post[none](ctx, c, taskPath(task.Slug)+"/terms", wire.Acceptance{TermsDigest: task.TermsDigest})
	return err
}
