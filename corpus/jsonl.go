package corpus

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// A sentenceLine is one line of the JSON Lines format.
type sentenceLine struct {
	ID       string     `json:"id"`
	Document string     `json:"document"`
	Name     string     `json:"name,omitempty"`
	Source   string     `json:"source,omitempty"`
	Text     *string    `json:"text"`
	Mentions []Mention  `json:"mentions,omitzero"`
	Pairs    []pairLine `json:"pairs,omitzero"`
}

type pairLine struct {
	ID string `json:"id"`
	E1 string `json:"e1"`
	E2 string `json:"e2"`
	// Label is written as a string, and may be read as null, true or false too.
	Label    json.RawMessage `json:"label,omitempty"`
	Directed bool            `json:"directed,omitempty"`
}

func writeJSONL(out *bytes.Buffer, kind Kind, part part) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	next := 0
	for _, doc := range part.documents {
		for _, sentence := range doc.Sentences {
			line := sentenceLine{ID: sentence.ID, Document: doc.ID, Name: doc.Name, Source: doc.Source, Text: &sentence.Text}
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
					p.Label, _ = json.Marshal(cmp.Or(part.labels[next], "none")) // a string always encodes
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

// readJSONL gathers the lines of each document, wherever in the file they are.
func readJSONL(text []byte) ([]*draft, error) {
	var drafts []*draft
	byID := map[string]*draft{}
	number := 0
	for content := range bytes.Lines(withLineFeeds(text)) {
		if number++; len(bytes.TrimSpace(content)) == 0 {
			continue
		}
		line, err := parseSentenceLine(content)
		if err != nil {
			return nil, &LineError{number, err.Error()}
		}
		d := byID[line.Document]
		if d == nil {
			d = &draft{Document: Document{ID: line.Document, Name: cmp.Or(line.Name, line.Document), Source: line.Source}}
			byID[line.Document], drafts = d, append(drafts, d)
		}
		for _, p := range line.Pairs {
			r := relation{sentence: len(d.Sentences), e1: p.E1, e2: p.E2, listed: true, pair: p.ID, directed: p.Directed}
			var word string
			if json.Unmarshal(p.Label, &word) != nil {
				word = string(p.Label)
			}
			r.label, r.unlabelled = parseLabel(word), p.Label == nil || word == "?"
			d.relations = append(d.relations, r)
		}
		d.Sentences = append(d.Sentences, Sentence{ID: line.ID, Text: *line.Text, Mentions: append([]Mention(nil), line.Mentions...)})
	}
	return drafts, nil
}

func parseSentenceLine(content []byte) (line sentenceLine, err error) {
	var mismatch *json.UnmarshalTypeError
	switch err := json.Unmarshal(content, &line); {
	case bytes.TrimSpace(content)[0] == '[':
		return line, errors.New("this is a JSON array: write one object a line, with no brackets around them")
	case errors.As(err, &mismatch) && mismatch.Field != "":
		return line, fmt.Errorf("%q cannot be a JSON %s", mismatch.Field, mismatch.Value)
	case mismatch != nil:
		return line, fmt.Errorf("a line must be one JSON object, not a JSON %s", mismatch.Value)
	case err != nil:
		return line, fmt.Errorf("a line must be one JSON object: %w", err)
	case line.Text == nil || line.Document == "":
		return line, errors.New(`a sentence needs its "text" and the id of its "document"`)
	}
	for _, mention := range line.Mentions {
		if len(mention.Spans) == 0 {
			return line, fmt.Errorf(`mention %q has no "spans"`, mention.ID)
		}
		for _, span := range mention.Spans {
			if span.Start < 0 || span.End < span.Start || span.End >= 1<<offsetBits {
				return line, fmt.Errorf("mention %q: %d to %d is not a span of characters", mention.ID, span.Start, span.End)
			}
		}
	}
	return line, nil
}

// parseLabel reads a corpus's label. Any word but these is one of its types.
func parseLabel(word string) Label {
	word = strings.TrimSpace(word)
	switch strings.ToLower(word) {
	case "", "0", "0.0", "false", "ddi-false", "no", "none", "null", "no_relation", "no_interaction", "unrelated":
		return None
	case "1", "1.0", "true", "ddi-true", "yes":
		return Untyped
	}
	return Label(word)
}
