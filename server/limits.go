package server

import (
	"context"
	"net/http"
	"strings"

	"github.com/gin-gonic/gin"

	"github.com/ddiboard/ddiboard/server/api"
	"github.com/ddiboard/ddiboard/server/api/wire"
	"github.com/ddiboard/ddiboard/server/httpx"
	"github.com/ddiboard/ddiboard/server/web"
)

// limitBody bounds the memory that clients can hold with what they send. It
// also times an upload, before that can wait for anything, even for the database.
func (s *Server) limitBody(c *gin.Context) {
	limit, token := uploadOf(c)
	if token == "" || !s.Accounts.Issued(token) {
		defer httpx.LimitBody(c.Writer, c.Request)()
		c.Next()
		return
	}
	whole, done := httpx.ReceiveUpload(c.Writer, c.Request, limit)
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

// uploadOf returns the limit on a request that can store a run, and its sender's token. Any other has neither.
func uploadOf(c *gin.Context) (limit int64, token string) {
	if c.Request.Method != http.MethodPost {
		return 0, ""
	}
	switch c.FullPath() {
	case "/tasks/:task/upload":
		return web.MaxUploadForm, web.LoginToken(c)
	case wire.Prefix + "/tasks/:task/runs":
		return httpx.MaxRunForm, api.BearerToken(c)
	}
	return 0, ""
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
