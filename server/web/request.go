package web

import (
	"context"
	"net/http"
	"net/url"

	"github.com/gin-gonic/gin"

	"github.com/ddiboard/ddiboard/corpus/importer"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/httpx"
)

// A request is one visit to a page. It is also that visit's context.
type request struct {
	context.Context
	*Site
	http   *gin.Context
	viewer contest.Viewer
	// form and files are what was posted.
	form  url.Values
	files map[string][]importer.File
	// notice is for this request's own page to say.
	notice string
	// problem is why the form was refused, and status is the answer's.
	problem *contest.Error
	status  int
}

// A handler answers a request, or returns contest's error as it is.
type handler func(*request) error

func (s *Site) newRequest(c *gin.Context) *request {
	return &request{Context: c.Request.Context(), Site: s, http: c, status: http.StatusOK}
}

func (s *Site) serve(handle handler) gin.HandlerFunc {
	return func(c *gin.Context) {
		r := s.newRequest(c)
		err := r.identify()
		r.forbidStoring()
		if err == nil && s.origins.Check(c.Request) != nil {
			err = contest.Errorf(contest.Forbidden, "This form was sent from another site, so nothing was done.")
		}
		if err == nil {
			err = handle(r)
		}
		if err != nil {
			r.fail(err)
		}
	}
}

// Fail answers a request that reached no page, or whose page panicked.
func (s *Site) Fail(c *gin.Context, err error) {
	r := s.newRequest(c)
	_ = r.identify() // an error page can do without its viewer
	r.forbidStoring()
	r.fail(err)
}

// forbidStoring stops a browser from storing what is one person's: Back shows a stored
// page without asking, even after its reader has logged out. Visitors' pages are public.
func (r *request) forbidStoring() {
	if r.viewer.LoggedIn() || r.http.Request.Method == http.MethodPost {
		r.http.Header("Cache-Control", "no-store")
	}
}

func (r *request) fail(err error) {
	status, explained := httpx.Explain(r, err)
	if explained.Code == contest.Unauthenticated {
		r.http.Redirect(http.StatusSeeOther, "/login?next="+url.QueryEscape(r.http.Request.URL.RequestURI()))
		return
	}
	r.problem, r.status = nil, status
	page := errorPage{Message: explained.Message, Missing: status == http.StatusNotFound}
	if explained.Cause != nil {
		page.RequestID = httpx.ClientOf(r).RequestID
	}
	if render(r, "error", heading{Title: statusInWords(status)}, page) != nil {
		r.http.String(status, "%s\n", explained.Message)
	}
}

type errorPage struct {
	Message, RequestID string
	Missing            bool
}

func (r *request) sendFile(file *contest.File, err error) error {
	if err == nil {
		httpx.SendFile(r.http.Writer, r.http.Request, file)
	}
	return err
}

func (r *request) sendStream(stream *contest.Stream, err error) error {
	if err != nil {
		return err
	}
	return httpx.SendStream(r.http.Writer, r.http.Request, stream)
}
