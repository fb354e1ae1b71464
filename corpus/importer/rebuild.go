package importer

import (
	"fmt"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/format"
)

// splitOfDownload makes a split of the documents of a task's own download, whose labels have been read.
func splitOfDownload(task corpus.Task, name string, documents []*format.Document) (*corpus.Split, error) {
	pairLabelsTellAll := !task.AnyPair && !task.Directed && !task.MultiLabel
	if pairLabelsTellAll && !task.RunningText && documents[0].Format != format.BIO {
		return resolveAll(name, documents)
	}
	p := newPart(&corpus.Split{Name: name}, nil)
	for _, doc := range documents {
		d, err := newDraft(doc, task.RunningText)
		if err != nil {
			return nil, err
		}
		if err := p.add(d); err != nil {
			return nil, err
		}
	}
	audit := newAudit()
	b := newBuilder(task, p, audit)
	b.asWritten = true
	b.directionChosen = true
	if err := b.prepare(); err != nil {
		return nil, err
	}
	split, err := b.assemble()
	if err != nil {
		return nil, err
	}
	if err := audit.verdict(false); err != nil {
		return nil, fmt.Errorf("the download has been changed: %w", err)
	}
	return corpus.Load(split), nil
}

// resolveAll keeps the oddities of a built-in corpus, such as two pairs of the same mentions.
func resolveAll(name string, documents []*format.Document) (*corpus.Split, error) {
	split := &corpus.Split{Name: name}
	for _, stated := range documents {
		doc, gold, err := stated.Resolve()
		if err != nil {
			return nil, err
		}
		split.Add(doc, gold)
	}
	return split, nil
}
