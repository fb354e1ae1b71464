// Package importer makes a corpus of an organizer's files, and a correction of
// a split that exists. It recognises the files, settles their labels, gives
// the pairs an order and ids that tell nothing of the gold, and audits the
// result. It also reads a task's download back. The syntax of files is for
// package format, and it knows nothing of HTTP, SQL or scores.
package importer

import (
	"errors"
	"fmt"

	"github.com/ddiboard/ddiboard/corpus"
)

// Options are the organizer's choices.
type Options struct {
	// Kind, if empty, is the most that the annotations allow.
	Kind corpus.Kind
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
func Import(train, test Source, options Options) (*corpus.Corpus, corpus.Task, *Audit, error) {
	audit := newAudit()
	task, training, testing, err := buildCorpus(train, test, options, audit)
	if err != nil {
		return nil, corpus.Task{}, nil, err
	}
	checkRepeats(training, testing, audit.reporter(corpus.Test))
	audit.checkGivenAway(training, testing, task.Kind)
	if err := audit.verdict(options.AcceptLoss); err != nil {
		return nil, task, audit, err
	}
	for _, split := range []*corpus.Split{training, testing} {
		if err := checkHasGold(split, task.Kind); err != nil {
			return nil, corpus.Task{}, nil, err
		}
	}
	if len(training.Documents) < 2 {
		return nil, corpus.Task{}, nil, errors.New("train needs at least two documents, so that one can be dev")
	}
	c := &corpus.Corpus{Test: testing}
	c.Train, c.Dev = corpus.CarveDev(training)
	return c, task, audit, nil
}

// buildCorpus reads both sources, and builds their splits for the task that they and the options make.
func buildCorpus(train, test Source, options Options, audit *Audit) (
	task corpus.Task, training, testing *corpus.Split, err error,
) {
	if options.Kind != "" {
		if err := options.Kind.Check(); err != nil {
			return task, nil, nil, err
		}
	}
	trainDrafts, err := readSource(train, audit.reporter(corpus.Train))
	if err != nil {
		return task, nil, nil, fmt.Errorf("train: %w", err)
	}
	testDrafts, err := readSource(test, audit.reporter(corpus.Test))
	if err != nil {
		return task, nil, nil, fmt.Errorf("test: %w", err)
	}
	nameSources(trainDrafts, testDrafts)
	task, err = inferTask(options, trainDrafts, testDrafts, audit.reporter(corpus.Test))
	if err != nil {
		return task, nil, nil, err
	}
	training, err = buildFirst(task, corpus.Train, trainDrafts, options, audit)
	if err != nil {
		return task, nil, nil, err
	}
	testing, err = buildFirst(task, corpus.Test, testDrafts, options, audit)
	if err != nil {
		return task, nil, nil, err
	}
	if task.Kind.TypesRelations() && len(task.Types) == 0 && audit.Count(TypeAmbiguous) == 0 {
		return task, nil, nil, errors.New("no interaction in the corpus has a type: make the task one of detection")
	}
	return task, training, testing, nil
}

// buildFirst builds the first version of a split.
func buildFirst(task corpus.Task, name string, drafts []*draft, options Options, audit *Audit) (*corpus.Split, error) {
	// An organizer who asks for entities knows that the events are left out.
	if !task.Kind.AsksRelations() && options.Kind == "" {
		for _, d := range drafts {
			d.reportEvents(audit.reporter(name))
		}
	}
	split, err := newBuilder(task, &corpus.Split{Name: name}, audit).build(drafts)
	if err != nil {
		return nil, err
	}
	audit.advise(TypeAmbiguous, name, `put it in "none" if it means no relation, or else list every type in "labels"`)
	audit.advise(MentionAmbiguous, name, `list the types that count in "labels"`)
	return split, nil
}

// checkHasGold catches a blind file that was given by mistake.
func checkHasGold(split *corpus.Split, kind corpus.Kind) error {
	stats := split.Stats()
	if stats.Mentions == 0 {
		return fmt.Errorf("%s has no mentions: give the files that hold the gold", split.Name)
	}
	if kind.AsksRelations() && stats.Interactions == 0 {
		return fmt.Errorf("%s has no interactions: give the files that hold the gold", split.Name)
	}
	return nil
}
