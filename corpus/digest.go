package corpus

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"slices"
)

// Digest identifies the gold of a task of this kind, in 64 hex digits. The order of
// files and of pairs does not change it, nor that of the mentions of a pair without direction.
func (s *Split) Digest(kind Kind) string {
	lines := make([]string, 0, CountPairs(s.Documents))
	for doc, relations := range Each(s) {
		gold := doc.Gold(kind, relations)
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
	sum := sha256.New()
	for i, line := range lines {
		if i > 0 {
			line = "\n" + line
		}
		_, _ = io.WriteString(sum, line) // a hash takes every write
	}
	return hex.EncodeToString(sum.Sum(nil))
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
