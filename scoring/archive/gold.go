package archive

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/ddiboard/ddiboard/corpus"
)

// lastSentenceFormat is the last whose gold is a corpus.SentenceSplit. Later ones have a corpus.Split.
const lastSentenceFormat = 2

// formatFor is the oldest format that holds a task and its gold, so that older programs can verify what they know.
func formatFor(task corpus.Task, gold *corpus.Split) int {
	if fitsSentenceFormat(task) && gold.FitsSentences() {
		return lastSentenceFormat
	}
	return Format
}

// fitsSentenceFormat reports whether a program that knows no later format scores the task rightly.
func fitsSentenceFormat(t corpus.Task) bool {
	knownKind := t.Kind.GivesMentions() || t.Kind.AsksMentions() && !t.Kind.AsksRelations()
	relatesPlainly := !t.Directed && !t.MultiLabel && !t.AnyPair
	return knownKind && relatesPlainly && !t.RunningText && t.RankBy == "" && t.Format == ""
}

func encodeGold(format int, gold *corpus.Split) ([]byte, error) {
	if format <= lastSentenceFormat {
		return json.Marshal(gold.BySentence())
	}
	return json.Marshal(gold)
}

// loadGold refuses a gold that contradicts itself or the task.
func (c *contents) loadGold(m *Manifest) (*corpus.Split, error) {
	if m.Format <= lastSentenceFormat {
		return c.loadSentences(m)
	}
	gold, err := decode[corpus.Split](c, goldFile)
	if err != nil {
		return nil, err
	}
	if err := gold.Check(); err != nil {
		return nil, fmt.Errorf("%s: %w", goldFile, err)
	}
	if err := checkArguments(m.Task.Kind, gold); err != nil {
		return nil, fmt.Errorf("%s: %w", goldFile, err)
	}
	return gold, nil
}

func (c *contents) loadSentences(m *Manifest) (*corpus.Split, error) {
	if !fitsSentenceFormat(m.Task) {
		return nil, fmt.Errorf("%s: format %d cannot hold this task", manifestFile, m.Format)
	}
	gold, err := decode[corpus.SentenceSplit](c, goldFile)
	if err != nil {
		return nil, err
	}
	if err := gold.Check(); err != nil {
		return nil, fmt.Errorf("%s: %w", goldFile, err)
	}
	return gold.Split(), nil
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
