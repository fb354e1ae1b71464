package client

import (
	"bytes"
	"context"
	"net/url"
	"strconv"

	"github.com/ddiboard/ddiboard/server/contest"
)

// A BoardQuery chooses a board. Its zero value is the counted runs of the default phase.
type BoardQuery struct {
	Phase string
	// Subset ranks on one source or type, such as type:effect.
	Subset  string
	AllRuns bool
}

func (q BoardQuery) values() url.Values {
	values := url.Values{"phase": {q.Phase}, "cut": {q.Subset}}
	if q.AllRuns {
		values.Set("runs", "all")
	}
	return values
}

// Leaderboard returns all the pages of a board as one.
func (c *Client) Leaderboard(ctx context.Context, task string, q BoardQuery) (*contest.Leaderboard, error) {
	path, values := taskPath(task)+"/leaderboard", q.values()
	values.Set("page_size", "200")
	board, err := get[contest.Leaderboard](ctx, c, path, values)
	if err != nil {
		return nil, err
	}
	// The default phase may change between pages.
	values.Set("phase", board.Phase.Slug)
	for page := 2; page <= board.Pages; page++ {
		values.Set("page", strconv.Itoa(page))
		next, err := get[contest.Leaderboard](ctx, c, path, values)
		if err != nil {
			return nil, err
		}
		board.Entries = append(board.Entries, next.Entries...)
		board.Participants = append(board.Participants, next.Participants...)
	}
	board.Pages = 1
	return board, nil
}

// LeaderboardCSV returns a board as the server's CSV file.
func (c *Client) LeaderboardCSV(ctx context.Context, task string, q BoardQuery) ([]byte, error) {
	values := q.values()
	values.Set("format", "csv")
	var file bytes.Buffer
	err := c.download(ctx, &file, taskPath(task)+"/leaderboard", values, maxAnswer)
	return file.Bytes(), err
}
