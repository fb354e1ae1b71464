package web

import (
	"bytes"
	"cmp"
	"fmt"
	"html/template"
	"io/fs"
	"net/http"
	"net/url"
	"path"
	"strings"
	"sync"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/httpx"
	"github.com/ddiboard/ddiboard/server/signon"
	"github.com/ddiboard/ddiboard/templates"
)

// parsePages gives each page its own copy of the layout and the parts.
func parsePages(assets assets) (map[string]*template.Template, error) {
	base, err := template.New("layout.html").Funcs(functions).Funcs(template.FuncMap{"asset": assets.url}).
		ParseFS(templates.FS, "layout.html", "parts/*.html")
	if err != nil {
		return nil, err
	}
	files, err := fs.Glob(templates.FS, "pages/*.html")
	if err != nil {
		return nil, err
	}
	pages := map[string]*template.Template{}
	for _, file := range files {
		page, err := template.Must(base.Clone()).ParseFS(templates.FS, file)
		if err != nil {
			return nil, err
		}
		pages[strings.TrimSuffix(path.Base(file), ".html")] = page
	}
	return pages, nil
}

// A heading says where on the site a page is.
type heading struct {
	Title string
	// Task, if set, puts the task's title and tabs above the page.
	Task *contest.TaskView
	// Tab is the tab that the page is under, and Section its place among an organizer's pages.
	Tab, Section string
}

// A layout is the data of layout.html, which every page can use too.
type layout struct {
	heading
	Viewer contest.Viewer
	// Campaign is the task's, or else the one in the path. It has the viewer's role.
	Campaign contest.CampaignView
	Notice   string
	Problem  *contest.Error
	// Unconfirmed is the form whose consequences Problem lists, if it lists any.
	Unconfirmed *keptForm
	// Origin is the site's scheme and host, for links that leave the browser.
	Origin string
	SignOn signon.Offer

	request *http.Request
	form    url.Values
}

type view[T any] struct {
	*layout
	Page T
}

// buffers keeps busy pages from making garbage of their size.
var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func render[T any](r *request, name string, h heading, page T) error {
	if r.problem != nil && r.needsLogin(r.problem) {
		return r.problem // no page of its own would keep the form for a visitor
	}
	l := &layout{
		heading: h, Viewer: r.viewer, Campaign: r.campaignOf(h),
		Notice: cmp.Or(r.notice, r.takeNotice()), Problem: r.problem,
		Origin: httpx.ClientOf(r).Origin, SignOn: r.Accounts.SignOn(), request: r.http.Request,
	}
	if r.problem != nil {
		l.form = r.form
	}
	if r.problem != nil && r.problem.Confirmation != "" {
		l.Unconfirmed = r.keepForm()
	}
	return r.sendPage(func(html *bytes.Buffer) error { return r.pages[name].Execute(html, view[T]{l, page}) })
}

// campaignOf gives the campaign that a page is in. An error page can do without it, and then looks like the home one's.
func (r *request) campaignOf(h heading) contest.CampaignView {
	if h.Task != nil {
		return h.Task.Campaign
	}
	if r.task() != "" {
		if task, err := r.Tasks.Get(r, r.viewer, r.task()); err == nil {
			return task.Campaign
		}
	}
	campaign, err := r.Campaigns.Get(r, r.viewer, r.campaign())
	if err != nil && r.campaign() != "" {
		campaign, _ = r.Campaigns.Get(r, r.viewer, "")
	}
	return campaign
}

// sendPage writes to a buffer first, so that nobody gets half a page.
func (r *request) sendPage(write func(*bytes.Buffer) error) error {
	html := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(html)
	html.Reset()
	if err := write(html); err != nil {
		return fmt.Errorf("page %s: %w", r.http.FullPath(), err)
	}
	httpx.Send(r.http.Writer, r.http.Request, r.status, "text/html; charset=utf-8", html.Bytes())
	return nil
}

// ServerName is there even on the page that says that the database does not answer.
func (l *layout) ServerName() string { return cmp.Or(l.Campaign.ServerName, contest.DefaultServerName) }

// Typed is what a field of a refused form held, or else its stored value.
func (l *layout) Typed(field, stored string) string {
	if l.form.Has(field) {
		return l.form.Get(field)
	}
	return stored
}

// Refused reports whether the page comes back from the form whose address ends like this.
func (l *layout) Refused(action string) bool {
	return l.Problem != nil && strings.HasSuffix(l.request.URL.Path, action)
}

// Query is a parameter of the page's address.
func (l *layout) Query(name string) string { return l.request.URL.Query().Get(name) }

// With is the page's query with some parameters replaced, and back at the first page.
func (l *layout) With(namesAndValues ...string) template.URL {
	return queryWith(l.request.URL.Query(), namesAndValues...)
}

// Next is a query that leads back to where the visitor was going, or else to this page.
func (l *layout) Next() template.URL {
	next := l.Query("next")
	worthReturningTo := l.Task != nil || l.Campaign.Path() != "" || l.isUnder("/join/") || l.MayBePrivate()
	if next == "" && l.request.Method == http.MethodGet && worthReturningTo {
		next = l.request.URL.RequestURI()
	}
	if next == "" {
		return ""
	}
	return queryWith(url.Values{}, "next", next)
}

// MayBePrivate reports whether the address is of a kind that can be missing for a visitor, and there after a login.
func (l *layout) MayBePrivate() bool {
	return l.isUnder("/campaigns/") || l.isUnder("/tasks/") || l.isUnder("/runs/")
}

func (l *layout) isUnder(prefix string) bool { return strings.HasPrefix(l.request.URL.Path, prefix) }

// Pager leads to the other pages of a list.
func (l *layout) Pager(paging contest.Paging) pager { return pagerOf(l.request.URL.Query(), paging) }
