package concept

import (
	"cmp"
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
)

// Novelty guesses whether a relation is a new finding from where its concepts are named. It is indexed
// by how many of the two are in the title and how many in the conclusion, and has novel less other relations.
type Novelty [3][3]int

// conclusion is how many of a document's last sentences are taken for it.
const conclusion = 2

// LearnNovelty counts the relations of a split.
func LearnNovelty(split *corpus.Split) Novelty {
	var n Novelty
	for d, relations := range split.Relations {
		for _, r := range relations {
			inTitle, atEnd := places(&split.Documents[d], r)
			if r.Novel {
				n[inTitle][atEnd]++
			} else {
				n[inTitle][atEnd]--
			}
		}
	}
	return n
}

// Mark sets the flag of each relation.
func (n Novelty) Mark(documents []corpus.Document, answers corpus.Answers) {
	for d, answer := range answers {
		for i, r := range answer.Relations {
			inTitle, atEnd := places(&documents[d], r)
			row := n[inTitle]
			// Where the two counts together say nothing, the title's alone decides.
			answer.Relations[i].Novel = cmp.Or(row[atEnd], row[0]+row[1]+row[2]) > 0
		}
	}
}

func places(doc *corpus.Document, r corpus.Relation) (inTitle, atEnd int) {
	named := func(from, to int) (count int) {
		for _, id := range [...]string{r.Head.Concept, r.Tail.Concept} {
			there := func(m corpus.Mention) bool {
				return m.Sentence >= from && m.Sentence < to && slices.Contains(m.Concepts, id)
			}
			if slices.ContainsFunc(doc.Mentions, there) {
				count++
			}
		}
		return count
	}
	return named(0, 1), named(len(doc.Bounds)-conclusion, len(doc.Bounds))
}
