package tasks

import (
	"context"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/importer"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
)

type watcherKey struct{}

// Watched returns a context under which an import or a correction tells how far it has come.
func Watched(ctx context.Context, watch func(importer.Progress)) context.Context {
	return context.WithValue(ctx, watcherKey{}, watch)
}

// watcherOf also stops the work once its context has ended.
func watcherOf(ctx context.Context) importer.Watcher {
	watch, _ := ctx.Value(watcherKey{}).(func(importer.Progress))
	return func(progress importer.Progress) error {
		if watch != nil {
			watch(progress)
		}
		return ctx.Err()
	}
}

// readGold returns a stored gold's documents, which lie in a temporary file.
func readGold(req *state.Request, gold *contest.Gold) (corpus.View, error) {
	watch, step := watcherOf(req.Ctx), "Reading the stored "+gold.Split+" split"
	split, err := req.DB.Spool(gold, func(read int) error { return watch.Tell(step, read, gold.Stats.Documents) })
	if err != nil {
		return nil, err
	}
	return split, nil
}

// The documents wait on disk, so the memory of such work goes to its tables of ids and texts.

// importCost is the memory that importing these uploads takes.
func importCost(sources ...importer.Source) int64 {
	var largest, all int64
	for _, source := range sources {
		size := source.UploadSize()
		largest, all = max(largest, size), all+size
	}
	return largest/2 + all/8
}

// comparisonCost is the memory that it takes to compare a gold, which may be nil, with a split like it.
func comparisonCost(gold *contest.Gold) int64 {
	if gold == nil {
		return 0
	}
	size := gold.Stats
	return int64(110*(size.Pairs+size.Interactions) + 80*(size.Mentions+size.Sentences) + 300*size.Documents)
}
