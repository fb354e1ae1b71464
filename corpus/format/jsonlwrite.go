package format

import (
	"bytes"
	"cmp"
	"encoding/json"

	"github.com/ddiboard/ddiboard/corpus"
)

// A sentenceLine is one line of a download.
type sentenceLine struct {
	ID       string           `json:"id"`
	Document string           `json:"document"`
	Name     string           `json:"name,omitempty"`
	Source   string           `json:"source,omitempty"`
	Text     string           `json:"text"`
	Mentions []corpus.Mention `json:"mentions,omitzero"`
	Pairs    []pairLine       `json:"pairs,omitzero"`
}

type pairLine struct {
	ID    string       `json:"id"`
	E1    string       `json:"e1"`
	E2    string       `json:"e2"`
	Label corpus.Label `json:"label,omitempty"`
}

func describeJSONL(corpus.Task) string {
	return "One JSON object a sentence. A span counts characters from 0 and excludes its end."
}

func writeJSONL(out *bytes.Buffer, task corpus.Task, content Content) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	for d, doc := range content.Documents {
		labels := content.labels(d)
		for _, sentence := range doc.Sentences() {
			line := sentenceLine{
				ID: sentence.ID, Document: doc.ID, Name: doc.Name, Source: doc.Source, Text: sentence.Text,
			}
			// Every line of a file has the same fields, which data frames prefer.
			if task.Kind.GivesMentions() || !content.Blind() {
				line.Mentions = append([]corpus.Mention{}, sentence.Mentions...)
			}
			if task.Kind.AsksRelations() {
				line.Pairs = []pairLine{}
			}
			for _, pair := range sentence.Pairs {
				p := pairLine{ID: pair.ID, E1: sentence.Mentions[pair.E1].ID, E2: sentence.Mentions[pair.E2].ID}
				if !content.Blind() {
					p.Label = cmp.Or(labels[0], "none")
					labels = labels[1:]
				}
				line.Pairs = append(line.Pairs, p)
			}
			if err := encoder.Encode(line); err != nil {
				return err
			}
		}
	}
	return nil
}
