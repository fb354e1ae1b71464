package scoring

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
)

// Version is part of every signature. It rises whenever the same run and gold
// could get another score.
const Version = 2

// A Scorer counts answers against the gold of one split. It is safe for concurrent use.
type Scorer struct {
	task      corpus.Task
	split     *corpus.Split
	signature string
	// documents are in the order of their ids, so that resampling does not
	// depend on the order of the corpus's files.
	documents []document
	sentences []*corpus.Sentence
	labels    []class            // the gold of each pair
	mentions  [][]corpus.Mention // the gold of each sentence, in canonical form
}

// A document knows where its sentences and pairs start in corpus.Answers.
type document struct {
	*corpus.Document
	index, firstSentence, firstPair, pairs int
}

// NewScorer prepares the gold of a split, which must not change afterwards.
func NewScorer(task corpus.Task, split *corpus.Split) *Scorer {
	s := &Scorer{task: task, split: split, sentences: corpus.Sentences(split.Documents)}
	measure := string(task.Kind)
	if task.Kind == corpus.Entities {
		measure = "strict"
	}
	s.signature = fmt.Sprintf("%s|%s|gold:%.12s|%s-f1|v%d", task.Name, split.Name, split.Digest(task.Kind), measure, Version)

	sentences, pairs := 0, 0
	for d := range split.Documents {
		doc := &split.Documents[d]
		s.documents = append(s.documents, document{doc, d, sentences, pairs, doc.PairCount()})
		sentences += len(doc.Sentences)
		pairs += doc.PairCount()
	}
	slices.SortStableFunc(s.documents, func(a, b document) int { return cmp.Compare(a.ID, b.ID) })

	gold := split.Gold(task.Kind)
	for _, label := range gold.Labels {
		s.labels = append(s.labels, labelClass(task, label))
	}
	for _, mentions := range gold.Mentions {
		s.mentions = append(s.mentions, canonical(mentions))
	}
	return s
}

// Signature names the task, the split, its gold, the ranking measure and the
// scorer's version. It holds a digest of the gold.
func (s *Scorer) Signature() string { return s.signature }

// Score counts a run and returns its score, with the run's notices.
func (s *Scorer) Score(run *Run) Score {
	score := s.Count(run.Answers).Score()
	score.Notices = append(score.Notices, run.Notices...)
	return score
}

// Count compares answers with the gold. They must be answers for the scorer's
// split, as a Reader of that split gives them.
func (s *Scorer) Count(answers corpus.Answers) *Table {
	t := &Table{scorer: s, rows: make([]row, len(s.documents))}
	compare := t.comparePairs
	if s.task.Kind == corpus.Entities {
		compare = t.compareMentions
		t.mentions = make([][]corpus.Mention, len(s.sentences))
	}
	// The rows share one array, which is cut up once it has stopped growing.
	all := make([]outcome, 0, len(s.sentences))
	ends := make([]int, len(t.rows))
	for i := range s.documents {
		all = compare(all, &s.documents[i], answers)
		ends[i] = len(all)
	}
	start := 0
	for i, end := range ends {
		t.rows[i] = newRow(&s.documents[i], all[start:end])
		start = end
	}
	return t
}

func (t *Table) comparePairs(outcomes []outcome, doc *document, answers corpus.Answers) []outcome {
	next := doc.firstPair
	for i := range doc.Sentences {
		for p := range doc.Sentences[i].Pairs {
			gold, predicted := t.scorer.labels[next], labelClass(t.scorer.task, answers.Labels[next])
			next++
			if gold != none || predicted != none {
				outcomes = append(outcomes, outcome{sentence: int32(doc.firstSentence + i), item: int32(p), gold: gold, predicted: predicted})
			}
		}
	}
	return outcomes
}

func (t *Table) compareMentions(outcomes []outcome, doc *document, answers corpus.Answers) []outcome {
	for i := doc.firstSentence; i < doc.firstSentence+len(doc.Sentences); i++ {
		t.mentions[i] = canonical(answers.Mentions[i])
		outcomes = appendMatches(outcomes, t.scorer.task, i, t.scorer.mentions[i], t.mentions[i])
	}
	return outcomes
}
