package archive

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
)

// lastSentenceFormat is the last whose gold is a corpus.SentenceSplit. Later ones have a corpus.Split.
const lastSentenceFormat = 2

// lastPunctualFormat is the last whose ranking knows no late run.
const lastPunctualFormat = 3

// formatFor is the oldest format that holds a task, its gold and its runs, so that older programs can verify what
// they know.
func formatFor(m *Manifest, gold *corpus.Split) int {
	switch {
	case slices.ContainsFunc(m.Runs, func(run Run) bool { return run.LateSeconds > 0 }):
		return Format
	case fitsSentenceFormat(m.Task) && corpus.FitsSentences(gold):
		return lastSentenceFormat
	}
	return lastPunctualFormat
}

// fitsSentenceFormat reports whether a program that knows no later format scores the task rightly.
func fitsSentenceFormat(t corpus.Task) bool {
	knownKind := t.Kind.GivesMentions() || t.Kind.AsksMentions() && !t.Kind.AsksRelations()
	relatesPlainly := !t.Directed && !t.MultiLabel && !t.AnyPair
	return knownKind && relatesPlainly && !t.RunningText && t.RankBy == "" && t.Format == ""
}

// writeGold writes the JSON of a corpus.Split or a corpus.SentenceSplit, a document at a time.
func writeGold(w io.Writer, format int, gold *corpus.Split) error {
	out := &jsonWriter{out: bufio.NewWriter(io.MultiWriter(&tokenCounter{limit: maxGoldTokens}, w))}
	out.text(`{"name":`)
	writeValue(out, gold.Name)
	if format > lastSentenceFormat {
		writeList(out, "documents", slices.Values(gold.Documents))
		writeList(out, "relations", slices.Values(gold.Relations))
		return out.finish()
	}
	writeList(out, "documents", func(yield func(corpus.SentenceDocument) bool) {
		for d := range gold.Documents {
			if !yield(gold.Documents[d].BySentence()) {
				return
			}
		}
	})
	writeList(out, "labels", func(yield func(corpus.Label) bool) {
		for d := range gold.Documents {
			for _, label := range gold.Documents[d].PairLabels(gold.Relations[d]) {
				if !yield(label) {
					return
				}
			}
		}
	})
	return out.finish()
}

// loadGold refuses a gold that contradicts itself or the task.
func (c *contents) loadGold(m *Manifest) (*corpus.Split, error) {
	read := readSplit
	if m.Format <= lastSentenceFormat {
		if !fitsSentenceFormat(m.Task) {
			return nil, fmt.Errorf("%s: format %d cannot hold this task", manifestFile, m.Format)
		}
		read = readSentences
	}
	file, err := c.open(goldFile)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	gold, err := read(json.NewDecoder(io.TeeReader(file, &tokenCounter{limit: maxGoldTokens})))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", goldFile, err)
	}
	if err := checkArguments(m.Task.Kind, gold); err != nil {
		return nil, fmt.Errorf("%s: %w", goldFile, err)
	}
	return gold, nil
}

func readSplit(in *json.Decoder) (*corpus.Split, error) {
	gold := &corpus.Split{}
	err := readObject(in, map[string]func() error{
		"name": func() error { return in.Decode(&gold.Name) },
		"documents": func() error {
			return readList(in, func(doc corpus.Document) error { return addDocument(gold, doc) })
		},
		"relations": func() error {
			return readList(in, func(relations []corpus.Relation) error {
				gold.Relations = append(gold.Relations, relations)
				return nil
			})
		},
	})
	if err != nil {
		return nil, err
	}
	return gold, gold.Check()
}

// addDocument keeps no more memory than the document needs: the decoder's lists have room to grow.
func addDocument(gold *corpus.Split, doc corpus.Document) error {
	if doc.ID == "" {
		return fmt.Errorf("document %d has no id", len(gold.Documents)+1)
	}
	doc.Bounds, doc.Mentions, doc.Pairs = slices.Clone(doc.Bounds), slices.Clone(doc.Mentions), slices.Clone(doc.Pairs)
	gold.Documents = append(gold.Documents, doc)
	return nil
}

func readSentences(in *json.Decoder) (*corpus.Split, error) {
	gold := &corpus.Split{}
	var labels []corpus.Label
	pairs := 0
	addSentences := func(doc corpus.SentenceDocument) error {
		alone := corpus.SentenceSplit{Documents: []corpus.SentenceDocument{doc}}
		for _, sentence := range doc.Sentences {
			alone.Labels = append(alone.Labels, make([]corpus.Label, len(sentence.Pairs))...)
		}
		if err := alone.Check(); err != nil {
			return err
		}
		pairs += len(alone.Labels)
		return addDocument(gold, doc.Document())
	}
	err := readObject(in, map[string]func() error{
		"name":      func() error { return in.Decode(&gold.Name) },
		"documents": func() error { return readList(in, addSentences) },
		"labels":    func() error { return in.Decode(&labels) },
	})
	if err != nil {
		return nil, err
	}
	if pairs != len(labels) {
		return nil, fmt.Errorf("there are %d labels for %d pairs", len(labels), pairs)
	}
	for _, annotations := range corpus.AnswerPairs(gold.Documents, labels) {
		gold.Relations = append(gold.Relations, annotations.Relations)
	}
	return gold, nil
}

func checkArguments(kind corpus.Kind, gold *corpus.Split) error {
	for _, answers := range gold.Gold(kind) {
		for _, r := range answers.Relations {
			if r.OfConcepts() != kind.RelatesConcepts() {
				return errors.New("a relation's arguments are not those of a " + string(kind) + " task")
			}
		}
	}
	return nil
}
