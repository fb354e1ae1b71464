package corpus

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"
)

// Counts are the sizes of some documents. Interactions and the counts by type
// come from the gold, and in an entities task so do Mentions and Pairs.
type Counts struct {
	Documents    int `json:"documents"`
	Sentences    int `json:"sentences"`
	Mentions     int `json:"mentions"`
	Pairs        int `json:"pairs"`
	Interactions int `json:"interactions"`
	// ByType counts the interactions that have a type.
	ByType map[string]int `json:"by_type,omitempty"`
	// ByMentionType counts the mentions.
	ByMentionType map[string]int `json:"by_mention_type,omitempty"`
}

// Stats are the counts of a split, and of each source that it names.
type Stats struct {
	Counts
	BySource map[string]Counts `json:"by_source,omitempty"`
}

// Stats counts what the split holds.
func (s *Split) Stats() Stats {
	stats := Stats{BySource: map[string]Counts{}}
	for d := range s.Documents {
		doc := &s.Documents[d]
		stats.add(doc, s.Relations[d])
		if doc.Source != "" {
			counts := stats.BySource[doc.Source]
			counts.add(doc, s.Relations[d])
			stats.BySource[doc.Source] = counts
		}
	}
	return stats
}

// Stats counts what a system can see. What the task asks for counts as 0.
func (b *Blind) Stats() Stats {
	unrelated := Split{Documents: b.documents, Relations: make([][]Relation, len(b.documents))}
	return unrelated.Stats()
}

func (c *Counts) add(doc *Document, relations []Relation) {
	if c.Documents == 0 {
		c.ByType = map[string]int{}
		c.ByMentionType = map[string]int{}
	}
	c.Documents++
	c.Sentences += len(doc.Bounds)
	c.Mentions += len(doc.Mentions)
	c.Pairs += len(doc.Pairs)
	c.Interactions += len(relations)
	for _, mention := range doc.Mentions {
		c.ByMentionType[mention.Type]++
	}
	for _, relation := range relations {
		if relation.Label != Untyped {
			c.ByType[string(relation.Label)]++
		}
	}
}

// Digest identifies the gold of a task of this kind, in 64 hex digits. The
// order of files, of pairs and of a pair's mentions does not change it.
func (s *Split) Digest(kind Kind) string {
	var lines []string
	for d, gold := range s.Gold(kind) {
		doc := &s.Documents[d]
		if kind.AsksMentions() {
			lines = append(lines, mentionLines(doc)...)
		}
		if kind.AsksRelations() {
			lines = append(lines, pairLines(doc, gold.Relations)...)
		}
	}
	slices.Sort(lines)
	sum := sha256.Sum256([]byte(strings.Join(lines, "\n")))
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

func pairLines(doc *Document, relations []Relation) []string {
	lines := make([]string, len(doc.Pairs))
	for i, label := range doc.PairLabels(relations) {
		e1, e2 := doc.Mentions[doc.Pairs[i].E1].ID, doc.Mentions[doc.Pairs[i].E2].ID
		lines[i] = min(e1, e2) + "\t" + max(e1, e2) + "\t" + string(label)
	}
	return lines
}
