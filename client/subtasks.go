package client

import (
	"context"
	"io"
	"net/http"
	"net/url"

	"github.com/ddiboard/ddiboard/server/api/wire"
)

// This file has what organizers do with several tasks at once. Each phase is TASK/PHASE, or TASK for its default.

// PublishTogether publishes all of these phases at one moment, or none.
func (c *Client) PublishTogether(ctx context.Context, campaign string, phases []string, confirm bool) error {
	r := request{method: http.MethodPost, path: campaignPath(campaign) + "/publication", query: confirmation(confirm)}
	_, err := sendJSON[none](ctx, c, r, wire.Publication{Phases: phases})
	return err
}

// DownloadJointKit writes one paper kit for these phases or, with none, for each task's final one.
func (c *Client) DownloadJointKit(ctx context.Context, w io.Writer, campaign string, phases []string) error {
	return c.download(ctx, w, campaignPath(campaign)+"/paper-kit", url.Values{"phase": phases}, maxDownload)
}
