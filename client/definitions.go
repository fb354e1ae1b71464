package client

import (
	"context"
	"io"
	"net/http"
	"net/url"
	"strconv"

	"github.com/ddiboard/ddiboard/server/api/wire"
)

// ApplyTask creates a task in a campaign, or changes it to match its file. The files of its
// corpus have their splits as their fields. Without any, the task keeps the corpus that it has.
func (c *Client) ApplyTask(
	ctx context.Context, campaign string, taskFile []byte, corpus []FormFile, options wire.ApplyOptions, confirm bool,
) (*wire.AppliedTask, error) {
	query := confirmation(confirm)
	query.Set("dry_run", strconv.FormatBool(options.DryRun))
	query.Set("accept_loss", strconv.FormatBool(options.AcceptLoss))
	query.Set("reimport", strconv.FormatBool(options.Reimport))
	query.Set("keep_corpus", strconv.FormatBool(options.KeepCorpus))
	query.Set("refuse_loss", strconv.FormatBool(options.RefuseLoss))
	definition := FormFile{Field: "task", Name: "task.yaml", Write: func(w io.Writer) error {
		_, err := w.Write(taskFile)
		return err
	}}
	r := request{method: http.MethodPost, path: campaignPath(campaign) + "/tasks", query: query}
	return sendForm[wire.AppliedTask](ctx, c, r, append([]FormFile{definition}, corpus...))
}

// ApplyCampaign creates a campaign, or changes it to match its file. Only with
// confirm does it confirm that the campaign is opened, or that people are put out.
func (c *Client) ApplyCampaign(
	ctx context.Context, slug string, file []byte, confirm bool,
) (*wire.AppliedCampaign, error) {
	query := confirmation(true)
	query.Set("refuse_loss", strconv.FormatBool(!confirm))
	return call[wire.AppliedCampaign](ctx, c, request{
		method: http.MethodPut, path: campaignPath(slug), query: query,
		contentType: "application/yaml", body: [][]byte{file},
	})
}

// DownloadDefinition writes the file of a task or a campaign.
func (c *Client) DownloadDefinition(ctx context.Context, w io.Writer, of Scope) error {
	return c.download(ctx, w, of.path()+"/definition", nil, maxAnswer)
}

func confirmation(confirm bool) url.Values {
	return url.Values{"confirm": {strconv.FormatBool(confirm)}}
}
