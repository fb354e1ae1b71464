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
	next := 0
	for d := range s.Documents {
		doc := &s.Documents[d]
		labels := s.Labels[next : next+doc.PairCount()]
		next += len(labels)
		stats.add(doc, labels)
		if doc.Source != "" {
			counts := stats.BySource[doc.Source]
			counts.add(doc, labels)
			stats.BySource[doc.Source] = counts
		}
	}
	return stats
}

// Stats counts what a system can see. What the task asks for counts as 0.
func (b *Blind) Stats() Stats {
	return (&Split{Documents: b.documents, Labels: make([]Label, len(Candidates(b.documents)))}).Stats()
}

func (c *Counts) add(doc *Document, labels []Label) {
	if c.Documents == 0 {
		c.ByType, c.ByMentionType = map[string]int{}, map[string]int{}
	}
	c.Documents++
	c.Sentences += len(doc.Sentences)
	c.Pairs += len(labels)
	for _, sentence := range doc.Sentences {
		c.Mentions += len(sentence.Mentions)
		for _, mention := range sentence.Mentions {
			c.ByMentionType[mention.Type]++
		}
	}
	for _, label := range labels {
		if label != None {
			c.Interactions++
		}
		if label != None && label != Untyped {
			c.ByType[string(label)]++
		}
	}
}

// Digest identifies the gold of a task of this kind, in 64 hex digits. The
// order of files, of pairs and of a pair's mentions does not change it.
func (s *Split) Digest(kind Kind) string {
	var lines []string
	if kind == Entities {
		for _, sentence := range Sentences(s.Documents) {
			lines = append(lines, sentence.ID)
			for _, mention := range sentence.Mentions {
				lines = append(lines, fmt.Sprintf("%s\t%v\t%s", sentence.ID, mention.Spans, mention.Type))
			}
		}
	} else {
		labels := s.Gold(kind).Labels
		lines = make([]string, len(labels))
		for i, candidate := range Candidates(s.Documents) {
			e1, e2 := candidate.Mentions()
			lines[i] = min(e1.ID, e2.ID) + "\t" + max(e1.ID, e2.ID) + "\t" + string(labels[i])
		}
	}
	slices.Sort(lines)
	sum := sha256.Sum256([]byte(strings.Join(lines, "\n")))
	return hex.EncodeToString(sum[:])
}
