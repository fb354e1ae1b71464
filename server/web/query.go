package web

import (
	"net/url"
	"strconv"
	"strings"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/httpx"
)

// next is the page that the visitor was on their way to, if that is on this site.
func (r *request) next(otherwise string) string {
	if next := r.http.Query("next"); isLocal(next) {
		return next
	}
	return otherwise
}

// isLocal reports whether an address is a path that no browser takes for another site.
func isLocal(address string) bool {
	to, err := url.Parse(address)
	return err == nil && to.Host == "" &&
		strings.HasPrefix(address, "/") && !strings.HasPrefix(address, "//") && !strings.Contains(address, `\`)
}

func (r *request) task() string { return r.http.Param("task") }

// campaign is the slug in the path. The home campaign's pages have none.
func (r *request) campaign() string { return r.http.Param("campaign") }

// inCampaign is the address of another page of the campaign in the path.
func (r *request) inCampaign(page string) string {
	return contest.CampaignView{Slug: r.campaign()}.Path() + page
}

// id is the number in the path.
func (r *request) id() int64 { return httpx.ID(r.http.Param("id")) }

// page is that of a list. One that is no number is the first.
func (r *request) page() int {
	page, _ := strconv.Atoi(r.http.Query("page"))
	return page
}

// bindQuery fills a struct of query parameters. A page that is no number is not an error.
func bindQuery[T any](r *request) (T, error) {
	query := r.http.Request.URL.Query()
	if query.Has("page") {
		query.Set("page", strconv.Itoa(r.page()))
	}
	return httpx.BindQuery[T](query)
}
