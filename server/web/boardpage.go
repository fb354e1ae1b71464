package web

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"strings"

	"github.com/gin-gonic/gin"

	"github.com/ddiboard/ddiboard/server/cache"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/httpx"
	"github.com/ddiboard/ddiboard/server/leaderboard"
)

// A boardTopKey is all that the top of a board's page depends on: the menus, the tabs and the notices.
type boardTopKey struct {
	content         leaderboard.CacheKey
	viewer          contest.Viewer
	role            contest.Role
	address, notice string
}

// renderBoard sends the site's busiest page. All but the team's own notice comes from two cached fragments, since
// rendering it costs more than the rest of a visit. They go straight to the buffer: a template would copy them.
func renderBoard(r *request, board *leaderboard.Board, order leaderboard.Order) error {
	templates := r.pages["leaderboard"]
	campaign := board.Task.Campaign
	campaign.Role = campaign.Role.Anonymous()
	key := boardTopKey{
		board.CacheKey, r.viewer.Anonymous(), campaign.Role, r.http.Request.URL.RequestURI(), r.takeNotice(),
	}
	top, err := cachedFragment(r, r.boardTops, key, func(html *strings.Builder) error {
		l := &layout{
			heading: heading{Title: "Leaderboard", Task: &board.Task, Tab: "leaderboard"},
			Viewer:  key.viewer, Campaign: campaign, Notice: key.notice, request: r.http.Request,
		}
		return templates.ExecuteTemplate(html, "board-top", view[contest.PhaseView]{l, board.Phase})
	})
	if err != nil {
		return err
	}
	table, err := cachedFragment(r, r.boardTables, board.CacheKey, func(html *strings.Builder) error {
		return templates.ExecuteTemplate(html, "board", newBoardView(board, order))
	})
	if err != nil {
		return err
	}
	return r.sendPage(func(page *bytes.Buffer) error {
		page.WriteString(top)
		if board.Own != nil {
			if err := templates.ExecuteTemplate(page, "own", placeOf(board, order)); err != nil {
				return err
			}
		}
		page.WriteString(table)
		return nil
	})
}

// cachedFragment returns the HTML that is cached under key, and calls write if there is none.
func cachedFragment[K comparable](
	ctx context.Context, kept *cache.Cache[K, string], key K, write func(*strings.Builder) error,
) (string, error) {
	return kept.Get(ctx, key, func(context.Context, K) (string, error) {
		var html strings.Builder
		err := write(&html)
		return html.String(), err
	})
}

// serveOwnRowStyle answers with the style sheet that marks one team's rows, so that one table serves every team.
// It is a file because the Content-Security-Policy allows no inline style. Its look is set in results.css.
func serveOwnRowStyle(c *gin.Context) {
	const rule = `.board tr[data-team="%d"] { background: var(--own-background); box-shadow: var(--own-bar); }`
	c.Header("Cache-Control", "private, max-age=86400")
	style := fmt.Appendf(nil, rule, httpx.ID(c.Query("team")))
	httpx.Send(c.Writer, c.Request, http.StatusOK, "text/css; charset=utf-8", style)
}
