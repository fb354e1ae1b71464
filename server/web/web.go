// Package web serves the contest as pages. It decides nothing: a handler reads
// a form, calls a service, and shows what comes back. Every page works without JavaScript.
package web

import (
	"html/template"
	"net/http"
	"sync"

	"github.com/ddiboard/ddiboard/server/app"
	"github.com/ddiboard/ddiboard/server/cache"
	"github.com/ddiboard/ddiboard/server/leaderboard"
)

// A Site is the pages of one contest.
type Site struct {
	*app.Services
	pages   map[string]*template.Template
	assets  assets
	origins *http.CrossOriginProtection
	// slowForms has a *slowForm by its ticket.
	slowForms sync.Map
	// These cache fragments of the leaderboards' pages.
	boardTables *cache.Cache[leaderboard.CacheKey, string]
	boardTops   *cache.Cache[boardTopKey, string]
}

// New parses the templates. publicURL, which may be empty, is the origin that people use.
func New(services *app.Services, publicURL string) (site *Site, err error) {
	site = &Site{
		Services: services, origins: http.NewCrossOriginProtection(),
		boardTables: cache.New[leaderboard.CacheKey, string](192),
		boardTops:   cache.New[boardTopKey, string](256),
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
