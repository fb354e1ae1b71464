// Package server wires the store, the services, the pages, the API and the jobs
// together, and starts and stops them.
package server

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/gin-gonic/gin"
	"golang.org/x/sync/errgroup"

	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/corpus/builtin"
	"github.com/ddiboard/ddiboard/server/app"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/jobs"
	"github.com/ddiboard/ddiboard/server/mail"
	"github.com/ddiboard/ddiboard/server/signon"
	"github.com/ddiboard/ddiboard/server/store"
)

// Config is all the settings of a server.
type Config struct {
	Database store.Location
	Archives builtin.Archives
	// PublicURL is the address that people use, where a proxy stands in front.
	PublicURL string
	// PublishedAddr is where a container's host publishes the port. Only the greeting uses it.
	PublishedAddr string
	// Mail, if it names a mail server, needs PublicURL.
	Mail mail.Config
	// SignOn, if it names a provider, needs PublicURL.
	SignOn signon.Config
	// TrustedProxies are the addresses and networks whose forwarded headers are believed.
	TrustedProxies []string
	// DailyStorage bounds the runs that a team and an address may store.
	DailyStorage contest.DailyStorage
	// Metrics, if set, is where Prometheus metrics are served.
	Metrics net.Listener
	// Now is the clock. Nil means the real one.
	Now func() time.Time
	// Jobs says what this server trains.
	Jobs jobs.Config
	// Registry lists the baselines. Nil means the built-in ones.
	Registry []model.Baseline
}

// A Server is the services behind HTTP.
type Server struct {
	*app.Services

	config  Config
	store   *store.Store
	engine  *gin.Engine
	metrics *metrics
	ready   atomic.Bool
}

// New opens the database, migrates it and adds the built-in tasks.
func New(ctx context.Context, config Config) (*Server, error) {
	sender, err := mail.NewSender(config.Mail, config.PublicURL)
	if err != nil {
		return nil, err
	}
	provider, err := signon.New(config.SignOn, config.PublicURL)
	if err != nil {
		return nil, err
	}
	db, err := store.Open(ctx, config.Database)
	if err != nil {
		return nil, err
	}
	s := &Server{config: config, store: db, metrics: newMetrics()}
	options := app.Options{Archives: config.Archives, Now: config.Now, Registry: config.Registry}
	options.DailyStorage = config.DailyStorage
	options.Sender = sender
	options.Provider = provider
	s.Services, err = app.New(ctx, db, options)
	if err == nil {
		err = s.Tasks.AddBuiltins(ctx)
	}
	if err == nil {
		err = s.Tasks.MendGiveaways(ctx)
	}
	if err == nil {
		s.engine, err = s.routes()
	}
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return s, nil
}

// Close closes the database.
func (s *Server) Close() error {
	s.Services.Close()
	return s.store.Close()
}

// ServeHTTP answers HEAD as GET. The body is dropped by net/http, which still holds the first request.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Method == http.MethodHead {
		r = r.WithContext(r.Context())
		r.Method = http.MethodGet
	}
	s.engine.ServeHTTP(w, r)
}

// Serve answers requests and works on jobs until ctx ends, and then lets the
// requests under way finish. It tells out where it is and what to do next.
func (s *Server) Serve(ctx context.Context, listener net.Listener, out io.Writer) error {
	switchMailOff, err := s.Mail.SwitchOn(ctx)
	if err != nil {
		return err
	}
	defer switchMailOff()
	if err := s.greet(ctx, listener.Addr(), out); err != nil {
		return err
	}
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return serveHTTP(ctx, listener, s) })
	if s.config.Metrics != nil {
		group.Go(func() error { return serveHTTP(ctx, s.config.Metrics, s.metrics.handler()) })
	}
	group.Go(func() error {
		s.Accounts.CheckSignOn(ctx)
		return nil
	})
	imported := make(chan struct{})
	group.Go(func() error {
		s.importCorpora(ctx, imported)
		return nil
	})
	group.Go(func() error {
		// With all the tasks at hand, the cheapest baseline comes first on each of them.
		<-imported
		return jobs.Run(ctx, s.store, s.Services, s.config.Jobs)
	})
	return group.Wait()
}
