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
	ranking   Measure
	splitName string
	signature string
	// documents are in the order of their ids, so that resampling does not
	// depend on the order of the corpus's files.
	documents []document
}

// A document is one of the split's, with its gold.
type document struct {
	*corpus.Document
	// index is its place in the split.
	index         int
	gold          annotations
	sentenceTexts []string
}

// annotations are ready to be matched. What the task asks for is sorted and has no
// repeats, so that neither the order of a file's lines nor a repeated line can change a count.
type annotations struct {
	mentions  []corpus.Mention
	relations []relation
}

// NewScorer prepares the gold of a split, which must not change afterwards.
func NewScorer(task corpus.Task, split *corpus.Split) *Scorer {
	s := &Scorer{task: task, ranking: RankingMeasure(task), splitName: split.Name}
	s.signature = fmt.Sprintf("%s|%s|gold:%.12s|%s-f1|v%d",
		task.Name, split.Name, split.Digest(task.Kind), s.ranking.Name, Version)
	for d, gold := range split.Gold(task.Kind) {
		doc := &split.Documents[d]
		s.documents = append(s.documents, document{
			Document: doc, index: d, gold: s.prepare(gold), sentenceTexts: doc.SentenceTexts(),
		})
	}
	slices.SortStableFunc(s.documents, func(a, b document) int { return cmp.Compare(a.ID, b.ID) })
	return s
}

func (s *Scorer) prepare(a corpus.Annotations) annotations {
	if s.task.Kind.AsksRelations() {
		return annotations{mentions: a.Mentions, relations: sortedRelations(s.task, a.Relations)}
	}
	return annotations{mentions: sortedMentions(a.Mentions)}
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

// Count matches answers with the gold. They must be answers for the scorer's
// split, as a Reader of that split gives them, and must not change while the table is in use.
func (s *Scorer) Count(answers corpus.Answers) *Table {
	counts := &Counts{scorer: s, rows: make([]countRow, len(s.documents))}
	details := make([]detail, len(s.documents))
	for i := range s.documents {
		doc := &s.documents[i]
		predicted := s.prepare(answers[doc.index])
		var outcomes []outcome
		if s.task.Kind.AsksRelations() {
			outcomes = matchRelations(doc.gold.relations, predicted.relations)
		} else {
			outcomes = matchMentions(s.task, doc.gold.mentions, predicted.mentions)
		}
		details[i] = detail{document: doc, predicted: predicted, outcomes: outcomes}
		counts.rows[i] = countRow{document: doc, cells: cellsOf(outcomes)}
	}
	return &Table{Counts: counts, details: details}
}
