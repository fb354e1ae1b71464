package format

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"strings"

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
	// Relations are those of no pair whose head is in the sentence.
	Relations []relationLine `json:"relations,omitzero"`
}

type pairLine struct {
	ID       string `json:"id"`
	E1       string `json:"e1"`
	E2       string `json:"e2"`
	Label    string `json:"label,omitempty"`
	Directed bool   `json:"directed,omitempty"`
}

// A relationLine has the ids of two mentions, or of two concepts.
type relationLine struct {
	Head        string       `json:"head,omitempty"`
	Tail        string       `json:"tail,omitempty"`
	HeadConcept string       `json:"head_concept,omitempty"`
	TailConcept string       `json:"tail_concept,omitempty"`
	Label       corpus.Label `json:"label"`
	Directed    bool         `json:"directed,omitempty"`
	Novel       *bool        `json:"novel,omitempty"`
}

// A documentLine is one line of a download of whole texts.
type documentLine struct {
	Document  string                  `json:"document"`
	Name      string                  `json:"name,omitempty"`
	Source    string                  `json:"source,omitempty"`
	Text      string                  `json:"text"`
	Sentences []corpus.SentenceBounds `json:"sentences"`
	Mentions  []corpus.Mention        `json:"mentions,omitzero"`
	Relations []relationLine          `json:"relations,omitzero"`
	Concepts  []string                `json:"concepts,omitzero"`
}

func describeJSONL(task corpus.Task) string {
	if task.RunningText {
		return "One JSON object a document. A span counts characters from the start of its text, from 0,\n" +
			"and excludes its end. No score depends on where the sentences are cut."
	}
	return "One JSON object a sentence. A span counts characters from 0 and excludes its end." + aboutPairLabels(task)
}

func describeJSONLRun(task corpus.Task) string {
	const start = "A run is the blind file, with your answers added to each line:"
	if task.Kind.GivesMentions() && !task.RunningText {
		return start + ` a "label" in each of its "pairs".`
	}
	label := exampleLabel(task)
	lines := []string{start}
	if task.Kind.AsksMentions() {
		const mention = `"mentions": [{"id": "T1", "spans": [{"start": 0, "end": 7}], "type": %q}]`
		lines = append(lines, fmt.Sprintf(mention, exampleMentionType(task)))
	}
	const ofConcepts = `"relations": [{"head_concept": "D1", "tail_concept": "D2", "label": %q%s}]`
	switch {
	case task.Kind.AsksConcepts():
		lines = append(lines, `"concepts": ["D1", "D2"]`)
	case task.Kind.RelatesConcepts() && task.Novelty:
		lines = append(lines, fmt.Sprintf(ofConcepts, label, `, "novel": true`))
	case task.Kind.RelatesConcepts():
		lines = append(lines, fmt.Sprintf(ofConcepts, label, ""))
	case task.Kind.AsksRelations():
		lines = append(lines, fmt.Sprintf(`"relations": [{"head": "T1", "tail": "T2", "label": %q}]`, label))
	}
	return strings.Join(lines, "\n  ")
}

// writeJSONL gives every line of a file the same fields, which data frames prefer.
func writeJSONL(w io.Writer, task corpus.Task, contents Contents) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return contents.Each(func(content Content) error {
		if task.RunningText {
			return encoder.Encode(newDocumentLine(task, content))
		}
		for _, line := range sentenceLines(task, content) {
			if err := encoder.Encode(line); err != nil {
				return err
			}
		}
		return nil
	})
}

func sentenceLines(task corpus.Task, content Content) []sentenceLine {
	doc := content.Document
	labels := content.pairLabels(task)
	unpaired := content.unpairedBySentence()
	var lines []sentenceLine
	for s, sentence := range doc.Sentences() {
		line := sentenceLine{ID: sentence.ID, Document: doc.ID, Name: doc.Name, Source: doc.Source, Text: sentence.Text}
		if content.hasMentions(task) {
			line.Mentions = append([]corpus.Mention{}, sentence.Mentions...)
		}
		if task.Kind.GivesMentions() {
			line.Pairs = []pairLine{}
		} else if content.hasRelations(task) {
			line.Relations = []relationLine{}
		}
		for _, pair := range sentence.Pairs {
			for _, label := range labels[0] {
				p := pairLine{ID: pair.ID, E1: sentence.Mentions[pair.E1].ID, E2: sentence.Mentions[pair.E2].ID}
				if !content.Blind() {
					p.Label = cmp.Or(label, "none")
					p.Directed = task.Directed && label != ""
				}
				line.Pairs = append(line.Pairs, p)
			}
			labels = labels[1:]
		}
		for _, r := range unpaired[s] {
			line.Relations = append(line.Relations, newRelationLine(task, doc, r))
		}
		lines = append(lines, line)
	}
	return lines
}

func newDocumentLine(task corpus.Task, content Content) documentLine {
	doc := content.Document
	line := documentLine{Document: doc.ID, Name: doc.Name, Source: doc.Source, Text: doc.Text}
	line.Sentences = append([]corpus.SentenceBounds{}, doc.Bounds...)
	if content.hasMentions(task) {
		line.Mentions = []corpus.Mention{}
	}
	for _, m := range doc.Mentions {
		m.Sentence = 0 // the spans tell it
		line.Mentions = append(line.Mentions, m)
	}
	if content.hasRelations(task) {
		line.Relations = []relationLine{}
	}
	for _, r := range content.relations(task) {
		line.Relations = append(line.Relations, newRelationLine(task, doc, r))
	}
	if task.Kind.AsksConcepts() && !content.Blind() {
		line.Concepts = []string{}
		for _, concept := range content.Gold.Concepts {
			line.Concepts = append(line.Concepts, concept.ID)
		}
	}
	return line
}

func newRelationLine(task corpus.Task, doc *corpus.Document, r corpus.Relation) relationLine {
	line := relationLine{Label: r.Label, Directed: task.Directed}
	if r.OfConcepts() {
		line.HeadConcept, line.TailConcept = r.Head.Concept, r.Tail.Concept
	} else {
		line.Head, line.Tail = doc.Mentions[r.Head.Mention].ID, doc.Mentions[r.Tail.Mention].ID
	}
	if task.Novelty {
		line.Novel = &r.Novel
	}
	return line
}
