package server

import (
	"context"
	"log/slog"
	"time"

	"github.com/ddiboard/ddiboard/corpus/builtin"
	"github.com/ddiboard/ddiboard/server/store"
)

// The pause between tries at the corpora doubles from the first to the longest.
const (
	firstImportPause   = time.Second
	longestImportPause = time.Hour
)

// importCorpora imports what is at hand, and only then tries the network, so that a slow one delays nothing else.
func (s *Server) importCorpora(ctx context.Context, imported chan<- struct{}) {
	local := s.config.Archives
	local.Download = false
	err := s.Tasks.ImportBuiltins(ctx, local)
	s.ready.Store(true)
	close(imported)
	if err != nil && s.config.Archives.Download {
		err = s.Tasks.ImportBuiltins(ctx, s.config.Archives)
	}
	logged := false
	for pause := firstImportPause; err != nil && ctx.Err() == nil; pause = min(2*pause, longestImportPause) {
		// What is busy, away or full may come back.
		asked, passing := builtin.RetryAfter(err)
		retrying := passing || store.Unavailable(err) || store.Full(err)
		if !logged || !retrying {
			slog.Warn("some tasks are waiting for their corpus", "cause", err, "retrying", retrying)
			logged = true
		}
		if !retrying {
			return
		}
		select {
		case <-ctx.Done():
		case <-time.After(max(pause, asked)):
			err = s.Tasks.ImportBuiltins(ctx, s.config.Archives)
		}
	}
}
