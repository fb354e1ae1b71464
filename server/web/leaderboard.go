package web

import (
	"fmt"
	"html/template"
	"strings"

	"github.com/ddiboard/ddiboard/scoring/published"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/exchange"
)

type leaderboardPage struct {
	Board template.HTML
	// Own is nil unless the viewer's team is on the board.
	Own *ownPlace
	// Held says that the phase is blind and not yet published.
	Held bool
}

// An ownPlace is where the viewer's team stands, here and in the original challenge.
type ownPlace struct {
	*contest.Entry
	F1 float64
	// WouldRank is its place among the Official entries, of which there may be none.
	WouldRank, Official int
}

func showLeaderboard(r *request) error {
	params, err := bindQuery[exchange.BoardParams](r)
	if err != nil {
		return err
	}
	query := params.Query()
	board, err := r.contest.Leaderboard(r, r.viewer, r.task(), query)
	if err != nil {
		return err
	}
	page := leaderboardPage{Held: board.Phase.Held}
	page.Board, err = r.boards.Get(board.Edition, func() (template.HTML, error) {
		var html strings.Builder
		err := r.pages["leaderboard"].ExecuteTemplate(&html, "board", newBoardView(board, query.Order))
		return template.HTML(html.String()), err
	})
	if err != nil {
		return err
	}
	if board.Own != nil {
		page.Board = markRows(page.Board, board.Own.TeamID)
	}
	if board.Own != nil && query.Cut == "" && query.Sort == "" && !query.Reverse {
		page.Own = placeOf(board.Own, board.Published)
	}
	return render(r, "leaderboard", heading{Title: "Leaderboard", Task: &board.Task, Tab: "leaderboard"}, page)
}

// markRows highlights a team in a finished board, so that one rendering serves all the teams on it.
// What users typed is escaped by now, and cannot match.
func markRows(board template.HTML, teamID int64) template.HTML {
	return template.HTML(strings.ReplaceAll(string(board), fmt.Sprintf(`<tr data-team="%d">`, teamID), `<tr class="own">`))
}

func placeOf(own *contest.Entry, results []published.Result) *ownPlace {
	place := &ownPlace{Entry: own, F1: own.Score.Ranking().F1, WouldRank: 1}
	for _, result := range results {
		if result.Kind != published.Official {
			continue
		}
		// Published figures are rounded, so one that only rounds up is no better.
		if place.Official++; result.F1 > place.F1+0.00005 {
			place.WouldRank++
		}
	}
	return place
}

func downloadLeaderboard(r *request) error {
	params, err := bindQuery[exchange.BoardParams](r)
	if err != nil {
		return err
	}
	return r.sendFile(r.contest.LeaderboardCSV(r, r.viewer, r.task(), params.Query()))
}
