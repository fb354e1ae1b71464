package contest

import (
	"bytes"
	"context"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring"
)

// A File is a download. Its data may be shared, and must not be changed.
type File struct {
	Name, ContentType string
	Data              []byte
}

type downloadKey struct {
	goldID   int64
	format   corpus.Format
	labelled bool
}

// lookAtSplit is look for a call that hands out a split.
func (c *Contest) lookAtSplit(ctx context.Context, v Viewer, slug, split string) (*scene, *task, error) {
	s, t, err := c.lookAtTask(ctx, v, slug)
	switch {
	case err != nil:
		return nil, nil, err
	case !t.ready():
		return nil, nil, Errorf(Unavailable, "%s", missingCorpus(t))
	case t.gold(split) == nil:
		return nil, nil, Errorf(NotFound, "The splits are train, dev and test.")
	}
	return s, t, s.admitToSplit(t, split)
}

// Download returns a split as a zip. Train comes with dev and always has its
// labels; the others are blind unless labels are asked for, and may be seen.
func (c *Contest) Download(ctx context.Context, v Viewer, slug, split, formatName string, labels bool) (*File, error) {
	s, t, err := c.lookAtSplit(ctx, v, slug, split)
	if err != nil {
		return nil, err
	}
	format, err := corpus.ParseFormat(t.Kind, formatName)
	if err != nil {
		return nil, AsInvalid(err)
	}
	name := fmt.Sprintf("%s-%s-%s.zip", t.Slug, split, format)
	if labels && split != corpus.Train {
		name = fmt.Sprintf("%s-%s-gold-%s.zip", t.Slug, split, format)
	}
	if labels = labels || split == corpus.Train; labels && !s.seesGold(t, split) {
		if t.GoldReleased {
			const why = "The gold of the %s split comes out when a blind phase on the same documents has been published."
			return nil, Errorf(Forbidden, why, split)
		}
		return nil, Errorf(Forbidden, "The organizers have not released the gold of the %s split.", split)
	}
	data, err := s.downloads.Get(downloadKey{t.gold(split).ID, format, labels}, func() ([]byte, error) {
		return s.pack(t, split, format, labels)
	})
	return &File{name, "application/zip", data}, err
}

func (s *scene) pack(t *task, name string, format corpus.Format, labels bool) ([]byte, error) {
	split, err := s.db.Split(t.gold(name).ID)
	if err != nil {
		return nil, err
	}
	splits := []*corpus.Split{split}
	if name == corpus.Train {
		dev, err := s.db.Split(t.gold(corpus.Dev).ID)
		if err != nil {
			return nil, err
		}
		splits = append(splits, dev)
	}
	var zip bytes.Buffer
	if labels {
		err = corpus.WriteLabelled(&zip, t.Spec, format, splits...)
	} else {
		err = corpus.WriteBlind(&zip, t.Spec, format, split.Blind(t.Kind))
	}
	return zip.Bytes(), err
}

// ExampleRun returns a valid run on a split, in the task's official format.
func (c *Contest) ExampleRun(ctx context.Context, v Viewer, slug, split string) (*File, error) {
	s, t, err := c.lookAtSplit(ctx, v, slug, split)
	if err != nil {
		return nil, err
	}
	if split == corpus.Train {
		return nil, Errorf(NotFound, "Runs are made on the dev or the test split.")
	}
	key, err := s.answerKey(t, t.gold(split))
	if err != nil {
		return nil, err
	}
	var run bytes.Buffer
	err = scoring.WriteRun(&run, t.Spec, key.blind, guess(t.Spec, key.blind))
	return &File{fmt.Sprintf("%s-%s-example-run.txt", t.Slug, split), "text/plain; charset=utf-8", run.Bytes()}, err
}

// guess answers by rules of thumb: the only two drugs of a sentence interact,
// and a long word that ends like many drugs is one.
func guess(t corpus.Task, blind *corpus.Blind) corpus.Answers {
	var answers corpus.Answers
	label := corpus.Untyped
	if len(t.Types) > 0 {
		label = corpus.Label(t.Types[0])
	}
	if t.Kind != corpus.Entities {
		for _, c := range corpus.Candidates(blind.Documents()) {
			e1, e2 := c.Mentions()
			if len(c.Sentence.Mentions) == 2 && !strings.EqualFold(e1.Text, e2.Text) {
				answers.Labels = append(answers.Labels, label)
			} else {
				answers.Labels = append(answers.Labels, corpus.None)
			}
		}
		return answers
	}
	found := false
	for _, sentence := range corpus.Sentences(blind.Documents()) {
		var mentions []corpus.Mention
		at := 0
		for word := range strings.SplitSeq(sentence.Text, " ") {
			name := strings.TrimRight(word, ".,;:")
			length := utf8.RuneCountInString(name)
			drugLike := length > 6 && (strings.HasSuffix(name, "in") || strings.HasSuffix(name, "ine") || strings.HasSuffix(name, "ol"))
			// The first word is marked too: a run with no lines would be refused.
			if drugLike || !found && length > 0 {
				mentions = append(mentions, corpus.Mention{Spans: []corpus.Span{{Start: at, End: at + length}}, Text: name, Type: string(label)})
				found = true
			}
			at += utf8.RuneCountInString(word) + 1
		}
		answers.Mentions = append(answers.Mentions, mentions)
	}
	return answers
}
