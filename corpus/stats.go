package corpus

// Counts are the sizes of some documents. Those of relations come from the gold,
// and in a task that gives no mentions so do all but Documents and Sentences.
type Counts struct {
	Documents    int `json:"documents"`
	Sentences    int `json:"sentences"`
	Mentions     int `json:"mentions"`
	Pairs        int `json:"pairs"`
	Interactions int `json:"interactions"`
	// CrossSentence counts the relations whose mentions are in two sentences.
	CrossSentence int `json:"cross_sentence,omitempty"`
	// Novel counts the relations that are new findings.
	Novel int `json:"novel,omitempty"`
	// Concepts counts each concept once for each document that names it.
	Concepts int `json:"concepts,omitempty"`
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

// Stats is StatsOf the split.
func (s *Split) Stats() Stats { return StatsOf(s) }

// StatsOf counts what a split holds.
func StatsOf(split View) Stats {
	stats := Stats{BySource: map[string]Counts{}}
	for doc, relations := range Each(split) {
		stats.add(doc, relations)
		if doc.Source != "" {
			counts := stats.BySource[doc.Source]
			counts.add(doc, relations)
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
	c.Concepts += len(ConceptsOf(doc.Mentions))
	for _, mention := range doc.Mentions {
		c.ByMentionType[mention.Type]++
	}
	for _, relation := range relations {
		if relation.Label != Untyped {
			c.ByType[string(relation.Label)]++
		}
		if doc.CrossesSentences(relation) {
			c.CrossSentence++
		}
		if relation.Novel {
			c.Novel++
		}
	}
}
