package web

import (
	"html/template"
	"maps"
	"net/url"
	"strconv"

	"github.com/ddiboard/ddiboard/server/contest"
)

// queryWith returns a query, from its question mark, without its page and with
// some parameters replaced. An empty value removes one.
func queryWith(query url.Values, namesAndValues ...string) template.URL {
	query = maps.Clone(query)
	query.Del("page")
	for i := 0; i < len(namesAndValues); i += 2 {
		query.Set(namesAndValues[i], namesAndValues[i+1])
	}
	maps.DeleteFunc(query, func(_ string, values []string) bool { return values[0] == "" })
	return template.URL("?" + query.Encode())
}

// A pager has the links between the pages of a list. A link that leads nowhere is empty.
type pager struct {
	contest.Paging
	Previous, Next template.URL
}

func pagerOf(query url.Values, paging contest.Paging) pager {
	p := pager{Paging: paging}
	if paging.Page > 1 {
		p.Previous = queryWith(query, "page", strconv.Itoa(min(paging.Page-1, paging.Pages)))
	}
	if paging.Page < paging.Pages {
		p.Next = queryWith(query, "page", strconv.Itoa(paging.Page+1))
	}
	return p
}

// A link is one of several, of which one may be the current.
type link struct {
	Text    string
	To      template.URL
	Current bool
}
