package server

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/ddiboard/ddiboard/internal/memory"
	"github.com/ddiboard/ddiboard/server/httpx"
)

// drainTime is how long requests under way get to finish at shutdown.
const drainTime = 25 * time.Second

// serveHTTP answers until ctx ends, and then lets the requests under way finish.
func serveHTTP(ctx context.Context, listener net.Listener, handler http.Handler) error {
	memory.KeepHeadroom()
	server := &http.Server{
		Handler:           handler,
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       15 * time.Second, // httpx.LimitBody gives more to a body that keeps coming
		WriteTimeout:      httpx.AnswerTime, // for a request with a body, httpx.Answer starts it anew
		IdleTimeout:       time.Minute,
		MaxHeaderBytes:    64 << 10,
		ErrorLog:          slog.NewLogLogger(slog.Default().Handler(), slog.LevelWarn),
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	drain, cancel := context.WithTimeout(context.WithoutCancel(ctx), drainTime)
	defer cancel()
	if err := server.Shutdown(drain); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	slog.Warn("some requests did not finish in time, and were cut off")
	return server.Close()
}
