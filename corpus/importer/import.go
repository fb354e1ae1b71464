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
	"github.com/ddiboard/ddiboard/corpus/format"
)

// Import reads an organizer's own corpus, in any of the formats. Without Options.Dev it carves dev from
// train. If test is empty the corpus has no Test: see ImportTest. The caller gives the task its
// Name and Credit, and has package scoring check its RankBy.
//
// Every error is fit to show to the organizer. One that wraps ErrBlocked or
// ErrLoss comes with the audit; the others are about files that cannot be read.
func Import(train, test Source, options Options) (*corpus.Corpus, corpus.Task, *Audit, error) {
	if err := options.check(); err != nil {
		return nil, corpus.Task{}, nil, err
	}
	sources := map[string]Source{corpus.Train: train, corpus.Dev: options.Dev, corpus.Test: test}
	parts, audit, err := readParts(sources, needsWholeText(options.Kind))
	if err == nil && cutsTellMentions(parts, options.Kind) {
		parts, audit, err = readParts(sources, true)
	}
	if err != nil {
		return nil, corpus.Task{}, nil, err
	}
	nameSources(parts...)
	return importParts(parts, options, audit)
}

func readParts(sources map[string]Source, wholeBrat bool) ([]part, *Audit, error) {
	audit := newAudit()
	var parts []part
	for _, name := range []string{corpus.Train, corpus.Dev, corpus.Test} {
		if name != corpus.Train && sources[name].IsEmpty() {
			continue
		}
		drafts, err := readSource(sources[name], wholeBrat, audit.reporter(name))
		if err != nil {
			return nil, nil, fmt.Errorf("%s: %w", name, err)
		}
		parts = append(parts, part{present: &corpus.Split{Name: name}, drafts: drafts})
	}
	return parts, audit, nil
}

// A part is the drafts of one split, and the version of it whose order and ids they keep.
type part struct {
	present *corpus.Split
	drafts  []*draft
}

func (p part) isTest() bool { return p.present.Name == corpus.Test }

func importParts(parts []part, options Options, audit *Audit) (*corpus.Corpus, corpus.Task, *Audit, error) {
	c, task, err := buildCorpus(parts, options, audit)
	if err != nil {
		return nil, corpus.Task{}, nil, err
	}
	audit.checkAcrossSplits(c, task.Kind)
	if err := audit.verdict(options.AcceptLoss); err != nil {
		return nil, task, audit, err
	}
	for _, split := range c.Splits() {
		if err := checkHasGold(split, task); err != nil {
			return nil, corpus.Task{}, nil, err
		}
	}
	if c.Dev == nil {
		if len(c.Train.Documents) < 2 {
			return nil, corpus.Task{}, nil, errors.New("train needs at least two documents, so that one can be dev")
		}
		c.Train, c.Dev = corpus.CarveDev(c.Train)
		if task.Format == string(format.BIO) {
			c.Train, c.Dev = renumbered(c.Train, task), renumbered(c.Dev, task)
		}
	}
	return c, task, audit, nil
}

// buildCorpus builds a split of each part, for the task that they and the options make.
func buildCorpus(parts []part, options Options, audit *Audit) (*corpus.Corpus, corpus.Task, error) {
	var training, test []*draft
	for _, p := range parts {
		if p.isTest() {
			test = p.drafts
		} else {
			training = append(training, p.drafts...)
		}
	}
	task, err := inferTask(options, training, test, audit.reporter(corpus.Test))
	if err != nil {
		return nil, task, err
	}
	builders := make([]*builder, len(parts))
	for i, p := range parts {
		builders[i] = newBuilder(task, p.present, audit)
		// An organizer who asks for entities knows that the events are left out.
		if !task.Kind.AsksRelations() && options.Kind == "" {
			for _, d := range p.drafts {
				d.reportEvents(builders[i].report)
			}
		}
		if err := builders[i].prepare(p.drafts); err != nil {
			return nil, task, err
		}
	}
	task = inferRelations(task, options, training)

	splits := map[string]*corpus.Split{}
	for i, b := range builders {
		b.task = task
		b.directionChosen = options.Directed != nil
		splits[b.name], err = b.finish(parts[i].drafts)
		if err != nil {
			return nil, task, err
		}
		audit.adviseOptions(b.name, task)
	}
	unsettled := audit.Count(TypeAmbiguous) > 0
	if task.Kind.TypesRelations() && len(task.Types) == 0 && !unsettled {
		return nil, task, fmt.Errorf("no %s of train has a type: make the task one of detection", task.Words().Relation)
	}
	return &corpus.Corpus{Train: splits[corpus.Train], Dev: splits[corpus.Dev], Test: splits[corpus.Test]}, task, nil
}

// adviseOptions names the options that settle what a first import found.
func (a *Audit) adviseOptions(split string, task corpus.Task) {
	a.advise(TypeAmbiguous, split, `put it in "none" if it means no relation, or else list every type in "labels"`)
	a.advise(MentionAmbiguous, split, `list the types that count in "labels"`)
	a.advise(Directed, split, `set "directed" to true to keep it, or to false if it means nothing`)
	a.advise(MultiLabel, split, `set "multi_label" to true to keep them all`)
	if !task.LabelsChosen {
		a.advise(TypeUnknown, split, `it has those of train and dev, unless "labels" lists the types that count`)
	}
}

// checkHasGold catches a blind file that was given by mistake.
func checkHasGold(split *corpus.Split, task corpus.Task) error {
	stats := split.Stats()
	needsMentions := !task.Kind.RelatesConcepts() || task.GiveMentions
	var lacking string
	switch {
	case needsMentions && stats.Mentions == 0:
		lacking = "mentions"
	case (task.Kind.AsksConcepts() || task.GiveMentions) && stats.Concepts == 0:
		lacking = "concept ids"
	case task.Kind.AsksRelations() && stats.Interactions == 0:
		lacking = task.Words().Relations
	default:
		return nil
	}
	return fmt.Errorf("%s has no %s: give the files that hold the gold", split.Name, lacking)
}
