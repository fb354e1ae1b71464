// Package web serves the contest as pages. It decides nothing: a handler reads
// a form, calls contest, and shows what comes back. Every page works without JavaScript.
package web

import (
	"html/template"
	"net/http"

	"github.com/maypok86/otter/v2"

	"github.com/ddiboard/ddiboard/server/contest"
)

// A Site is the pages of one contest.
type Site struct {
	contest *contest.Contest
	pages   map[string]*template.Template
	assets  assets
	origins *http.CrossOriginProtection
	// These cache fragments of the leaderboards' pages.
	boardTables *otter.Cache[contest.Edition, string]
	boardTops   *otter.Cache[boardTopKey, string]
}

// New parses the templates. publicURL, which may be empty, is the origin that people use.
func New(c *contest.Contest, publicURL string) (site *Site, err error) {
	site = &Site{
		contest: c, origins: http.NewCrossOriginProtection(),
		boardTables: otter.Must(&otter.Options[contest.Edition, string]{MaximumSize: 64}),
		boardTops:   otter.Must(&otter.Options[boardTopKey, string]{MaximumSize: 256}),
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
