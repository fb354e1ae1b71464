package server

import (
	"context"
	"net/http"
	"strings"

	"github.com/gin-gonic/gin"

	"github.com/ddiboard/ddiboard/server/api"
	"github.com/ddiboard/ddiboard/server/api/wire"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/httpx"
	"github.com/ddiboard/ddiboard/server/web"
)

// holdAnswer sends the answer to a request that takes a share of memory only when that is free again.
func holdAnswer(c *gin.Context) {
	if c.Request.ContentLength == 0 && !fetchesRunFile(c) {
		return
	}
	writer, request := c.Writer, c.Request
	c.Request = request.WithContext(request.Context()) // a copy, with which its parsed form is dropped
	answer := httpx.HoldAnswer(writer, c.Request)
	defer answer.Send()
	c.Writer = heldWriter{writer, answer}
	c.Next()
	c.Writer, c.Request = writer, request
}

// A heldWriter writes an answer's body to where it is held.
type heldWriter struct {
	gin.ResponseWriter
	answer *httpx.Answer
}

func (w heldWriter) Write(p []byte) (int, error) {
	w.WriteHeaderNow()
	return w.answer.Write(p)
}

func (w heldWriter) WriteString(s string) (int, error) { return w.Write([]byte(s)) }

// Unwrap lets http.ResponseController reach the connection.
func (w heldWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }

// limitBody bounds the memory that clients can hold with what they send. It
// also times an upload, before that can wait for anything, even for the database.
// Only one that is too large for some tasks first waits to learn its own task's limit.
func (s *Server) limitBody(c *gin.Context) {
	token, fromPage := uploadOf(c)
	if token == "" || !s.Accounts.Issued(token) {
		defer httpx.LimitBody(c.Writer, c.Request)()
		c.Next()
		return
	}
	// The handler asks again as the sender, and tells of any error.
	limit, _ := s.Runs.SizeLimit(c.Request.Context(), contest.Operator, c.Param("task"), c.Request.ContentLength)
	whole, done := httpx.ReceiveUpload(c.Writer, c.Request, httpx.RunFormLimit(limit, fromPage))
	defer done()
	if whole {
		ctx, answered := s.Runs.Arrive(c.Request.Context(), c.Param("task"))
		defer answered()
		c.Request = c.Request.WithContext(ctx)
	} else if ctx := c.Request.Context(); ctx.Err() != nil {
		// A body that stalls cancels its request, whose sender should still be told why.
		c.Request = c.Request.WithContext(context.WithoutCancel(ctx))
	}
	c.Next()
}

// uploadOf returns the sender's token of a request that can store a run. Any other has none.
func uploadOf(c *gin.Context) (token string, fromPage bool) {
	if c.Request.Method != http.MethodPost {
		return "", false
	}
	switch c.FullPath() {
	case "/tasks/:task/upload":
		return web.LoginToken(c), true
	case wire.Prefix + "/tasks/:task/runs":
		return api.BearerToken(c), false
	}
	return "", false
}

func fetchesRunFile(c *gin.Context) bool { return strings.HasSuffix(c.FullPath(), "/runs/:id/file") }

// limitRunFiles bounds the memory and the disk that stored runs take while they are unpacked for a download.
func limitRunFiles(fail func(*gin.Context, error)) gin.HandlerFunc {
	return func(c *gin.Context) {
		if !fetchesRunFile(c) {
			return
		}
		done, err := httpx.AwaitRunFile(c.Request.Context())
		if err != nil {
			fail(c, err)
			c.Abort()
			return
		}
		defer done()
		c.Next()
	}
}
