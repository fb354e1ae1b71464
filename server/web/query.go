package web

import (
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/gin-gonic/gin/binding"

	"github.com/ddiboard/ddiboard/server/contest"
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

// id is the number in the path.
func (r *request) id() int64 { return number(r.http.Param("id")) }

// page is that of a list. One that is no number is the first.
func (r *request) page() int { return int(number(r.http.Query("page"))) }

// number is 0, which names nothing, for text that is no number.
func number(text string) int64 {
	n, _ := strconv.ParseInt(text, 10, 64)
	return n
}

// bindQuery fills a struct of query parameters, one at a time, so that an error can name the one at fault.
func bindQuery[T any](r *request) (params T, err error) {
	query := r.http.Request.URL.Query()
	query.Set("page", strconv.Itoa(r.page()))
	for _, name := range slices.Sorted(maps.Keys(query)) {
		if binding.MapFormWithTag(&params, url.Values{name: query[name]}, "form") != nil {
			return params, contest.Errorf(contest.Invalid,
				"In this address, %s cannot be %.60q. Correct it, or leave it out.", name, query.Get(name))
		}
	}
	return params, nil
}
