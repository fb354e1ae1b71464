package scoring

import (
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring/runfile"
)

// addEndToEnd takes a relation between the run's own mentions, all of which have come before it.
func (r *reading) addEndToEnd(record *runfile.Pair) {
	if record.Label == corpus.None {
		return
	}
	head, found := r.findNamed(record, record.E1)
	if !found {
		return
	}
	tail, found := r.findNamed(record, record.E2)
	if !found {
		return
	}
	if head.document != tail.document {
		r.refuseTwoDocuments(record)
		return
	}
	if record.Direction == runfile.Backward {
		head, tail = tail, head
	}
	r.lines++
	relation := corpus.PairIndex{}.Relate(head.index, tail.index, record.Label, r.task.Directed)
	r.keepRelation(record.At, head.document, relation)
}

// findNamed looks for an id in the record's sentence and then its document, or else in the whole run.
func (r *reading) findNamed(record *runfile.Pair, id string) (mentionPlace, bool) {
	name := mentionName{id: id}
	if position, found := r.index.sentenceIDs.find(record.Sentence); found {
		sentence := r.index.sentences[position]
		name = mentionName{scope: sentence.ID, inSentence: true, id: id}
		if _, found := r.named[name]; !found {
			name = mentionName{scope: r.index.documents[sentence.document].ID, id: id}
		}
	} else if record.Sentence != "" {
		r.Unknown(record.At, "sentence", record.Sentence)
		return mentionPlace{}, false
	} else if record.Document != "" {
		d, found := r.findDocument(record.At, record.Document)
		if !found {
			return mentionPlace{}, false
		}
		name.scope = r.index.documents[d].ID
	}
	place, found := r.named[name]
	switch {
	case !found:
		r.Add(record.At, "the run has no mention with the id %s; "+
			"%s asks for the mentions too, each with an id that its relations name", runfile.Quoted(id), r.task.Name)
	case place.index == noMention:
		r.Add(record.At, "several of the run's mentions have the id %s; give each its own", runfile.Quoted(id))
	}
	return place, found && place.index != noMention
}

// finishEndToEnd fills in the run's answers, and counts in predicted how often its relations have each class.
func (r *reading) finishEndToEnd(run *Run, predicted []int) {
	r.finishRelations(run, predicted)
	withoutType := 0
	for d, mentions := range r.mentions.byDocument {
		run.Answers[d].Mentions = mentions
		sortAnnotations(&run.Answers[d], r.task.Directed)
		for _, m := range mentions {
			if m.Type == "" {
				withoutType++
			}
		}
	}
	r.noticeOffsets()
	r.noticeUntagged()
	if withoutType > 0 {
		r.noticeUntypedMentions(withoutType)
	}
}

// sortAnnotations puts mentions, no two of which are the same, in the order of the text. The relations follow them.
func sortAnnotations(a *corpus.Annotations, directed bool) {
	unsorted := slices.Clone(a.Mentions)
	slices.SortFunc(a.Mentions, compareMention)
	moved := func(argument corpus.Argument) int {
		index, _ := slices.BinarySearchFunc(a.Mentions, unsorted[argument.Mention], compareMention)
		return index
	}
	for i, relation := range a.Relations {
		a.Relations[i] = corpus.PairIndex{}.Relate(moved(relation.Head), moved(relation.Tail), relation.Label, directed)
	}
	slices.SortFunc(a.Relations, corpus.Relation.Compare)
}
