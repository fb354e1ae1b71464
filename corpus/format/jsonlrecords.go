package format

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
)

// A Unit is what a system takes one of at a time.
type Unit string

// The units. The spans of a pair count from the start of its sentence.
const (
	ByPair     Unit = "pair"
	BySentence Unit = "sentence"
	ByDocument Unit = "document"
)

// unitsOf lists those that a run on the task can answer for, the usual one first.
func unitsOf(task corpus.Task) []Unit {
	kind := task.Kind
	switch {
	case kind.GivesMentions() && task.RunningText:
		return []Unit{ByPair, ByDocument}
	case kind.GivesMentions():
		return []Unit{ByPair}
	case kind.AsksConcepts() || kind.RelatesConcepts():
		return []Unit{ByDocument}
	case task.RunningText:
		return []Unit{ByDocument, BySentence}
	}
	return []Unit{BySentence}
}

// ParseUnit refuses a unit that the task does not have. An empty name is its usual one.
func ParseUnit(task corpus.Task, name string) (Unit, error) {
	units := unitsOf(task)
	if name == "" {
		return units[0], nil
	}
	if slices.Contains(units, Unit(name)) {
		return Unit(name), nil
	}
	var names []string
	for _, unit := range units {
		names = append(names, string(unit))
	}
	return "", fmt.Errorf("the unit of %s is %s, not %q", task.Name, strings.Join(names, " or "), name)
}

// A pairItem has all that a system needs to judge a pair.
type pairItem struct {
	ID       string         `json:"id"`
	Document string         `json:"document"`
	Source   string         `json:"source,omitempty"`
	Sentence string         `json:"sentence"`
	Text     string         `json:"text"`
	E1       corpus.Mention `json:"e1"`
	E2       corpus.Mention `json:"e2"`
	// Labels is empty for a pair that is not related, and absent in a blind split.
	Labels []string `json:"labels,omitzero"`
}

// WriteRecords writes a line of JSON for each unit. A sentence or a document is as in a JSON Lines download.
func WriteRecords(w io.Writer, task corpus.Task, unit Unit, contents Contents) error {
	if unit != ByPair {
		task.RunningText = unit == ByDocument
		return writeJSONL(w, task, contents)
	}
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return contents.Each(func(content Content) error {
		for _, record := range pairItems(task, content) {
			if err := encoder.Encode(record); err != nil {
				return err
			}
		}
		return nil
	})
}

func pairItems(task corpus.Task, content Content) []pairItem {
	doc := content.Document
	labels := content.pairLabels(task)
	var records []pairItem
	for i, pair := range corpus.Candidates([]corpus.Document{*doc}) {
		e1, e2 := pair.Mentions()
		record := pairItem{
			ID: pair.ID, Document: doc.ID, Source: doc.Source,
			Sentence: pair.Sentence.ID, Text: pair.Sentence.Text, E1: *e1, E2: *e2,
		}
		if !content.Blind() {
			record.Labels = slices.DeleteFunc(labels[i], func(label string) bool { return label == "" })
		}
		records = append(records, record)
	}
	return records
}
