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

// Import is ImportViews for a caller that wants the whole corpus in memory.
func Import(train, test Source, options Options) (*corpus.Corpus, corpus.Task, *Audit, error) {
	views, task, audit, err := ImportViews(train, test, options)
	return views.Load(), task, audit, err
}

// ImportViews reads an organizer's own corpus, in any of the formats, into temporary files. Without Options.Dev
// it carves dev from train. If test is empty the corpus has no Test: see ImportTest. The caller gives the task its
// Name and Credit, and has package scoring check its RankBy.
//
// Every error is fit to show to the organizer. One that wraps ErrBlocked or
// ErrLoss comes with the audit; the others are about files that cannot be read.
func ImportViews(train, test Source, options Options) (corpus.Views, corpus.Task, *Audit, error) {
	if err := options.check(); err != nil {
		return corpus.Views{}, corpus.Task{}, nil, err
	}
	sources := map[string]Source{corpus.Train: train, corpus.Dev: options.Dev, corpus.Test: test}
	parts, audit, err := readParts(sources, needsWholeText(options.Kind))
	if err == nil && cutsTellMentions(parts, options.Kind) {
		parts, audit, err = readParts(sources, true)
	}
	if err != nil {
		return corpus.Views{}, corpus.Task{}, nil, err
	}
	nameSources(parts...)
	return importParts(parts, options, audit)
}

func readParts(sources map[string]Source, wholeBrat bool) ([]*part, *Audit, error) {
	audit := newAudit()
	var parts []*part
	for _, name := range []string{corpus.Train, corpus.Dev, corpus.Test} {
		if name != corpus.Train && sources[name].IsEmpty() {
			continue
		}
		p, err := readSource(sources[name], &corpus.Split{Name: name}, wholeBrat, audit)
		if err != nil {
			return nil, nil, fmt.Errorf("%s: %w", name, err)
		}
		parts = append(parts, p)
	}
	return parts, audit, nil
}

// importParts takes train first.
func importParts(parts []*part, options Options, audit *Audit) (corpus.Views, corpus.Task, *Audit, error) {
	c, task, err := buildCorpus(parts, options, audit)
	if err != nil {
		return corpus.Views{}, corpus.Task{}, nil, err
	}
	if err := audit.checkAcrossSplits(c, task.Kind, parts[0].watch); err != nil {
		return corpus.Views{}, corpus.Task{}, nil, err
	}
	if err := audit.verdict(options.AcceptLoss); err != nil {
		return corpus.Views{}, task, audit, err
	}
	if err := audit.checkHasGold(task); err != nil {
		return corpus.Views{}, corpus.Task{}, nil, err
	}
	if c.Dev != nil {
		return c, task, audit, nil
	}
	if c.Train.Len() < 2 {
		const tooFew = "train needs at least two documents, so that one can be dev"
		return corpus.Views{}, corpus.Task{}, nil, errors.New(tooFew)
	}
	drawn := corpus.DrawDev(c.Train)
	c.Train, c.Dev = drawn.Train, drawn.Dev
	if task.Format == string(format.BIO) {
		c.Train, c.Dev = renumbered(c.Train, task), renumbered(c.Dev, task)
	}
	return c, task, audit, nil
}

// buildCorpus builds a split of each part, for the task that they and the options make.
func buildCorpus(parts []*part, options Options, audit *Audit) (corpus.Views, corpus.Task, error) {
	task, err := inferTask(options, parts, audit.reporter(corpus.Test))
	if err != nil {
		return corpus.Views{}, task, err
	}
	var builders []*builder
	var training relationFacts
	for _, p := range parts {
		b := newBuilder(task, p, audit)
		// An organizer who asks for entities knows that the events are left out.
		b.reportsEvents = !task.Kind.AsksRelations() && options.Kind == ""
		if err := b.prepare(); err != nil {
			return corpus.Views{}, task, err
		}
		if !p.isTest() {
			training.add(b.stated)
		}
		builders = append(builders, b)
	}
	task = inferRelations(task, options, training)

	splits := map[string]corpus.View{}
	for _, b := range builders {
		b.task = task
		b.directionChosen = options.Directed != nil
		if splits[b.name], err = b.finish(); err != nil {
			return corpus.Views{}, task, err
		}
		audit.adviseOptions(b.name, task)
	}
	unsettled := audit.Count(TypeAmbiguous) > 0
	if task.Kind.TypesRelations() && len(task.Types) == 0 && !unsettled {
		const untyped = "no %s of train has a type: make the task one of detection"
		return corpus.Views{}, task, fmt.Errorf(untyped, task.Words().Relation)
	}
	return corpus.Views{Train: splits[corpus.Train], Dev: splits[corpus.Dev], Test: splits[corpus.Test]}, task, nil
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
func (a *Audit) checkHasGold(task corpus.Task) error {
	for _, found := range a.Found {
		if lacking := lackingGold(found.Counts, task); lacking != "" {
			return fmt.Errorf("%s has no %s: give the files that hold the gold", found.Split, lacking)
		}
	}
	return nil
}

func lackingGold(stats corpus.Counts, task corpus.Task) string {
	needsMentions := !task.Kind.RelatesConcepts() || task.GiveMentions
	switch {
	case needsMentions && stats.Mentions == 0:
		return "mentions"
	case (task.Kind.AsksConcepts() || task.GiveMentions) && stats.Concepts == 0:
		return "concept ids"
	case task.Kind.AsksRelations() && stats.Interactions == 0:
		return task.Words().Relations
	}
	return ""
}
