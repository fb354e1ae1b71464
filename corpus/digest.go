package corpus

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// Digest identifies the gold of a task of this kind, in 64 hex digits. The order of
// files and of pairs does not change it, nor that of the mentions of a pair without direction.
func (s *Split) Digest(kind Kind) string {
	var lines []string
	for d, gold := range s.Gold(kind) {
		doc := &s.Documents[d]
		if kind.AsksMentions() {
			lines = append(lines, mentionLines(doc)...)
		}
		switch {
		case kind.AsksConcepts(), kind.RelatesConcepts():
			lines = append(lines, conceptLines(doc, gold)...)
		case kind.AsksRelations() && kind.AsksMentions():
			lines = append(lines, spanRelationLines(doc, gold.Relations)...)
		case kind.AsksRelations():
			lines = append(lines, pairLines(doc, gold.Relations)...)
		}
	}
	slices.Sort(lines)
	return hexSum([]byte(strings.Join(lines, "\n")))
}

func hexSum(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

func mentionLines(doc *Document) []string {
	var lines []string
	for _, sentence := range doc.Sentences() {
		lines = append(lines, sentence.ID)
		for _, mention := range sentence.Mentions {
			lines = append(lines, fmt.Sprintf("%s\t%v\t%s", sentence.ID, mention.Spans, mention.Type))
		}
	}
	return lines
}

// pairLines has a line for each pair, and one for each relation that a pair's label cannot tell.
func pairLines(doc *Document, relations []Relation) []string {
	var lines []string
	labels := make([]Label, len(doc.Pairs))
	for i, held := range doc.pairLabelsHold(relations) {
		r := relations[i]
		if held {
			labels[r.Pair] = r.Label
			continue
		}
		lines = append(lines, relationLine(doc, doc.Mentions[r.Head.Mention].ID, doc.Mentions[r.Tail.Mention].ID, r))
	}
	for i, pair := range doc.Pairs {
		e1, e2 := doc.Mentions[pair.E1].ID, doc.Mentions[pair.E2].ID
		lines = append(lines, min(e1, e2)+"\t"+max(e1, e2)+"\t"+string(labels[i]))
	}
	return lines
}

// spanRelationLines names the mentions as a run that found them does, without their ids.
func spanRelationLines(doc *Document, relations []Relation) []string {
	name := func(a Argument) string {
		return fmt.Sprint(doc.Mentions[a.Mention].Spans, doc.Mentions[a.Mention].Type)
	}
	var lines []string
	for _, r := range relations {
		lines = append(lines, relationLine(doc, name(r.Head), name(r.Tail), r))
	}
	return lines
}

func conceptLines(doc *Document, gold Annotations) []string {
	lines := []string{doc.ID}
	for _, concept := range gold.Concepts {
		lines = append(lines, fmt.Sprintf("%q %q %q", doc.ID, concept.ID, concept.Type))
	}
	for _, r := range gold.Relations {
		lines = append(lines, relationLine(doc, r.Head.Concept, r.Tail.Concept, r))
	}
	return lines
}

func relationLine(doc *Document, head, tail string, r Relation) string {
	return fmt.Sprintf("%q %q %q %q %t", doc.ID, head, tail, r.Label, r.Novel)
}

// Checksum identifies all that a split holds, in 64 hex digits. A server knows a stored gold by it, so it must
// never change. It is the SHA-256 of the JSON of BySentence if that loses nothing, and otherwise of the split's own.
func (s *Split) Checksum() string {
	// Neither form has a value that JSON cannot hold.
	if s.FitsSentences() {
		data, _ := json.Marshal(s.BySentence())
		return hexSum(data)
	}
	whole := Split{Name: s.Name, Documents: s.Documents, Relations: make([][]Relation, len(s.Relations))}
	for d, relations := range s.Relations {
		if len(relations) > 0 { // nil and empty differ in JSON
			whole.Relations[d] = relations
		}
	}
	data, _ := json.Marshal(whole)
	return hexSum(data)
}
