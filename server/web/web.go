// Package web serves the contest as pages. It decides nothing: a handler reads
// a form, calls contest, and shows what comes back. Every page works without JavaScript.
package web

import (
	"html/template"
	"net/http"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/memo"
)

// A Site is the pages of one contest.
type Site struct {
	contest *contest.Contest
	pages   map[string]*template.Template
	assets  assets
	origins *http.CrossOriginProtection
	// boards keeps the HTML of leaderboards, which is most of the cost of serving one.
	boards *memo.Memo[contest.Edition, string]
	frames *memo.Memo[frameKey, boardFrame]
}

// New parses the templates. publicURL, which may be empty, is the origin that people use.
func New(c *contest.Contest, publicURL string) (site *Site, err error) {
	site = &Site{
		contest: c, origins: http.NewCrossOriginProtection(),
		boards: memo.New[contest.Edition, string](32), frames: memo.New[frameKey, boardFrame](64),
	}
	if publicURL != "" {
		if err := site.origins.AddTrustedOrigin(publicURL); err != nil {
			return nil, err
		}
	}
	if site.assets, err = loadAssets(); err != nil {
		return nil, err
	}
	site.pages, err = parsePages(site.assets)
	return site, err
}
