package web

import (
	"html/template"
	"strings"

	"github.com/ddiboard/ddiboard/server/contest"
)

// A boardFrame is the page around a board. It is kept, since the layout costs more than all else that a visit to a board does.
type boardFrame struct {
	before, after string
}

// A frameKey is all that a boardFrame depends on.
type frameKey struct {
	edition         contest.Edition
	role            contest.Viewer
	address, notice string
}

type leaderboardPage struct {
	// Slot marks the place of the board.
	Slot template.HTML
	// Held says that the phase is blind and not yet published.
	Held bool
}

func (r *request) boardFrame(board *contest.Leaderboard) (boardFrame, error) {
	const slot = "<slot>"
	key := frameKey{board.Edition, r.viewer.Role(), r.http.Request.URL.RequestURI(), r.takeNotice()}
	return r.frames.Get(key, func() (around boardFrame, err error) {
		f := &layout{
			heading: heading{Title: "Leaderboard", Task: &board.Task, Tab: "leaderboard"},
			Viewer:  key.role, Notice: key.notice, request: r.http.Request,
		}
		var html strings.Builder
		err = r.pages["leaderboard"].Execute(&html, view[leaderboardPage]{f, leaderboardPage{slot, board.Phase.Held}})
		around.before, around.after, _ = strings.Cut(html.String(), slot)
		return around, err
	})
}
