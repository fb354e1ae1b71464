package report

import "github.com/ddiboard/ddiboard/corpus"

// A Split is all that the kit tells of one, or of all of them together.
type Split struct {
	Name string
	corpus.Stats
	// positiveSentences have what the task looks for: a mention, or one that is related.
	positiveSentences int
	positivePairs     int
}

// Add counts one more document, so that no split need be in memory whole.
func (s *Split) Add(kind corpus.Kind, doc corpus.Document, relations []corpus.Relation) {
	var alone corpus.Split
	alone.Add(doc, relations)
	counted := Split{Stats: alone.Stats(), positiveSentences: positiveSentences(kind, &doc, relations)}
	for _, label := range doc.PairLabels(relations) {
		if label != corpus.None {
			counted.positivePairs++
		}
	}
	s.join(counted)
}

func positiveSentences(kind corpus.Kind, doc *corpus.Document, relations []corpus.Relation) int {
	positive := map[int]bool{}
	switch {
	case kind.RelatesConcepts():
	case kind.AsksRelations():
		for _, r := range relations {
			positive[doc.Mentions[r.Head.Mention].Sentence] = true
			positive[doc.Mentions[r.Tail.Mention].Sentence] = true
		}
	default:
		for _, m := range doc.Mentions {
			positive[m.Sentence] = true
		}
	}
	return len(positive)
}

func (s *Split) join(other Split) {
	s.positiveSentences += other.positiveSentences
	s.positivePairs += other.positivePairs
	addCounts(&s.Counts, other.Counts)
	if s.BySource == nil {
		s.BySource = map[string]corpus.Counts{}
	}
	for source, more := range other.BySource {
		counts := s.BySource[source]
		addCounts(&counts, more)
		s.BySource[source] = counts
	}
}

func addCounts(sum *corpus.Counts, more corpus.Counts) {
	if sum.ByType == nil {
		sum.ByType, sum.ByMentionType = map[string]int{}, map[string]int{}
	}
	sum.Documents += more.Documents
	sum.Sentences += more.Sentences
	sum.Mentions += more.Mentions
	sum.Pairs += more.Pairs
	sum.Interactions += more.Interactions
	sum.CrossSentence += more.CrossSentence
	sum.Novel += more.Novel
	sum.Concepts += more.Concepts
	for name, n := range more.ByType {
		sum.ByType[name] += n
	}
	for name, n := range more.ByMentionType {
		sum.ByMentionType[name] += n
	}
}

// withTotal ends with the total.
func withTotal(splits []Split) []Split {
	total := Split{Name: "total"}
	for _, split := range splits {
		total.join(split)
	}
	return append(splits[:len(splits):len(splits)], total)
}
