package importer

import (
	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/format"
)

// Correct reads the next version of a task's split, as Import does. It must keep
// to the task's types. Whatever the present split has keeps its id and its order,
// which runs rely on. A fault that the present split has too does not stop it.
func Correct(task corpus.Task, present corpus.View, source Source, acceptLoss bool) (corpus.View, *Audit, error) {
	audit := newAudit()
	p, err := readSource(source, present, task.RunningText, audit)
	if err != nil {
		return nil, nil, err
	}
	split, err := buildNext(task, p, audit)
	if err != nil {
		return nil, nil, err
	}
	return accept(split, task, audit, acceptLoss)
}

// ImportTest reads the test split of a corpus that was imported without one. Like a correction it must
// keep to the task, and like a first import it is checked against training, which is train and dev.
func ImportTest(task corpus.Task, training corpus.View, source Source, acceptLoss bool) (corpus.View, *Audit, error) {
	audit := newAudit()
	p, err := readSource(source, &corpus.Split{Name: corpus.Test}, task.RunningText, audit)
	if err != nil {
		return nil, nil, err
	}
	for doc := range corpus.Each(training) {
		p.sources[doc.Source] = true
	}
	split, err := buildNext(task, p, audit)
	if err != nil {
		return nil, nil, err
	}
	if err := audit.checkAcrossSplits(corpus.Views{Train: training, Test: split}, task.Kind, source.Watch); err != nil {
		return nil, nil, err
	}
	return accept(split, task, audit, acceptLoss)
}

// buildNext builds a split for a task that exists.
func buildNext(task corpus.Task, p *part, audit *Audit) (corpus.View, error) {
	nameSources(p)
	b := newBuilder(task, p, audit)
	// Every relation of such a format has a direction or none has, so the task's is by choice.
	b.directionChosen = task.Format != "" && task.Format != string(format.Standoff)
	if err := b.prepare(); err != nil {
		return nil, err
	}
	split, err := b.finish()
	if err != nil {
		return nil, err
	}
	audit.advise(TypeAmbiguous, b.name, `write "none" for no relation, and else one of the task's types or "true"`)
	return split, nil
}

func accept(split corpus.View, task corpus.Task, audit *Audit, acceptLoss bool) (corpus.View, *Audit, error) {
	if err := audit.verdict(acceptLoss); err != nil {
		return nil, audit, err
	}
	if err := audit.checkHasGold(task); err != nil {
		return nil, nil, err
	}
	return split, audit, nil
}
