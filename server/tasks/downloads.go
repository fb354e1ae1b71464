package tasks

import (
	"bytes"
	"context"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/maypok86/otter/v2"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/download"
	"github.com/ddiboard/ddiboard/corpus/format"
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
)

type downloadKey struct {
	goldID   int64
	format   format.Name
	labelled bool
}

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
	case t.Gold(split) == nil:
		return nil, nil, contest.Errorf(contest.NotFound, "The splits are train, dev and test.")
	}
	return req, t, req.RequireSplit(t, split)
}

// Download returns a split as a zip. Train comes with dev and always has its
// labels; the others are blind unless labels are asked for, and may be seen.
func (s *Service) Download(
	ctx context.Context, v contest.Viewer, slug, split, formatName string, labels bool,
) (*contest.File, error) {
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
	load := func(context.Context, downloadKey) ([]byte, error) {
		return zipSplit(req, t, split, fileFormat, labels)
	}
	key := downloadKey{t.Gold(split).ID, fileFormat, labels}
	data, err := s.downloads.Get(ctx, key, otter.LoaderFunc[downloadKey, []byte](load))
	return &contest.File{Name: name, ContentType: "application/zip", Data: data}, err
}

func zipSplit(req *state.Request, t *contest.Task, name string, fileFormat format.Name, labels bool) ([]byte, error) {
	split, err := req.DB.Split(t.Gold(name).ID)
	if err != nil {
		return nil, err
	}
	splits := []*corpus.Split{split}
	if name == corpus.Train {
		dev, err := req.DB.Split(t.Gold(corpus.Dev).ID)
		if err != nil {
			return nil, err
		}
		splits = append(splits, dev)
	}
	var zip bytes.Buffer
	if labels {
		err = download.WriteLabelled(&zip, t.Spec, fileFormat, splits...)
	} else {
		err = download.WriteBlind(&zip, t.Spec, fileFormat, split.Blind(t.Spec))
	}
	return zip.Bytes(), err
}

// ExampleRun returns a valid run on a split, in the task's official format.
func (s *Service) ExampleRun(ctx context.Context, v contest.Viewer, slug, split string) (*contest.File, error) {
	req, t, err := s.readSplit(ctx, v, slug, split)
	if err != nil {
		return nil, err
	}
	if split == corpus.Train {
		return nil, contest.Errorf(contest.NotFound, "Runs are made on the dev or the test split.")
	}
	key, err := s.scores.AnswerKey(req, t, t.Gold(split))
	if err != nil {
		return nil, err
	}
	var run bytes.Buffer
	err = scoring.WriteRun(&run, t.Spec, key.Blind, guess(t.Spec, key.Blind))
	name := fmt.Sprintf("%s-%s-example-run.txt", t.Slug, split)
	return &contest.File{Name: name, ContentType: "text/plain; charset=utf-8", Data: run.Bytes()}, err
}

// guess answers by rules of thumb: the only two drugs of a sentence interact,
// and a long word that ends like many drugs is one.
func guess(t corpus.Task, blind *corpus.Blind) corpus.Answers {
	label := corpus.Untyped
	if len(t.Types) > 0 {
		label = corpus.Label(t.Types[0])
	}
	if t.Kind.AsksRelations() {
		var labels []corpus.Label
		for _, c := range corpus.Candidates(blind.Documents()) {
			e1, e2 := c.Mentions()
			if len(c.Sentence.Mentions) == 2 && !strings.EqualFold(e1.Text, e2.Text) {
				labels = append(labels, label)
			} else {
				labels = append(labels, corpus.None)
			}
		}
		return corpus.AnswerPairs(blind.Documents(), labels)
	}
	var bySentence [][]corpus.Mention
	found := false
	for _, sentence := range corpus.Sentences(blind.Documents()) {
		var mentions []corpus.Mention
		at := 0
		for word := range strings.SplitSeq(sentence.Text, " ") {
			name := strings.TrimRight(word, ".,;:")
			length := utf8.RuneCountInString(name)
			drugLike := length > 6 &&
				(strings.HasSuffix(name, "in") || strings.HasSuffix(name, "ine") || strings.HasSuffix(name, "ol"))
			// The first word is marked too: a run with no lines would be refused.
			if drugLike || !found && length > 0 {
				spans := []corpus.Span{{Start: at, End: at + length}}
				mentions = append(mentions, corpus.Mention{Spans: spans, Text: name, Type: string(label)})
				found = true
			}
			at += utf8.RuneCountInString(word) + 1
		}
		bySentence = append(bySentence, mentions)
	}
	return corpus.AnswerSentences(blind.Documents(), bySentence)
}
