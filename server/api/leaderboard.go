package api

import (
	"context"
	"encoding/json"
	"net/http"
	"reflect"

	"github.com/danielgtaylor/huma/v2"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/httpx"
	"github.com/ddiboard/ddiboard/server/leaderboard"
)

type boardInput struct {
	TaskPath
	httpx.BoardParams
	PageSize int    `query:"page_size" minimum:"1" maximum:"200" default:"50"`
	Format   string `query:"format" enum:"json,csv" doc:"csv has every page."`
}

func (a *api) leaderboard() {
	op := forAnyone("A page of a phase's leaderboard").
		answering(http.StatusOK, "The board.", reflect.TypeFor[contest.Leaderboard]()).
		giving(csvType).inRanges()
	handle(a, "GET /tasks/{task}/leaderboard", op, func(c call, in *boardInput) (*huma.StreamResponse, error) {
		query := in.Query()
		if in.Format == "csv" {
			return c.sendFile(a.Leaderboard.CSV(c, c.viewer, in.Task, query))
		}
		query.PageSize = in.PageSize
		board, err := a.Leaderboard.Board(c, c.viewer, in.Task, query)
		if err != nil {
			return nil, err
		}
		marshal := func(context.Context, leaderboard.CacheKey) ([]byte, error) {
			return json.Marshal(board.Leaderboard)
		}
		body, err := a.boards.Get(c, board.CacheKey, marshal)
		if err != nil {
			return nil, err
		}
		return c.send(jsonType, body)
	})
}
