package tasks

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/download"
	"github.com/ddiboard/ddiboard/corpus/format"
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
)

// maxKeptDownloads bounds the disk that downloads take while nobody fetches them.
const maxKeptDownloads = 1 << 30

// What making a download takes, in bytes. A zip's directory and its names are in memory until its end.
const (
	costPerFile = 400
	// costPerItem is for a sentence, a mention or a pair of the document at hand.
	costPerItem = 500
)

// readSplit begins a call that hands out a split, and refuses a viewer who may not have it.
func (s *Service) readSplit(
	ctx context.Context, v contest.Viewer, slug, split string,
) (*state.Request, *contest.Task, error) {
	req, t, err := s.state.ReadTask(ctx, v, slug)
	switch {
	case err != nil:
		return nil, nil, err
	case !t.Ready():
		return nil, nil, contest.Errorf(contest.Unavailable, "%s", contest.MissingCorpus(t))
	case split == corpus.Test && t.AwaitsTest():
		return nil, nil, contest.Errorf(contest.NotFound, "%s", contest.MissingCorpus(t))
	case t.Gold(split) == nil:
		return nil, nil, contest.Errorf(contest.NotFound, "The splits are train, dev and test.")
	}
	return req, t, req.RequireSplit(t, split)
}

// Download returns a split as a zip, by default in the task's own format.
// Train comes with dev and always has its labels; the others are blind unless labels are asked for, and may be seen.
func (s *Service) Download(
	ctx context.Context, v contest.Viewer, slug, split, formatName string, labels bool,
) (*contest.Download, error) {
	req, t, err := s.readSplit(ctx, v, slug, split)
	if err != nil {
		return nil, err
	}
	fileFormat, err := format.ParseName(t.Spec, formatName)
	if err != nil {
		return nil, contest.AsInvalid(err)
	}
	name := fmt.Sprintf("%s-%s-%s.zip", t.Slug, split, fileFormat)
	if labels && split != corpus.Train {
		name = fmt.Sprintf("%s-%s-gold-%s.zip", t.Slug, split, fileFormat)
	}
	labels = labels || split == corpus.Train
	if labels && !req.SeesGold(t, split) {
		if t.GoldReleased {
			const why = "The gold of the %s split comes out when a blind phase on the same documents " +
				"has been published."
			return nil, contest.Errorf(contest.Forbidden, why, split)
		}
		const problem = "The organizers have not released the gold of the %s split."
		return nil, contest.Errorf(contest.Forbidden, problem, split)
	}
	golds := []*contest.Gold{t.Gold(split)}
	if split == corpus.Train {
		golds = append(golds, t.Gold(corpus.Dev))
	}
	write := func(req *state.Request, w io.Writer) error { return s.zipSplits(req, w, t, golds, fileFormat, labels) }
	return s.openDownload(req, t, golds, contest.Download{Name: name, ContentType: "application/zip"}, write)
}

// ExampleRun returns a valid run on a split, in the task's official format.
func (s *Service) ExampleRun(ctx context.Context, v contest.Viewer, slug, split string) (*contest.Download, error) {
	req, t, err := s.readSplit(ctx, v, slug, split)
	if err != nil {
		return nil, err
	}
	if split == corpus.Train {
		return nil, contest.Errorf(contest.NotFound, "Runs are made on the dev or the test split.")
	}
	golds := []*contest.Gold{t.Gold(split)}
	write := func(req *state.Request, w io.Writer) error {
		release, err := s.state.Reserve(req.Ctx, writingCost(golds, 0))
		if err != nil {
			return err
		}
		defer release()
		return scoring.WriteExampleRun(w, t.Spec, blindPiecesOf(req, t, golds[0]))
	}
	file := contest.Download{
		Name:        fmt.Sprintf("%s-%s-example-run%s", t.Slug, split, scoring.RunExtension(t.Spec)),
		ContentType: "text/plain; charset=utf-8",
	}
	return s.openDownload(req, t, golds, file, write)
}

// openDownload gives a file its content, which write makes of the task's spec and these golds if it is not kept.
// The caller has asked the policy. The file's name says its format, and whether it has labels.
func (s *Service) openDownload(
	req *state.Request, t *contest.Task, golds []*contest.Gold, file contest.Download,
	write func(*state.Request, io.Writer) error,
) (*contest.Download, error) {
	// The key has all that the bytes depend on, so no file can be stale.
	key := fmt.Sprintf("%s %#v", file.Name, t.Spec)
	for _, gold := range golds {
		key += fmt.Sprint(" ", gold.ID)
	}
	kept, err := s.downloads.Open(req.Ctx, key, func(w io.Writer) error {
		return write(s.detach(req), w)
	})
	if err != nil {
		return nil, err
	}
	file.Content, file.Size, file.Checksum = kept, kept.Size(), kept.Checksum
	return &file, nil
}

// detach is the request for work that other calls wait for: it goes on if this one's client leaves.
func (s *Service) detach(req *state.Request) *state.Request {
	detached := *req
	detached.Ctx = state.Patient(context.WithoutCancel(req.Ctx))
	detached.DB = s.state.Store.Read(detached.Ctx)
	return &detached
}

func (s *Service) zipSplits(
	req *state.Request, w io.Writer, t *contest.Task, golds []*contest.Gold, fileFormat format.Name, labels bool,
) error {
	filesPerDocument := 0
	if writer := fileFormat.Writer(); writer.FilePerDocument {
		filesPerDocument = len(writer.Parts)
	}
	release, err := s.state.Reserve(req.Ctx, writingCost(golds, filesPerDocument))
	if err != nil {
		return err
	}
	defer release()
	splits := make([]download.Split, len(golds))
	for i, gold := range golds {
		if labels {
			splits[i] = download.Labelled(t.Spec, gold.Split, piecesOf(req, gold))
		} else {
			splits[i] = download.Blind(gold.Split, blindPiecesOf(req, t, gold))
		}
	}
	err = download.Write(w, t.Spec, fileFormat, splits...)
	if _, unwritable := errors.AsType[*format.UnwritableError](err); unwritable {
		return contest.AsInvalid(err)
	}
	return err
}

// writingCost is about the most memory that a download takes while it is made.
func writingCost(golds []*contest.Gold, filesPerDocument int) int64 {
	cost := 2 << 20
	for _, gold := range golds {
		n := gold.Stats
		items := n.Sentences + n.Mentions + n.Pairs
		// The largest document is taken to be a hundred times the mean.
		cost += costPerItem * min(items, 100*(items/max(n.Documents, 1)))
		cost += costPerFile * filesPerDocument * n.Documents
	}
	return int64(cost)
}

// piecesOf yields each document of a gold as a split of its own.
func piecesOf(req *state.Request, gold *contest.Gold) iter.Seq2[*corpus.Split, error] {
	return func(yield func(*corpus.Split, error) bool) {
		for stored, err := range req.DB.Documents(gold.ID) {
			piece := &corpus.Split{Name: gold.Split}
			piece.Add(stored.Document, stored.Relations)
			if !yield(piece, err) {
				return
			}
		}
	}
}

func blindPiecesOf(req *state.Request, t *contest.Task, gold *contest.Gold) iter.Seq2[*corpus.Blind, error] {
	return func(yield func(*corpus.Blind, error) bool) {
		for piece, err := range piecesOf(req, gold) {
			if !yield(piece.Blind(t.Spec), err) {
				return
			}
		}
	}
}
