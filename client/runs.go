package client

import (
	"bytes"
	"context"
	"encoding/json"
	"mime/multipart"
	"net/http"
	"net/url"
	"strconv"

	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/api/wire"
	"github.com/ddiboard/ddiboard/server/contest"
)

// Check says what the server understands of a run file. It spends no quota.
func (c *Client) Check(ctx context.Context, task string, u contest.Upload) (*scoring.Run, error) {
	return upload[scoring.Run](ctx, c, taskPath(task)+"/checks", u)
}

// Submit uploads a run. It is safe to call again after ErrNoAnswer: the same bytes are the same run.
func (c *Client) Submit(ctx context.Context, task string, u contest.Upload) (*contest.Receipt, error) {
	return upload[contest.Receipt](ctx, c, taskPath(task)+"/runs", u)
}

func upload[Out any](ctx context.Context, c *Client, path string, u contest.Upload) (*Out, error) {
	// The file goes between the start of the form and its end, without being copied.
	var rest bytes.Buffer
	form := multipart.NewWriter(&rest)
	if _, err := form.CreateFormFile("file", u.FileName); err != nil {
		return nil, err
	}
	start := bytes.Clone(rest.Bytes())
	rest.Reset()
	fields := []struct{ name, value string }{
		{"phase", u.Phase},
		{"name", u.Name},
		{"description", u.Description},
		{"outside_data", u.OutsideData},
		{"pretrained", u.Pretrained},
		{"paper_url", u.PaperURL},
		{"code_url", u.CodeURL},
		{"layout", u.Layout},
		{"confirm", strconv.FormatBool(u.Confirmed)},
	}
	for _, field := range fields {
		if err := form.WriteField(field.name, field.value); err != nil {
			return nil, err
		}
	}
	if err := form.Close(); err != nil {
		return nil, err
	}
	post := request{method: http.MethodPost, path: path, contentType: form.FormDataContentType()}
	post.body = [][]byte{start, u.File, rest.Bytes()}
	return call[Out](ctx, c, post)
}

// Runs returns all the team's runs in a task, latest first.
func (c *Client) Runs(ctx context.Context, task string) ([]contest.RunView, error) {
	runs := []contest.RunView{}
	for page := 1; ; page++ {
		list, err := get[wire.RunList](ctx, c, taskPath(task)+"/runs", url.Values{"page": {strconv.Itoa(page)}})
		if err != nil {
			return nil, err
		}
		runs = append(runs, list.Runs...)
		if page >= list.Pages {
			return runs, nil
		}
	}
}

func runPath(id int64) string { return "/runs/" + strconv.FormatInt(id, 10) }

// Run returns a run.
func (c *Client) Run(ctx context.Context, id int64) (*contest.RunView, error) {
	return get[contest.RunView](ctx, c, runPath(id), nil)
}

// ChooseRun makes a run the one that counts, in a phase where teams choose.
func (c *Client) ChooseRun(ctx context.Context, id int64) error {
	_, err := post[none](ctx, c, runPath(id)+"/choice", none{})
	return err
}

// WithdrawRun takes a run off the board.
func (c *Client) WithdrawRun(ctx context.Context, id int64, reason string) error {
	_, err := post[none](ctx, c, runPath(id)+"/withdrawal", struct {
		Reason string `json:"reason"`
	}{reason})
	return err
}

// EditRun changes what a team says about its run.
func (c *Client) EditRun(ctx context.Context, id int64, change contest.DetailsChange) error {
	body, err := json.Marshal(change)
	if err != nil {
		return err
	}
	patch := request{method: http.MethodPatch, path: runPath(id), contentType: "application/json", body: [][]byte{body}}
	_, err = call[none](ctx, c, patch)
	return err
}

// Review returns a task's late results, and different teams' runs with the same predictions. It is for organizers.
func (c *Client) Review(ctx context.Context, task string) (*contest.Review, error) {
	return get[contest.Review](ctx, c, taskPath(task)+"/review", nil)
}
