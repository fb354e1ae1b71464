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

// limitRunFiles bounds the memory that clients can hold with the run files that they fetch.
func limitRunFiles(c *gin.Context) {
	if !strings.HasSuffix(c.FullPath(), "/runs/:id/file") {
		return
	}
	done, err := httpx.AwaitRunFile(c.Request.Context())
	if err != nil {
		c.AbortWithStatus(http.StatusServiceUnavailable) // the client has gone
		return
	}
	defer done()
	c.Next()
}
