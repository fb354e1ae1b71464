package scoring

import (
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring/runfile"
)

// relationAnswers are a run's relations, in every task where a label for each listed pair is not enough.
type relationAnswers struct {
	// first has the first answer on each two arguments.
	first map[argumentsKey]pairAnswer
	// kept has every relation. Its key leaves out the novelty.
	kept map[relationKey]statedNovelty
	// withoutNovelty counts the relations of concepts that do not say whether they are novel.
	withoutNovelty int
}

type argumentsKey struct {
	document, pair int32
	head, tail     argumentKey
}

// An argumentKey is the index of a mention, or the number of a concept's id, negated.
type argumentKey int32

func (r *reading) keyOf(a corpus.Argument) argumentKey {
	if a.Concept != "" {
		return -argumentKey(r.strings.number(a.Concept))
	}
	return argumentKey(a.Mention)
}

func (r *reading) argumentOf(key argumentKey) corpus.Argument {
	if key < 0 {
		return corpus.Argument{Concept: r.strings.at(uint32(-key))}
	}
	return corpus.Argument{Mention: int(key)}
}

type relationKey struct {
	argumentsKey
	class class
}

type statedNovelty struct {
	at    place
	novel bool
}

func newRelationAnswers() relationAnswers {
	return relationAnswers{first: map[argumentsKey]pairAnswer{}, kept: map[relationKey]statedNovelty{}}
}

// keepRelation takes a relation of a document or, if its label is None, the word that there is none.
// It reports whether that is new and contradicts no earlier line.
func (r *reading) keepRelation(at runfile.Place, d int, relation corpus.Relation) bool {
	answers := &r.relations
	limit := r.scale.mostFindings(runfile.MaxRelations) + 2*len(r.index.pairs)
	if r.More > 0 && max(len(answers.first), len(answers.kept)) == limit {
		r.More++ // and its concepts take no memory
		return false
	}
	arguments := argumentsKey{int32(d), int32(relation.Pair), r.keyOf(relation.Head), r.keyOf(relation.Tail)}
	answer := pairAnswer{at: r.shorten(at), class: labelClass(r.task, relation.Label)}
	key := relationKey{arguments, answer.class}
	if earlier, seen := answers.kept[key]; seen && earlier.novel != relation.Novel {
		r.Add(at, "%s has the same relation with another novelty; keep one of them", r.placeOf(earlier.at))
		return false
	} else if seen {
		r.repeated++
		return false
	}
	first, isAnswered := answers.first[arguments]
	switch {
	case isAnswered && (!r.task.MultiLabel || first.class == none || answer.class == none):
		r.addSecondAnswer(first, answer)
		return false
	case !r.allowsOpposite(arguments, answer):
		return false
	case max(len(answers.first), len(answers.kept)) == limit:
		r.Add(at, "the run answers for more than %d relations, which is the limit; list only those that hold", limit)
		return false
	case !isAnswered:
		answers.first[arguments] = answer
	}
	if answer.class != none {
		answers.kept[key] = statedNovelty{answer.at, relation.Novel}
	}
	return true
}

// allowsOpposite refuses a listed pair that has one answer, and is related both ways.
func (r *reading) allowsOpposite(arguments argumentsKey, answer pairAnswer) bool {
	if arguments.pair == corpus.NoPair || r.task.AnyPair || r.task.MultiLabel || answer.class == none {
		return true
	}
	arguments.head, arguments.tail = arguments.tail, arguments.head
	opposite := r.relations.first[arguments]
	if opposite.class != none {
		r.Add(r.placeOf(answer.at), "this pair points the other way on %s; keep one answer for each pair",
			r.placeOf(opposite.at))
	}
	return opposite.class == none
}

// finishRelations fills in the run's relations, and counts in predicted how often it gives each class.
func (r *reading) finishRelations(run *Run, predicted []int) {
	for key, stated := range r.relations.kept {
		predicted[key.class]++
		annotations := &run.Answers[key.document]
		annotations.Relations = append(annotations.Relations, corpus.Relation{
			Head: r.argumentOf(key.head), Tail: r.argumentOf(key.tail),
			Label: key.class.label(r.task), Pair: int(key.pair), Novel: stated.novel,
		})
	}
	for _, annotations := range run.Answers {
		slices.SortFunc(annotations.Relations, corpus.Relation.Compare)
	}
}
