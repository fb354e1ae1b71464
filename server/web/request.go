package web

import (
	"context"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/gin-gonic/gin"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/exchange"
)

// A request is one visit to a page. It is also that visit's context.
type request struct {
	context.Context
	*Site
	http   *gin.Context
	viewer contest.Viewer
	// form and files are what was posted.
	form  url.Values
	files map[string][]corpus.File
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
	r.fail(err)
}

func (r *request) fail(err error) {
	status, explained := exchange.Explain(r, err)
	if explained.Code == contest.Unauthenticated {
		login := "/login"
		if r.http.Request.Method == http.MethodGet {
			login += "?next=" + url.QueryEscape(r.http.Request.URL.RequestURI())
		}
		r.http.Redirect(http.StatusSeeOther, login)
		return
	}
	r.problem, r.status = nil, status
	page := errorPage{Message: explained.Message}
	if explained.Cause != nil {
		page.RequestID = exchange.ClientOf(r).RequestID
	}
	if render(r, "error", heading{Title: statusInWords(status)}, page) != nil {
		r.http.String(status, "%s\n", explained.Message)
	}
}

type errorPage struct {
	Message, RequestID string
}

// next is the page that the visitor was on their way to, if that is on this site.
func (r *request) next(otherwise string) string {
	next := r.http.Query("next")
	if to, err := url.Parse(next); err != nil || to.Host != "" || !strings.HasPrefix(next, "/") || strings.HasPrefix(next, "//") || strings.Contains(next, `\`) {
		return otherwise
	}
	return next
}

func (r *request) task() string { return r.http.Param("task") }

// id is the number in the path.
func (r *request) id() int64 { return number(r.http.Param("id")) }

func (r *request) page() int { return int(number(r.http.Query("page"))) }

// number is 0, which names nothing, for text that is no number.
func number(text string) int64 {
	n, _ := strconv.ParseInt(text, 10, 64)
	return n
}

// bindQuery fills a struct of query parameters.
func bindQuery[T any](r *request) (params T, err error) {
	if err := r.http.ShouldBindQuery(&params); err != nil {
		return params, contest.Errorf(contest.Invalid, "This address has a parameter that cannot be read: %v.", err)
	}
	return params, nil
}

func (r *request) sendFile(file *contest.File, err error) error {
	if err == nil {
		exchange.SendFile(r.http.Writer, r.http.Request, file)
	}
	return err
}

func (r *request) sendStream(stream *contest.Stream, err error) error {
	if err == nil {
		exchange.SendStream(r.http.Writer, r.http.Request, stream)
	}
	return err
}
