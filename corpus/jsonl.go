package corpus

import (
	"bytes"
	"cmp"
	"encoding/json"
)

// A sentenceLine is one line of the JSON Lines format.
type sentenceLine struct {
	ID       string     `json:"id"`
	Document string     `json:"document"`
	Name     string     `json:"name,omitempty"`
	Source   string     `json:"source,omitempty"`
	Text     string     `json:"text"`
	Mentions []Mention  `json:"mentions,omitzero"`
	Pairs    []pairLine `json:"pairs,omitzero"`
}

type pairLine struct {
	ID    string `json:"id"`
	E1    string `json:"e1"`
	E2    string `json:"e2"`
	Label Label  `json:"label,omitempty"`
}

func writeJSONL(out *bytes.Buffer, kind Kind, part part) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	next := 0
	for _, doc := range part.documents {
		for _, sentence := range doc.Sentences {
			line := sentenceLine{ID: sentence.ID, Document: doc.ID, Name: doc.Name, Source: doc.Source, Text: sentence.Text}
			// Every line of a file has the same fields, which data frames prefer.
			if kind != Entities || !part.blind {
				line.Mentions = append([]Mention{}, sentence.Mentions...)
			}
			if kind != Entities {
				line.Pairs = []pairLine{}
			}
			for _, pair := range sentence.Pairs {
				p := pairLine{ID: pair.ID, E1: sentence.Mentions[pair.E1].ID, E2: sentence.Mentions[pair.E2].ID}
				if !part.blind {
					p.Label = cmp.Or(part.labels[next], "none")
					next++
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
