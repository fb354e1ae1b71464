package web

import (
	"fmt"
	"html/template"
	"strconv"

	"github.com/ddiboard/ddiboard/scoring/published"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/httpx"
	"github.com/ddiboard/ddiboard/server/leaderboard"
)

// An ownPlace is where the viewer's team stands, here and in the original challenge.
type ownPlace struct {
	*contest.Entry
	leaderboard.Order
	Figure string
	F1     float64
	// To is the address of its run, and Row that of its row. Page is 0 if the row is on this one.
	To   string
	Row  template.URL
	Page int
	// WouldRank is its place among the Official entries, of which there may be none.
	WouldRank, Official int
}

func showLeaderboard(r *request) error {
	params, err := bindQuery[httpx.BoardParams](r)
	if err != nil {
		return err
	}
	query := params.Query()
	board, err := r.Leaderboard.Board(r, r.viewer, r.task(), query)
	if err != nil {
		return err
	}
	return renderBoard(r, board, query.Order)
}

func placeOf(b *leaderboard.Board, order leaderboard.Order) *ownPlace {
	m, _ := b.Own.Score.Subset(order.Subset)
	place := &ownPlace{Entry: b.Own, Order: order, F1: m.F1, To: runAddress(b, *b.Own), WouldRank: 1}
	place.Figure = figureTitle(b, order.Subset)
	place.Row = template.URL(fmt.Sprint("#run-", b.Own.RunID))
	if b.OwnPage != b.Page {
		place.Page = b.OwnPage
		place.Row = queryWith(boardQuery(b, order), "page", strconv.Itoa(b.OwnPage)) + place.Row
	}
	for _, result := range b.Published {
		if result.Kind != published.Official {
			continue
		}
		place.Official++
		// Published figures are rounded, so one that only rounds up is no better.
		if result.F1 > place.F1+0.00005 {
			place.WouldRank++
		}
	}
	return place
}

func downloadLeaderboard(r *request) error {
	params, err := bindQuery[httpx.BoardParams](r)
	if err != nil {
		return err
	}
	return r.sendFile(r.Leaderboard.CSV(r, r.viewer, r.task(), params.Query()))
}
