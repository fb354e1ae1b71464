package corpus

import (
	"cmp"
	"errors"
	"fmt"
)

// The limits on an imported corpus, beside those on its files.
const (
	// MaxPairs is the number of candidate pairs in train or in test.
	MaxPairs = 1_000_000
	// MaxSentenceLength is in characters.
	MaxSentenceLength = 10_000
	// MaxTypes is the number of interaction types, or of mention types.
	MaxTypes = 100
)

// ImportOptions are the organizer's choices.
type ImportOptions struct {
	// Kind, if empty, is the most that the annotations allow.
	Kind Kind
	// None lists further labels that mean no relation.
	None []string
	// Labels, if not empty, lists the types that count: those of relations, or
	// in an entities task those of mentions. Other annotations are left out.
	Labels []string
	// AcceptLoss lets the import go on past findings of severity Loss.
	AcceptLoss bool
}

// Import reads an organizer's own corpus, in any of the formats, and carves dev
// from train. The caller gives the task its Name and Credit.
//
// Every error is fit to show to the organizer. One that wraps ErrBlocked or
// ErrLoss comes with the audit; the others are about files that cannot be read.
func Import(train, test Source, options ImportOptions) (*Corpus, Task, *Audit, error) {
	if options.Kind != "" && !options.Kind.known() {
		return nil, Task{}, nil, fmt.Errorf("no kind of task is called %q: choose from detection, classification, entities", options.Kind)
	}
	audit := &Audit{Findings: []Finding{}}
	trainDrafts, err := readSource(train, audit.reporter(Train))
	if err != nil {
		return nil, Task{}, nil, fmt.Errorf("train: %w", err)
	}
	testDrafts, err := readSource(test, audit.reporter(Test))
	if err != nil {
		return nil, Task{}, nil, fmt.Errorf("test: %w", err)
	}
	nameSources(trainDrafts, testDrafts)
	task, err := inferTask(options, trainDrafts, testDrafts, audit.reporter(Test))
	if err != nil {
		return nil, Task{}, nil, err
	}
	training, err := buildFirst(task, Train, trainDrafts, options, audit)
	if err != nil {
		return nil, Task{}, nil, err
	}
	testing, err := buildFirst(task, Test, testDrafts, options, audit)
	if err != nil {
		return nil, Task{}, nil, err
	}
	if task.Kind == Classification && len(task.Types) == 0 && audit.Count(TypeAmbiguous) == 0 {
		return nil, Task{}, nil, errors.New("no interaction in the corpus has a type: make the task one of detection")
	}
	checkOverlap(training, testing, audit.reporter(Test))
	audit.checkGivenAway(training, testing, task.Kind)
	if err := audit.verdict(options.AcceptLoss); err != nil {
		return nil, task, audit, err
	}
	if err := cmp.Or(training.checkHasGold(task.Kind), testing.checkHasGold(task.Kind)); err != nil {
		return nil, Task{}, nil, err
	}
	if len(training.Documents) < 2 {
		return nil, Task{}, nil, errors.New("train needs at least two documents, so that one can be dev")
	}
	c := &Corpus{Test: testing}
	c.Train, c.Dev = carveDev(training)
	return c, task, audit, nil
}

// buildFirst builds the first version of a split.
func buildFirst(task Task, name string, drafts []*draft, options ImportOptions, audit *Audit) (*Split, error) {
	// An organizer who asks for entities knows that the events are left out.
	if task.Kind == Entities && options.Kind == "" {
		for _, d := range drafts {
			d.reportEvents(audit.reporter(name))
		}
	}
	split, err := newBuilder(task, &Split{Name: name}, audit).build(drafts)
	if err != nil {
		return nil, err
	}
	audit.advise(TypeAmbiguous, name, `put it in "none" if it means no relation, or else list every type in "labels"`)
	audit.advise(MentionAmbiguous, name, `list the types that count in "labels"`)
	return split, nil
}

// checkHasGold catches a blind file that was given by mistake.
func (s *Split) checkHasGold(kind Kind) error {
	switch stats := s.Stats(); {
	case stats.Mentions == 0:
		return fmt.Errorf("%s has no mentions: give the files that hold the gold", s.Name)
	case kind != Entities && stats.Interactions == 0:
		return fmt.Errorf("%s has no interactions: give the files that hold the gold", s.Name)
	}
	return nil
}
