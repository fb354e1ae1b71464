package client

import (
	"context"
	"net/url"

	"github.com/ddiboard/ddiboard/server/api/wire"
	"github.com/ddiboard/ddiboard/server/contest"
)

func taskPath(task string) string { return "/tasks/" + url.PathEscape(task) }

func splitPath(task, split string) string { return taskPath(task) + "/splits/" + url.PathEscape(split) }

// Tasks lists the server's tasks.
func (c *Client) Tasks(ctx context.Context) (*wire.TaskList, error) {
	return get[wire.TaskList](ctx, c, "/tasks", nil)
}

// Overview returns a task, with the team's access and quotas.
func (c *Client) Overview(ctx context.Context, task string) (*contest.Overview, error) {
	return get[contest.Overview](ctx, c, taskPath(task), nil)
}

// Enrol asks for the team to take part. The code is empty where the organizers approve each team.
func (c *Client) Enrol(ctx context.Context, task, code string) error {
	_, err := post[none](ctx, c, taskPath(task)+"/enrolment", struct {
		Code string `json:"code"`
	}{code})
	return err
}
