package server

import (
	"fmt"
	"log/slog"
	"net/http"
	"runtime/debug"
	"strings"
	"time"

	"github.com/gin-gonic/gin"

	"github.com/ddiboard/ddiboard/server/api"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/httpx"
	"github.com/ddiboard/ddiboard/server/web"
)

func (s *Server) routes() (*gin.Engine, error) {
	gin.SetMode(gin.ReleaseMode)
	engine := gin.New()
	identify, err := s.identifier(engine)
	if err != nil {
		return nil, err
	}
	site, err := web.New(s.Services, s.config.PublicURL)
	if err != nil {
		return nil, err
	}
	fail := func(c *gin.Context, err error) {
		if strings.HasPrefix(c.Request.URL.Path, "/api/") {
			api.Fail(c, err)
		} else {
			site.Fail(c, err)
		}
	}
	engine.Use(identify, logRequest, s.metrics.observe, holdAnswer, s.limitBody)
	engine.Use(recovery(fail), setSecurityHeaders, limitRunFiles(fail))
	engine.GET("/healthz", func(c *gin.Context) { c.String(http.StatusOK, "ok\n") })
	engine.GET("/readyz", s.readiness)
	document := api.Mount(engine, s.Services)
	site.Mount(engine)
	engine.NoRoute(func(c *gin.Context) {
		if !api.RefuseMethod(c, document) {
			fail(c, contest.Errorf(contest.NotFound, "There is nothing at this address."))
		}
	})
	return engine, nil
}

// Routes lists every method and path that the server answers.
func (s *Server) Routes() gin.RoutesInfo { return s.engine.Routes() }

func (s *Server) readiness(c *gin.Context) {
	switch {
	case !s.ready.Load():
		c.String(http.StatusServiceUnavailable, "importing the corpora\n")
	case s.State.Ping(c.Request.Context()) != nil:
		c.String(http.StatusServiceUnavailable, "the database is not answering\n")
	default:
		c.String(http.StatusOK, "ready\n")
	}
}

// logRequest logs the route, not the path, which for some links is a secret.
func logRequest(c *gin.Context) {
	start := time.Now()
	c.Next()
	level := slog.LevelInfo
	if c.Request.Method == http.MethodGet && (c.Writer.Status() < http.StatusBadRequest || c.FullPath() == "/readyz") {
		level = slog.LevelDebug
	}
	client := httpx.ClientOf(c.Request.Context())
	slog.LogAttrs(c.Request.Context(), level, "request",
		slog.String("request", client.RequestID),
		slog.String("method", c.Request.Method),
		slog.String("route", c.FullPath()),
		slog.Int("status", c.Writer.Status()),
		slog.Duration("took", time.Since(start)),
		slog.String("client", client.Address),
	)
}

// recovery is not Gin's, which logs the request's headers, cookies and all.
func recovery(fail func(*gin.Context, error)) gin.HandlerFunc {
	return func(c *gin.Context) {
		defer func() {
			if cause := recover(); cause != nil {
				fail(c, fmt.Errorf("panic: %v\n%s", cause, debug.Stack()))
				c.Abort()
			}
		}()
		c.Next()
	}
}

func setSecurityHeaders(c *gin.Context) {
	header := c.Writer.Header()
	header.Set("Content-Security-Policy", "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; "+
		"form-action 'self'; frame-ancestors 'none'; base-uri 'none'")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Referrer-Policy", "same-origin")
	// What a viewer may see changes with time, so no cache may answer without asking.
	header.Set("Cache-Control", "private, no-cache")
}
